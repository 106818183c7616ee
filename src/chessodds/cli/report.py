"""`chessodds report`."""

from typing import Any

import click

from chessodds.cli.hints import carried, command_line, hint
from chessodds.cli.options import files, options
from chessodds.cli.output import answers
from chessodds.jobs import parameters
from chessodds.jobs.report.job import report_event
from chessodds.jobs.report.result import Report
from chessodds.jobs.report.view import unfinished


@click.command()
@files()
@options(*parameters.REPORT)
@answers()
def command(**arguments: Any) -> Report:
    """Standings, performance, rating change and norms from a tournament file.

    FILE is PGN, a chess-results or US Chess crosstable (a saved page or its text), TRF (an
    arbiter's report), or a results sheet (CSV, TSV or xlsx), also packed as .gz, .bz2, .zst or
    .zip. Use - to paste it, or for standard input. If a crosstable lacks ratings, add its starting
    rank as another FILE. US Chess files are rated by US Chess's rules, and all others by FIDE's.

    \b
    Examples:
      chessodds report examples/club-championship.pgn
      chessodds report examples/club-championship.pgn --player okafor --k 40
      chessodds report examples/my-results.csv --without 3
      chessodds report examples/norm-event.trf --player varga
      chessodds report examples/us-chess-section.txt --player reyes --floor 1500
    """
    report = report_event(**arguments)
    if "player" not in arguments and (report.player is None or len(report.events) > 1):
        hint("For one player's games and the working, add --player NAME.")
    if any(map(unfinished, report.events)):
        same = carried(arguments, *parameters.EVENT_INPUTS)
        hint(f"For the chances from here: {command_line('forecast', *arguments['file'], **same)}")
    return report

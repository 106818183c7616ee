"""`chessodds report`."""

from typing import Any

import click

from chessodds.cli.output import answers, hint
from chessodds.cli.rating_options import system_options
from chessodds.jobs.report.job import report_event
from chessodds.jobs.report.result import Report


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--player", metavar="NAME", help="One player, game by game. Part of the name will do."
)
@click.option("--k", metavar="K", help="The K-factor of that player, or else of everyone.")
@click.option("--rating", metavar="R", help='That player\'s rating, or "unrated".')
@click.option(
    "--without", metavar="ROUNDS", multiple=True, help="Rounds to leave out, such as 2,5."
)
@click.option(
    "--date", metavar="DATE", help="Decides the rules: the first day (US Chess: the last)."
)
@click.option(
    "--speed", metavar="SPEED", help="classical, rapid, blitz, or a control such as 15+10."
)
@click.option("--rounds", metavar="N", help="The scheduled rounds of an unfinished event.")
@click.option(
    "--event-type", metavar="TYPE", help="For norms: national, zonal, world-team or world-cup."
)
@system_options
@answers()
def command(files: tuple[str, ...], **options: Any) -> Report:
    """Standings, performance, rating change and norms from a tournament file.

    FILE is PGN, TRF, a chess-results or US Chess crosstable (a saved page or pasted text), or a
    results sheet (CSV, TSV or xlsx), also packed as .gz, .bz2, .zst or .zip. Use - for standard
    input. If a crosstable lacks ratings, add its starting rank as another FILE. US Chess files are
    rated by US Chess's rules, and all others by FIDE's.

    \b
    Examples:
      chessodds report examples/club-championship.pgn
      chessodds report examples/club-championship.pgn --player okafor --k 40
      chessodds report examples/my-results.csv --without 3
      chessodds report examples/norm-event.trf --player varga
      chessodds report examples/us-chess-section.txt --player reyes --floor 1500
    """
    report = report_event(files, **options)
    if options["player"] is None and (report.player is None or len(report.events) > 1):
        hint("Add --player NAME for one player's games and the working.")
    return report

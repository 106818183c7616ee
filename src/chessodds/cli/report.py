"""`chessodds report`."""

from typing import Any

import click

from chessodds.cli.output import answers, hint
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
@click.option("--date", metavar="DATE", help="The first day, which decides the rules: 2026-03-14.")
@click.option(
    "--speed", metavar="SPEED", help="classical, rapid, blitz, or a control such as 15+10."
)
@answers()
def command(files: tuple[str, ...], **options: Any) -> Report:
    """Standings, performance and rating change from a tournament file.

    FILE is PGN, TRF or a results sheet (CSV, TSV or xlsx), also packed as .gz, .bz2, .zst or .zip.
    Use - for standard input.

    \b
    Examples:
      chessodds report examples/club-championship.pgn
      chessodds report examples/club-championship.pgn --player okafor --k 40
      chessodds report examples/my-results.csv --without 3
    """
    report = report_event(files, **options)
    if options["player"] is None and (report.player is None or len(report.events) > 1):
        hint("Add --player NAME for one player's games and the working.")
    return report

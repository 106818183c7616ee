"""`chessodds review`"""

from typing import Any

import click

from chessodds.cli.engine import engine_progress
from chessodds.cli.hints import carried, command_line, hint
from chessodds.cli.options import ENGINE, files, options
from chessodds.cli.output import answers
from chessodds.jobs import parameters
from chessodds.jobs.parameters import Parameter
from chessodds.jobs.review.job import review_games
from chessodds.jobs.review.result import Review


@click.command()
@files(required=False)
@options(
    *parameters.REVIEW,
    Parameter("out", "FILE", "Write the games to this file, as annotated PGN."),
    parameters.WORKERS,
    ENGINE,
)
@answers()
def command(**arguments: Any) -> Review:
    """Accuracy, errors and turning points of the games in FILE.

    A game's own evaluations are used; the engine analyses games without them. What it finds is
    stored, so a run that was stopped goes on where it was.

    \b
    Examples:
      chessodds review games.pgn
      chessodds review games.pgn --game 3 --out annotated.pgn
      chessodds review club.pgn --player smith --nodes 1000000
      chessodds review export.pgn --latest 20
      chessodds review --lichess NAME --latest 20
    """
    with engine_progress("Reviewing") as on_progress:
        review = review_games(**arguments, on_progress=on_progress)
    if "out" in arguments:
        hint(f"The annotated games are in {arguments['out']}.")
    elif len(review.games) > 1:
        hint("For one game in full, add --game N. For annotated PGN, add --out FILE.")
    if account := carried(arguments, "lichess", "chesscom"):
        hint(f"For tiers and the trend: {command_line('progress', **account)}")
    return review

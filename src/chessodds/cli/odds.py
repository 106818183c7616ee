"""`chessodds odds`"""

from typing import Any

import click

from chessodds.cli.model_option import model_option
from chessodds.cli.output import answers
from chessodds.jobs.calculators import GameOdds, game_odds


@click.command()
@click.argument("rating")
@click.argument("opponent")
@click.option(
    "--pool", default="fide", metavar="POOL", help="fide (default), uscf, lichess or chesscom."
)
@click.option(
    "--speed",
    default="classical",
    metavar="SPEED",
    help="bullet, blitz, rapid, classical (default), daily, or a time control such as 3+2.",
)
@click.option("--color", metavar="COLOR", help="white or black; in a match, in the next game.")
@click.option("--games", metavar="N", help="Add the odds of a match of N games in all.")
@click.option("--score", metavar="A-B", help="The match's score so far, such as 2.5-1.5.")
@click.option("--k", metavar="K", help="The K factor, for the FIDE rating at stake.")
@model_option("fitted or elo")
@click.option("--compare", is_flag=True, help="Set every model's answer side by side.")
@answers()
def command(**arguments: Any) -> GameOdds:
    """Win, draw and loss chances of the player with RATING against OPPONENT.

    \b
    Examples:
      chessodds odds 1850 1720
      chessodds odds 1500 1620 --pool lichess --speed 3+2 --color black
      chessodds odds 2780 2750 --games 14 --score 3.5-4.5
      chessodds odds 2000 1800 --compare
    """
    return game_odds(**arguments)

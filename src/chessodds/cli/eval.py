"""`chessodds eval`"""

import re
from typing import Any

import click

from chessodds.cli.model_option import model_option
from chessodds.cli.output import answers
from chessodds.jobs.calculators import PositionOdds, position_odds

_NEGATIVE = re.compile(r"-(?:[0-9.,#]|m)", re.IGNORECASE)


class _TakesNegatives(click.Command):
    """Reads -0.8 as a value, while a mistyped flag is still refused as one."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Every value is stripped before it is read, so the space only hides the dash from Click.
        return super().parse_args(ctx, [f" {arg}" if _NEGATIVE.match(arg) else arg for arg in args])


@click.command(cls=_TakesNegatives)
@click.argument("evaluation")
@click.option("--white", metavar="RATING", help="White's rating.")
@click.option("--black", metavar="RATING", help="Black's rating.")
@click.option("--pool", metavar="POOL", help="fide, uscf, lichess or chesscom.")
@click.option(
    "--speed",
    metavar="SPEED",
    help="bullet, blitz, rapid, classical, daily, or a time control such as 3+2.",
)
@click.option("--ply", metavar="N", help="Half-moves played.")
@click.option("--material", metavar="N", help="Both sides' material: 78 at the start.")
@click.option("--fen", metavar="FEN", help="The position, which gives material, ply and phase.")
@click.option("--white-clock", metavar="TIME", help="White's time left: seconds, or 1:30.")
@click.option("--black-clock", metavar="TIME", help="Black's time left.")
@click.option("--increment", metavar="SECONDS", help="Seconds added a move.")
@click.option(
    "--engine", metavar="NAME", help="Whose evaluation it is. Default: Stockfish 15.1 to 18."
)
@model_option("fitted, lichess, gaussian, sigmoid, or stockfish-12 to stockfish-19")
@click.option("--compare", is_flag=True, help="Set every model's answer side by side.")
@click.option("--max-draw", metavar="M", help="gaussian: the draw chance at 0.00. Default: 0.334.")
@click.option("--draw-width", metavar="CP", help="gaussian: the draw curve's width. Default: 295.")
@click.option(
    "--accuracy", metavar="A", help="sigmoid: trust in the analysis, to 100. Default: 95."
)
@click.option("--phase", metavar="PHASE", help="sigmoid: opening, middlegame or endgame.")
@click.option("--phase-weight", metavar="W", help="sigmoid: 0.1 to 1, in place of the phase's.")
@answers()
def command(**arguments: Any) -> PositionOdds:
    """What EVALUATION, from White's side, means between two players.

    Give pawns (+1.5, -0.8), centipawns (150cp) or a mate (M5, '#-3'). Every option that you add
    sharpens the answer, and none is needed.

    \b
    Examples:
      chessodds eval +1.2
      chessodds eval -0.8 --white 1850 --black 1720 --pool fide --ply 40
      chessodds eval +3.0 --pool lichess --speed 3+0 --white-clock 8 --black-clock 1:10
      chessodds eval 65 --compare
    """
    return position_odds(**arguments)

"""`chessodds bestmove`"""

import sys
from typing import Any

import click

from chessodds.cli.engine import engine_progress
from chessodds.cli.options import ENGINE, options
from chessodds.cli.output import answers
from chessodds.core import limits
from chessodds.jobs import parameters
from chessodds.jobs.bestmove.job import best_moves
from chessodds.jobs.bestmove.result import BestMoves


@click.command()
@click.argument("fen", nargs=-1)
@options(*parameters.BESTMOVE, ENGINE)
@answers()
def command(fen: tuple[str, ...], **arguments: Any) -> BestMoves:
    """The best moves in a position, and the chances after each.

    In place of FEN you can give the moves from the start, or - to read either from standard input.

    \b
    Examples:
      chessodds bestmove "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4"
      chessodds bestmove "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 30" --lines 5
      chessodds bestmove e4 c5 --white 1500 --black 1650 --pool lichess --speed 3+2
    """
    if not fen and "moves" not in arguments:
        raise click.UsageError('Give a FEN, or moves such as "1. e4 e5".')
    text = " ".join(fen)
    if text == "-":
        text = sys.stdin.buffer.read(limits.GAME_BYTES + 1).decode(errors="replace")
    with engine_progress("Searching") as on_progress:
        # One position has no share that is done, so the bar only shows that work goes on.
        return best_moves(text, on_progress=lambda *_: on_progress(0, None), **arguments)

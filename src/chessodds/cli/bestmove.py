"""`chessodds bestmove`"""

import sys
from typing import Any

import click

from chessodds.cli.engine import engine_option, engine_progress
from chessodds.cli.model_option import model_option
from chessodds.cli.output import answers
from chessodds.core import limits
from chessodds.jobs.bestmove.job import LINES, NODES, best_moves
from chessodds.jobs.bestmove.result import BestMoves


@click.command()
@click.argument("fen", nargs=-1)
@click.option("--moves", metavar="MOVES", help="Moves to play from FEN, or from the start.")
@click.option("--lines", metavar="N", default=str(LINES), help=f"Moves to list. Default: {LINES}.")
@click.option(
    "--nodes", metavar="N", default=str(NODES), help=f"How far to search. Default: {NODES}."
)
@click.option("--white", metavar="RATING", help="White's rating.")
@click.option("--black", metavar="RATING", help="Black's rating.")
@click.option("--pool", metavar="POOL", help="fide, uscf, lichess or chesscom.")
@click.option("--speed", metavar="SPEED", help="A speed by name, or a time control such as 3+2.")
@click.option("--white-clock", metavar="TIME", help="White's time left: seconds, or 1:30.")
@click.option("--black-clock", metavar="TIME", help="Black's time left.")
@click.option("--increment", metavar="SECONDS", help="Seconds added a move.")
@model_option("fitted, lichess, gaussian, sigmoid, or stockfish-12 to stockfish-19")
@click.option("--accuracy", metavar="A", help="sigmoid: trust in the engine, to 100. Default: 95.")
@engine_option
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
    if not fen and arguments["moves"] is None:
        raise click.UsageError('Give a FEN, or moves such as "1. e4 e5".')
    text = " ".join(fen)
    if text == "-":
        text = sys.stdin.buffer.read(limits.GAME_BYTES + 1).decode(errors="replace")
    with engine_progress("Searching") as on_progress:
        # One position has no share that is done, so the bar only shows that work goes on.
        return best_moves(text, on_progress=lambda *_: on_progress(0, None), **arguments)

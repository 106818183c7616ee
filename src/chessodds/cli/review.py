"""`chessodds review`"""

from typing import Any

import click

from chessodds.cli.engine import engine_option, engine_progress
from chessodds.cli.model_option import model_option
from chessodds.cli.output import answers, hint
from chessodds.jobs.review.job import NODES, review_games
from chessodds.jobs.review.result import Review
from chessodds.jobs.review.selection import LATEST


@click.command()
@click.argument("files", metavar="[FILE]...", nargs=-1)
@click.option("--lichess", metavar="NAME", help="Review this Lichess user's finished games.")
@click.option("--chesscom", metavar="NAME", help="Review this chess.com user's finished games.")
@click.option("--latest", metavar="N", help=f"How many of the user's games. Default: {LATEST}.")
@click.option("--player", metavar="NAME", help="Only this player's games, with a summary.")
@click.option("--game", metavar="N", help="Only the game with this number, in full.")
@click.option("--out", metavar="FILE", help="Write the games as annotated PGN.")
@click.option("--reanalyze", is_flag=True, help="Run the engine even on evaluated games.")
@click.option(
    "--nodes", metavar="N", default=str(NODES), help=f"Nodes a position. Default: {NODES}."
)
@click.option("--workers", metavar="N", help="Engines at once. Default: one for each core.")
@engine_option
@model_option("fitted, lichess, gaussian, sigmoid, or stockfish-12 to stockfish-19")
@click.option(
    "--pool", metavar="POOL", help="fide, uscf, lichess or chesscom, if not as the file says."
)
@click.option("--speed", metavar="SPEED", help="A speed or time control, if not as the file says.")
@click.option("--white", metavar="RATING", help="White's rating, where a game has none.")
@click.option("--black", metavar="RATING", help="Black's rating, where a game has none.")
@click.option(
    "--eval-sign", metavar="SIDE", help="mover or white: whose view {+1.40/19} comments take."
)
@answers()
def command(files: tuple[str, ...], **arguments: Any) -> Review:
    """Accuracy, errors and turning points of the games in FILE.

    A game's own evaluations are used; the engine analyses games without them. What it finds is
    stored, so a run that was stopped goes on where it was.

    \b
    Examples:
      chessodds review games.pgn
      chessodds review games.pgn --game 3 --out annotated.pgn
      chessodds review club.pgn --player smith --nodes 1000000
      chessodds review --lichess NAME --latest 20
    """
    with engine_progress("Reviewing") as on_progress:
        review = review_games(files, on_progress=on_progress, **arguments)
    if arguments["out"]:
        hint(f"The annotated games are in {arguments['out']}.")
    elif len(review.games) > 1:
        hint("For one game in full, add --game N.")
    return review

"""`chessodds progress`."""

from typing import Any

import click

from chessodds.cli.output import answers, hint, progress_bar
from chessodds.core.result import Result


@click.command()
@click.argument("file", nargs=-1)
@click.option("--lichess", metavar="NAME", help="Fetch this Lichess user's games.")
@click.option("--chesscom", metavar="NAME", help="Fetch this chess.com user's games.")
@click.option("--player", metavar="NAME", help="Whom to follow, if the files are not one player's.")
@click.option("--pool", metavar="POOL", help="fide, uscf, lichess or chesscom.")
@click.option("--speed", metavar="SPEED", help="bullet, blitz, rapid, classical, daily, or 3+2.")
@click.option("--since", metavar="DATE", help="Only games from this date on.")
@click.option("--latest", metavar="N", help="Only the latest N games.")
@click.option("--by", metavar="month|event", help="How to group the performances.")
@answers()
def command(file: tuple[str, ...], **options: Any) -> Result:
    """Whether a player is improving or underrated.

    Shows the rating and the steady tier over time, the performance by month or event, and the
    score against expectation. FILE is a PGN export, or any files that `report` reads.

    Downloaded games are stored, so a second run fetches only the new ones. From Lichess the
    latest 2,000 are used, unless --since or --latest asks for others.

    \b
    Examples:
      chessodds progress my-games.pgn
      chessodds progress --lichess NAME --speed blitz
      chessodds progress --chesscom NAME --since 2025-01-01
      chessodds progress spring.trf autumn.trf --player smith
    """
    from chessodds.jobs.progress import track_progress

    with progress_bar("Reading games" if file else "Fetching games") as on_progress:
        progress = track_progress(file, on_progress=on_progress, **options)
    if len(progress.speeds) > 1:
        other = progress.speeds[1]
        pool = f"--pool {other.pool} " if other.pool is not progress.speeds[0].pool else ""
        hint(f"For {other.rating_list.label} in full, add {pool}--speed {other.speed}.")
    return progress

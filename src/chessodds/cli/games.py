"""`chessodds games`."""

import click

from chessodds.cli.output import answers, progress_bar
from chessodds.jobs.games import GameList, list_games


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--eval-sign",
    metavar="mover|white",
    help="Whose side engines' score/depth comments are from. Told from the signs if not given.",
)
@answers()
def command(files: tuple[str, ...], eval_sign: str | None) -> GameList:
    """List the games in a file, and what was skipped and why.

    Every move is checked. FILE is anything that `report` reads, or - for standard input.

    \b
    Examples:
      chessodds games examples/club-championship.pgn
      chessodds games export.pgn.zst --json
    """
    with progress_bar("Reading games") as on_progress:
        return list_games(files, eval_sign=eval_sign, on_progress=on_progress)

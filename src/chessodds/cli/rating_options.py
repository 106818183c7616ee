"""The options that `report` and `performance` share for US Chess."""

import click

from chessodds.cli.output import Callback

_OPTIONS = (
    click.option("--system", metavar="fide|uscf", help="Whose rating rules apply."),
    click.option("--floor", metavar="R", help="US Chess: the player's rating floor."),
    click.option("--prior-games", metavar="N", help="US Chess: games behind a provisional rating."),
    click.option("--age", metavar="YEARS", help="US Chess: the age of an unrated player."),
    click.option(
        "--history", metavar="wins|losses", help="US Chess: if every earlier game ended so."
    ),
)


def system_options(command: Callback) -> Callback:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command

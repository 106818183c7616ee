"""`chessodds tier`"""

from typing import Any

import click

from chessodds.cli.output import answers
from chessodds.jobs.tier import Standing, rating_tier

pool_option = click.option(
    "--pool", required=True, metavar="POOL", help="chesscom, lichess, fide or uscf."
)
speed_option = click.option(
    "--speed",
    metavar="SPEED",
    help="bullet, blitz, rapid, classical, daily, or a time control such as 3+2. "
    "For fide and uscf the default is classical.",
)


@click.command()
@click.argument("rating")
@pool_option
@speed_option
@click.option(
    "--scale",
    default="pool",
    metavar="SCALE",
    help="Rank among the pool's own players (pool, the default), or convert the rating and "
    "rank it among tournament players (uscf or fide).",
)
@answers()
def command(**arguments: Any) -> Standing:
    """The tier and percentile of RATING, the next step, and the whole ladder.

    \b
    Examples:
      chessodds tier 1500 --pool lichess --speed blitz
      chessodds tier 1200 --pool chesscom --speed 10+0 --scale uscf
      chessodds tier 1850 --pool fide --csv
    """
    return rating_tier(**arguments)

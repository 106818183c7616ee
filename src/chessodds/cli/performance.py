"""`chessodds performance`."""

from typing import Any

import click

from chessodds.cli.output import answers
from chessodds.cli.rating_options import system_options
from chessodds.core.result import Result
from chessodds.jobs.performance.job import ReferenceTables, rate_performance
from chessodds.jobs.performance.reference import reference_tables


@click.command()
@click.option("--rating", metavar="R", help='Your rating, or "unrated" for a first rating.')
@click.option("--average", metavar="R", help="Your opponents' average rating.")
@click.option("--record", metavar="W-D-L", help="Wins, draws and losses, such as 4-2-1.")
@click.option("--results", metavar="GAMES", help='Game by game: "1850 1, 1900 =, 1720 0".')
@click.option("--k", metavar="K", help="Your K-factor: usually 10, 20 or 40.")
@click.option("--without", metavar="GAMES", multiple=True, help="Games to leave out, such as 2,5.")
@click.option(
    "--date", metavar="DATE", help="Decides the rules: the first day (US Chess: the last)."
)
@click.option(
    "--speed", metavar="SPEED", help="classical, rapid, blitz, or a control such as 15+10."
)
@click.option("--preset", metavar="NAME", help="A typical event, such as club-swiss. See --tables.")
@click.option("--tables", is_flag=True, help="Show the reference tables and the presets.")
@click.option("--rounds", metavar="N", help="The scheduled rounds, for what a norm still needs.")
@system_options
@answers()
def command(tables: bool, **options: Any) -> Result:
    """Performance and rating change from typed results.

    Give --results for FIDE's exact figure, or --average and --record for a quick one. With
    --system uscf the answer is an estimate, since US Chess rates a whole section at once.

    \b
    Examples:
      chessodds performance --rating 1800 --results "1850 1, 1900 =, 1720 0"
      chessodds performance --rating 1850 --average 1860 --record 4-2-1
      chessodds performance --preset norm-attempt
      chessodds performance --system uscf --rating 1500 --results "1620 1, 1580 =, 1700 1"
    """
    if tables and not any(options.values()):
        return ReferenceTables(reference=reference_tables())
    return rate_performance(tables=tables, **options)

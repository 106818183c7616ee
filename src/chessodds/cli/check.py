"""`chessodds check`"""

from typing import Any

import click

from chessodds.cli.model_option import model_option
from chessodds.cli.output import answers, progress_bar
from chessodds.jobs.training.check import Check, check_model


@click.command()
@click.argument("tables", metavar="TABLE...", nargs=-1, required=True)
@model_option("Any model of odds or eval")
@click.option("--holdout", metavar="PERCENT", help="Score only the games that fit left out.")
@click.option("--by", metavar="WHAT", default="speed", help="speed (default), pool or source.")
@click.option(
    "--without",
    metavar="INPUTS",
    multiple=True,
    help="Hide inputs of positions, such as ratings,clocks or pool.",
)
@click.option("--date", metavar="DATE", help="Of rows with none: FIDE's scale changed in 2024.")
@click.option("--out", metavar="FILE", help="Write the calibration plots to this HTML file.")
@click.option("--seed", metavar="N", default="0", help="Chooses the sample of a long table.")
@answers()
def command(**arguments: Any) -> Check:
    """Score a model on tables, beside the published formulas.

    TABLE is a scan's folder, or a Parquet or CSV file with the same columns.

    \b
    Examples:
      chessodds check tables --out calibration.html
      chessodds check tables --model trial.json --holdout 20
      chessodds check positions.csv --without ratings,clocks --by source
    """
    with progress_bar("Reading") as on_progress:
        return check_model(**arguments, on_progress=on_progress)

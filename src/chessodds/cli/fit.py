"""`chessodds fit`"""

from typing import Any

import click

from chessodds.cli.output import answers, progress_bar
from chessodds.jobs.training.fit import Fit, fit_model


@click.command()
@click.argument("tables", metavar="TABLE...", nargs=-1, required=True)
@click.option("--out", metavar="FILE", required=True, help="The model file to write.")
@click.option("--holdout", metavar="PERCENT", help="Leave out this share of games, for check.")
@click.option("--date", metavar="DATE", help="Of rows with none: FIDE's scale changed in 2024.")
@click.option("--credit", metavar="TEXT", help="Whose data it is, to be kept in the file.")
@click.option("--seed", metavar="N", default="0", help="Chooses the sample of a long table.")
@answers()
def command(**arguments: Any) -> Fit:
    """Fit a model to tables of results and of evaluated positions.

    TABLE is a scan's folder, or a Parquet or CSV file with the same columns. Any command that
    takes --model can use the file.

    \b
    Examples:
      chessodds fit tables --out club.json
      chessodds fit results.csv.gz positions.parquet --out trial.json --holdout 20
    """
    with progress_bar("Fitting") as on_progress:
        return fit_model(**arguments, on_progress=on_progress)

"""`chessodds forecast`."""

from typing import Any

import click

from chessodds.cli.model_option import model_option
from chessodds.cli.output import answers, hint, progress_bar
from chessodds.jobs.forecast.job import forecast_event
from chessodds.jobs.forecast.result import Forecast


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--after-round", metavar="N", help="Replay from round N; 0 is the start.")
@click.option("--rounds", metavar="N", help="How many rounds the whole event has.")
@click.option("--kind", metavar="KIND", help="swiss or round-robin, if the file does not say.")
@click.option(
    "--what-if", metavar="RESULT", multiple=True, help='Fix a result: "Smith beats Jones".'
)
@click.option("--player", metavar="NAME", help="What each final score would bring one player.")
@click.option("--top", metavar="N", default="3", help="The places that count as the top (3).")
@click.option("--event", metavar="NAME", help="One of several events, by name or number.")
@click.option(
    "--event-type", metavar="TYPE", help="For norms: national, zonal, world-team or world-cup."
)
@click.option("--k", metavar="K", help="The K-factor of that player, or else of everyone.")
@click.option("--date", metavar="DATE", help="The first day, which decides the rules: 2026-03-14.")
@click.option("--pool", metavar="POOL", help="fide, uscf, lichess or chesscom.")
@click.option(
    "--speed", metavar="SPEED", help="classical, rapid, blitz, or a control such as 15+10."
)
@model_option("fitted or elo")
@click.option("--runs", metavar="N", help="How many times to play the event out.")
@click.option("--seed", metavar="S", default="0", help="The same seed gives the same runs (0).")
@answers()
def command(files: tuple[str, ...], **options: Any) -> Forecast:
    """Each player's chances in a round robin or a Swiss.

    FILE is a start list (a name and a rating on each line), or any tournament file that
    `report` reads, half played or finished. Use - for standard input.

    \b
    Examples:
      chessodds forecast examples/start-list.txt
      chessodds forecast examples/start-list.txt --rounds 5 --player okafor
      chessodds forecast examples/club-championship.pgn --after-round 3
      chessodds forecast event.trf --what-if "Smith beats Jones"
    """
    with progress_bar("Playing it out") as on_progress:
        forecast = forecast_event(files, on_progress=on_progress, **options)
    if forecast.finished and options["after_round"] is None:
        hint("Add --after-round N to see the chances as they stood after round N.")
    elif forecast.player is None and not forecast.finished:
        hint("Add --player NAME for what each final score would bring.")
    return forecast

"""`chessodds forecast`."""

from typing import Any

import click

from chessodds.cli.hints import flag_words, hint
from chessodds.cli.options import files, options
from chessodds.cli.output import answers, progress_bar
from chessodds.jobs import parameters
from chessodds.jobs.forecast.job import forecast_event
from chessodds.jobs.forecast.result import Forecast


@click.command()
@files()
@options(*parameters.FORECAST)
@answers()
def command(**arguments: Any) -> Forecast:
    """Each player's chances in a round robin or a Swiss.

    FILE is a start list (a name and a rating on each line), or any tournament file that
    `report` reads, half played or finished. Use - to paste it, or for standard input.

    \b
    Examples:
      chessodds forecast examples/start-list.txt
      chessodds forecast examples/start-list.txt --rounds 5 --player okafor
      chessodds forecast examples/club-championship.pgn --after-round 3
      chessodds forecast examples/norm-event.trf --what-if "Varga beats Szalai"
    """
    with progress_bar("Playing it out") as on_progress:
        forecast = forecast_event(**arguments, on_progress=on_progress)
    if forecast.finished and "after_round" not in arguments:
        hint("For the chances as they stood after round N, add --after-round N.")
        if forecast.kind == "swiss" and "rounds" not in arguments:
            hint("If more rounds are to come, add --rounds N, for all of them.")
    if forecast.player is None and not forecast.finished:
        hint("For what each final score would bring, add --player NAME.")
    if not (forecast.finished or forecast.what_if):
        pairs = [(game.white, game.black) for game in forecast._next_games] or [("NAME", "NAME")]
        hint(f"To try a result, add {flag_words(what_if=' beats '.join(pairs[0]))}")
    return forecast

"""How much players' form varies from one event to the next, as `scripts/fit_form.py` found it."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from chessodds.core.pools import Speed
from chessodds.odds.forecast.plan import Floats

SHIPPED = Path(__file__).with_name("spread.json")
FORMAT_VERSION = 1
# Not fitted, since the games fitted to all have ratings: about twice that of a club player.
UNRATED_SPREAD = 0.7


@cache
def _shipped() -> Any:
    return json.loads(SHIPPED.read_bytes())


def form_spread(fide_ratings: Floats, speed: Speed) -> Floats:
    """The standard deviation of form, in units of one game's luck."""
    fast = speed in (Speed.BULLET, Speed.BLITZ, Speed.RAPID)
    curve = _shipped()["fast" if fast else "classical"]
    spread: Floats = np.interp(fide_ratings, curve["ratings"], curve["spread"])
    return spread

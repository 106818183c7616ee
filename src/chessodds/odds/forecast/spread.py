"""How much players' form varies from one event to the next, as `scripts/fit_form.py` found it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from chessodds.core.event import Kind
from chessodds.core.pools import Speed
from chessodds.odds.forecast.plan import Chances, Floats

SHIPPED = Path(__file__).with_name("spread.json")
FORMAT_VERSION = 1
# Not fitted, since the games fitted to all have ratings: nearly twice that of a club player.
UNRATED_SPREAD = 0.7


@dataclass(frozen=True, slots=True)
class FormFit:
    """`spread` is form's standard deviation at each of the FIDE `ratings`, in units of luck.

    A Swiss pairs equal scores, so its underdogs tend to be in form, and odds fitted to its games
    flatter them. The simulation brings that about by itself, so it must start from odds without
    it: those of a rating gap `widening` times as large.
    """

    ratings: Sequence[float]
    spread: Sequence[float]
    widening: float = 1.0

    def spread_at(self, fide_ratings: Floats) -> Floats:
        spread: Floats = np.interp(fide_ratings, self.ratings, self.spread)
        return spread

    def widened(self, chances: Chances) -> Chances:
        def of_wider_gap(white: Floats, black: Floats) -> tuple[Floats, Floats]:
            extra = (self.widening - 1) * (white - black) / 2
            return chances(white + extra, black - extra)

        return of_wider_gap


def group_name(kind: Kind, speed: Speed) -> str:
    fast = speed in (Speed.BULLET, Speed.BLITZ, Speed.RAPID)
    return f"{'fast' if fast else 'classical'} {kind}"


@cache
def form_fit(kind: Kind, speed: Speed) -> FormFit:
    entry = json.loads(SHIPPED.read_bytes())["groups"][group_name(kind, speed)]
    return FormFit(entry["ratings"], entry["spread"], entry["widening"])

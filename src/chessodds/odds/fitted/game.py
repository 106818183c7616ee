"""The fitted odds before a game."""

import json
import math
from pathlib import Path

from chessodds.core.blocks import Step
from chessodds.core.color import Color
from chessodds.core.odds import Odds
from chessodds.core.pools import Pool
from chessodds.odds.model import Explanation, Pairing, logistic

TERMS = json.loads(Path(__file__).with_name("model.json").read_bytes())


def ordered(kind: str, pool: Pool | None, one: float, other: float, edge: float) -> Odds:
    gap, slope, base, level = TERMS[kind].get(pool or "lichess", TERMS[kind]["fide"])
    lead = gap * (one - other) / 400 + slope * edge
    band = math.exp(base + level * (min((one + other) / 2, 2900) - 2000) / 1000)
    win, loss = logistic(lead - band), logistic(-lead - band)
    return Odds(win, max(0.0, 1 - win - loss), loss)


class FittedGame:
    name = "fitted"

    def odds(self, pairing: Pairing) -> Odds:
        edge = {Color.WHITE: 1, Color.BLACK: -1, None: 0}[pairing.color]
        return ordered("game", pairing.pool, pairing.rating, pairing.opponent, edge)

    def explain(self, pairing: Pairing) -> Explanation:
        return Explanation((Step("Gap", f"{pairing.rating - pairing.opponent:+g}"),))

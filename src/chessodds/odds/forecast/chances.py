"""A model's odds for whole arrays of games."""

import numpy as np

from chessodds.core.color import Color
from chessodds.core.pools import Pool, Speed
from chessodds.odds.forecast.plan import Chances, Floats
from chessodds.odds.model import GameModel, Pairing


def chances_of(model: GameModel, pool: Pool, speed: Speed) -> Chances:
    def chances(white: Floats, black: Floats) -> tuple[Floats, Floats]:
        odds = [
            model.odds(Pairing(one, other, pool, speed, Color.WHITE))
            for one, other in zip(white.tolist(), black.tolist(), strict=True)
        ]
        return np.array([o.win for o in odds]), np.array([o.draw for o in odds])

    return chances

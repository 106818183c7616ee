"""The fitted odds during a game."""

import math

from chessodds.core.blocks import Step
from chessodds.core.odds import Odds
from chessodds.odds.fitted.game import ordered
from chessodds.odds.model import Explanation, Position, bounded_cp


class FittedPosition:
    name = "fitted"

    def odds(self, position: Position) -> Odds:
        white = position.white or position.black or 1800
        edge = math.asinh(bounded_cp(position.evaluation, 3000) / 300)
        return ordered("position", position.pool, white, position.black or white, edge)

    def explain(self, position: Position) -> Explanation:
        return Explanation((Step("Evaluation", str(position.evaluation)),))

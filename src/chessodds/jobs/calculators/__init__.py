"""The two calculators: odds from two ratings, and odds from an evaluation."""

from chessodds.jobs.calculators.game import GameOdds, game_odds
from chessodds.jobs.calculators.position import PositionOdds, position_odds

__all__ = ["GameOdds", "PositionOdds", "game_odds", "position_odds"]

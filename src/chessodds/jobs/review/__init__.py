"""Where each game was won or lost."""

from chessodds.jobs.review.job import review_games
from chessodds.jobs.review.result import Review

__all__ = ["Review", "review_games"]

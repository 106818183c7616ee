"""The best moves in a position, and what each means between two players."""

from chessodds.jobs.bestmove.job import best_moves
from chessodds.jobs.bestmove.result import BestMoves

__all__ = ["BestMoves", "best_moves"]

"""Whether a player is improving or underrated."""

from chessodds.jobs.progress.job import track_progress
from chessodds.jobs.progress.result import Progress

__all__ = ["Progress", "track_progress"]

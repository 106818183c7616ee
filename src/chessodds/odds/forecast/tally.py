"""Counts how the runs ended."""

import numpy as np

from chessodds.odds.forecast.plan import Floats, Ints, Plan
from chessodds.odds.forecast.simulation import Batch


class Tally:
    """Sums over runs. Players who tie share the places that they cover."""

    def __init__(self, plan: Plan, top: int) -> None:
        self.runs = 0
        self.dead_ends = 0
        self._places = min(top, plan.players)
        self._first = np.zeros(plan.players)
        self._top = np.zeros(plan.players)
        self._counts = np.zeros((plan.players, int(plan.most_points().max()) + 1), np.int64)

    def add(self, batch: Batch) -> None:
        points = batch.points
        self.runs += batch.runs
        self.dead_ends += int(batch.dead_ends.sum())
        self._first += _shares(points, points.max(axis=0), 1)
        self._top += _shares(points, _score_in_place(points, self._places), self._places)
        if len(points) < batch.runs:
            for counts, scores in zip(self._counts, points, strict=True):
                counts += np.bincount(scores, minlength=len(counts))
        else:  # a large field has small batches, and a call for each player would cost too much
            np.add.at(self._counts, (np.arange(len(points))[:, None], points), 1)

    @property
    def first(self) -> Floats:
        return self._first / self.runs

    @property
    def top(self) -> Floats:
        return self._top / self.runs

    @property
    def distribution(self) -> Floats:
        """[player, half points]"""
        return self._counts / self.runs

    @property
    def expected_points(self) -> Floats:
        return self._counts @ np.arange(self._counts.shape[1]) / (2 * self.runs)


def _score_in_place(points: Ints, place: int) -> Ints:
    """Each run's score in that place, built up bit by bit. Sorting every run is far slower."""
    score = np.zeros_like(points[0])
    for bit in reversed(range(int(points.max()).bit_length())):
        reached = (points >= score + (1 << bit)).sum(axis=0, dtype=np.int16) >= place
        score += reached.astype(score.dtype) << bit
    return score


def _shares(points: Ints, last_score: Ints, places: int) -> Floats:
    """Each player's share of the first `places`, summed over runs."""
    above, level = points > last_score, points == last_score
    left = places - above.sum(axis=0, dtype=np.int16)
    share = left / level.sum(axis=0, dtype=np.int16)
    shares: Floats = above.sum(axis=1, dtype=np.int32) + np.einsum("pr,r->p", level, share)
    return shares

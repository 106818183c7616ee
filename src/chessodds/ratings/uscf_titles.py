"""Norms for the US Chess class titles."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

CLASS_TITLES = {
    2400: "Life Senior Master",
    2200: "Life Master",
    2000: "Candidate Master",
    1800: "1st Category",
    1600: "2nd Category",
    1400: "3rd Category",
    1200: "4th Category",
}
FEWEST_GAMES = 4
MOST_MEETINGS = 2
_PAR_UNIT = 800  # pars are summed in 800ths of a point, so that a tie is exact


@dataclass(frozen=True, slots=True)
class ClassNorm:
    """A norm needs a score of more than `par` + 1."""

    level: int
    title: str
    par: float
    met: bool


def class_norms(games: Sequence[tuple[int, float]], after: Sequence[int]) -> list[ClassNorm]:
    """Every level from the highest down, or none if these games can give no norm.

    `games` holds each opponent's index and the score, and `after` everyone's post-event rating.
    """
    meetings = Counter(other for other, _ in games)
    if len(games) < FEWEST_GAMES or max(meetings.values()) > MOST_MEETINGS:
        return []
    score = sum(score for _, score in games)
    norms = []
    for level, title in CLASS_TITLES.items():
        par = sum(_par(level - after[other]) for other, _ in games)
        norms.append(ClassNorm(level, title, par / _PAR_UNIT, (score - 1) * _PAR_UNIT > par))
    return norms


def _par(gap: int) -> int:
    """What a player of the title's level should score. It rises twice as fast as it falls."""
    return min(max(_PAR_UNIT // 2 + (gap if gap <= 0 else 2 * gap), 0), _PAR_UNIT)

"""FIDE's two tables (handbook B.02, 8.1), in whole hundredths of a point."""

from bisect import bisect_left
from functools import cache

from chessodds.core.numbers import round_half_up

# fmt: off
# 8.1.1: the rating difference dp for a score of 50%, 51%, ... 100%.
_DP = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65,
    72, 80, 87, 95, 102, 110, 117, 125, 133, 141,
    149, 158, 166, 175, 184, 193, 202, 211, 220, 230,
    240, 251, 262, 273, 284, 296, 309, 322, 336, 351,
    366, 383, 401, 422, 444, 470, 501, 538, 589, 677,
    800,
)
# 8.1.2: the widest gap at which the favourite expects 0.50, 0.51, ... 0.99.
_WIDEST_GAP = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68,
    76, 83, 91, 98, 106, 113, 121, 129, 137, 145,
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235,
    245, 256, 267, 278, 290, 302, 315, 328, 344, 357,
    374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)
# fmt: on
CERTAIN_GAP = _WIDEST_GAP[-1] + 1  # from here on the favourite expects the whole point


def dp(percent: int) -> int:
    """Table 8.1.1: how far above the opponents' average a whole percentage score stands."""
    return _DP[percent - 50] if percent >= 50 else -_DP[50 - percent]


@cache
def expected_hundredths(gap: int) -> int:
    """Table 8.1.2: the expected score of a player rated `gap` above the opponent."""
    if gap >= 0:
        return 50 + bisect_left(_WIDEST_GAP, gap)
    return 50 - bisect_left(_WIDEST_GAP, -gap)


def whole_percent(score: float, games: int) -> int:
    """The score as the percentage that table 8.1.1 is entered with. Halves go up."""
    return round_half_up(round(score * 100), games)

"""The seven tiers, their icons and colours, and the 28 steps that they make."""

from dataclasses import dataclass
from itertools import accumulate
from typing import TypedDict

DIVISIONS = ("I", "II", "III", "IV")
INK = "#1b1b1f"  # for text and icons on any rank's colour


@dataclass(frozen=True, slots=True)
class Rank:
    """`share` is a percentage of players. `icon` is an SVG path, filled, in a 24 by 24 box."""

    name: str
    share: float
    color: str
    icon: str


_PAWN = "M9.6 10.2a4.3 4.3 0 1 1 4.8 0L16 17h3v5H5v-5h3z"
_SHIELD = "M12 2l8.5 3v7c0 4.5-3.5 8-8.5 10-5-2-8.5-5.5-8.5-10V5z"
_STAR = "M12 1l3.2 7 7.8 1-5.7 5.3L19 22l-7-3.8L5 22l1.7-7.7L1 9l7.8-1z"
_ROOK = "M4 2h4v3h2V2h4v3h2V2h4v6l-3 2v7l3 2v3H4v-3l3-2v-7L4 8z"
_GEM = "M6 3h12l4.5 5.5h-21zM1.5 10h21L12 22z"
_CUP = "M6 2h12v2h5c0 5-2 7-6 8l-3 3v3h4v4H6v-4h4v-3l-3-3C3 11 1 9 1 4h5z"
_CROWN = "M1 5l6 5 5-8 5 8 6-5-3 12H4zM4 19h16v3H4z"

RANKS = (
    Rank("Bronze", 25, "#d6975f", _PAWN),
    Rank("Silver", 25, "#b4bdc9", _SHIELD),
    Rank("Gold", 25, "#ebbb2f", _STAR),
    Rank("Platinum", 15, "#56c9b6", _ROOK),
    Rank("Diamond", 7, "#6cb6f7", _GEM),
    Rank("Champion", 2.5, "#bd98f5", _CUP),
    Rank("Legendary", 0.5, "#f8857a", _CROWN),
)

# The percentile at which each step starts. These fractions are exact in binary.
STEP_STARTS = tuple(
    accumulate((rank.share / len(DIVISIONS) for rank in RANKS for _ in DIVISIONS), initial=0.0)
)[:-1]


class _TierJson(TypedDict):
    tier: str
    division: int
    step: int
    label: str


@dataclass(frozen=True, slots=True, order=True)
class Tier:
    """One step of the ladder, from 0 (Bronze I) to 27 (Legendary IV)."""

    step: int

    @property
    def rank(self) -> Rank:
        return RANKS[self.step // len(DIVISIONS)]

    @property
    def tier(self) -> str:
        """The tier's name alone, such as `Gold`."""
        return self.rank.name

    @property
    def division(self) -> int:
        """From 1, the lowest, to 4."""
        return self.step % len(DIVISIONS) + 1

    @property
    def label(self) -> str:
        """Such as `Gold II`."""
        return f"{self.tier} {DIVISIONS[self.division - 1]}"

    def __str__(self) -> str:
        return self.label

    def _json_(self) -> _TierJson:
        return {
            "tier": self.tier,
            "division": self.division,
            "step": self.step,
            "label": self.label,
        }


TIERS = tuple(Tier(step) for step in range(len(STEP_STARTS)))

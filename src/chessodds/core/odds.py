"""Win, draw and loss chances."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Odds:
    """One side's chances, each from 0 to 1. Whatever holds an `Odds` says which side."""

    win: float
    draw: float
    loss: float
    expected_score: float = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "expected_score", self.win + self.draw / 2)

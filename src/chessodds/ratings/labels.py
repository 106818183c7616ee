"""One phrase for how an event went."""

from typing import NamedTuple


class Label(NamedTuple):
    name: str
    span: str  # of score minus expected
    meaning: str


LABELS = (
    Label("Heavy loss", "-1.5 or less", "Far short of the rating's promise"),
    Label("Rating slip", "above -1.5, up to -0.5", "About a game short"),
    Label("Stable event", "between -0.5 and +0.5", "What the rating predicted"),
    Label("Strong gain", "+0.5, below +1.5", "About a game better"),
    Label("Breakout", "+1.5 or more", "Far beyond the rating"),
)


def label_for(surplus_hundredths: int) -> str:
    size = (abs(surplus_hundredths) >= 50) + (abs(surplus_hundredths) >= 150)
    return LABELS[2 + (size if surplus_hundredths > 0 else -size)].name

"""Reads the tables that scripts/make-tiers generates."""

import json
from bisect import bisect_right
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

FORMAT = 1


def shipped(name: str) -> Any:
    """The contents of data/NAME.json."""
    text = (files("chessodds.tiers") / "data" / f"{name}.json").read_text(encoding="utf-8")
    return json.loads(text)[name]


def interpolate(value: float, xs: Sequence[float], ys: Sequence[float]) -> float:
    """Read a table along straight lines between its rows. Beyond its ends it is level."""
    above = bisect_right(xs, value)
    if above in (0, len(xs)):
        return ys[max(above - 1, 0)]
    share = (value - xs[above - 1]) / (xs[above] - xs[above - 1])
    return ys[above - 1] + share * (ys[above] - ys[above - 1])

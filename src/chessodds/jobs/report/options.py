"""Checks on the options that `report_event` and `rate_performance` share."""

import re
from collections.abc import Iterable, Sequence

from chessodds.core.errors import InputError
from chessodds.core.event import Player
from chessodds.core.numbers import whole_number
from chessodds.core.text import listed
from chessodds.ratings import fide

Rounds = str | int | Iterable[int | str]


def check_k(k: int | str) -> int:
    return whole_number(k, "k", 1, fide.HIGHEST_K, "K")


def check_rounds(rounds: Rounds) -> frozenset[int]:
    """Rounds as numbers, or as text such as `2,5` or `3-4`."""
    parts = [rounds] if isinstance(rounds, str | int) else rounds
    found: set[int] = set()
    for part in re.split(r"[\s,;]+", " ".join(map(str, parts))):
        if part:
            first, _, last = part.partition("-")
            ends = [
                whole_number(end, "without", 1, 9999, "A round") for end in (first, last or first)
            ]
            found.update(range(min(ends), max(ends) + 1))
    return frozenset(found)


def require_rounds(rounds: frozenset[int], players: Sequence[Player]) -> None:
    played = {pairing.round for player in players for pairing in player.pairings}
    if unknown := sorted(rounds - played):
        numbers = listed(map(str, unknown), "or", most=5)
        raise InputError(f"There is no round {numbers} to leave out.", "without")

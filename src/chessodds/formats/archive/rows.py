"""What reading a shard collects: rows for the tables, and counts of everything else."""

from array import array
from collections import Counter
from dataclasses import dataclass, field
from math import nan
from typing import NamedTuple

from chessodds.formats.archive.material import START
from chessodds.formats.archive.plies import GAP, Plies
from chessodds.formats.archive.rules import Setting

# The game's number in its shard, its setting, White's and Black's ratings, and White's score.
GameRow = tuple[int, Setting, int, int, float]


class Line(NamedTuple):
    """An evaluated game."""

    row: int  # its index among the games
    positions: int  # with the start position, and with those that have no evaluation
    engine: str | None
    complete: bool


class Entry(NamedTuple):
    """A game whose ratings are from after it, with what is needed to find the one before."""

    number: int
    time: str  # sorts in the order of play
    speed: str
    white: str
    black: str
    white_rating: int | None
    black_rating: int | None
    link: str | None


class Rows:
    """Games, and the positions of all their lines end to end."""

    def __init__(self) -> None:
        self.games: list[GameRow] = []
        self.lines: list[Line] = []
        self.scores = array("i")
        self.clocks = array("d")
        self.material = array("h")

    def add_line(self, plies: Plies, engine: str | None) -> None:
        """For the game that was added last."""
        self.lines.append(Line(len(self.games) - 1, len(plies.scores) + 1, engine, plies.complete))
        self.scores.fromlist([plies.start, *plies.scores])
        self.clocks.fromlist([nan, *plies.clocks])
        self.material.fromlist([START, *plies.material])

    def evaluated(self) -> int:
        return len(self.scores) - self.scores.count(GAP)


@dataclass
class Tally:
    games: int = 0  # all that were met
    kept: int = 0
    positions: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    first_skipped: dict[str, int] = field(default_factory=dict)  # a game's number, by reason
    remarks: Counter[str] = field(default_factory=Counter)

    def skip(self, reason: str) -> None:
        """The game that was counted last."""
        self.skipped[reason] += 1
        self.first_skipped.setdefault(reason, self.games)


@dataclass
class Batch:
    """Some of a shard's rows. The tally runs on from batch to batch."""

    tally: Tally = field(default_factory=Tally)
    kept: Rows = field(default_factory=Rows)
    held: Rows = field(default_factory=Rows)
    ledger: list[Entry] = field(default_factory=list)

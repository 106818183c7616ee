"""The parts of a report. Their fields are its JSON keys."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass

from chessodds.core.blocks import Step
from chessodds.core.color import Color
from chessodds.core.event import Kind, Status
from chessodds.core.pools import Pool, Speed
from chessodds.ratings.tiebreaks import TieBreaks


@dataclass(frozen=True, slots=True)
class Range:
    """A 95% range. An end that the games do not bound is None."""

    low: float | None
    high: float | None


@dataclass(frozen=True, slots=True)
class RoundReport:
    """One round of one player. Only a game that is `counted` enters the rating figures."""

    round: int | None
    date: dt.date | None
    opponent: str | None
    opponent_rating: int | None
    color: Color | None
    score: float | None
    status: Status
    counted: bool
    expected: float | None
    rating_change: float | None
    note: str | None  # why it does not count, or that its gap was capped


@dataclass(frozen=True, kw_only=True)
class PlayerReport:
    name: str
    rank: int | None  # by points; equal points share one
    title: str | None
    federation: str | None
    fide_id: str | None
    rating: int | None
    points: float  # byes and forfeits included
    rated_games: int
    rated_score: float
    score_percent: float | None
    average_opponent: float | None
    expected_points: float | None
    expected_percent: float | None
    score_minus_expected: float | None
    label: str | None
    k: int | None  # after the limit of 700
    k_assumed: bool
    rating_change: float | None  # unrounded
    new_rating: int | None  # on the next list; for an unrated player, the first rating
    performance: int | None  # FIDE's
    performance_range: Range | None
    performances: Mapping[str, float | None]
    performance_bounds: tuple[str, ...]  # the methods whose figure is only a bound
    elo_difference: float | None  # over the opponents, from the score alone: it needs no ratings
    elo_difference_range: Range | None
    tiebreaks: TieBreaks | None
    games: tuple[RoundReport, ...]
    notes: tuple[str, ...]
    working: tuple[Step, ...]  # for the chosen player only


@dataclass(frozen=True, kw_only=True)
class EventReport:
    name: str
    start: dt.date | None
    end: dt.date | None
    kind: Kind | None
    pool: Pool
    speed: Speed | None
    system: str | None  # whose rules gave the rating changes; None where there are none
    rules_date: dt.date
    player_count: int
    assumptions: tuple[str, ...]
    players: tuple[PlayerReport, ...]


@dataclass(frozen=True, slots=True)
class SeriesEntry:
    """One event of the chosen player."""

    event: str
    date: dt.date | None
    rating: int | None
    rated_games: int
    rated_score: float
    expected_points: float | None
    performance: int | None
    rating_change: float | None
    new_rating: int | None

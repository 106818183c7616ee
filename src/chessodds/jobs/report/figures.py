"""The parts of a report. Their fields are its JSON keys."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass

from chessodds.core.blocks import Step
from chessodds.core.color import Color
from chessodds.core.event import Kind, Status
from chessodds.core.pools import Pool, Speed
from chessodds.ratings.norms_requirements import Requirement
from chessodds.ratings.norms_rules import NormStatus
from chessodds.ratings.norms_search import Need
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
    expected_score: float | None
    rating_change: float | None
    note: str | None  # why it does not count, or that its gap was capped


@dataclass(frozen=True, slots=True)
class NormReport:
    """One title's norm. Unless the player was chosen, one that is missed on games, score or
    ratings has no details."""

    status: NormStatus
    eligible: bool  # False if the file shows that the player holds the title or cannot hold it
    requirements: tuple[Requirement, ...]
    needs: tuple[Need, ...] = ()  # during an event, each score that would do
    games_left: int = 0
    games_credited: int | None = None  # towards the 27 of a FIDE title
    ignored_opponents: tuple[str, ...] = ()
    raised_to_floor: bool = False
    federations_waived: bool = False
    forfeit_as_loss: bool = False  # a last round won by forfeit counts as a game, and as lost


@dataclass(frozen=True, slots=True, kw_only=True)
class UscfFigures:
    """What only US Chess has. Its ratings keep their decimals."""

    rating: float | None
    new_rating: float | None
    printed_rating: float | None  # the post-event rating that the file gives
    prior_games: int | None  # None for an established rating
    effective_games: float | None
    formula: str | None  # "standard" or "special"
    bonus: float | None
    estimate: bool  # from one player's games alone


@dataclass(frozen=True, kw_only=True)
class PlayerReport:
    name: str
    rank: int | None  # by points; equal points share one
    title: str | None
    federation: str | None
    fide_id: str | None
    sex: str | None  # "m" or "w"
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
    k: float | None  # FIDE's is whole, and after the limit of 700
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
    norms: Mapping[str, NormReport]  # by title: FIDE's four, or US Chess's class titles
    uscf: UscfFigures | None
    games: tuple[RoundReport, ...]  # for the chosen player only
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
    rounds: int | None  # as scheduled, where that is known
    assumptions: tuple[str, ...]
    norm_caveats: tuple[str, ...]  # conditions of a norm that the status does not rest on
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

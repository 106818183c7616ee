"""A rating in the other pools, as a range."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from chessodds.core.blocks import Block, Column, Heading, Note, Step, Table, Working
from chessodds.core.errors import InputError
from chessodds.core.numbers import check_rating
from chessodds.core.pools import Pool, Speed
from chessodds.core.result import Result
from chessodds.tiers.conversion import (
    Equivalent,
    convert,
    convertible,
    convertible_lists,
    stand_ins,
)
from chessodds.tiers.lists import FLOORS, RatingList

_ROUNDING = 5  # a finer figure would claim more than the tables know
_CAUTION = (
    "These are estimates from players who have both ratings. Many players fall outside the range, "
    "and no federation accepts it."
)


@dataclass(frozen=True, slots=True)
class ConvertedRating:
    """`middle` is the best single figure. `extrapolated` says that no table reaches this far."""

    pool: Pool
    speed: Speed
    low: int
    middle: int
    high: int
    extrapolated: bool
    sources: tuple[str, ...]

    @property
    def label(self) -> str:
        return RatingList(self.pool, self.speed).label

    @property
    def remark(self) -> str:
        if self.middle < FLOORS[self.pool]:
            return f"unrated below {FLOORS[self.pool]}"
        return "beyond the tables" if self.extrapolated else ""


@dataclass(frozen=True, kw_only=True)
class Conversions(Result):
    rating: int
    pool: Pool
    speed: Speed
    conversions: tuple[ConvertedRating, ...]
    credits: tuple[str, ...]
    working: tuple[Step, ...]

    def blocks(self) -> Sequence[Block]:
        label = RatingList(self.pool, self.speed).label
        remarks = any(each.remark for each in self.conversions)
        columns = [
            Column("list", "Rating"),
            Column("range", "Range", "s"),
            Column("middle", "Middle", "d"),
            *([Column("remark", "")] if remarks else []),
        ]
        rows = [
            [each.label, f"{each.low}–{each.high}", each.middle, each.remark][: len(columns)]
            for each in self.conversions
        ]
        return [
            Heading(f"{label} {self.rating} in other pools"),
            Table("", columns, rows, _CAUTION),
            Working(self.working),
            Note(f"Tables: {'; '.join(self.credits)}."),
        ]

    def table(self) -> Table:
        keys = ("pool", "speed", "low", "middle", "high", "extrapolated")
        return Table.of("", [Column(key, key) for key in keys], self.conversions)


def convert_rating(
    rating: float | str, *, pool: str, speed: str | None = None, to: str | None = None
) -> Conversions:
    """The range that a rating comes to on each other list, or on those of the pool `to`.

    `speed` may be left out for `fide` and `uscf`, where it is then classical.
    """
    checked = check_rating(rating)
    own = RatingList.parse(pool, speed)
    source = convertible(own)
    found = {target: convert(checked, source, target) for target in _targets(source, to)}
    tables = [reading.table for each in found.values() for reading in each.readings]
    return Conversions(
        rating=checked,
        pool=own.pool,
        speed=own.speed,
        conversions=tuple(rounded(target, each) for target, each in found.items()),
        credits=tuple(dict.fromkeys(f"{table.credit}, {table.date}" for table in tables)),
        working=tuple(
            Step(target.label, "; ".join(map(str, each.readings))) for target, each in found.items()
        ),
        warnings=tuple(own.doubts(checked) + stand_ins(own)),
    )


def rounded(target: RatingList, equivalent: Equivalent) -> ConvertedRating:
    return ConvertedRating(
        pool=target.pool,
        speed=target.speed,
        low=_ROUNDING * math.floor(equivalent.low / _ROUNDING),
        middle=_ROUNDING * round(equivalent.rating / _ROUNDING),
        high=_ROUNDING * math.ceil(equivalent.high / _ROUNDING),
        extrapolated=all(reading.extrapolated for reading in equivalent.readings),
        sources=tuple(reading.table.name for reading in equivalent.readings),
    )


def _targets(source: RatingList, to: str | None) -> list[RatingList]:
    wanted = list(Pool) if to is None else [Pool.parse(to, "to")]
    targets = [each for each in convertible_lists() if each != source and each.pool in wanted]
    if not targets:
        raise InputError(
            f"That is a {source.pool.label} rating already. Choose another pool.", "to"
        )
    return targets

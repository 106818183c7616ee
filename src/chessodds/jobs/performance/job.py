"""Performance and rating change from an average opponent and a record, or game by game."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace

from chessodds.core.blocks import Block, Column, Heading, Note, Table
from chessodds.core.errors import InputError
from chessodds.core.pools import Pool, Speed
from chessodds.core.result import Result
from chessodds.core.text import listed, quoted
from chessodds.jobs.performance.presets import PRESETS
from chessodds.jobs.performance.record import (
    Results,
    as_event,
    games_from_average,
    games_from_results,
    signs_only,
)
from chessodds.jobs.performance.reference import Reference, reference_tables
from chessodds.jobs.report import view
from chessodds.jobs.report.figures import PlayerReport
from chessodds.jobs.report.job import EventFile, report_event
from chessodds.jobs.report.options import Rounds
from chessodds.jobs.report.systems import check_system

_APPROXIMATE = (
    "This is approximate: ratings change game by game, and an average hides the gaps. "
    "Give each opponent's rating for a closer figure."
)


@dataclass(frozen=True, kw_only=True)
class Performance(PlayerReport, Result):
    """A player's figures, as a report gives them."""

    approximate: bool
    speed: Speed | None
    system: str | None
    rules_date: dt.date
    assumptions: tuple[str, ...]
    norm_caveats: tuple[str, ...]
    reference: Reference | None

    def blocks(self) -> Sequence[Block]:
        rated_on = view.list_name(Pool(self.system or "fide"), self.speed)
        blocks: list[Block] = [Heading("Performance", f"{rated_on} · rules of {self.rules_date}")]
        blocks += view.player_blocks(self, self.norm_caveats, with_rounds=not self.approximate)
        if self.assumptions:
            blocks.append(Note(" ".join(self.assumptions)))
        return [*blocks, *(self.reference.tables().values() if self.reference else ())]

    def table(self) -> Table:
        keys = view.FIGURE_KEYS
        return Table.of("", [Column(key, key) for key in keys], [self])


@dataclass(frozen=True, kw_only=True)
class ReferenceTables(Result):
    """The reference tables by themselves."""

    reference: Reference

    def blocks(self) -> Sequence[Block]:
        return list(self.reference.tables().values())


def rate_performance(
    *,
    rating: int | str | None = None,
    average: int | str | None = None,
    record: str | Sequence[int] | None = None,
    results: Results | None = None,
    k: int | str | None = None,
    date: dt.date | str | None = None,
    speed: str | None = None,
    without: Rounds = (),
    preset: str | None = None,
    tables: bool = False,
    rounds: int | str | None = None,
    system: str | None = None,
    floor: int | str | None = None,
    prior_games: int | str | None = None,
    age: int | str | None = None,
    history: str | None = None,
) -> Performance:
    """FIDE's figures for a record, with the other performance methods beside them.

    Give either `average` and `record` (wins-draws-losses), or `results` game by game:
    `"1850 1, 1900 =, 1720 0"`, or pairs of rating and score. For norms, an opponent may have a
    title and a federation: `"GM 2510 IND 1"`. `rating="unrated"` asks for a first rating.
    `without` switches games off by their number. A `preset` fills whatever is not given, and
    `tables` adds the reference tables. With the `rounds` of an unfinished event, the norms say
    what is still needed.

    `system="uscf"` estimates the US Chess rating instead; `floor`, `prior_games`, `age` and
    `history` are as for `report_event`.
    """
    system = "fide" if system is None else check_system(system)
    if preset is not None:
        if preset not in PRESETS:
            raise InputError(
                f"Unknown preset {quoted(preset)}. Choose {listed(PRESETS, 'or')}.", "preset"
            )
        typical = PRESETS[preset]
        rating = typical.rating if rating is None else rating
        k = typical.k if k is None and system == "fide" else k
        if results is None:
            average = typical.average if average is None else average
            record = typical.record if record is None else record
    if results is not None:
        if average is not None or record is not None:
            raise InputError(
                "Give the games one by one, or an average and a record, not both.", "results"
            )
        games = games_from_results(results)
    elif average is None or record is None:
        raise InputError(
            "Give the average opponent and a record such as 4-2-1, or the results game by game.",
            "average" if average is None else "record",
        )
    else:
        games = games_from_average(average, record)
    approximate = results is None
    report = report_event(
        EventFile((as_event(games, unordered=approximate, signs=signs_only(results)),), ()),
        k=k,
        date=date,
        speed=speed,
        rating=rating,
        without=without,
        rounds=rounds,
        system=system,
        floor=floor,
        prior_games=prior_games,
        age=age,
        history=history,
    )
    event = report.events[0]
    player = event.players[0]
    if approximate:
        player = replace(player, notes=(_APPROXIMATE, *player.notes))
    return Performance(
        **vars(player),
        approximate=approximate,
        speed=event.speed,
        system=event.system,
        rules_date=event.rules_date,
        assumptions=event.assumptions,
        norm_caveats=event.norm_caveats,
        reference=reference_tables() if tables else None,
        warnings=report.warnings,
    )

"""Whose ratings an event is played for, and under which rules."""

from dataclasses import replace
from typing import Protocol

from chessodds.core.event import Event
from chessodds.core.pools import Pool, Speed
from chessodds.jobs.forecast.fide_change import FideChanges
from chessodds.jobs.forecast.running import Counting
from chessodds.jobs.forecast.uscf_change import UscfChanges
from chessodds.jobs.report.conditions import Conditions, conditions_of, file_warnings
from chessodds.jobs.report.options import Options
from chessodds.jobs.report.uscf_conditions import uscf_conditions
from chessodds.jobs.report.uscf_section import Section
from chessodds.odds.forecast.plan import Plan
from chessodds.odds.forecast.simulation import Batch


class RatingChanges(Counting, Protocol):
    def of_all(self) -> list[tuple[int | None, float | None]]:
        """Each player's K and expected change, where they have one."""

    def assumptions(self) -> list[str]: ...


class _NoChanges:
    def __init__(self, players: int) -> None:
        self._players = players

    def add(self, batch: Batch) -> None:
        pass

    def of_all(self) -> list[tuple[int | None, float | None]]:
        return [(None, None)] * self._players

    def assumptions(self) -> list[str]:
        return []


def forecast_conditions(event: Event, options: Options) -> Conditions:
    """Those of a report, less what it says of start lists and of performances."""
    if event.pool is Pool.USCF:
        conditions = uscf_conditions(event, options)
    else:
        conditions = conditions_of(event, options.date, options.speed)
    if conditions.pool.online:
        assumptions = [f"No rating change is given for {conditions.pool.label} ratings."]
        if conditions.speed is None:
            assumptions.append("No time control is given, so the odds are those of blitz.")
        speed = conditions.speed or Speed.BLITZ
        conditions = replace(conditions, speed=speed, assumptions=tuple(assumptions))
    warnings = tuple(text for text in conditions.warnings if text not in file_warnings(event))
    return replace(conditions, warnings=warnings)


def rating_changes(
    event: Event, plan: Plan, conditions: Conditions, options: Options, chosen: int | None
) -> RatingChanges:
    if conditions.system == "uscf":
        return UscfChanges(Section(event, conditions, options, chosen), plan)
    if conditions.system is None:
        return _NoChanges(plan.players)
    owners = range(plan.players) if chosen is None else [chosen]
    given_k = dict.fromkeys(owners, options.k) if options.k else {}
    return FideChanges(event, plan, conditions.date, conditions.speed or Speed.CLASSICAL, given_k)


def gives_norms(conditions: Conditions) -> bool:
    return conditions.system == "fide" and conditions.speed is Speed.CLASSICAL

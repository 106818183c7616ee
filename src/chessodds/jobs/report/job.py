"""File in, answers out."""

import datetime as dt
from dataclasses import dataclass, replace

from chessodds.core.dates import check_date
from chessodds.core.errors import InputError
from chessodds.core.event import Event
from chessodds.formats.log import ReadLog
from chessodds.formats.reading import events_in
from chessodds.formats.sources import Sources
from chessodds.jobs.report.assemble import assemble
from chessodds.jobs.report.card import Card, Outcome, card_of
from chessodds.jobs.report.conditions import conditions_of
from chessodds.jobs.report.options import Rounds, check_k, check_rounds, require_rounds
from chessodds.jobs.report.result import Report
from chessodds.jobs.report.seats import Seat, chosen_seats, people_in, set_rating, shown_seats
from chessodds.jobs.report.systems import outcomes_of


@dataclass(frozen=True, slots=True)
class EventFile:
    """A file that has been read, and can be reported on again with other options."""

    events: tuple[Event, ...]
    warnings: tuple[str, ...]


def load_events(file: Sources) -> EventFile:
    log = ReadLog()
    events = events_in(file, log)
    return EventFile(tuple(events), log.warnings())


def report_event(
    file: Sources | EventFile,
    *,
    player: str | None = None,
    k: int | str | None = None,
    date: dt.date | str | None = None,
    speed: str | None = None,
    rating: int | str | None = None,
    without: Rounds = (),
) -> Report:
    """Points, performance and rating change for every event in a file, or in several.

    `player` is part of a name, or a FIDE id; the report then holds that player alone, with the
    working. `k` applies to that player, or else to everyone. `date` and `speed` override the
    file's. `rating` is the player's own (`"unrated"` for none), and `without` their rounds to
    leave out.
    """
    given_k = None if k is None else check_k(k)
    day = None if date is None else check_date(date)
    skipped_rounds = check_rounds(without)
    loaded = file if isinstance(file, EventFile) else load_events(file)
    events = list(loaded.events)
    people = people_in(events)
    chosen = chosen_seats(events, people, player)
    if not chosen and (rating is not None or skipped_rounds):
        what = "rating this is" if rating is not None else "rounds to leave out"
        raise InputError(f"Choose a player, to say whose {what}.", "player")
    if rating is not None:
        set_rating(events, chosen, rating)
    require_rounds(skipped_rounds, [events[at].players[index] for at, index in chosen])

    conditions = [conditions_of(event, day, speed) for event in events]
    shown = shown_seats(events, chosen, everyone=player is None)
    settled: dict[Seat, tuple[Card, Outcome]] = {}
    for seats in people:
        if wanted := [seat for seat in seats if seat in shown]:
            mine = wanted[0] in chosen
            cards = [
                card_of(events[at], conditions[at], index, skipped_rounds if mine else ())
                for at, index in wanted
            ]
            outcomes = outcomes_of(cards, given_k, explain=mine)
            settled.update(zip(wanted, zip(cards, outcomes, strict=True), strict=True))
    report = assemble(events, conditions, settled, chosen, loaded.warnings)
    return replace(report, _brief=player is None and len(events) > 1)

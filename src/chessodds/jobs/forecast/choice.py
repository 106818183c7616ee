"""Which of a file's events is meant."""

from collections.abc import Sequence

from chessodds.core.errors import InputError
from chessodds.core.event import Event, Kind
from chessodds.core.text import fold, listed, quoted
from chessodds.formats.people import matching_players


def chosen_event(events: Sequence[Event], query: int | str | None, player: str | None) -> Event:
    """By its number from 1 or part of its name, or else the one in which the player takes part."""
    found = list(events) if query is None else _matching(events, str(query).strip())
    if len(found) > 1 and player:
        found = [event for event in found if matching_players(player, event.players)] or found
    if len(found) != 1:
        names = (f"{number} {quoted(event.name, 60)}" for number, event in enumerate(events, 1))
        problem = "Choose one event" if found else f"No event matches {quoted(query)}. Choose one"
        raise InputError(
            f"{problem}, by its number or part of its name: {listed(names, 'or', most=10)}.",
            "event",
        )
    (event,) = found
    if event.kind is Kind.COLLECTION:
        raise InputError(
            f"{quoted(event.name, 60)} holds one player's own games. A forecast needs the whole "
            "tournament: a start list, a crosstable, a TRF file or a PGN of all the games.",
            "file",
        )
    if len(event.players) < 2:
        raise InputError("A forecast needs at least two players.", "file")
    return event


def _matching(events: Sequence[Event], query: str) -> list[Event]:
    numbered = {str(number): event for number, event in enumerate(events, 1)}
    if query in numbered:
        return [numbered[query]]
    exact = [event for event in events if fold(event.name) == fold(query)]
    return exact or [event for event in events if fold(query) in fold(event.name)]

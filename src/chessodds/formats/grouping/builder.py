"""Sorts a stream of games into the events that they belong to."""

import datetime as dt
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from chessodds.core import limits
from chessodds.core.event import Event, check_field_size
from chessodds.core.game import Game
from chessodds.core.pools import Pool
from chessodds.core.text import count, fold
from chessodds.formats.grouping.entries import Entry, entry_of
from chessodds.formats.grouping.standings import event_from
from chessodds.formats.log import ReadLog
from chessodds.formats.people import name_key

_NEXT_EDITION = dt.timedelta(days=120)  # a pause this long parts two events of one name
_OWNER_SHARE = 0.9  # an export may hold a few games under an older name
_PAIRING_AS_NAME = re.compile(r"(?:round|game|board|rd|r)\W*[0-9]+\b.*|.+ (?:-|vs\.?) .+", re.I)


@dataclass
class _Group:
    name: str
    entries: list[Entry] = field(default_factory=list)
    names: Counter[tuple[str, ...]] = field(default_factory=Counter)


class EventBuilder:
    """Takes games one by one, and keeps only what a report needs of each."""

    def __init__(self, log: ReadLog) -> None:
        self._log = log
        self._groups: dict[tuple[str, Pool | None], _Group] = {}
        self._seen: dict[int, str] = {}

    def add(self, game: Game) -> None:
        if not self.is_repeat(game):
            self.add_new(game)

    def add_new(self, game: Game) -> None:
        name, entry = _event_name(game), entry_of(game)
        key = (fold(name or ""), entry.pool)
        group = self._groups.get(key) or self._groups.setdefault(key, _Group(name or game.file))
        group.entries.append(entry)
        for player in {name_key(game.white), name_key(game.black)}:
            group.names[player] += 1
        # Twice the limit, since spellings are not joined yet. Event itself holds the exact limit.
        crowded = len(group.names) > 2 * limits.TOURNAMENT_PLAYERS
        if crowded and len(group.entries) % 1000 == 0 and not _owner(group.names, group.entries):
            check_field_size(len(group.names), group.name)

    def is_repeat(self, game: Game) -> bool:
        """Ask once for each game. A repeat goes into the log."""
        if game.round is None and len(game.movetext) < 100:
            return False
        when = (game.round, game.date, game.tags.get("UTCTime"))
        mark = hash((game.event, game.white, game.black, game.result, when, game.movetext))
        if mark not in self._seen:
            self._seen[mark] = f"{game.file}, {game.place}"
            return False
        if len(game.movetext) < 100:  # too little to be sure by
            text = f"{game.file}, {game.place} looks like {self._seen[mark]} again; both count."
            self._log.remark("repeat", text)
            return False
        self._log.games -= 1
        self._log.skip(game.file, f"it repeats {self._seen[mark]}", game.number, game.line)
        return True

    def events(self) -> list[Event]:
        groups = self._with_strays_placed()
        everything = [entry for group in groups for entry in group.entries]
        names: Counter[tuple[str, ...]] = Counter()
        for group in groups:
            names.update(group.names)
        owner = _owner(names, everything)
        with_moves = {entry.file for entry in everything if entry.plies}
        # An export mixes arenas with single games, and only its speeds are worth telling apart.
        exported = [entry for entry in everything if owner and entry.pool]
        parts = list(_by_pool_and_speed(exported))
        for group in groups:
            if not (owner and group.entries[0].pool):
                parts += _editions(group)
        return [event_from(name, entries, with_moves, owner) for name, entries in parts]

    def _with_strays_placed(self) -> list[_Group]:
        """Games without an event's name join the only named event, if they share its players."""
        groups = list(self._groups.values())
        strays = self._groups.get(("", None))
        if strays is None or len(groups) != 2:
            return groups
        named = groups[groups[0] is strays]
        if named.entries[0].pool or not strays.names.keys() <= named.names.keys():
            return groups
        games = count(len(strays.entries), "game")
        self._log.remark(
            "no event", f"{games} without an Event tag counted as part of {named.name}."
        )
        return [_Group(named.name, named.entries + strays.entries, named.names + strays.names)]


def _owner(names: Counter[tuple[str, ...]], entries: list[Entry]) -> tuple[str, ...] | None:
    """The player whose games these are, if they are one player's."""
    leaders = [name for name, games in names.most_common(2) if games >= _OWNER_SHARE * len(entries)]
    return leaders[0] if len(leaders) == 1 and leaders[0] != ("?",) else None


def _event_name(game: Game) -> str | None:
    name = game.event
    # Studies and broadcasts put the pairing where the event's name belongs.
    if (
        name
        and _PAIRING_AS_NAME.fullmatch(name[:200])
        and game.white in name
        and game.black in name
    ):
        name = None
    name = name or game.tags.get("BroadcastName")
    section = game.tags.get("Section", "").strip("?- ")
    return f"{name}, {section}" if name and section else name


def _by_pool_and_speed(entries: Iterable[Entry]) -> Iterator[tuple[str, list[Entry]]]:
    parts = defaultdict(list)
    for entry in entries:
        variant = "" if entry.variant == "standard" else entry.variant
        words = (entry.pool and entry.pool.label, entry.speed, variant, "games")
        parts[" ".join(filter(None, words))].append(entry)
    yield from parts.items()


def _editions(group: _Group) -> Iterator[tuple[str, list[Entry]]]:
    """One name may cover several years, and a play-off that is rated on another list."""
    days = sorted({entry.date for entry in group.entries if entry.date})
    starts = [later for earlier, later in pairwise(days) if later - earlier > _NEXT_EDITION]
    speeds = Counter(entry.speed for entry in group.entries if entry.speed)
    usual = speeds.most_common(1)[0][0] if speeds else None
    parts = defaultdict(list)
    edition = 0
    for entry in group.entries:
        if entry.date:
            edition = bisect_right(starts, entry.date)
        parts[edition, entry.speed or usual].append(entry)
    for (_, speed), entries in parts.items():
        yield (group.name if speed is usual else f"{group.name} ({speed})"), entries

"""FIDE's title norms: the figures of handbook B.01, in force from 2024-01-01."""

import datetime as dt
from dataclasses import dataclass
from enum import StrEnum

from chessodds.core.errors import InputError
from chessodds.core.event import Player
from chessodds.core.text import listed, quoted
from chessodds.ratings.fide_tables import dp, whole_percent

RULES_FROM = dt.date(2024, 1, 1)
FEWEST_GAMES = 9  # 1.4.1
MOST_GAMES_CREDITED = 13  # 1.7
LOWEST_PERCENT = 35  # 1.4.8b
UNRATED = 1400  # 1.4.6d
TITLED = frozenset({"GM", "IM", "FM", "WGM", "WIM", "WFM"})  # 1.4.5a: not CM or WCM
FIDE_FLAG = "FID"  # 1.4.2a: these opponents count, but for no federation
NO_FEDERATION = "NON"  # 1.4.2a: these opponents do not count


class NormStatus(StrEnum):
    MET = "met"
    MISSED = "missed"
    POSSIBLE = "possible"  # it depends on games still to be played
    UNKNOWN = "unknown"  # it depends on something that the file does not say


@dataclass(frozen=True, slots=True)
class Title:
    name: str
    performance: int  # 1.4.8
    average: int  # 1.4.8a
    floor: int  # 1.4.6b
    rating: int  # 1.5.3: needed for the title itself, not for a norm
    holders: tuple[str, ...]  # 1.4.5b-e: a third of the opponents must hold one of these

    def lowest_average(self, halves: int, games: int) -> int | None:
        """The lowest average opponent against which this score is a norm, if there is one."""
        percent = whole_percent(halves / 2, games)
        if percent < LOWEST_PERCENT:
            return None
        return max(self.average, self.performance - dp(percent))

    def open_to(self, player: Player) -> bool:
        """False if the file shows that the player holds it or a higher one, or cannot hold it."""
        for_women = self.name.startswith("W")
        if for_women and player.sex == "m":
            return False
        # A woman who is an IM can still become a WGM.
        return player.title not in self.holders or (self.name, player.title) == ("WGM", "IM")


TITLES = {
    title.name: title
    for title in (
        Title("GM", 2600, 2380, 2200, 2500, ("GM",)),
        Title("IM", 2450, 2230, 2050, 2400, ("GM", "IM")),
        Title("WGM", 2400, 2180, 2000, 2300, ("GM", "IM", "WGM")),
        Title("WIM", 2250, 2030, 1850, 2200, ("GM", "IM", "WGM", "WIM")),
    )
}


class EventType(StrEnum):
    """Events with rules of their own. No file says that it is one of them."""

    NATIONAL = "national"  # 1.4.3a-b: a national final or national team championship
    ZONAL = "zonal"  # 1.4.3c
    WORLD_TEAM = "world-team"  # 1.4.1b: a World or Continental team or club championship
    WORLD_CUP = "world-cup"  # 1.4.1b

    @classmethod
    def parse(cls, text: str, field: str = "event_type") -> "EventType":
        try:
            return cls("-".join(str(text).lower().replace("_", " ").split()))
        except ValueError:
            raise InputError(
                f"Unknown type of event {quoted(text)}. Choose {listed(cls, 'or')}.", field
            ) from None

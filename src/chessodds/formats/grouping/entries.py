"""The little that a report keeps of each game, so that a large file fits in memory."""

import datetime as dt
import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from chessodds.core.dates import read_date
from chessodds.core.event import Kind
from chessodds.core.game import Game
from chessodds.core.pools import Pool, Speed
from chessodds.core.time_control import TimeControl
from chessodds.formats import values
from chessodds.formats.pgn.chronology import order_of_play
from chessodds.formats.pgn.movetext import count_plies
from chessodds.formats.pgn.origin import us_rating

_ROUND = re.compile(r"(?:round|rd|r)?\W*([0-9]{1,3})(?![0-9])", re.IGNORECASE)
_WHITE_TAGS = ("WhiteFideId", "WhiteTitle", "WhiteFed", "WhiteCountry", "WhiteUSCF")
_BLACK_TAGS = ("BlackFideId", "BlackTitle", "BlackFed", "BlackCountry", "BlackUSCF")


class Side(NamedTuple):
    name: str
    rating: int | None
    fide_id: str | None
    title: str | None
    federation: str | None
    us_rating: int | None


class Entry(NamedTuple):
    white: Side
    black: Side
    result: str
    forfeit: bool
    plies: int  # 0, 1, or 2 for a game in which both sides moved
    round: int | None
    study_round: int | None  # a broadcast's own name for the round
    date: dt.date | None
    order: tuple[dt.date, str]
    event_date: dt.date | None
    event_kind: Kind | None
    event_rounds: int | None
    pool: Pool | None  # a site's
    time_control: TimeControl | None
    speed: Speed | None
    variant: str
    file: str


def entry_of(game: Game) -> Entry:
    if game.pool is Pool.USCF:  # its event may have FIDE ratings too, and the two must not mix
        game = replace(game, pool=None, white_rating=None, black_rating=None)
    tags = game.tags
    plies = count_plies(game.movetext, 2)
    event_type = tags.get("EventType", "").lower()
    return Entry(
        white=_side(game.white, game.white_rating, *map(tags.get, _WHITE_TAGS)),
        black=_side(game.black, game.black_rating, *map(tags.get, _BLACK_TAGS)),
        result=game.result,
        forfeit=game.forfeit,
        # A fragment from a set-up position says nothing of how the game began.
        plies=2 if plies and "FEN" in tags and game.variant == "standard" else plies,
        round=_number(game.round),
        study_round=_number(tags.get("StudyName")),
        date=game.date,
        order=order_of_play(game) if game.pool else (game.date or dt.date.min, ""),
        event_date=None if "?" in (day := tags.get("EventDate", "")) else read_date(day),
        event_kind=_kind(event_type),
        event_rounds=_number(tags.get("EventRounds")),
        pool=game.pool,
        time_control=game.time_control,
        speed=game.speed or _speed(event_type),
        variant=game.variant,
        file=game.file,
    )


@lru_cache(maxsize=8192)
def _side(name: str, rating: int | None, *tags: str | None) -> Side:
    fide_id, title, federation, country, us_tag = (tag or "" for tag in tags)
    flag = values.read_federation(federation or country)
    return Side(
        name, rating, values.read_id(fide_id), values.read_title(title), flag, us_rating(us_tag)
    )


@lru_cache(maxsize=8192)
def _number(text: str | None) -> int | None:
    match = _ROUND.match(text or "")
    return (int(match[1]) or None) if match else None


def _speed(event_type: str) -> Speed | None:
    """ChessBase writes `swiss (rapid)`, and often no time control."""
    if "(rapid)" in event_type:
        return Speed.RAPID
    return Speed.BLITZ if "(blitz)" in event_type else None


def _kind(event_type: str) -> Kind | None:
    """ChessBase's words for the system."""
    if event_type.startswith("swiss"):
        return Kind.SWISS
    return Kind.ROUND_ROBIN if event_type.startswith(("tourn", "round robin")) else None

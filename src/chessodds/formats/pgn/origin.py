"""What a game's tags say of where and under which rules it was played."""

import re
from collections.abc import Mapping

from chessodds.core.pools import Pool
from chessodds.formats.values import read_rating

US_RATING_TAGS = ("WhiteUSCF", "BlackUSCF")
_LICHESS_EVENT = re.compile(
    r"(?:rated|casual) (?:ultrabullet|bullet|blitz|rapid|classical|correspondence) game", re.I
)
_STANDARD = frozenset(
    {"", "?", "-", "standard", "chess", "normal", "classical", "fromposition", "standardchess"}
)
_FILE_LETTER_CASTLING = re.compile(r"\S+\s+[wb]\s+[KQkq]*[A-Ha-h]")


def pool_of(tags: Mapping[str, str]) -> Pool | None:
    """The site whose ratings these are. A relay of a tournament carries FIDE's, not the site's."""
    site = f"{tags.get('Site', '')} {tags.get('Link', '')}".lower()
    if "WhiteFideId" in tags or "BlackFideId" in tags or "BroadcastName" in tags:
        return None
    if "/broadcast/" in site or "/study/" in site or "/events/" in site or " int " in site:
        return None
    if "lichess.org" in site:
        return Pool.LICHESS
    if "chess.com" in site:
        return Pool.CHESSCOM
    event = tags.get("Event", "")
    if event in ("Live Chess", "Let's Play!"):
        return Pool.CHESSCOM
    return Pool.LICHESS if _LICHESS_EVENT.fullmatch(event) else None


def us_rating(tag: str | None) -> int | None:
    try:
        return read_rating(tag) if tag else None
    except ValueError:
        return None


def variant_of(tags: Mapping[str, str]) -> str:
    if "Variant" not in tags and "FEN" not in tags:
        return "standard"
    name = tags.get("Variant", "").lower()
    letters = name.replace(" ", "").replace("-", "")
    if letters in _STANDARD:
        return "chess960" if _FILE_LETTER_CASTLING.match(tags.get("FEN", "")) else "standard"
    if "960" in name or letters.startswith(("fischer", "freestyle", "frc", "dfrc", "chess9lx")):
        return "chess960"
    return name

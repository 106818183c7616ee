"""The result of a game, in the spellings that files use."""

import re
from functools import lru_cache
from typing import NamedTuple

from chessodds.core.text import plain_dashes


class GameResult(NamedTuple):
    text: str  # in PGN's spelling
    forfeit: bool = False


_FORFEIT_MARK = re.compile(r"\(?(?:forfeit|default|walkover|kampflos|w/?o|ff?|kl?)\.?\)?")
_HALF = re.compile(r"1/2|½|0?[.,]5")
_SPELLINGS = {
    **dict.fromkeys(("1-0", "1-o", "white", "whitewins", "whitewon"), GameResult("1-0")),
    **dict.fromkeys(("0-1", "o-1", "black", "blackwins", "blackwon"), GameResult("0-1")),
    **dict.fromkeys(("h-h", "h", "=-=", "=", "draw", "drawn", "remis"), GameResult("1/2-1/2")),
    **dict.fromkeys(("+--", "+/-", "+-"), GameResult("1-0", forfeit=True)),
    **dict.fromkeys(("--+", "-/+", "-+"), GameResult("0-1", forfeit=True)),
    **dict.fromkeys(("0-0", "---", "-/-"), GameResult("0-0", forfeit=True)),
    "h-0": GameResult("1/2-0"),
    "0-h": GameResult("0-1/2"),
    **dict.fromkeys(("*", "", "?", "-", "--"), GameResult("*")),
}


@lru_cache(maxsize=256)
def read_result(text: str) -> GameResult | None:
    """None for a spelling that is not known."""
    text = "".join(plain_dashes(text).lower().replace("\u2044", "/").split()).replace(":", "-")
    text, forfeit_marks = _FORFEIT_MARK.subn("", text)
    result = _SPELLINGS.get(_HALF.sub("h", text).replace(".0", ""))
    if result and forfeit_marks:
        return None if result.text == "*" else GameResult(result.text, forfeit=True)
    return result

"""Ratings, titles, scores and ids as files spell them."""

import re
from functools import lru_cache

from chessodds.core import limits
from chessodds.core.text import fold, plain_dashes

_NO_RATING = re.compile(
    r"[?\-*.0 ]*|-1|un\.?r(?:ated)?\.?|u/?r|n/?[ar]|none|null|nan|nc|new|unknown"
)
# 1850, 1850?, (1850), 1850P, 1850P12, 1850/12, 1850*, 1850.4, 1,850 and 1 850.
_RATING = re.compile(
    r"[(~]?(?:([1-3])[,.'’ \u202f]([0-9]{3})|([0-9]{1,4}))(?:[.,]([0-9]+))?"
    r"\s*(?:[?*]|p\s*[0-9]{1,2}|(?<=[0-9]{3}) ?[a-z]{1,4}|/[0-9]{1,2}|\([a-z0-9]{1,4}\))?\)?"
)
_SCIENTIFIC = re.compile(r"[1-9][.,][0-9]{2,15}e\+?0?[23]")
_WIDE_DIGITS = {0xFF10 + digit: str(digit) for digit in range(10)}
FIDE_TITLE = "W?[GIFC]M"  # a pattern
_TITLES = {
    **{title.lower(): title for title in ("GM", "IM", "FM", "CM", "WGM", "WIM", "WFM", "WCM")},
    "g": "GM",
    "m": "IM",
    "i": "IM",
    "f": "FM",
    "c": "CM",
    "wg": "WGM",
    "wm": "WIM",
    "wi": "WIM",
    "wf": "WFM",
    "wc": "WCM",
}
_POINTS = re.compile(r"([0-9]{1,3})?(?:[.,]([0-9]{1,2})|\s*(½))?")
# What pairing programs call the opponent of a player who has none.
_BYE = re.compile(
    r"\W*(?:(?:half|full|zero|1/2)?[ -]?(?:point |pt )?bye(?:,? bye)?|spielfrei|freilos|exempt|"
    r"descansa|libre|riposo|vrij|pauza|not paired|unpaired|no opponent)\W*"
)
_SUMMARY = re.compile(
    r"(?:grand |sub)?(?:totals?|sum|summe|average|avg|mean|gesamt|performance)"
    r"(?: (?:score|points|rating|opponent))?:?"
)


@lru_cache(maxsize=8192)
def read_rating(text: str) -> int | None:
    """None for a placeholder such as `?` or `0`. Raises ValueError for what is no rating."""
    text = plain_dashes(text.strip().lower()).translate(_WIDE_DIGITS)
    if _SCIENTIFIC.fullmatch(text):
        text = f"{float(text.replace(',', '.')):g}"
    if _NO_RATING.fullmatch(text):
        return None
    match = _RATING.fullmatch(text)
    if match is None:
        raise ValueError(text)
    rating = int(match[3] or match[1] + match[2]) + ((match[4] or "0")[0] >= "5")
    if not limits.LOWEST_RATING <= rating <= limits.HIGHEST_RATING:
        raise ValueError(text)
    return rating


def read_title(text: str) -> str | None:
    """A FIDE title in today's spelling. National and site titles are none."""
    return _TITLES.get(text.strip().lower())


def read_id(text: str) -> str | None:
    digits = text.strip().lstrip("0")
    return digits if digits.isascii() and digits.isdigit() else None


def read_federation(text: str) -> str | None:
    code = text.strip().upper()
    return code if re.fullmatch("[A-Z]{3}", code) else None


def read_points(text: str) -> float | None:
    """`4.5`, `4,5`, `4½` or `½`."""
    match = _POINTS.fullmatch(text.strip())
    if match is None or not match[0]:
        return None
    return float(f"{match[1] or 0}.{5 if match[3] else match[2] or 0}")


def names_a_summary(cell: str) -> bool:
    """Whether a row that starts so sums up those above it."""
    return len(cell) < 30 and _SUMMARY.fullmatch(fold(cell)) is not None


def names_a_bye(name: str) -> bool:
    """Whether the name could stand for no one. Bye is also a surname, so this alone is no proof."""
    return len(name) < 30 and _BYE.fullmatch(fold(name)) is not None

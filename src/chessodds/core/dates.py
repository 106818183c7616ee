"""Dates as people and files write them."""

import datetime as dt
import re
from collections.abc import Iterable
from functools import lru_cache

from chessodds.core.errors import InputError
from chessodds.core.text import fold, plain_dashes, quoted

# How each month's name starts in English, German, French, Spanish, Italian and Dutch.
_MONTHS = (
    ("jan", "ene", "gen"),
    ("feb", "fev"),
    ("mar", "mae", "maa", "mrz"),
    ("apr", "avr", "abr"),
    ("may", "mai", "mag", "mei"),
    ("jun", "juin", "giu"),
    ("jul", "juil", "lug"),
    ("aug", "aou", "ago"),
    ("sep", "set"),
    ("oct", "okt", "ott"),
    ("nov",),
    ("dec", "dez", "dic"),
)
_TIME = re.compile(r"(?:t|\s)\s*[0-9]{1,2}:[0-9]{2}.*")
_NUMBER = re.compile("[0-9]+")


@lru_cache(maxsize=4096)
def possible_dates(text: str) -> tuple[dt.date, ...]:
    """What the text can mean: nothing, one date, or two with the day-first reading first.

    A year and month without a day, as in PGN's `2024.05.??`, give the first of the month.
    """
    text = _TIME.sub("", fold(plain_dashes(text[:60])).strip())
    parts = _NUMBER.findall(text)
    if len(parts) == 1 and len(parts[0]) == 8:
        parts = [parts[0][:4], parts[0][4:6], parts[0][6:]]
    if (month := _named_month(text)) is not None:
        readings = _with_named_month(parts, month)
    elif len(parts) == 2 and len(parts[0]) == 4 and not re.search(r"\?.*[0-9]", text):
        readings = [(parts[0], parts[1], "1")]
    elif len(parts) != 3:
        readings = []
    elif len(parts[0]) == 4:
        readings = [(parts[0], parts[1], parts[2])]
    elif "." in text:  # nobody who writes dots puts the month first
        readings = [(parts[2], parts[1], parts[0])]
    else:
        readings = [(parts[2], parts[1], parts[0]), (parts[2], parts[0], parts[1])]
    return tuple(dict.fromkeys(date for reading in readings if (date := _date(*reading))))


def _named_month(text: str) -> int | None:
    # From the end, since a weekday comes first and may look like a month (mardi, martes).
    for word in reversed(re.findall("[a-z]{3,}", text)):
        for month, starts in enumerate(_MONTHS, 1):
            if word.startswith(starts):
                return month
    return None


def _with_named_month(parts: list[str], month: int) -> list[tuple[str, str, str]]:
    if len(parts) == 1 and len(parts[0]) == 4:
        return [(parts[0], str(month), "1")]
    if len(parts) != 2:
        return []
    year, day = parts if len(parts[0]) == 4 else parts[::-1]
    return [(year, str(month), day)]


def _date(year: str, month: str, day: str) -> dt.date | None:
    if len(year) not in (2, 4) or len(month) > 2 or len(day) > 2:
        return None
    century = 0 if len(year) == 4 else 2000 if int(year) < 70 else 1900
    try:
        date = dt.date(century + int(year), int(month), int(day))
    except ValueError:
        return None
    return date if 1400 <= date.year <= 2200 else None


def read_date(text: str) -> dt.date | None:
    """The date, if the text can mean only one."""
    dates = possible_dates(text)
    return dates[0] if len(dates) == 1 else None


def read_dates(texts: Iterable[str]) -> tuple[list[dt.date | None], bool]:
    """Dates from one file, where 25/03 settles how to read 04/03, and whether a doubt remains.

    With nothing else to go by, the reading that keeps the dates closest together is taken.
    """
    texts = list(texts)
    options = [possible_dates(text) for text in texts]
    order, doubt = 0, False
    if any(len(dates) == 2 for dates in options):
        evidence = {
            int(start[1]) != dates[0].day
            for text, dates in zip(texts, options, strict=True)
            if len(dates) == 1
            and dates[0].day > 12
            and (start := re.match(r"\s*([0-9]{1,2})[/-][0-9]", text))
        }
        if len(evidence) == 1:
            order = -1 if evidence.pop() else 0
        else:
            order, doubt = min((0, -1), key=lambda side: _span(options, side)), True
    return [dates[order] if dates else None for dates in options], doubt


def _span(options: list[tuple[dt.date, ...]], side: int) -> dt.timedelta:
    chosen = [dates[side] for dates in options if dates]
    return max(chosen) - min(chosen)


def check_date(value: dt.date | str, field: str = "date") -> dt.date:
    """A date that a user gave."""
    if isinstance(value, dt.date):
        return dt.date(value.year, value.month, value.day)
    dates = possible_dates(str(value))
    if len(dates) == 2:
        raise InputError(
            f"{quoted(value)} could be {dates[0]} or {dates[1]}. Write one of those.", field
        )
    if not dates:
        raise InputError(f"Cannot read the date {quoted(value)}. Write it as 2026-03-14.", field)
    return dates[0]

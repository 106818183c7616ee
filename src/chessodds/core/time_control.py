"""Time controls, as players type them and as files write them."""

import re
from dataclasses import dataclass
from functools import lru_cache

_DAY = 86_400
_TYPED = re.compile(r"([0-9]{1,4}(?:[.,][0-9]{1,3})?|1/[24])\s*[+| ]\s*([0-9]{1,3})")
_PERIOD = re.compile(r"(?:([0-9]{1,3})/)?([0-9]{1,8})(?:\+([0-9]{1,4}))?")
_CLOCK_READING = re.compile(r"(?:[0-9]{1,2}:[0-5])?[0-9]:[0-5][0-9](?: ?\+ ?[0-9]+)?")
# Shorthand that leaves the unit out, and what it means in full.
_NO_UNIT = r"(?![0-9]|\s*(?:['’′´\"]|[hms]\b|min|ho|hr|se))"
_SHORTHAND = [
    (re.compile(pattern), meaning)
    for pattern, meaning in (
        (r"(?<=[0-9])½", ".5"),
        (r"\b([1-3]) ?h ?([0-5][05])(?=\s*(?:\+|\Z))", r"\1h \2min "),  # 1h30
        (r"(?<=[0-9]) ?spm\b", " sec "),  # seconds per move
        (r"(?<=['’′´n])\s*/\s*[2-6][05] ?m\b", " "),  # 90'/40m counts moves, not minutes
        (rf"\b(?:[2-6][05]\s*/|(?:g|sd)\s*/?)\s*([12]){_NO_UNIT}", r" \1 hours "),  # 40/2, SD/1
        (
            rf"\b(?:[2-6][05]\s*(?:/|in)|(?:g|sd|game)\s*(?:/|in)?)\s*([0-9]+){_NO_UNIT}",
            r" \1 min ",
        ),
        (r"\A([0-9]+)\s*(?=\+|for\b)", r"\1 min "),
        (r"(?:\bd|\binc|\+)\s*/?\s*([0-9]{1,2})\s*(?=/|\Z|\()", r" \1 sec "),  # d5, +30
    )
]
_AMOUNT = re.compile(
    r"(?<![0-9.,])([0-9]{1,4}(?:[.,][0-9]{1,2})?)[\s-]*"
    r"(?:(?P<hours>h(?:ours?|rs?|oras?)?\b|st(?:d|unden?)\b)"
    r"|(?P<seconds>\"|''|″|s(?:e|e[ckg][a-z]*)?\b)"
    r"|(?P<minutes>['’′´]|m(?:in[a-z]*|n)?\b))"
)


@dataclass(frozen=True, slots=True)
class TimeControl:
    """Seconds on the clock at the start, seconds added a move, and seconds added at controls."""

    base: int
    increment: int = 0
    later: int = 0

    @property
    def daily(self) -> bool:
        return self.base >= _DAY

    def seconds_for(self, moves: int) -> int:
        return self.base + self.later + moves * self.increment

    def __str__(self) -> str:
        if self.daily:
            return "daily"
        return f"{self.base / 60:g}+{self.increment}"

    @classmethod
    def typed(cls, text: str) -> "TimeControl | None":
        """`3+2` as players say it, in minutes. Above 150 the base is seconds, as in `180+2`."""
        match = _TYPED.fullmatch(text.strip())
        if match is None:
            in_seconds = re.match("[0-9]{1,3}/[0-9]{4}", text)  # copied from a PGN tag
            return cls.from_file(text) if in_seconds else _from_prose(text.lower()[:300])
        amount = {"1/2": "0.5", "1/4": "0.25"}.get(match[1], match[1])
        base = float(amount.replace(",", "."))
        if base == 0 and int(match[2]) == 0:
            return None
        return cls(round(base if base > 150 else base * 60), int(match[2]))

    @staticmethod
    @lru_cache(maxsize=1024)
    def from_file(text: str, *, online: bool = False) -> "TimeControl | None":
        """PGN's `40/5400+30:1800+30` in seconds, or an arbiter's prose. None if it says nothing."""
        text = text.strip().lower()[:300]
        if text == "-":
            return TimeControl(_DAY) if online else None
        if _CLOCK_READING.fullmatch(text):
            return None  # not periods, and 1:30 may be hours or minutes
        text = re.sub(r"\A([0-9]+) ([0-9]+)\Z", r"\1+\2", text)
        periods = [_PERIOD.fullmatch(part) for part in text.replace(" ", "").split(":")]
        if not all(periods):
            return _from_prose(text)
        seconds = [int(period[2]) for period in periods if period]
        increment = max(int(period[3] or 0) for period in periods if period)
        if not online and seconds[0] <= 150:
            # Nobody plays 90 seconds over the board: organisers write minutes against the standard.
            seconds = [60 * amount for amount in seconds]
        if seconds[0] == 0 and increment == 0:
            return None
        return TimeControl(seconds[0], increment, sum(seconds[1:]))


def _from_prose(text: str) -> TimeControl | None:
    if re.search(r"\brounds? [0-9]", text):
        return None  # different controls in different rounds
    text = text.replace("”", '"').replace("’’", '"')
    for shorthand, meaning in _SHORTHAND:
        text = shorthand.sub(meaning, text)
    periods: list[float] = []
    increment = 0
    after_hours = -9
    for match in _AMOUNT.finditer(text):
        amount = float(match[1].replace(",", "."))
        if match["seconds"]:
            increment = increment or round(amount)
        elif match["hours"]:
            periods.append(amount * 3600)
            after_hours = match.end()
        elif match.start() - after_hours <= 1:  # "1h 30min" is one period
            periods[-1] += amount * 60
        else:
            periods.append(amount * 60)
    if not periods or not periods[0]:
        return None
    return TimeControl(round(periods[0]), increment, round(sum(periods[1:])))

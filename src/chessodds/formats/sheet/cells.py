"""Results and colours as players type them."""

import re
from typing import NamedTuple

from chessodds.core.color import Color
from chessodds.core.event import Status
from chessodds.core.game import POINTS
from chessodds.core.text import fold, plain_dashes
from chessodds.formats.results import read_result


class Outcome(NamedTuple):
    score: float | None
    status: Status = Status.PLAYED
    black_score: float | None = None  # for a result such as 0-1, which depends on the colour


_FORFEIT = r"(?:f|ff|k|forfeit|default|walkover|wo)"
_WIN, _LOSS = r"(?:1|w|win|won)", r"(?:0|l|loss|lost)"
_OUTCOMES = [
    (re.compile(pattern), outcome)
    for pattern, outcome in (
        (r"\+?1(?:[.,]0+)?|100%|w|wins?|won|victory|sieg|gewonnen|gain|victoria", Outcome(1.0)),
        (
            r"0(?:[.,]0+)?|0%|l|loss|lost|lose|defeat|niederlage|verloren|perte|derrota",
            Outcome(0.0),
        ),
        (r"0?[.,]50*|50%|1/2|=|d|draw|drawn|drew|tie|remis|nulle|tablas", Outcome(0.5)),
        # What a spreadsheet makes of 1/2 and 1-0 when it takes them for dates.
        (r"[0-9]{4}-(?:01-02|02-01)|0?2-jan|jan-0?2|0?1-feb|feb-0?1", Outcome(0.5)),
        (r"2000-01-01|jan-00", Outcome(1.0, black_score=0.0)),
        (rf"\+|x|{_WIN}(?:by)?{_FORFEIT}|{_FORFEIT}{_WIN}", Outcome(1.0, Status.FORFEIT)),
        (rf"-|f|{_LOSS}(?:by)?{_FORFEIT}|{_FORFEIT}{_LOSS}", Outcome(0.0, Status.FORFEIT)),
        (r"h|(?:half|0?[.,]5|1/2)-?(?:point)?bye|bye(?:0?[.,]5|1/2)", Outcome(0.5, Status.BYE)),
        (r"bye|(?:full|1)-?(?:point)?bye|bye1", Outcome(1.0, Status.PAIRING_BYE)),
        (r"z|absent|unplayed|(?:zero|0)-?(?:point)?bye|bye0", Outcome(0.0, Status.BYE)),
        (r"\*|\?|tbd|pending", Outcome(None, Status.PENDING)),
    )
]
_COLORS = {
    **dict.fromkeys(("w", "white", "weiss", "blanc", "blancs", "blancas", "wit"), Color.WHITE),
    **dict.fromkeys(
        ("b", "black", "s", "schwarz", "noir", "noirs", "negras", "zwart"), Color.BLACK
    ),
}


def read_outcome(cell: str) -> Outcome | None:
    text = re.sub(r"[\s()'\"]", "", fold(plain_dashes(cell[:40]))).replace("\u2044", "/")
    text = text.removeprefix("=") or text  # ="1" keeps a spreadsheet from changing the cell
    for pattern, outcome in _OUTCOMES:
        if pattern.fullmatch(text):
            return outcome
    result = read_result(cell[:40])
    if result is None or result.text == "*":
        return None
    white, black = POINTS[result.text]
    status = Status.FORFEIT if result.forfeit else Status.PLAYED
    return Outcome(white, status, None if white == black else black)


def read_color(cell: str) -> Color | None:
    return _COLORS.get(fold(cell))

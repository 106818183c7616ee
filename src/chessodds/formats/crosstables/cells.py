"""The result cells of a crosstable. Each reader raises ValueError for what is no result."""

import re

from chessodds.core.color import Color
from chessodds.core.event import Pairing, Status
from chessodds.core.text import plain_dashes
from chessodds.formats.results import as_typed, us_chess_pairing

_HALF = re.compile(r"0?[.,]50*|1/2|1\u20442|=|â½")  # the last is ½ in the wrong encoding
_GAME = re.compile(r"([0-9]{1,4})([wbs-])([10½+-]|[10]k)?")
_COLOR_FIRST = re.compile(r"([wb])([0-9]{1,4})([+½-])")  # w12+, b7=
_SIGN_FIRST = re.compile(r"([+½-])([wb]?)([0-9]{1,4})")  # +W12, =B7, +12
_LETTER_LAST = re.compile(r"([0-9]{1,4}):([wdl+-])")  # 12:W, and 0:D for a bye
_NAMED_BYE = re.compile(r"([+½10-]?)(?:bye|spielfrei)\(?([+½10]?)\)?")
_US_CHESS = re.compile(r"([wdlxf])([0-9]{1,4})|([bhuxf])(?:-+|0)?")  # W12, H---
_BYE = re.compile(r"0?-{0,3}([10½+])?")
_DIAGONAL = frozenset("*x×#■\\")
_COLORS = {"w": Color.WHITE, "b": Color.BLACK, "s": Color.BLACK}  # s is German
_SCORES = {"+": "1", "-": "0", "w": "1", "d": "½", "l": "0"}
_RESULTS = {
    "1": (1.0, Status.PLAYED),
    "½": (0.5, Status.PLAYED),
    "0": (0.0, Status.PLAYED),
    "+": (1.0, Status.FORFEIT),
    "-": (0.0, Status.FORFEIT),
    "1k": (1.0, Status.FORFEIT),
    "0k": (0.0, Status.FORFEIT),
}


def _plain(cell: str) -> str:
    """Without what a spreadsheet adds: 0.5 for ½, 1.0 for 1, and a quote before a minus sign."""
    words = plain_dashes(as_typed(cell) if len(cell) > 4 else cell).lower().lstrip("'").split()
    return "".join(re.sub(r"[.,]0+$", "", _HALF.sub("½", word)) for word in words)


def is_signed(cell: str) -> bool:
    """In a table with `+12` or `=12`, `-1` is a loss to number 1 and not a bye."""
    return re.fullmatch("[+=][1-9][0-9]{0,3}", cell.lstrip("'")) is not None


def _usual_spelling(text: str, signed: bool) -> str:
    if (game := _SIGN_FIRST.fullmatch(text)) and (game[2] or signed) and int(game[3]):
        return game[3] + (game[2] or "-") + _SCORES.get(game[1], game[1])
    if game := _COLOR_FIRST.fullmatch(text):
        return game[2] + game[1] + game[3]
    if game := _LETTER_LAST.fullmatch(text):
        return f"{int(game[1])}-{_SCORES[game[2]] if game[2].isalpha() else game[2]}"
    if bye := _NAMED_BYE.fullmatch(text):
        return f"-{_SCORES.get(bye[1], bye[1]) or bye[2] or 1}"
    return text


def swiss_cell(cell: str, round_: int, *, signed: bool = False) -> Pairing | None:
    """`39b0` is opponent, colour and result; `13b` awaits its result; `-½` is a bye."""
    text = _usual_spelling(_plain(cell), signed)
    if not text:
        return None
    if game := _US_CHESS.fullmatch(text):
        return us_chess_pairing((game[1] or game[3]).upper(), round_, int(game[2] or 0), None)
    if (game := _GAME.fullmatch(text)) and int(game[1]):
        score, status = _RESULTS[game[3]] if game[3] else (None, Status.PENDING)
        return Pairing(round_, int(game[1]), _COLORS.get(game[2]), score, status)
    if bye := _BYE.fullmatch(text):
        score = _RESULTS[bye[1] or "0"][0]
        # The table does not tell a full-point bye that was asked for from the odd player's.
        return Pairing(round_, None, None, score, Status.PAIRING_BYE if score == 1 else Status.BYE)
    raise ValueError(cell)


def round_robin_cell(cell: str, opponent: int) -> list[Pairing]:
    """A result for each game so far against this opponent. The diagonal gives none."""
    marks = [mark for mark in _plain(cell) if mark not in _DIAGONAL and mark != "."]
    marks = [_SCORES.get(mark, mark) if mark.isalpha() else mark for mark in marks]
    if not all(mark in _RESULTS for mark in marks):
        raise ValueError(cell)
    return [Pairing(None, opponent, None, *_RESULTS[mark]) for mark in marks]

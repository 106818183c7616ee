"""A game's evaluation, clock and material after each ply."""

import math
import re
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from typing import NamedTuple, TypeVar

from chessodds.core.color import Color
from chessodds.core.evaluation import Evaluation
from chessodds.core.game import Game
from chessodds.formats.archive.material import effects_of, effects_on_board
from chessodds.formats.pgn.comments import read_clock, read_evaluations
from chessodds.formats.pgn.movetext import written_line

# An evaluation packed into one integer: centipawns, MATE plus the moves to mate, or GAP.
MATE = 1 << 30
GAP = -MATE

# Every dialect has one of these (%eval, %evp, wv=, score/depth), and no move has.
MARKS = ("v", "/")

_LICHESS_DIALECT = "%eval in pawns (Lichess)"
# A ply as Lichess writes it, as in `9. Qc2?! { [%eval -0.22] } { Mistake. } { [%clk 0:21:23] } `.
# The last branch takes anything else, and leaves no move. `(?:x|)` is a faster `(?:x)?`.
_MOVE = r"[0-9]++\.++ ([^ ]++) "
_EVAL = r"\[%eval ([^\]]++)\] "
_CLOCK = r"\[%clk ([^\]]++)\] "
_REMARK = r"[A-Z][A-Za-z0-9 .+#,-]*+(?:=[QRBN][A-Za-z .+#]*+)?"
_NEXT = r"\} \{ "
_TIDY_PLY = re.compile(
    rf"{_MOVE}(?:\{{ (?:{_EVAL}|)(?:(?:|{_NEXT}|{_NEXT}{_REMARK}{_NEXT}){_CLOCK}|)"
    rf"(?:\}} (?!\{{)|(?:{_NEXT}{_REMARK})+\}} )|)|(?s:.+)"
)
_TIDY_SCORE = re.compile(r"-?[0-9]{1,6}\.[0-9]{1,2}|#-?[1-9][0-9]{0,3}")
_TIDY_CLOCK = re.compile(r"[0-9:.]{1,20}")
_MOST_REMEMBERED = 100_000

Value = TypeVar("Value")


class Plies(NamedTuple):
    scores: Sequence[int]
    clocks: Sequence[float]  # the mover's, or NaN
    effects: Sequence[int]  # on the material
    start: int = GAP  # the score before the first move
    lichess_dialect: bool = True
    complete: bool = True  # false if the moves break off at one that cannot be read


class _Remembered(dict[str | None, Value]):
    """A function's values. Looking one up is several times faster than a cached call."""

    def __init__(self, function: Callable[[str | None], Value]) -> None:
        self._function = function

    def __missing__(self, text: str | None) -> Value:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        value = self[text] = self._function(text)
        return value


def read_plies(game: Game) -> Plies | None:
    """By the PGN reader's rules, with a board only for moves that are not standard SAN.

    None if the game has no evaluation.
    """
    text = game.movetext.removesuffix("1/2-1/2")
    if not any(mark in text for mark in MARKS):
        return None
    line = written_line(game.movetext)
    effects = effects_of([move.text for move in line.moves])
    complete = line.fault is None
    if effects is None:
        effects = effects_on_board(move.uci for move in game.moves)
        complete = game.main_line.error is None
    comments = [move.comments for move in line.moves[: len(effects)]]
    movers = list(islice(cycle((Color.WHITE, Color.BLACK)), len(comments)))
    found = read_evaluations(line.opening_comments, comments, movers)
    if found.dialect is None:
        return None
    return Plies(
        scores=[_packed(evaluation) for evaluation in found.evaluations],
        clocks=[_seconds(said) for said in comments],
        effects=effects,
        start=_packed(found.start),
        lichess_dialect=found.dialect == _LICHESS_DIALECT,
        complete=complete,
    )


def read_tidy_plies(moves: bytes) -> Plies | None:
    """The same for Lichess's own move text without its result. None if it is any other."""
    if not moves.isascii():
        return None
    # One flat list of the text between the matches, which is empty, and each match's groups.
    pieces = _TIDY_PLY.split(moves.decode().replace("\n", " "))
    words, scores, clocks = pieces[1::4], pieces[2::4], pieces[3::4]
    effects = effects_of(words)
    if effects is None or not any(scores):
        return None
    try:
        return Plies(
            [*map(_SCORES.__getitem__, scores)], [*map(_CLOCKS.__getitem__, clocks)], effects
        )
    except ValueError:
        return None


def _packed(evaluation: Evaluation | None) -> int:
    if evaluation is None:
        return GAP
    return MATE + evaluation.mate if evaluation.mate else evaluation.cp or 0


def _seconds(comments: Sequence[str]) -> float:
    clock = read_clock(comments)
    return math.nan if clock is None else clock


def _tidy_score(text: str | None) -> int:
    if text and not _TIDY_SCORE.fullmatch(text):
        raise ValueError(text)
    return _packed(Evaluation.parse(text) if text else None)


def _tidy_clock(text: str | None) -> float:
    if text and not _TIDY_CLOCK.fullmatch(text):
        raise ValueError(text)
    return _seconds([f"[%clk {text}]"] if text else [])


_SCORES = _Remembered(_tidy_score)
_CLOCKS = _Remembered(_tidy_clock)

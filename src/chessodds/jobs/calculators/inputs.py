"""Checks on what a user says about a position."""

import re
from dataclasses import replace

from chessodds.core.errors import InputError
from chessodds.core.numbers import real_number
from chessodds.core.pools import Pool, Speed
from chessodds.core.text import quoted
from chessodds.core.time_control import TimeControl
from chessodds.odds.formulas import PHASE_WEIGHTS
from chessodds.odds.model import Position

MOST_PLIES = 20_000  # the longest possible game has fewer
MOST_MATERIAL = 206  # with all sixteen pawns promoted to queens
MOST_SECONDS = 100 * 86_400

_READING = re.compile(r"(?:([0-9]{1,4}):)?([0-9]{1,3}):([0-5][0-9](?:\.[0-9]{1,3})?)")
_WITH_UNIT = re.compile(r"([0-9]{1,5}(?:\.[0-9]{1,3})?) ?(s|secs?|seconds?|m|mins?|minutes?)")
_PIECE_VALUES = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9}


def check_clock(value: float | str, field: str) -> float:
    """Seconds, or a reading such as 40s, 5 min, 1:30 (minutes and seconds) or 1:05:00."""
    text = str(value).strip().lower()
    if reading := _READING.fullmatch(text):
        return int(reading[1] or 0) * 3600 + int(reading[2]) * 60 + float(reading[3])
    if with_unit := _WITH_UNIT.fullmatch(text):
        return float(with_unit[1]) * (60 if with_unit[2].startswith("m") else 1)
    try:
        return real_number(value, field, 0, MOST_SECONDS)
    except InputError:
        raise InputError(
            f"Cannot read the clock {quoted(value)}. Give seconds (90), minutes and seconds (1:30) "
            "or hours too (1:05:00), up to 100 days.",
            field,
        ) from None


def clock_reading(seconds: float) -> str:
    """Such as 0:40 or 1:05:00, without tenths, as a clock shows it."""
    minutes, rest = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def check_phase(value: str) -> str:
    phase = "".join(str(value).lower().replace("-", " ").split())
    if phase not in PHASE_WEIGHTS:
        raise InputError(
            f"Unknown phase {quoted(value)}. Choose opening, middlegame or endgame.", "phase"
        )
    return phase


def with_speed(position: Position, speed: str) -> Position:
    """A time control gives the increment too. With no pool, Lichess's rule classes it."""
    named = Speed.parse(speed, position.pool or Pool.LICHESS)
    control = TimeControl.typed(str(speed).lower())
    if control and position.increment is None:
        return replace(position, speed=named, increment=control.increment)
    return replace(position, speed=named)


def with_fen(position: Position, fen: str) -> Position:
    """Material, phase and ply from the board. What was given outright stands."""
    import chess

    from chessodds.engine.phases import phase_of

    fields = str(fen).split()
    try:
        board = chess.Board(" ".join(fields), chess960=True)
    except ValueError:
        raise InputError(
            f"Cannot read the FEN {quoted(fen)}. It looks like "
            '"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1".',
            "fen",
        ) from None
    if any(len(board.pieces(chess.KING, color)) != 1 for color in chess.COLORS):
        raise InputError("The FEN must have one king of each colour.", "fen")
    material = sum(_PIECE_VALUES.get(letter, 0) for letter in fields[0].lower())
    if position.material not in (None, material):
        raise InputError(
            f"The FEN has material {material}, not {position.material}. Give only one of the two.",
            "material",
        )
    # Board editors write move 1 whatever the position, and then the number says nothing.
    counted = (
        board.fullmove_number > 1 or (board.occupied ^ chess.Board().occupied).bit_count() <= 2
    )
    ply = min(board.ply(), MOST_PLIES) if counted else None
    return replace(
        position,
        material=min(material, MOST_MATERIAL),
        ply=ply if position.ply is None else position.ply,
        phase=position.phase or phase_of(board).value,
    )

"""Material after each ply, without a board: a capture takes what last arrived on its square."""

import re
from collections.abc import Iterable
from itertools import cycle

START = 78
SAN = r"(?:[a-h](?:x[a-h])?[1-8](?:=[QRBN])?|[KQRBN][a-h]?[1-8]?x?[a-h][1-8]|O-O(?:-O)?)[+#]?"

_VALUES = {"K": 0, "Q": 9, "R": 5, "B": 3, "N": 3}
_FIRST_RANK = [_VALUES[piece] for piece in "RNBQKBNR"]
_NOWHERE = 64
_BOARD = [*_FIRST_RANK, *[1] * 8, *[0] * 32, *[1] * 8, *_FIRST_RANK, 0]
_SAN = re.compile(SAN)
_TARGET = re.compile(r"([a-h])([1-8])(?:=(.))?[+#]?\Z")

# The square arrived on, the piece's value, whether it captures, what promotion adds, and a square
# to mark with a pawn.
_Effect = tuple[int, int, bool, int, int]


class _Effects(dict[str, _Effect]):
    """What each move does when one colour plays it."""

    def __init__(self, *, white: bool) -> None:
        self._white = white

    def __missing__(self, move: str) -> _Effect:
        if not _SAN.fullmatch(move):
            raise KeyError(move)
        self[move] = self._effect(move)
        return self[move]

    def _effect(self, move: str) -> _Effect:
        target = _TARGET.search(move)
        if target is None:  # of the two that castle, only the rook can be taken
            file = 3 if move.startswith("O-O-O") else 5
            return file + (0 if self._white else 56), _VALUES["R"], False, 0, _NOWHERE
        square = "abcdefgh".index(target[1]) + 8 * (int(target[2]) - 1)
        if promoted := _VALUES.get(target[3]):
            return square, promoted, "x" in move, promoted - 1, _NOWHERE
        # The square behind a pawn pushed to its fourth rank is empty. If something is captured
        # there before anything has arrived, it is that pawn, en passant.
        passed = _NOWHERE
        if move.startswith(target[1] + ("4" if self._white else "5")):
            passed = square + (-8 if self._white else 8)
        return square, _VALUES.get(move[0], 1), "x" in move, 0, passed


_SIDES = (_Effects(white=True), _Effects(white=False))


def material_after(moves: Iterable[str]) -> list[int] | None:
    """From the usual start, taking the moves on trust. None if one is not standard SAN."""
    board = _BOARD.copy()
    total = START
    totals = []
    try:
        for move, effects in zip(moves, cycle(_SIDES)):
            square, value, captures, gain, passed = effects[move]
            total += gain - board[square] if captures else gain
            board[square] = value
            board[passed] = 1
            totals.append(total)
    except KeyError:
        return None
    return totals


def material_on_board(moves: Iterable[str]) -> list[int]:
    """From legal moves in UCI, for the games that were written some other way."""
    import chess

    board = chess.Board()
    totals = []
    for move in moves:
        board.push(chess.Move.from_uci(move))
        pieces = board.piece_map().values()
        totals.append(sum(_VALUES.get(piece.symbol().upper(), 1) for piece in pieces))
    return totals

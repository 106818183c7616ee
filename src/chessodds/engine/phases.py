"""Opening, middlegame and endgame, by the rules of Lichess's Divider."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

import chess

_MIDDLEGAME_PIECES = 10
_ENDGAME_PIECES = 6
_FULL_BACK_RANK = 4
_MIXED = 150


class Phase(StrEnum):
    OPENING = "opening"
    MIDDLEGAME = "middlegame"
    ENDGAME = "endgame"


@dataclass(frozen=True, slots=True)
class Division:
    """How many half-moves had been played when each phase began. None if it never did."""

    middlegame: int | None = None
    endgame: int | None = None

    def phase_at(self, plies: int) -> Phase:
        """The phase of the position after so many half-moves."""
        if self.endgame is not None and plies >= self.endgame:
            return Phase.ENDGAME
        if self.middlegame is not None and plies >= self.middlegame:
            return Phase.MIDDLEGAME
        return Phase.OPENING


def phase_of(board: chess.BaseBoard) -> Phase:
    """The phase of one position, without regard to how it came about."""
    if _pieces(board) <= _ENDGAME_PIECES:
        return Phase.ENDGAME
    return Phase.MIDDLEGAME if _past_the_opening(board) else Phase.OPENING


def divide(positions: Iterable[chess.BaseBoard]) -> Division:
    """A game's phases, from its positions in order, the start first. No phase ever comes back."""
    middlegame = None
    for plies, board in enumerate(positions):
        if _pieces(board) <= _ENDGAME_PIECES:
            return Division(middlegame, plies)
        if middlegame is None and _past_the_opening(board):
            middlegame = plies
    return Division(middlegame)


def _pieces(board: chess.BaseBoard) -> int:
    return (board.occupied & ~board.kings & ~board.pawns).bit_count()


def _past_the_opening(board: chess.BaseBoard) -> bool:
    white, black = board.occupied_co[chess.WHITE], board.occupied_co[chess.BLACK]
    return (
        _pieces(board) <= _MIDDLEGAME_PIECES
        or (white & chess.BB_RANK_1).bit_count() < _FULL_BACK_RANK
        or (black & chess.BB_RANK_8).bit_count() < _FULL_BACK_RANK
        or _mixedness(white, black) > _MIXED
    )


def _mixedness(white: int, black: int) -> int:
    """How far the two armies have advanced into each other."""
    return sum(
        scores[(white & region).bit_count()][(black & region).bit_count()]
        for region, scores in _REGIONS
    )


def _region_scores(rank: int) -> tuple[tuple[int, ...], ...]:
    """For a two-by-two region whose lower rank is `rank`: by White's men in it, then Black's."""
    white_crowd = 2 + rank if rank > 1 else 0
    black_crowd = 10 - rank if rank < 7 else 0
    return (
        (0, 1 + rank, 8 - rank if rank < 6 else 0, black_crowd, black_crowd),
        (9 - rank, 5 + abs(4 - rank), 11 - rank, 12 - rank),
        (rank if rank > 2 else 0, 3 + rank, 7),
        (white_crowd, 4 + rank),
        (white_crowd,),
    )


_REGIONS = tuple(
    (0x0303 << chess.square(file, rank), _region_scores(rank + 1))
    for rank in range(7)
    for file in range(7)
)

"""Boards and arrows, drawn by chess.svg in the theme's colours.

They hold no text of the user's, so templates may take them as they are.
"""

from collections.abc import Iterable

import chess
import chess.pgn
import chess.svg

_COLORS = {
    "square light": "var(--square-light)",
    "square dark": "var(--square-dark)",
    "square light lastmove": "var(--square-light-moved)",
    "square dark lastmove": "var(--square-dark-moved)",
    # The first arrow is the best move, and the others are fainter.
    "arrow green": "#123f7acc",
    "arrow blue": "#123f7a55",
}


def board_svg(
    board: chess.Board, *, flip: bool, last: chess.Move | None = None, arrows: Iterable[str] = ()
) -> str:
    return chess.svg.board(
        board,
        orientation=not flip,
        lastmove=last,
        check=board.king(board.turn) if board.is_check() else None,
        arrows=_arrows(arrows),
        coordinates="inside",
        colors=_COLORS,
    )


def arrows_svg(arrows: Iterable[str], *, flip: bool) -> str:
    """Arrows alone, to lay over a board that the user may be moving a piece on."""
    clear = {**_COLORS, "square light": "none", "square dark": "none"}
    drawn = _arrows(arrows)
    return chess.svg.board(orientation=not flip, arrows=drawn, coordinates=False, colors=clear)


def _arrows(moves: Iterable[str]) -> list[chess.pgn.Arrow]:
    arrows = [
        chess.pgn.Arrow(move.from_square, move.to_square, color="blue" if rank else "green")
        for rank, move in enumerate(map(chess.Move.from_uci, moves))
    ]
    return arrows[::-1]  # the best on top

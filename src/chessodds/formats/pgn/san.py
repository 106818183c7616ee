"""One move, in the spellings that people and old programs use."""

import re

import chess

from chessodds.core.text import plain_dashes

# King, queen, rook, bishop and knight.
PIECE_LETTERS = {
    "German": "KDTLS",
    "French": "RDTFC",
    "Spanish": "RDTAC",
    "Portuguese": "RDTBC",
    "Dutch": "KDTLP",
    "Polish": "KHWGS",
    "Czech": "KDVSJ",
}
_FIGURINES = str.maketrans("♔♕♖♗♘♚♛♜♝♞×:", "KQRBNKQRBNxx", "♙♟")
_MARKS = "+#!?†‡±∓⩲⩱∞=-/,."
_ENDING = re.compile(r"(?<=[1-8])(?:e\.?p|ch|mate|N(?<![18]N))\Z")
_CASTLING = re.compile(r"[0Oo]-?[0Oo](-?[0Oo])?")
_PROMOTION = re.compile(r"(?<=[18])[=/(]?([QRBNqrbn])\)?\Z")
_PAWN_CAPTURE = re.compile(r"([a-h])x?([a-h])")


def parse_move(board: chess.Board, text: str) -> chess.Move:
    """Raises ValueError, in python-chess's own kinds, for a move that cannot be played."""
    try:
        return board.parse_san(text)
    except ValueError:
        if len(text) > 20:
            raise
    text = _ENDING.sub("", plain_dashes(text).translate(_FIGURINES).rstrip(_MARKS)).rstrip(_MARKS)
    if castling := _CASTLING.fullmatch(text):
        return board.parse_san("O-O-O" if castling[1] else "O-O")
    if files := _PAWN_CAPTURE.fullmatch(text):
        return _pawn_capture(board, files[1], files[2])
    text = _PROMOTION.sub(lambda piece: f"={piece[1].upper()}", text).removeprefix("P")
    try:
        return board.parse_san(text)
    except ValueError:
        # Typed in one case: nf3, NF3, E4.
        for retyped in (text[:1].upper() + text[1:].lower(), text.lower()):
            try:
                return board.parse_san(retyped)
            except ValueError:
                continue
        raise


def _pawn_capture(board: chess.Board, source: str, target: str) -> chess.Move:
    """`exd` or `ed`, which name only the two files."""
    pawns = board.pawns & chess.BB_FILES[chess.FILE_NAMES.index(source)]
    moves = list(board.generate_legal_moves(pawns, chess.BB_FILES[chess.FILE_NAMES.index(target)]))
    if len(moves) > 1:
        raise chess.AmbiguousMoveError(source + target)
    if not moves or source == target:
        raise chess.IllegalMoveError(source + target)
    return moves[0]

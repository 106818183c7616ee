"""A game with its comments and side lines, as the tree that python-chess writes.

python-chess's own reader would drop what our reader accepts: foreign piece letters, figurines and
moves typed in one case. Whatever cannot be played is kept as a comment.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import chess
import chess.pgn

from chessodds.core.game import Game
from chessodds.core.text import printable
from chessodds.formats.pgn.movetext import closing_result, tokens, written_line
from chessodds.formats.pgn.replay import starting_board
from chessodds.formats.pgn.san import parse_move

NAGS = {"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "=": 10, "∞": 13}
NAGS |= {"+=": 14, "+/=": 14, "⩲": 14, "=+": 15, "=/+": 15, "⩱": 15, "+/-": 16, "±": 16}
NAGS |= {"-/+": 17, "∓": 17, "+-": 18, "-+": 19, "N": 146, "TN": 146}

_MARKS = re.compile(r"[!?]{1,2}|\+/?[-=]|[-=]/?\+|[⩲⩱±∓∞]|=\Z")
_MOVE_NUMBER = re.compile(r"[0-9]*[.…]*")
_RESULTS = ("1-0", "0-1", "1/2-1/2")


@dataclass(slots=True)
class _Line:
    """A line while it is being read."""

    node: chess.pgn.GameNode
    board: chess.Board
    waiting: list[str] | None = None  # comments before a side line's first move
    prose: list[str] | None = None  # its words, from the first that could not be played


def game_tree(game: Game) -> chess.pgn.Game:
    """The main line is `game.moves`, and every tag and move is spelt as the standard asks."""
    tree, start = chess.pgn.Game(), starting_board(game)
    for name, value in game.tags.items():
        with suppress(ValueError):  # a name that no tag may have
            tree.headers[name] = printable(value)
    tree.headers["Result"] = game.result if game.result in _RESULTS else "*"
    tree.setup(start)
    builder = _Builder(game, tree, start)
    for kind, text in tokens(game.movetext):
        builder.take(kind, " ".join(printable(text).split()))
    builder.finish()
    tree.end().comments += _after_the_result(game.movetext)
    return tree


class _Builder:
    def __init__(self, game: Game, tree: chess.pgn.Game, start: chess.Board) -> None:
        self._lines = [_Line(tree, start)]
        self._main_moves: Iterator[str] = (move.uci for move in game.moves)
        self._brackets_in_prose = 0
        pairs = zip(written_line(game.movetext).moves, game.moves, strict=False)
        self._to_english = {
            ord(written.text[0]): move.san[0]
            for written, move in pairs
            if move.san[0] in "KQRBN" and written.text[0].isupper()
        }

    def take(self, kind: str, text: str) -> None:
        line = self._lines[-1]
        if kind == "close" and not self._brackets_in_prose:
            self._close()
        elif line.prose is not None:
            self._brackets_in_prose += {"open": 1, "close": -1}.get(kind, 0)
            line.prose.append(text)
        elif kind == "open":
            self._open(line)
        elif kind == "word":
            self._play(line, text)
        elif kind == "nag" and len(text) <= 4 and line.waiting is None:
            line.node.nags.add(int(text[1:]))
        elif kind == "symbol" and text in NAGS and line.waiting is None:
            line.node.nags.add(NAGS[text])
        elif text and not (kind == "symbol" and _MOVE_NUMBER.fullmatch(text)):
            (line.node.comments if line.waiting is None else line.waiting).append(text)

    def finish(self) -> None:
        while self._lines:
            self._close()

    def _open(self, line: _Line) -> None:
        if line.node.parent is None or line.waiting is not None:  # no move to stand in for
            self._lines.append(_Line(line.node, line.board, waiting=[], prose=[]))
            return
        board = line.board.copy(stack=1)
        board.pop()
        self._lines.append(_Line(line.node.parent, board, waiting=[]))

    def _close(self) -> None:
        line = self._lines.pop()
        left = " ".join([*(line.waiting or ()), *(line.prose or ())])
        if left and line.waiting is None:
            line.node.comments.append(left)
        elif left:  # a side line without a legal move was a remark in brackets
            self._lines[-1].node.comments.append(f"({left})")

    def _play(self, line: _Line, word: str) -> None:
        move = self._move(line.board, word)
        if move is None:
            line.prose = [word]
            return
        nags = [NAGS[mark] for mark in _MARKS.findall(word)]
        line.node = line.node.add_variation(move, starting_comment=line.waiting or "", nags=nags)
        line.waiting = None
        line.board.push(move)

    def _move(self, board: chess.Board, word: str) -> chess.Move | None:
        if len(self._lines) == 1:
            uci = next(self._main_moves, None)
            return chess.Move.from_uci(uci) if uci else None
        try:
            return parse_move(board, word.translate(self._to_english))
        except ValueError:
            return None


def _after_the_result(movetext: str) -> list[str]:
    text, comments = movetext.rstrip(), []
    while closing_result(text) and text.endswith("}"):
        text, _, comment = text.rpartition("{")
        text = text.rstrip()
        comments.append(" ".join(printable(comment[:-1]).split()))
    return comments[::-1]

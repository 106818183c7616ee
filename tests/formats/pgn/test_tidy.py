from hypothesis import given, settings
from hypothesis import strategies as st
from support.pgn import game

from chessodds.formats.pgn.split import split_games
from chessodds.formats.pgn.tidy import records_in

TIDY = game(moves="1. e4 {a\nnote} e5\n2. Nf3 (2. d4)\nNc6") * 2 + "\n" + game() * 2
PIECES = ["", "\n", "\n\n", "{", "}", ";", "%", '"', "[", "1. d4 ", " 1-0\n", '[White "X"]\n', " "]


def parts(records):
    return [(r.line, r.tags, "".join(r.text), r.stray, r.oversized) for r in records]


@settings(max_examples=1500)
@given(
    st.lists(
        st.tuples(st.integers(0, len(TIDY)), st.integers(0, 2), st.sampled_from(PIECES)), max_size=3
    )
)
def test_the_short_cut_changes_nothing(edits):
    text = TIDY
    for at, length, piece in edits:
        text = text[:at] + piece + text[at + length :]
    lines = text.splitlines(keepends=True)
    assert parts(records_in(lines)) == parts(split_games(lines))

"""The reader against python-chess, and against bytes that nobody meant."""

import chess
import chess.engine
import chess.pgn
from hypothesis import given, settings
from hypothesis import strategies as st
from support.pgn import file, game, read

from chessodds import InputError, list_games, report_event

names = st.text(
    st.characters(categories=("L", "N"), include_characters=" ,.'-\"[]{};"), max_size=20
)
prose = st.text('abc 123.()[];\n"', max_size=30)


@st.composite
def written_games(draw):
    board = chess.Board()
    if draw(st.booleans()):
        board = chess.Board.from_chess960_pos(draw(st.integers(0, 959)))
    made = chess.pgn.Game()
    made.setup(board)
    made.headers["White"] = f"W{draw(names)}w"
    made.headers["Result"] = draw(st.sampled_from(["1-0", "0-1", "1/2-1/2", "*"]))
    rng, node = draw(st.randoms(use_true_random=True)), made
    rng.seed(draw(st.integers(0, 10**6)))
    comments = draw(st.lists(prose, min_size=1, max_size=3))
    for _ in range(draw(st.integers(0, 120))):
        moves = list(board.legal_moves)
        if not moves:
            break
        parent, move = node, rng.choice(moves)
        node = parent.add_variation(move, comment=rng.choice([*comments, "", "", ""]))
        if rng.random() < 0.1:
            parent.add_variation(rng.choice(moves), comment="[%eval 9.99]", nags=[2])
        if rng.random() < 0.5:
            score = rng.choice([chess.engine.Cp(rng.randint(-900, 900)), chess.engine.Mate(-3)])
            node.set_eval(chess.engine.PovScore(score, chess.WHITE), rng.choice([None, 20]))
            node.set_clock(rng.randint(0, 70_000) / 10)
        board.push(move)
    return made


@settings(max_examples=60)
@given(st.lists(written_games(), min_size=1, max_size=3), st.sampled_from([None, 80]))
def test_agrees_with_python_chess(made, columns):
    text = "\n\n".join(one.accept(chess.pgn.StringExporter(columns=columns)) for one in made)
    games, log = read(text)
    assert not log.warnings()
    for ours, theirs in zip(games, made, strict=True):
        nodes = list(theirs.mainline())
        assert ours.white == " ".join(theirs.headers["White"].split())
        assert ours.result == theirs.headers["Result"]
        assert [(m.san, m.uci, m.clock) for m in ours.moves] == [
            (n.san(), n.uci(), n.clock()) for n in nodes
        ]
        scores = [node.eval() and node.eval().white() for node in nodes]
        assert [e and (e.cp, e.mate) for e in ours.evals] == [
            s and (s.score(), s.mate()) for s in scores
        ]


SEEDS = [
    game(("Ann", 1800), ("Ben", 1900), moves="1. e4 {[%eval 0.2] [%clk 0:01:00]} (1. d4) e5 $1")
    * 2,
    "012 Open\n042 2026/03/14\n"
    f"001    1 m  g {'Ann':33} 1900 ENG {'':11} 2000/01/01  1.0    1     2 w 1\n"
    f"001    2 m    {'Ben':33} 1800 ENG {'':11} 2000/01/01  0.0    2     1 b 0\n",
    "Date;Opponent;Rating;Colour;Result\n14.03.2026;Ben;1900;w;0,5\n15.03.2026;Cy;1700;b;0-1\n",
]
MAGIC = [
    b"",
    b"\x1f\x8b",
    b"PK\x03\x04",
    b"\x28\xb5\x2f\xfd",
    b"BZh91AY&SY",
    b"\xff\xfe",
    b'[Event "',
]


@st.composite
def damaged_files(draw):
    data = bytearray(draw(st.sampled_from(SEEDS)).encode())
    pieces = st.binary(max_size=4) | st.sampled_from([bytes([c]) for c in b'[]{}()"\n;,0 '])
    for at, length, piece in draw(
        st.lists(st.tuples(st.integers(0, len(data)), st.integers(0, 9), pieces))
    ):
        data[at : at + length] = piece
    return bytes(data)


@settings(max_examples=500)
@given(damaged_files() | st.builds(bytes.__add__, st.sampled_from(MAGIC), st.binary(max_size=300)))
def test_any_bytes_give_an_answer_or_a_clear_error(data):
    for job in (list_games, report_event):
        try:
            answer = job(file(data))
        except InputError as error:
            answer = error
        if isinstance(answer, InputError):
            assert str(answer).endswith(".")
        else:
            assert answer.to_dict()
            assert answer.blocks()

import pytest
from support.pgn import game, only

ITALIAN = ["e4", "e5", "Nf3", "Nc6", "Bc4", "Bc5", "O-O", "Nf6", "d4", "exd4"]


def line(moves, **tags):
    return only(game(moves=moves, **tags)).main_line


def evals(moves, **tags):
    return [move.evaluation and str(move.evaluation) for move in line(moves, **tags).moves]


@pytest.mark.parametrize(
    "moves",
    [
        "1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5 4.0-0 Nf6 5.d4 exd4",
        "e4 e5 Nf3 Nc6 Bc4 Bc5 o-o Nf6 d4 ed",
        "1 e4 1…e5 2 Nf3!? 2...Nc6?! 3 Bc4 += Bc5 $1 4 OO Nf6N 5 d4 +- e:d4 White resigns",
        "1. e2-e4 e7-e5 2. Ng1-f3 Nb8-c6 3. Bf1-c4 Bf8-c5 4. O–O Ng8-f6 5. d2-d4 e5xd4",
        "1. e2e4 e7e5 2. g1f3 b8c6 3. f1c4 f8c5 4. e1g1 g8f6 5. d2d4 e5d4",
        "1. ♙e4 e5 2. ♘f3 ♞c6 3. ♗c4 ♝c5 4. O-O ♞f6 5. Pd4 e×d4",
        "1. E4 E5 2. nf3 NC6 3. Bc4 Bc5 4. O-O nf6 5. d4 ed4",
        "1. e4 e5 2. Sf3 Sc6 3. Lc4 Lc5 4. O-O Sf6 5. d4 exd4",
        "1. e4 e5 2. Cf3 Cc6 3. Fc4 Fc5 4. O-O Cf6 5. d4 exd4",
        "1. e4 (1. d4 {(} d5 (1... f5) 1-0) e5 2. Nf3 {)} Nc6 3. Bc4) Bc5 4. O-O Nf6 5. d4 exd4",
    ],
)
def test_move_spellings(moves):
    found = line(moves)
    assert ([move.san for move in found.moves], found.error) == (ITALIAN, None)


@pytest.mark.parametrize("promotion", ["a8=N", "a8N", "a8(N)", "a8/N", "a8=n", "a7a8n"])
def test_promotions(promotion):
    assert line(f"1. {promotion}", FEN="8/P7/8/8/8/8/8/K6k w - - 0 1").moves[0].uci == "a7a8n"


@pytest.mark.parametrize("capture", ["exd6 e.p.", "exd6e.p.", "exd6ep", "ed"])
def test_en_passant(capture):
    assert line(f"1. e4 a6 2. e5 d5 3. {capture} a5").moves[4].uci == "e5d6"


@pytest.mark.parametrize(
    ("moves", "plies", "error"),
    [
        ("1. e4 e5 2. Nf4 Nc6", 2, "2. Nf4 is illegal"),
        ("1. e4 oops 2. Nf3", 1, "1... oops is not a move"),
        ("1. d4 a6 2. Nf3 a5 3. Nd2", 4, "3. Nd2 could be more than one move"),
        ("1. e4 e5 (1... c5 2. Nf3", 2, "a side line is never closed"),
        ("1. e4 {hm e5", 1, "a comment is never closed"),
    ],
)
def test_a_fault_is_named_and_the_result_kept(moves, plies, error):
    found = only(game(moves=moves))
    assert (found.plies, found.main_line.error, found.result) == (plies, error, "1-0")


def test_a_bad_fen_and_an_unknown_variant_are_named():
    assert "is not a position" in line("1. e4", FEN="rubbish").error
    assert '"bughouse" is not known' in line("1. e4", Variant="Bughouse").error


def test_chess960_is_seen_without_a_tag():
    found = line("1. O-O O-O", FEN="rbbnnkrq/pppppppp/8/8/8/8/PPPPPPPP/RBBNNKRQ w KQkq - 0 1")
    assert (found.chess960, len(found.moves)) == (True, 2)


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("1. e4 {[%eval 0.2]} e5 {[%eval -M1]} 2. d4 {[%eval #3,20]}", ["+0.20", "#-1", "#3"]),
        (
            "1. e4 {[%eval 31,22]} e5 {[%eval 0.31,22]} 2. d4 {[%eval 1]}",
            ["+0.31", "+0.31", "+1.00"],
        ),
        ("1. e4 {[%eval 31]} e5 {[%eval -120]}", ["+0.31", "-1.20"]),
        ("1. e4 {Good.} {(0.20 → 1.25)} {[%eval\n0.1]} (1. d4 {[%eval 9.0]}) e5", ["+0.10", None]),
        ("{[%evp 1,3,20,\n32767,29997]} 1. e4 e5 2. d4 d5", ["+0.20", None, "#2", None]),
        ("1. e4 {book} e5 {-1.40/19 0.5s} 2. d4 {+1.65/20 0.3s}", [None, "+1.40", "+1.65"]),
        ("1. e4 {book} e5 {+1.40/19 0.5s} 2. d4 {+1.65/20 0.3s}", [None, "+1.40", "+1.65"]),
        ("1. e4 {+M5/9 0.1s} e5 {-M4/9 0.1s}", ["#3", "#2"]),
        ("1. e4 {d=20, wv=-0.25, R50=50,} e5 {d=2, wv=-M1,}", ["-0.25", "#-1"]),
        ("1. e4 {(e2e4\ne7e5) +0.30/12 2} e5 {-0.25/12\n3}", ["+0.30", "+0.25"]),
    ],
)
def test_evaluation_dialects(moves, expected):
    assert evals(moves) == expected


def test_the_mover_comes_from_the_board():
    black_first = {"FEN": "k7/8/8/1K6/8/8/8/7R b - - 0 1"}
    assert evals("1... Kb8 {-5.00/9 0.1s} 2. Kb6 {+5.00/9 0.1s}", **black_first) == [
        "+5.00",
        "+5.00",
    ]


def test_a_level_game_says_that_its_sign_is_assumed_and_can_be_overridden():
    text = game(moves="1. e4 {+0.10/9 0.1s} e5 {+0.10/9 0.1s}")
    assert "assumed" in only(text).main_line.dialect
    assert only(text).evals[1].cp == -10
    assert only(text, eval_sign="white").evals[1].cp == 10


def test_clocks():
    moves = "1. e4 {[%clk 1:30:05]} e5 {[%clk\n0:02:59.7]} "
    moves += "(1... c5 {[%clk 0:00:01]}) 2. d4 d5 {tl=1500,}"
    assert [move.clock for move in line(moves).moves] == [5405, 179.7, None, 1.5]

import math

import pytest
from support.command import refusal, run, run_json
from support.engines import EXITS, MockEngine

BACK_RANK = "3r2k1/5ppp/8/8/8/8/5PPP/6K1 b - - 0 30"
ROOK_ENDING = "6k1/5ppp/8/8/8/8/r4PPP/3R2K1 b - - 0 40"
TWO_LINES = [
    "info depth 9 multipv 1 score cp 80 pv g7g6 h2h3",
    "info depth 9 multipv 2 score cp -120 pv h7h5",
    "bestmove g7g6",
]


def with_mock(tmp_path, *arguments, **plan):
    path = MockEngine(tmp_path, then=TWO_LINES, **plan).path
    return run_json("bestmove", ROOK_ENDING, "--lines", 2, "--engine", path, *arguments)


def test_stockfish_finds_the_mate(stockfish):
    answer = run_json("bestmove", *BACK_RANK.split(), "--nodes", "20,000", "--engine", stockfish)
    best, *others = answer["moves"]
    assert (best["san"], best["uci"], best["evaluation"]) == ("Rd1#", "d8d1", {"mate": -1})
    assert best["odds"] == {"win": 0, "draw": 0, "loss": 1, "expected_score": 0}
    assert [move["evaluation"]["cp"] < -300 < 0 < move["points_lost"] for move in others] == [1, 1]
    assert (answer["color"], answer["phase"], answer["nodes"]) == ("black", "endgame", 20_000)


def test_stockfish_castles_in_chess960(stockfish):
    fen = "2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 20"  # castling long gives mate
    best = run_json("bestmove", fen, "--nodes", 5000, "--engine", stockfish)["moves"][0]
    assert (best["san"], best["uci"]) == ("O-O-O#", "b1a1")


def test_each_move_has_the_odds_of_eval_on_the_engines_scale(tmp_path):
    players = ["--white", 1500, "--black", 1900, "--pool", "lichess", "--speed", "3+2"]
    players += ["--white-clock", "0:20", "--black-clock", 100]
    best, second = with_mock(tmp_path, *players, name="Stockfish 19")["moves"]
    for move, pawns in ((best, "-0.80"), (second, "+1.20")):
        odds = run_json("eval", pawns, "--fen", ROOK_ENDING, "--engine", "stockfish-19", *players)
        assert move["odds"] == {key: odds[key] for key in move["odds"]}
    given_away = second["odds"]["expected_score"] - best["odds"]["expected_score"]
    assert (best["line"], best["points_lost"]) == (["g6", "h3"], 0)
    assert (second["cp_lost"], second["points_lost"]) == (200, pytest.approx(given_away))


def test_the_detected_phase_feeds_the_sigmoid_model(tmp_path):
    best = with_mock(tmp_path, "--model", "sigmoid", "--accuracy", 90)["moves"][0]
    assert best["odds"]["win"] == pytest.approx(1 / (1 + math.exp(0.8 * 1.0 * 0.9)))


def test_the_terminal_and_csv_views(tmp_path):
    arguments = ["bestmove", "-", "--engine", MockEngine(tmp_path, then=TWO_LINES).path]
    shown = run(*arguments, stdin=ROOK_ENDING)
    assert "Black to move, in the endgame" in shown.stdout
    assert "40... g6 41. h3" in shown.stdout
    assert "gave 2 of the 3 lines" in shown.stderr
    rows = run(*arguments, "--csv", stdin=ROOK_ENDING).stdout.splitlines()
    assert [row.split(",")[:3] for row in rows[1:]] == [
        ["g6", "g7g6", "-80"],
        ["h5", "h7h5", "120"],
    ]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["f3 e5 g4 Qh4#"], "checkmate, and Black has won"),
        (["7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"], "stalemate"),
        (["7k/8/6K1/8/8/8/8/B7 b - - 0 1"], "neither side has enough"),
        (["8/8/8/8/8/8/8/4K3 w - - 0 1"], "illegal"),
        (["e4", "--nodes", 0], "(--nodes)"),
        (["e4", "--lines", "all"], "(--lines)"),
        (["e4", "--white", "strong"], "(--white)"),
        (["e4", "--model", "elo"], "(--model)"),
        (["e4", "--moves", "e4"], "(--moves)"),
        ([], "Give a FEN"),
    ],
)
def test_no_engine_starts_for_bad_input(tmp_path, arguments, words):
    mock = MockEngine(tmp_path)
    assert words in refusal("bestmove", *arguments, "--engine", mock.path)
    assert not mock.heard("start")


def test_an_engine_that_keeps_dying_is_a_failure_not_bad_input(tmp_path):
    result = run("bestmove", "e4", "--engine", MockEngine(tmp_path, then=EXITS).path)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Mock 1 exited with status 1. It was restarted once, and did so again." in result.stderr

import json
from itertools import pairwise
from statistics import fmean

import pytest

from chessodds.core.color import Color
from chessodds.core.evaluation import Evaluation
from chessodds.odds.accuracy import (
    START,
    as_shown,
    centipawn_loss,
    game_accuracy,
    label_of,
    move_accuracy,
)


@pytest.fixture(scope="module")
def games(shared):
    lines = (shared / "official/lichess_games.ndjson").read_text(encoding="utf-8").splitlines()
    return [game for game in map(json.loads, lines) if "analysis" in game]


def curve(game):
    return [START, *(Evaluation(ply.get("eval"), ply.get("mate")) for ply in game["analysis"])]


def steps(game):
    for index, (before, after) in enumerate(pairwise(curve(game))):
        yield before, after, Color.BLACK if index % 2 else Color.WHITE


def sides(games, figure):
    for game in games:
        for color in Color:
            if figure in (official := game["players"][color]["analysis"]):
                yield game, color, official[figure]


def test_accuracy_equals_the_sites(games):
    cases = list(sides(games, "accuracy"))
    ours = [as_shown(game_accuracy(curve(game))[color].percent) for game, color, _ in cases]
    assert ours == [official for _, _, official in cases]
    assert len(cases) == 8


def test_average_loss_equals_the_sites(games):
    cases = list(sides(games, "acpl"))
    for game, color, official in cases:
        losses = [centipawn_loss(*step) for step in steps(game) if step[2] is color]
        assert as_shown(fmean(losses)) == official
    assert len(cases) == 14


def test_labels_equal_the_sites_but_for_two_moves_that_its_engine_chose(games):
    plies, misses = 0, []
    for game in games:
        for ply, (step, official) in enumerate(zip(steps(game), game["analysis"], strict=True), 1):
            plies += 1
            if (label_of(*step) or "") != official.get("judgment", {}).get("name", "").lower():
                misses.append((game["id"], ply, "best" in official))
    assert plies == 445
    assert misses == [("1vdsvmxp", 3, False), ("1vdsvmxp", 25, False)]


def test_error_counts_equal_the_sites_where_its_engine_offered_another_move(games):
    for label in ("inaccuracy", "mistake", "blunder"):
        cases = list(sides(games, label))
        for game, color, official in cases:
            moves = zip(steps(game), game["analysis"], strict=True)
            labels = [label_of(*step) for step, ply in moves if step[2] is color and "best" in ply]
            assert labels.count(label) == official
        assert len(cases) == 14


def test_lilas_own_tests(shared):
    cases = json.loads((shared / "official/lila_accuracy_ranges.json").read_text(encoding="utf-8"))
    for case in cases:
        first = Color.WHITE if case["white_first"] else Color.BLACK
        ours = game_accuracy([START, *map(Evaluation, case["cps"])], first)
        expected = {
            color: pytest.approx(case[color]["value"], abs=case[color]["tol"])
            for color in Color
            if case[color]
        }
        assert {color: accuracy.percent for color, accuracy in ours.items()} == expected
    assert len(cases) == 19


@pytest.mark.parametrize(
    ("before", "after", "label"),
    [
        ("0cp", "-54cp", None),  # Win% falls by 4.95
        ("0cp", "-55cp", "inaccuracy"),  # 5.05
        ("0cp", "-111cp", "mistake"),  # 10.08
        ("0cp", "-169cp", "blunder"),  # 15.07
        ("999999cp", "-999999cp", "blunder"),
        ("-1000cp", "#-3", "inaccuracy"),
        ("-999cp", "#-3", "mistake"),
        ("-700cp", "#-3", "blunder"),
        ("#3", "1000cp", "inaccuracy"),
        ("#3", "701cp", "mistake"),
        ("#3", "700cp", "blunder"),
        ("#3", "#-9", "blunder"),
        ("#1", "#9", None),
        ("#-9", "#-1", None),
        ("#-2", "-300cp", None),
    ],
)
def test_labels_from_either_side(before, after, label):
    before, after = Evaluation.parse(before), Evaluation.parse(after)
    assert label_of(before, after, Color.WHITE) == label
    assert label_of(-before, -after, Color.BLACK) == label


def test_a_gap_does_not_shift_a_blunder_onto_the_other_colour():
    accuracy = game_accuracy([START, START, None, START, START, *[Evaluation(-900)] * 2])
    assert accuracy[Color.BLACK].percent == 100
    assert accuracy[Color.WHITE].percent < 30


def test_move_accuracy_stays_within_0_and_100():
    assert [move_accuracy(drop) for drop in (-5, 0, 0.1, 100)] == [100, 100, 100, 0]

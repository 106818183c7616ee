from dataclasses import replace

import numpy as np
import pytest
from support.tournaments import plan, simple_chances

from chessodds.odds.forecast import simulation
from chessodds.odds.forecast.pairing import Pairer
from chessodds.odds.forecast.simulation import Simulation


def field(players, rounds):
    return plan(np.linspace(2400, 1800, players), spread=0.3, rounds=rounds)


def played_out(monkeypatch, players, rounds, runs):
    """[round, run, player] opponents and colours of the runs that a forecast would count."""
    colors = {}

    class Watched(Pairer):
        def pair(self, points, present):
            boards = super().pair(points, present)
            own = np.zeros(points.size, int)
            own[boards.white], own[boards.black] = 1, -1
            colors.setdefault(self, []).append(own.reshape(points.shape))
            return boards

    monkeypatch.setattr(simulation, "Pairer", Watched)
    batches = list(Simulation(field(players, rounds), simple_chances).batches(runs, 1))
    assert sum(batch.runs for batch in batches) == runs
    assert not any(batch.dead_ends.any() for batch in batches)
    legal = [np.array(own)[:, ~pairer.dead_ends] for pairer, own in colors.items()]
    opponents = np.concatenate([batch.swiss_opponents for batch in batches], axis=1)
    return opponents, np.concatenate(legal, axis=1)


SMALL = [(3, 3), (4, 3), (5, 4), (5, 5), (6, 4), (6, 5), (7, 5), (8, 5), (8, 7), (9, 7), (10, 7)]
LARGER = [(10, 9), (12, 9), (13, 10), (20, 9), (33, 11), (100, 9), (501, 9)]


@pytest.mark.parametrize(("players", "rounds"), SMALL + LARGER)
def test_no_repeats_no_colour_three_times_running_and_no_second_bye(monkeypatch, players, rounds):
    opponents, colors = played_out(monkeypatch, players, rounds, max(3000 // players, 30))
    assert (np.take_along_axis(opponents, opponents, axis=2) == np.arange(players)).all()
    assert ((opponents == np.arange(players)).sum(axis=2) == players % 2).all()
    # A bye shows as meeting oneself, so a second one is a repeat too.
    assert (np.diff(np.sort(opponents, axis=0), axis=0) > 0).all()
    assert np.abs(colors.cumsum(axis=0)).max() <= 2
    for own in colors.reshape(rounds, -1).T.tolist():
        played = "".join("WB"[color < 0] for color in own if color)
        assert "WWW" not in played
        assert "BBB" not in played


def games(boards):
    return sorted(sorted(pair) for pair in zip(boards.white, boards.black, strict=True))


def test_round_one_is_top_half_against_bottom_half_with_colours_alternating():
    boards = Pairer(field(9, 1).swiss, np.array([True])).pair(np.zeros(9, int), np.ones(9, bool))
    assert (list(boards.white), list(boards.black)) == ([0, 5, 2, 7], [4, 1, 6, 3])
    assert list(boards.byes) == [8]


def test_score_groups_are_paired_within_themselves_and_the_lowest_of_an_odd_one_floats():
    points = np.array([2, 4, 4, 2, 4, 4, 4, 2, 2, 2])
    boards = Pairer(field(10, 1).swiss, np.array([True])).pair(points, np.ones(10, bool))
    assert games(boards) == [[0, 6], [1, 4], [2, 5], [3, 8], [7, 9]]


def test_earlier_games_colours_byes_and_absences_are_respected():
    swiss = replace(
        field(6, 1).swiss,
        opponents=np.array([[2, 3, 0, 1, 4, 5]]),
        colors=np.array([[1, -1, -1, 1, 0, 0]]),
        had_bye=np.arange(6) == 4,
    )
    boards = Pairer(swiss, np.array([True])).pair(np.zeros(6, int), np.arange(6) != 5)
    assert list(boards.byes) == [3]
    assert (list(boards.white), list(boards.black)) == ([4, 1], [0, 2])


def test_most_players_get_the_colour_that_is_due(monkeypatch):
    _, colors = played_out(monkeypatch, 100, 9, 30)
    assert (colors[1:] != colors[:-1]).mean() > 0.8


def test_most_games_are_between_equal_scores():
    (batch,) = Simulation(field(100, 9), simple_chances).batches(50, 1)
    before = batch.swiss_results.cumsum(axis=0) - batch.swiss_results
    gaps = np.abs(before - np.take_along_axis(before, batch.swiss_opponents, axis=2))
    assert (gaps == 0).mean() > 0.85
    assert (gaps <= 1).mean() > 0.98


def test_a_field_too_small_for_its_rounds_is_still_paired_and_says_so():
    batches = list(Simulation(field(4, 5), simple_chances).batches(20, 1))
    assert all(batch.dead_ends.all() for batch in batches)
    assert all((batch.points.sum(axis=0) == 5 * 4).all() for batch in batches)

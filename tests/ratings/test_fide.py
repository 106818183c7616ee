import datetime as dt
import math
import random
from statistics import NormalDist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chessodds.core.pools import Speed
from chessodds.ratings import fide, performance
from chessodds.ratings.fide_first import first_rating
from chessodds.ratings.fide_tables import dp, expected_hundredths
from chessodds.ratings.labels import label_for

day = dt.date.fromisoformat


def test_the_tables_follow_the_normal_curve_that_they_came_from():
    curve = NormalDist(sigma=2000 / 7)
    for gap in range(-900, 900):
        assert expected_hundredths(gap) == pytest.approx(100 * curve.cdf(gap), abs=0.6)
    for percent in range(1, 100):
        assert expected_hundredths(dp(percent)) == percent
    assert [dp(percent) for percent in (0, 25, 65, 90, 100)] == [-800, -193, 110, 366, 800]
    assert [expected_hundredths(gap) for gap in (3, 4, 400, 735, 736)] == [50, 51, 92, 99, 100]


@pytest.mark.parametrize(
    ("date", "rating", "speed", "expected"),  # against players 500 and 700 below, and 500 above
    [
        ("2009-06-30", 2200, "classical", [89, 89, 11]),
        ("2009-07-01", 2200, "classical", [92, 92, 8]),
        ("2021-12-31", 2200, "classical", [92, 92, 8]),
        ("2022-01-01", 2200, "classical", [96, 92, 8]),
        ("2024-02-29", 2200, "classical", [96, 92, 8]),
        ("2024-03-01", 2200, "classical", [92, 92, 8]),
        ("2025-09-30", 2650, "classical", [92, 92, 8]),
        ("2025-10-01", 2650, "classical", [96, 99, 4]),
        ("2025-10-01", 2649, "classical", [92, 92, 8]),
        ("2025-10-01", 2650, "rapid", [92, 92, 8]),
    ],
)
def test_every_form_of_the_400_point_rule(date, rating, speed, expected):
    opponents = [rating - 500, rating - 700, rating + 500]
    assert fide.expectations(rating, opponents, day(date), Speed(speed)) == expected


@pytest.mark.parametrize(
    ("high", "low", "date", "speed", "rated"),
    [
        (2601, 2001, "2024-12-01", "blitz", False),
        (2601, 2002, "2024-12-01", "blitz", True),
        (2600, 1900, "2024-12-01", "rapid", True),
        (2601, 2001, "2024-11-30", "rapid", True),
        (2800, 2000, "2026-01-01", "classical", True),
    ],
)
def test_fast_mismatches(high, low, date, speed, rated):
    assert fide.is_rated(high, low, day(date), Speed(speed)) is rated
    assert fide.is_rated(low, high, day(date), Speed(speed)) is rated


@pytest.mark.parametrize(
    ("rating", "date", "born", "k", "assumed"),
    [
        (2400, "2026-03-14", 2012, 10, False),
        (2399, "2026-03-14", None, 20, True),
        (2299, "2026-12-31", 2008, 40, True),
        (2299, "2027-01-01", 2008, 20, True),
        (2300, "2026-03-14", 2012, 20, True),
        (2000, "2014-06-30", 2000, 15, True),
    ],
)
def test_k(rating, date, born, k, assumed):
    assert fide.k_factor(rating, day(date), born)[:2] == (k, assumed)


def test_the_limit_on_k():
    cases = [(20, 35), (20, 39), (40, 17), (40, 18)]
    assert [fide.limited_k(k, games, day("2026-01-01")) for k, games in cases] == [20, 17, 40, 38]


@pytest.mark.parametrize(
    ("opponent", "score", "date", "rating"),
    [
        (1660, 2.5, "2024-03-01", 1700),  # (5 x 1660 + 3600) / 7, at 50%
        (2400, 5, "2024-03-01", 2200),
        (1660, 3.5, "2024-02-29", 1700),  # two half points over 50%
        (1660, 2, "2024-02-29", 1588),  # 40% is -72
    ],
)
def test_first_ratings(opponent, score, date, rating):
    assert first_rating([opponent] * 5, score, day(date)).rating == rating


@given(st.lists(st.integers(100, 3500), min_size=1, max_size=30), st.data())
def test_each_exact_method_solves_its_own_equation(opponents, data):
    score = data.draw(st.integers(1, 2 * len(opponents) - 1)) / 2
    curves = {
        "exact": lambda gap: 1 / (1 + 10 ** (-gap / 400)),
        "dwz": lambda gap: NormalDist(sigma=200 * math.sqrt(2)).cdf(gap),
        "uscf": lambda gap: min(1, max(0, 0.5 + gap / 800)),
    }
    for name, curve in curves.items():
        rating = performance.METHODS[name].rate(opponents, score)
        assert sum(curve(rating - opponent) for opponent in opponents) == pytest.approx(
            score, abs=1e-4
        )


def test_perfect_and_zero_scores():
    def figures(score):
        return {
            name: method.rate([1900, 2100], score) for name, method in performance.METHODS.items()
        }

    high, low = figures(2), figures(0)
    assert [high[name] for name in ("fide", "ptp", "linear", "linear_500", "uscf")] == [
        2800,
        2836,
        2400,
        2500,
        2500,
    ]
    assert [low[name] for name in ("fide", "ptp", "linear", "linear_500", "uscf")] == [
        1200,
        1100,
        1600,
        1500,
        1500,
    ]
    assert high["logistic"] == pytest.approx(2000 + 400 * math.log10(5))  # 2.5 of 3
    assert high["exact"] - 2000 == pytest.approx(2000 - low["exact"])


@pytest.mark.parametrize(
    ("games", "win", "draw"), [(5, 0.45, 0.1), (9, 0.3, 0.5), (9, 0.7, 0.2), (40, 0.2, 0.6)]
)
def test_the_range_holds_the_true_strength_about_95_times_in_100(games, win, draw):
    rng, true = random.Random(1), performance.logistic_gap(win + draw / 2)
    held = 0
    for _ in range(2000):
        scores = rng.choices([1, 0.5, 0], [win, draw, 1 - win - draw], k=games)
        low, high = performance.score_gap_range(sum(scores), games, scores.count(0.5))
        held += (low is None or low <= true) and (high is None or true <= high)
    assert 0.93 <= held / 2000 <= 0.995


def test_labels_at_their_edges():
    assert [label_for(surplus) for surplus in (-150, -149, -50, -49, 49, 50, 149, 150)] == [
        *("Heavy loss", "Rating slip", "Rating slip", "Stable event"),
        *("Stable event", "Strong gain", "Strong gain", "Breakout"),
    ]

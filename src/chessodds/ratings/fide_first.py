"""A first FIDE rating (handbook B.02, 7.1.4 and 8.2)."""

import datetime as dt
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from chessodds.core.numbers import round_half_up
from chessodds.ratings.fide import REFORM_2024
from chessodds.ratings.fide_tables import dp, whole_percent

FEWEST_GAMES = 5
POOLED_MONTHS = 26
HIGHEST = 2200
ADDED_OPPONENT = 1800


class FirstRating(NamedTuple):
    rating: int  # it is published only with five games, and from the rating floor up
    average: Fraction
    percent: int
    difference: int
    added_draws: int


def first_rating(opponents: Sequence[int], score: float, date: dt.date) -> FirstRating:
    # 8.2.2: since March 2024, two draws against 1800 pull a short record towards the middle.
    added = 2 if date >= REFORM_2024 else 0
    games = len(opponents) + added
    average = Fraction(sum(opponents) + added * ADDED_OPPONENT, games)
    percent = whole_percent(score + added / 2, games)
    half_points_over = round(2 * score) - len(opponents)
    difference = 20 * half_points_over if not added and half_points_over > 0 else dp(percent)
    rating = round_half_up(average.numerator, average.denominator) + difference
    return FirstRating(
        min(rating, HIGHEST) if added else rating, average, percent, difference, added
    )

"""Exact odds of a match whose games are independent and whose colours alternate."""

from chessodds.core.odds import Odds


def half_point_chances(first: Odds, second: Odds, games: int) -> list[float]:
    """The chance of each total of half points, with `first` and `second` the odds in turn."""
    chances = [1.0]
    for game in range(games):
        odds = second if game % 2 else first
        padded = [0.0, 0.0, *chances, 0.0, 0.0]
        chances = [
            padded[total] * odds.win + padded[total + 1] * odds.draw + padded[total + 2] * odds.loss
            for total in range(len(chances) + 2)
        ]
    return chances

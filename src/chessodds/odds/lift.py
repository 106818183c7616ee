"""FIDE ratings from before March 2024, on today's scale."""

import datetime as dt

from chessodds.core.pools import Pool

LIFT_DATE = dt.date(2024, 3, 1)
LIFTED_BELOW = 2000
LIFT_SHARE = 0.4


def needs_lift(pool: Pool | None, date: dt.date | None) -> bool:
    return pool is Pool.FIDE and date is not None and date < LIFT_DATE


def on_todays_scale(rating: int, pool: Pool | None, date: dt.date | None) -> int:
    """The rating as the fitted models take it. FIDE added 0.4 × (2000 − R) below 2000."""
    if not needs_lift(pool, date) or rating >= LIFTED_BELOW:
        return rating
    return rating + round(LIFT_SHARE * (LIFTED_BELOW - rating))  # fifths, so never a tie

"""The cut-offs, against the histograms that they come from."""

import csv
import importlib.util
import math
from itertools import pairwise, product
from pathlib import Path

import pytest
from click.testing import CliRunner

from chessodds.core.pools import Pool, Speed
from chessodds.tiers.ladder import ladder_for
from chessodds.tiers.lists import RatingList
from chessodds.tiers.ranking import Ranking, Scale
from chessodds.tiers.ranks import INK, RANKS, STEP_STARTS, TIERS

ROOT = Path(__file__).parents[2]
HISTOGRAMS = {
    "chesscom_blitz_hist_c2025.csv": "chesscom/blitz",
    "chesscom_bullet_hist_c2025.csv": "chesscom/bullet",
    "chesscom_rapid_hist_c2025.csv": "chesscom/rapid",
    "fide_blitz_all_2025-02_partial.csv": "fide/blitz",
    "fide_rapid_all_2025-02_partial.csv": "fide/rapid",
    "fide_standard_active_2025-02_partial.csv": "fide/classical",
    "lichess_blitz_weekly_2026-10-30.csv": "lichess/blitz",
    "lichess_bullet_weekly_2026-10-30.csv": "lichess/bullet",
    "lichess_rapid_weekly_2026-10-30.csv": "lichess/rapid",
    "uscf_regular_2004-11.csv": "uscf/classical",
}


def rows(shared, name):
    with (shared / "tiers" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_there_are_seven_tiers_of_four_equal_divisions():
    assert STEP_STARTS[::4] == (0, 25, 50, 75, 90, 97, 99.5)
    assert STEP_STARTS[-4:] == (99.5, 99.625, 99.75, 99.875)
    assert [TIERS[step].label for step in (0, 9, 27)] == ["Bronze I", "Gold II", "Legendary IV"]
    assert len({rank.icon for rank in RANKS}) == len({rank.color for rank in RANKS}) == 7


def test_ink_on_every_colour_meets_the_wcag_contrast_of_4_5():
    def luminance(color):
        parts = [((int(color[at : at + 2], 16) / 255 + 0.055) / 1.055) ** 2.4 for at in (1, 3, 5)]
        return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2]

    assert min((luminance(rank.color) + 0.05) / (luminance(INK) + 0.05) for rank in RANKS) >= 4.5


@pytest.mark.parametrize(("name", "key"), HISTOGRAMS.items())
def test_tiers_start_at_the_published_quantiles(shared, name, key):
    (row,) = (row for row in rows(shared, "derived_quantiles.csv") if row["file"] == name)
    own = RatingList.from_key(key)
    ladder = ladder_for(own.pool, own.speed)
    quantiles = [int(row[column]) for column in ("p25", "p50", "p75", "p90", "p97", "p99.5")]
    # A quantile is rounded to the nearest point, and a cut-off up.
    assert {ladder.lowest(4 * n) - quantile for n, quantile in enumerate(quantiles, 1)} <= {0, 1}
    assert not ladder.estimate
    for band in rows(shared, name):
        percentile = Ranking.of(own, Scale.POOL).percentile(int(band["rating_below"]))
        assert math.isclose(percentile, float(band["pct_below_upper_edge"]), abs_tol=1e-4)


def test_chesscom_daily_takes_the_cutoffs_of_2021(shared):
    steps = rows(shared, "chesstier_cutoffs_2021.csv")[1:28]
    ladder = ladder_for(Pool.CHESSCOM, Speed.DAILY)
    assert ladder.cutoffs == [int(step["chesscom_daily_min"]) for step in steps]
    assert (ladder.estimate, ladder.date) == (True, "2021-11")


def test_every_step_of_every_ladder_starts_where_its_percentile_is_reached():
    for pool, speed, scale in product(Pool, Speed, Scale):
        ladder, ranking = ladder_for(pool, speed, scale), Ranking.of(RatingList(pool, speed), scale)
        assert all(low < high for low, high in pairwise([100, *ladder.cutoffs, 4000]))
        for step, cutoff in enumerate(ladder.cutoffs, 1):
            assert ranking.percentile(cutoff - 1) < STEP_STARTS[step] <= ranking.percentile(cutoff)
            assert (ladder.tier(cutoff - 1).step, ladder.tier(cutoff).step) == (step - 1, step)


def test_the_shipped_data_is_what_the_command_generates(shared, tmp_path):
    spec = importlib.util.spec_from_file_location("make_tiers", ROOT / "scripts" / "make_tiers.py")
    script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)
    shipped, script.DATA = script.DATA, tmp_path / "data"

    assert CliRunner().invoke(script.main, [str(shared / "tiers")]).exit_code == 0
    made = {file.name: file.read_bytes() for file in script.DATA.iterdir()}
    assert made == {file.name: file.read_bytes() for file in shipped.iterdir()}
    assert "is missing" in CliRunner().invoke(script.main, [str(tmp_path)]).stderr

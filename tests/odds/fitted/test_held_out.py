"""The shipped figures are whole, and the manual quotes them as they are."""

from pathlib import Path

import pytest

from chessodds.odds.fitted.held_out import held_out

MANUAL = Path(__file__).parents[3] / "docs" / "models.md"
FIGURES = held_out()
SETS = (*FIGURES.before, *FIGURES.later, *FIGURES.during, *FIGURES.missing_inputs)


@pytest.mark.parametrize("each", SETS, ids=lambda each: f"{each.table}: {each.name}")
def test_figures(each):
    own = each.scores[0]
    assert sum(band.rows for band in each.calibration if band.outcome == "draw") == each.rows
    assert (
        f"| {each.name} | {each.rows:,} | {each.gain:z.1%} ± {each.gain_error:.1%} "
        f"| {own.log_loss:.4f} | {own.squared_error:.4f} | {own.calibration_error:.1%} |"
    ) in MANUAL.read_text(encoding="utf-8")

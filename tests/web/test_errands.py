"""Whole errands: an example to start from, one page leading to the next, and all on a phone."""

import gzip
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.browser import fits, upload
from support.engines import no_engine  # noqa: F401
from support.pgn import game

from chessodds.web.page import find_pages
from chessodds.web.uploads import example

EXAMPLES = Path(__file__).parents[2] / "examples"
SCROLLING = """() => [...document.querySelectorAll(".scroll")]
    .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.ariaLabel)"""


def test_a_norm_seeker_goes_from_the_report_to_the_forecast_and_back(page):
    page.goto("/report")
    upload(page, (EXAMPLES / "norm-event.trf").read_bytes(), "norm-event.trf")
    page.get_by_role("link", name="Varga, Bence").first.click()
    expect(page.locator("#event-card")).to_contain_text("Varga, Bence")
    page.get_by_role("link", name="Forecast the rest of the event").click()
    expect(page.locator("#player-card")).to_contain_text("GM norm")
    page.get_by_role("link", name="Performances and norms so far").click()
    expect(page.locator("#player-1-norms")).to_contain_text("needs 1.5 of 2")


def test_a_finished_event_offers_no_forecast(page):
    page.goto("/report")
    upload(page, (EXAMPLES / "weekend-swiss.txt").read_bytes(), "weekend-swiss.txt")
    expect(page.locator("#standings-1")).to_be_visible()
    expect(page.locator("#onward")).to_have_count(0)


@pytest.mark.usefixtures("no_engine")
@pytest.mark.parametrize("path", [each.path for each in find_pages() if each.takes_files])
def test_a_page_for_files_has_an_example_that_raises_no_warning(page, path):
    page.goto(path)
    page.get_by_role("link", name="See an invented example").click()
    expect(page.get_by_role("link", name="Download CSV")).to_be_visible()
    expect(page.locator(".notice")).to_have_count(0)


def test_the_example_of_progress_is_the_manuals():
    packed = example("progress.pgn.gz").content
    assert gzip.decompress(packed) == (EXAMPLES / "lichess-export.pgn").read_bytes()


@pytest.mark.usefixtures("no_engine")
def test_an_online_player_goes_from_an_exports_trend_to_its_latest_games(page):
    moves, tags = "1. e4 {[%eval 0.3]} e5 {[%eval 0.3]}", {"Event": "Rated blitz game"}
    games = (
        game(("Ann", 1500), (f"Rival{day}", 1500), "1-0", moves, Date=f"2026.03.{day}", **tags)
        for day in range(25, 10, -1)
    )
    page.goto("/progress")
    upload(page, "".join(games))
    page.get_by_role("link", name="Review the latest games").click()
    expect(page.locator("#games tbody tr")).to_have_count(10)
    expect(page.locator("#games tbody tr").last).to_contain_text("Rival16")


@pytest.mark.usefixtures("no_engine")
@pytest.mark.parametrize(
    ("address", "file"),
    [
        ("/odds", None),
        ("/eval", None),
        ("/method", None),
        ("/report", "weekend-swiss.txt"),
        ("/report", "norm-event.trf"),
        ("/report", "us-chess-section.txt"),
        ("/report", "my-results.csv"),
        ("/forecast", "norm-event.trf"),
        ("/review", "analysed-games.pgn"),
        ("/progress", "lichess-export.pgn"),
    ],
)
def test_on_a_phone_every_column_is_in_view(new_page, address, file):
    page = new_page(viewport={"width": 360, "height": 740})
    page.goto(address)
    if file:
        upload(page, (EXAMPLES / file).read_bytes(), file)
    expect(page.locator("table").first).to_be_visible()
    assert page.evaluate(SCROLLING) == []
    assert fits(page)

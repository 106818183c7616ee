"""One page leads to the next, without choosing the file again."""

from pathlib import Path

from playwright.sync_api import expect
from support.browser import upload

EXAMPLES = Path(__file__).parents[2] / "examples"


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

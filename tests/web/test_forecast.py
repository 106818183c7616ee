from importlib.resources import files
from pathlib import Path

from playwright.sync_api import expect
from support.browser import fits, upload
from support.command import run_json

HALF_PLAYED = Path(__file__).parents[2] / "examples" / "norm-event.trf"
EXAMPLE = "/forecast?upload=example&runs=2000"


def test_the_pages_example_is_the_manuals():
    assert (
        files("chessodds.web") / "examples/forecast.trf"
    ).read_bytes() == HALF_PLAYED.read_bytes()


def test_the_api_gives_the_commands_json(client):
    options = {"after_round": "5", "what_if": "Varga wins", "runs": "500", "seed": "3"}
    answer = client.post("/api/v1/forecast", params=options, content=HALF_PLAYED.read_bytes())
    flags = [
        word for name, text in options.items() for word in (f"--{name.replace('_', '-')}", text)
    ]
    assert answer.json() == run_json("forecast", HALF_PLAYED, *flags)


def test_the_api_refuses_a_model_file_and_endless_runs(client):
    for name, text in (("model", "model.json"), ("runs", "10000000")):
        answer = client.post(
            "/api/v1/forecast", params={name: text}, content=HALF_PLAYED.read_bytes()
        )
        assert answer.is_client_error
        assert text in answer.text


def test_trying_a_result_and_choosing_a_player(page):
    page.goto(EXAMPLE)
    page.get_by_role("link", name="Varga, Bence loses to Szalai, Gergo").click()
    expect(page.locator("#suppositions")).to_contain_text("loses to Szalai, Gergo in round 8")
    expect(page.locator("#what_if")).to_have_value("Varga, Bence 0-1 Szalai, Gergo")
    expect(page.locator("#next-games")).not_to_contain_text("Varga")
    page.locator("#field").get_by_role("link", name="Rautio, Eero").press("Enter")
    expect(page.locator("#player-card")).to_contain_text("IM norm")
    page.get_by_role("link", name="Clear").click()
    expect(page.locator("#suppositions")).to_have_count(0)


def test_a_large_start_list_is_asked_for_its_rounds(page):
    page.goto("/forecast")
    upload(page, "".join(f"Player{n} {1500 + 9 * n}\n" for n in range(16)), "entries.txt")
    expect(page.locator("#rounds-help")).to_contain_text("How many rounds")
    page.fill("#rounds", "3")
    expect(page.locator("#event-card")).to_contain_text("Swiss · 16 players · 3 rounds to play")


def test_names_stay_text_and_the_page_fits_a_phone(new_page):
    page = new_page(charts=True, viewport={"width": 360, "height": 740}, color_scheme="dark")
    page.goto("/forecast")
    upload(page, "<b>Ann</b> 1900\n<img src=x onerror=alert()> 1800\n", "entries.txt")
    expect(page.locator("#field")).to_contain_text("<img src=x onerror=alert()>")
    expect(page.locator("#first-chart .ytick").first).to_have_text("<b>Ann</b>")
    assert fits(page)

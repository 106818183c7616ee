import re

import pytest
from playwright.sync_api import expect
from support.browser import fits
from support.command import run_json
from support.engines import MockEngine, no_engine, release  # noqa: F401

QUICK = "/bestmove?nodes=3000"


@pytest.fixture
def real_engine(stockfish, monkeypatch):
    monkeypatch.setenv("CHESSODDS_ENGINE", stockfish)


def square(page, name):
    return page.locator(f".pieces .square.{name}")


def play(page, *squares):
    for name in squares:
        square(page, name).click()


@pytest.mark.usefixtures("real_engine")
def test_playing_moves_taking_them_back_and_flipping(page):
    page.goto(f"{QUICK}&moves=f3")
    expect(page.locator("#headline")).to_contain_text("Black to move")
    play(page, "e7")
    expect(page.locator(".target")).to_have_count(2)
    play(page, "e4")  # too far
    expect(page.locator(".target")).to_have_count(0)
    play(page, "e7", "e5")
    expect(page.locator("#headline")).to_contain_text("White to move")
    square(page, "g2").drag_to(square(page, "g4"))
    expect(page.locator("#moves")).to_have_value("1. f3 e5 2. g4")
    expect(page.locator(".verdict")).to_contain_text("2... Qh4# is best, at #-1")
    expect(page.locator("#arrows polygon")).to_have_count(3)

    page.keyboard.press("ArrowRight")
    expect(page.locator("#ending")).to_contain_text("checkmate, and Black has won")
    page.get_by_role("link", name="Take back").click()
    expect(page.locator("#moves")).to_have_value("1. f3 e5 2. g4")
    expect(square(page, "a1")).to_have_attribute("x", "0")
    page.keyboard.press("f")
    expect(square(page, "a1")).to_have_attribute("x", "315")


@pytest.mark.usefixtures("real_engine")
@pytest.mark.usefixtures("no_engine")
@pytest.mark.parametrize(("width", "height"), [(1280, 720), (360, 640)])
def test_the_ratings_show_without_scrolling(new_page, width, height):
    page = new_page(viewport={"width": width, "height": height})
    page.goto("/bestmove")
    expect(page.locator("#players")).to_be_in_viewport(ratio=1)


def test_a_pasted_position_replaces_the_moves_and_a_pawn_can_underpromote(new_page):
    page = new_page(viewport={"width": 360, "height": 740}, has_touch=True)
    page.goto(f"{QUICK}&moves=e4")
    page.fill("#fen", "8/8/8/8/8/8/8/4K3 w")
    expect(page.locator("#fen-help")).to_contain_text("a king is missing")
    page.fill("#fen", "7k/P6p/8/8/8/8/8/K7 w - - 0 50")
    expect(page.locator("#headline")).to_contain_text("in the endgame")
    assert fits(page)
    for name in ("a7", "a8"):
        square(page, name).tap()
    page.locator("#promotion").get_by_text("a8=N").tap()
    expect(page.locator("#moves")).to_have_value("50. a8=N")
    expect(page.locator("#promotion")).to_be_hidden()


@pytest.mark.usefixtures("real_engine")
def test_moves_are_links_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto(QUICK)
    expect(page.locator("#candidates li")).to_have_count(3)
    page.get_by_text("Every legal move").click()
    page.locator("#legal-moves").get_by_text("Na3").click()
    expect(page.locator("#headline")).to_contain_text("Black to move")


def test_the_api_gives_the_commands_json_and_runs_no_program_that_it_is_told(
    client, tmp_path, monkeypatch
):
    mock = MockEngine(tmp_path)
    for name in ("engine", "model"):
        refused = client.get("/api/v1/bestmove", params={"fen": "e4", name: str(mock.path)})
        assert (refused.status_code, refused.json()["field"]) == (400, name)
    assert not mock.heard("start")
    monkeypatch.setenv("CHESSODDS_ENGINE", str(mock.path))
    answer = client.get("/api/v1/bestmove?fen=e4&lines=1&white=1500").json()
    assert answer == run_json("bestmove", "e4", "--lines", 1, "--white", 1500)


def test_the_install_button_fetches_an_engine_and_no_link_does(page, client, request, tmp_path):
    request.getfixturevalue("no_engine")
    mirror = request.getfixturevalue("release")
    mirror.offer(MockEngine(tmp_path, name="Stockfish 19").path.read_bytes())
    assert client.get("/bestmove/install").status_code == 405
    page.goto("/bestmove?moves=d4&lines=1")
    assert not mirror.requests

    mirror.status = 404
    page.get_by_role("button", name="Install Stockfish").click()
    expect(page.locator("#install")).to_contain_text("HTTP status 404")
    mirror.status = 200
    page.get_by_role("button", name="Install Stockfish").click()
    expect(page.locator("#headline")).to_contain_text("Stockfish 19")
    expect(page).to_have_url(re.compile(r"/bestmove\?moves=d4"))

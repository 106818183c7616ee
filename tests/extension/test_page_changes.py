"""The extension keeps up with a living page, and the popup's choices apply at once."""

import pytest
from playwright.sync_api import expect
from support.extension import CHESSCOM, LICHESS, document, numbers_in, tier
from support.extension_games import (
    ICONS,
    box_result,
    chesscom,
    chesscom_game,
    glyph,
    lichess_game,
    start_message,
    tagline,
)

GAME = f"{CHESSCOM}/game/101"
TOP = "#board-layout-player-top"
THEIRS, MINE = tier(1958, "chesscom", "blitz"), tier(1250, "chesscom", "blitz")
# Notes the page's text when its first script runs, and before every frame is painted.
WATCHER = """<script>
  window.frames_seen = [document.title + document.body.innerText];
  requestAnimationFrame(function look() {
    frames_seen.push(document.title + document.body.innerText);
    requestAnimationFrame(look);
  });
</script>"""


def expect_numbers(tabs, numbers):
    tabs.page.wait_for_function(
        "numbers => String((document.body.innerText.match(/\\d{4}/g) ?? [])) === String(numbers)",
        arg=numbers,
        polling=20,
    )


@pytest.mark.parametrize("settings", [{}, {"where": "play"}])
def test_no_number_is_ever_painted(tabs, settings):
    tabs.store(settings=settings)
    page = tabs.open(GAME, chesscom_game(chat=WATCHER, title="Bob (1958)"))
    tabs.expect_badges([THEIRS, MINE])
    tabs.add("#chat", start_message(1250, 1958))
    tabs.write(f"{TOP} .cc-user-rating-white", "(1400)")
    page.evaluate("document.title = 'Your turn: Bob (1400)'; frames_seen.push('mark')")
    page.wait_for_function("frames_seen.at(-1) !== 'mark'")
    assert numbers_in(" ".join(page.evaluate("frames_seen"))) == set()
    assert page.title() == "Your turn: Bob"


def test_a_badge_follows_its_number_its_speed_and_the_address(tabs):
    page = tabs.open(GAME, chesscom_game(speed=None))
    tabs.expect_badges([f"{THEIRS} as blitz"], TOP)
    tabs.write(f"{TOP} .cc-user-rating-white", "(900)")
    tabs.expect_badges([f"{tier(900, 'chesscom', 'blitz')} as blitz"], TOP)
    tabs.add("#board-layout-player-bottom .player-tagline", glyph("rapid"))
    tabs.expect_badges([tier(900, "chesscom", "rapid")], TOP)
    page.evaluate("history.pushState(null, '', '/game/daily/5')")
    tabs.expect_badges([tier(900, "chesscom", "daily")], TOP)

    tabs.store(settings={"enabled": False})
    expect(page.locator(f"{TOP} .cc-user-rating-white")).to_have_text("(900)")


def test_an_icon_that_changes_changes_the_badges(tabs):
    page = tabs.open(f"{LICHESS}/abcdEFGH", lichess_game(theirs=1800))
    tabs.expect_badges([tier(1800, "lichess", "blitz")], ".ruser-top")
    page.eval_on_selector("[data-icon]", "(e, icon) => e.dataset.icon = icon", ICONS["bullet"])
    tabs.expect_badges([tier(1800, "lichess", "bullet")], ".ruser-top")


def test_copied_moved_and_split_text_keeps_one_badge_and_its_number(tabs):
    page = tabs.open(
        GAME, chesscom(f'<p id="a"></p><p id="b"></p><div id="c">{tagline("Bob", 1958)}</div>')
    )
    tabs.expect_badges([f"{THEIRS} as blitz"])
    page.evaluate("a.innerHTML = c.innerHTML; window.kept = c.firstChild; kept.remove()")
    page.evaluate("b.append(kept)")
    page.evaluate("c.className = 'user-rating'; c.append('(19')")
    page.evaluate("c.append('58)')")
    tabs.expect_badges([f"{THEIRS} as blitz"] * 3)
    tabs.store(settings={"enabled": False})
    expect_numbers(tabs, [1958] * 3)


def test_a_change_touches_only_its_own_row_and_never_the_board(tabs):
    page = tabs.open(GAME, chesscom_game(chat=tagline("Cy", 900) * 300))
    expect(page.locator("chessodds-badge")).to_have_count(302)
    reached = tabs.spy_on_content_script()
    page.evaluate("""() => {
      document.querySelector(".clock-component").textContent = "2:58";
      document.querySelector(".piece").className = "piece wk square-61";
      document.querySelector(".board").append(document.createElement("div"), "(1500)");
      document.body.className = "dark";
    }""")
    tabs.add("#chat", tagline("Di", 900) + '<p><span class="user-rating">(900)</span></p>')
    expect(page.locator("chessodds-badge")).to_have_count(304)
    searched = reached()
    assert 0 < len(searched) < 150
    assert not {"HTML", "BODY", "MAIN", "ASIDE", "WC-CHESS-BOARD", "#document"} & set(searched)
    assert page.inner_text(".board") == "(1500)"


def test_the_popup_switches_off_and_on(tabs):
    tabs.open(GAME, chesscom_game(title="Bob (1958)"))
    tabs.expect_badges([THEIRS, MINE])
    tabs.popup.get_by_label("Show tiers").uncheck()
    expect_numbers(tabs, [1958, 1250])
    assert tabs.page.title() == "Bob (1958)"
    tabs.popup.reload()
    expect(tabs.popup.get_by_label("Show tiers")).not_to_be_checked()
    tabs.page.reload()
    expect_numbers(tabs, [1958, 1250])
    tabs.popup.get_by_label("Show tiers").check()
    tabs.expect_badges([THEIRS, MINE])


def test_the_popup_chooses_the_scale_and_the_usual_speed(tabs):
    tabs.open(GAME, chesscom_game(speed=None))
    tabs.popup.get_by_label("speed is unknown").select_option("daily")
    tabs.expect_badges([f"{tier(1958, 'chesscom', 'daily')} as daily"], TOP)
    for scale in ("uscf", "fide"):
        tabs.popup.get_by_label("Rank among").select_option(scale)
        tabs.expect_badges([f"{tier(1958, 'chesscom', 'daily', scale)} as daily"], TOP)
    label = tabs.page.locator(f"{TOP} chessodds-badge").get_attribute("aria-label")
    assert label.endswith("speed unknown, daily assumed, estimate")


def test_whose_ratings_goes_by_name_and_not_by_seat(tabs):
    chat = start_message(1250, 1958, "3 min")
    tabs.open(GAME, chesscom_game(chat=chat, me="bob", title="Bob (1958) vs Ann (1250)"))
    tabs.popup.get_by_label("Whose").select_option("mine")
    tabs.expect_badges([THEIRS, THEIRS])
    assert numbers_in(tabs.perceivable()) == {"1250"}
    tabs.popup.get_by_label("Whose").select_option("opponents")
    tabs.expect_badges([MINE, MINE])
    assert numbers_in(tabs.perceivable()) == {"1958", "+8", "+0", "-8"}


def test_only_during_play_shows_the_numbers_after_the_game_and_elsewhere(tabs):
    tabs.popup.get_by_label("Where").select_option("play")
    tabs.open(GAME, chesscom_game())
    tabs.expect_badges([THEIRS, MINE])
    tabs.add(f"{TOP} .player-tagline", box_result(1966, 8))
    expect_numbers(tabs, [1958, 1966, 1250])

    tabs.open(f"{LICHESS}/abcdEFGH1234", lichess_game())
    expect(tabs.page.locator("chessodds-badge")).to_have_count(2)
    tabs.add("main", '<div class="result-wrap">Game aborted</div>')
    expect_numbers(tabs, [2050, 1500])
    tabs.open(f"{LICHESS}/abcdEFGH", lichess_game(me="spectator"))
    expect_numbers(tabs, [2050, 1500])


def test_a_click_peeks_without_following_the_link(tabs):
    page = tabs.open(f"{LICHESS}/", document('<a class="user-link" href="#bob">Bob (1500)</a>'))
    badge = page.locator("chessodds-badge")
    badge.click()
    expect(badge).to_contain_text("1500")
    assert page.url == f"{LICHESS}/"

    tabs.popup.get_by_label("Click a badge").uncheck()
    expect(badge).not_to_contain_text("1500")
    badge.click()
    expect(page).to_have_url(f"{LICHESS}/#bob")


def test_the_popup_peeks_at_everything_for_a_moment(tabs):
    page = tabs.open(GAME, chesscom_game())
    tabs.expect_badges([THEIRS, MINE])
    page.evaluate("""() => new MutationObserver(() => {
      window.peeked ||= document.body.innerText.includes("(1958)");
    }).observe(document.body, {subtree: true, childList: true})""")
    tabs.popup.get_by_role("button", name="Peek").click()
    page.wait_for_function("window.peeked", polling=20)
    tabs.expect_badges([THEIRS, MINE])


def test_data_from_a_newer_version_is_refused_and_left_alone(tabs):
    tabs.store(settings={"format": 2, "enabled": True})
    tabs.open(GAME, chesscom_game(result=box_result(1258, 8)))
    expect_numbers(tabs, [1958, 1250, 1258])
    expect(tabs.popup.get_by_role("alert")).to_contain_text("format 2")
    assert tabs.stored() == {"settings": {"format": 2, "enabled": True}}

"""Every place where the sites show a rating: the right badge, no number left, and a way back."""

from typing import NamedTuple

import pytest
from playwright.sync_api import expect
from support import extension_chesscom, extension_lichess
from support.extension import CHESSCOM, LICHESS, document, numbers_in, tier
from support.extension_games import chesscom

AS_WRITTEN = """html => new DOMParser().parseFromString(html, "text/html").documentElement.outerHTML
    === document.documentElement.outerHTML"""


class Place(NamedTuple):
    pool: str
    path: str
    body: str
    badges: list
    kept: frozenset = frozenset()

    def open(self, tabs, body):
        title = "Bob (1958) vs Ann (1500?)"
        if self.pool == "chesscom":
            url, html = CHESSCOM + self.path, chesscom(body, title=title)
        else:
            url, html = LICHESS + self.path, document(body, title=title, user="ann")
        tabs.open(url, html)
        expect(tabs.page).to_have_title("Bob vs Ann")
        return html

    def labels(self):
        return [self._label(*badge.split()) for badge in self.badges]

    def _label(self, rating, speed):
        name = tier(rating.rstrip("?"), self.pool, "blitz" if speed == "?" else speed)
        return name + "?" * rating.endswith("?") + " as blitz" * (speed == "?")

    def check(self, tabs):
        tabs.expect_badges(self.labels())
        spoken = tabs.page.eval_on_selector_all(
            "chessodds-badge", "badges => badges.map(badge => badge.ariaLabel.split(', ')[1])"
        )
        assert spoken == [badge.split()[1].replace("?", "speed unknown") for badge in self.badges]
        assert numbers_in(tabs.perceivable()) == self.kept


PLACES = [
    pytest.param(Place(pool, *fields), id=f"{pool}: {name}")
    for pool, places in (("chesscom", extension_chesscom), ("lichess", extension_lichess))
    for name, fields in places.PLACES.items()
]


@pytest.mark.parametrize("place", PLACES)
def test_a_place_gets_its_badges_and_is_restored_exactly(tabs, place):
    html = place.open(tabs, f'<div id="app">{place.body}</div>')
    place.check(tabs)

    # The same again when a script draws it, as in a single-page app.
    tabs.page.eval_on_selector("#app", "(app, html) => app.innerHTML = html", place.body)
    place.check(tabs)

    tabs.store(settings={"enabled": False})
    tabs.page.wait_for_function(AS_WRITTEN, arg=html, polling=20)

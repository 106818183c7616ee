"""What the two clients share: user names, and the state of one download."""

import re
from dataclasses import dataclass, field

from chessodds.core.errors import InputError
from chessodds.core.pools import Pool
from chessodds.core.result import OnProgress
from chessodds.core.text import quoted
from chessodds.store.site_games import SiteGames, Wanted

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,49}")
_PROFILE = {
    Pool.LICHESS: re.compile(r"(?:https?://)?lichess\.org/@/([^/?#]*).*"),
    Pool.CHESSCOM: re.compile(r"(?:https?://)?(?:www\.)?chess\.com/(?:\w\w/)?member/([^/?#]*).*"),
}


def is_login(text: str) -> bool:
    return _NAME.fullmatch(text) is not None


def login_of(site: Pool, name: str) -> str:
    """A typed user name, `@name` or the address of a profile, as it goes into a request."""
    login = str(name).strip().lower().removeprefix("@")
    if profile := _PROFILE[site].fullmatch(login):
        login = profile[1]
    if not is_login(login):
        raise InputError(
            f"{quoted(name)} is not a {site.label} user name, which has only letters, digits, "
            "hyphens and underscores.",
            site.value,
        )
    return login


def no_such_user(site: Pool, login: str) -> InputError:
    return InputError(f"{site.label} has no user {quoted(login)}. Check the spelling.", site.value)


@dataclass
class Download:
    login: str
    wanted: Wanted
    store: SiteGames
    on_progress: OnProgress | None = None
    done: int = 0
    total: int | None = None
    remarks: list[str] = field(default_factory=list)

    def advance(self, steps: int = 0) -> None:
        """With no steps, this only gives the caller a chance to cancel."""
        self.done += steps
        if self.on_progress:
            self.on_progress(self.done, self.total and max(self.total, self.done))

    def has_enough(self, games: int) -> bool:
        return self.wanted.latest is not None and games >= self.wanted.latest


def inside(document: object, *keys: str) -> object:
    """A value deep in a reply, or None where the reply has another shape."""
    for key in keys:
        document = document.get(key) if isinstance(document, dict) else None
    return document


def figure(document: object, *keys: str) -> int | None:
    """A count or a time in a reply."""
    value = inside(document, *keys)
    return value if isinstance(value, int) and 0 <= value < 10**14 else None

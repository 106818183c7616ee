"""HTTP as both sites ask for it: one request at a time, and patience after a 429."""

import json
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from time import sleep
from typing import Any, TypeVar

import httpx

from chessodds.core.errors import ChessOddsError
from chessodds.core.pools import Pool
from chessodds.sites import settings
from chessodds.store.site_games import SiteGames

_T = TypeVar("_T")

_TIMEOUT = httpx.Timeout(60, connect=15)
_TRIES = 3
_MOST_REDIRECTS = 5
_REST = {Pool.LICHESS: 60, Pool.CHESSCOM: 10}  # seconds after a first 429; Lichess asks a minute
_LONGEST_REST = 300
_SLOW_PACE = 2  # seconds between requests, once a site has complained
_TURNS = {site: threading.Lock() for site in _REST}


class SiteError(ChessOddsError):
    """A site could not be reached, or would not answer."""


class BrokenReplyError(SiteError):
    """A reply was cut off or made no sense, so asking again may help."""


class NotFoundError(SiteError):
    """404, or 410 if `for_good`."""

    def __init__(self, site: Pool, for_good: bool) -> None:
        super().__init__(f"{site.label} did not find what it was asked for.")
        self.for_good = for_good


@contextmanager
def connect(site: Pool, store: SiteGames, tick: Callable[[], None]) -> Iterator["Connection"]:
    """Wait for the site to be free. `tick` is called each second of any wait, and may cancel it."""
    sent = settings.headers(site)
    while not _TURNS[site].acquire(timeout=1):
        tick()
    try:
        with httpx.Client(headers=sent, timeout=_TIMEOUT) as client:
            yield Connection(site, client, store, tick)
    finally:
        _TURNS[site].release()


class Connection:
    def __init__(
        self, site: Pool, client: httpx.Client, store: SiteGames, tick: Callable[[], None]
    ) -> None:
        self.site = site
        self._base = settings.base_address(site)
        self._client = client
        self._store = store
        self._tick = tick
        self._moved = store.addresses(site)
        self._pace = 0

    @contextmanager
    def open(
        self,
        path: str,
        query: Mapping[str, str | int] | None = None,
        headers: Mapping[str, str] | None = None,
        body: str | None = None,
    ) -> Iterator[httpx.Response]:
        """A reply of 200 or 304, whose body is still to be read. A `body` makes it a POST."""
        address = self._base.copy_with(path=self._base.path.rstrip("/") + path)

        def send(to: httpx.URL) -> httpx.Response:
            self._rest(self._pace)
            request = self._client.build_request(
                "GET" if body is None else "POST", to, params=query, headers=headers, content=body
            )
            return self._client.send(request, stream=True)

        try:
            with closing(self._follow(address, send)) as reply:
                self._check(reply)
                yield reply
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError):
            raise SiteError(
                f"Cannot reach {self.site.label}. Check the internet connection."
            ) from None
        except (httpx.HTTPError, httpx.InvalidURL):
            raise BrokenReplyError(f"The reply from {self.site.label} was cut off.") from None

    def document(self, path: str) -> dict[str, Any]:
        """A JSON object."""

        def fetch() -> dict[str, Any]:
            with self.open(path) as reply:
                return self.decode(reply.read())

        return self.persist(fetch)

    def decode(self, content: bytes) -> dict[str, Any]:
        try:
            document = json.loads(content)
        except (ValueError, RecursionError):
            document = None
        if not isinstance(document, dict):
            raise self.unreadable()
        return document

    def unreadable(self) -> BrokenReplyError:
        return BrokenReplyError(f"The reply from {self.site.label} was cut off or unreadable.")

    def persist(self, attempt: Callable[[], _T]) -> _T:
        """Try again after a broken reply."""
        for tries in range(1, _TRIES):
            try:
                return attempt()
            except BrokenReplyError:
                self._rest(2 * tries)
        return attempt()

    def _follow(
        self, address: httpx.URL, send: Callable[[httpx.URL], httpx.Response]
    ) -> httpx.Response:
        if address.path in self._moved:
            if (path := self._moved[address.path]) is None:
                raise NotFoundError(self.site, for_good=True)
            address = address.copy_with(path=path)
        for _ in range(_MOST_REDIRECTS):
            reply = self._send_patiently(address, send)
            if reply.status_code == 410:
                self._remember(address.path, None)
            if not reply.has_redirect_location:
                return reply
            reply.close()
            target = address.join(reply.headers["Location"])
            # Following would hand the token to a stranger, or let a reply aim our requests.
            if (target.scheme, target.netloc) != (self._base.scheme, self._base.netloc):
                raise SiteError(f"{self.site.label} pointed to another host, which was not asked.")
            if reply.status_code in (301, 308):
                self._remember(address.path, target.path)
            address = target
        raise SiteError(f"{self.site.label} redirects in a circle. Try again later.")

    def _remember(self, path: str, moved_to: str | None) -> None:
        self._moved[path] = moved_to
        self._store.save_address(self.site, path, moved_to)

    def _send_patiently(
        self, address: httpx.URL, send: Callable[[httpx.URL], httpx.Response]
    ) -> httpx.Response:
        for tries in range(1, _TRIES):
            reply = send(address)
            if reply.status_code != 429:
                return reply
            asked = reply.headers.get("Retry-After", "")
            rest = max(_REST[self.site] * tries, int(asked) if asked.isdecimal() else 0)
            if rest > _LONGEST_REST:
                return reply
            reply.close()
            self._rest(rest)
            self._pace = _SLOW_PACE
        return send(address)

    def _rest(self, seconds: int) -> None:
        for _ in range(seconds):
            self._tick()
            sleep(1)

    def _check(self, reply: httpx.Response) -> None:
        status, site = reply.status_code, self.site.label
        if status in (200, 304):
            return
        if status in (404, 410):
            raise NotFoundError(self.site, for_good=status == 410)
        if status == 429:
            raise SiteError(f"{site} asks for fewer requests. Try again in a few minutes.")
        if status == 401 and "Authorization" in self._client.headers:
            raise SiteError(f"{site} refused the token. Renew or unset {settings.TOKEN}.")
        if status >= 500:
            raise BrokenReplyError(f"{site} is out of order (HTTP {status}). Try again later.")
        raise SiteError(f"{site} refused the request (HTTP {status}).")

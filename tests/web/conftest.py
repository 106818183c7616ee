"""The running app, a client for it, and pages in Chromium."""

from contextlib import ExitStack

import httpx
import pytest
from playwright.sync_api import sync_playwright
from support.browser import CHROMIUM_FLAGS, serving, watched_page

from chessodds.web.app import create_app


@pytest.fixture(scope="module")
def app():
    return create_app()


@pytest.fixture(scope="module")
def server(app):
    """The address of the app, which runs in this process and so sees the test's own home."""
    with serving(app) as url:
        yield url


@pytest.fixture(scope="module")
def client(server):
    with httpx.Client(base_url=server, timeout=120, trust_env=False) as client:
        yield client


# Not for the whole session: Playwright's event loop would stand in the way of other tests' own.
@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser, server):
    """Opens pages with options: `new_page(charts=True)`, `new_page(java_script_enabled=False)`."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(watched_page(browser, server, **options))


@pytest.fixture
def page(new_page):
    return new_page()

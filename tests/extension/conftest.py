import pytest
from support.extension import loaded_extension


# Not for the whole session: Playwright's event loop would stand in the way of other tests' own.
@pytest.fixture(scope="module")
def _browser(chromium, tmp_path_factory):
    with loaded_extension(chromium, tmp_path_factory.mktemp("browser")) as tabs:
        yield tabs


@pytest.fixture
def tabs(_browser):
    """Empty storage to start with, and no script error or stray request at the end."""
    _browser.reset()
    yield _browser
    assert not _browser.problems

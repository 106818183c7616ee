"""Kept files are bounded in size, number and age."""

import pytest

from chessodds.core.errors import InputError
from chessodds.formats.sources import Upload
from chessodds.web.uploads import KEPT_SECONDS, KEPT_UPLOADS, Uploads, with_progress

FILE = Upload("a.pgn", b"1234")


def is_kept(uploads, token):
    try:
        return uploads.get(token) == (FILE,)
    except InputError:
        return False


def test_the_least_recently_used_makes_room():
    uploads = Uploads(most_bytes=10)
    first, second = uploads.keep([FILE]), uploads.keep([FILE])
    uploads.get(first)
    third = uploads.keep([FILE])
    assert [is_kept(uploads, token) for token in (first, second, third)] == [True, False, True]


def test_their_number_is_bounded():
    uploads = Uploads()
    tokens = [uploads.keep([FILE]) for _ in range(KEPT_UPLOADS + 1)]
    assert [is_kept(uploads, token) for token in tokens] == [False] + [True] * KEPT_UPLOADS


def test_a_file_expires_unless_it_is_used():
    now = 0
    uploads = Uploads(clock=lambda: now)
    used, idle = uploads.keep([FILE]), uploads.keep([FILE])
    now = KEPT_SECONDS
    uploads.get(used)
    now += 1
    assert is_kept(uploads, used)
    with pytest.raises(InputError, match="choose it again"):
        uploads.get(idle)


def test_reading_reports_progress_over_all_the_files():
    seen = []
    for file in with_progress([FILE, FILE], lambda *progress: seen.append(progress)):
        assert file.content.read(3) + file.content.read() == b"1234"
    assert seen == [(3, 8), (4, 8), (7, 8), (8, 8)]

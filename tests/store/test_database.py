import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from chessodds.store.database import Database, StoreError

FIRST = ["CREATE TABLE notes (text TEXT)"]
SECOND = ["ALTER TABLE notes ADD COLUMN size INTEGER", "UPDATE notes SET size = length(text)"]


def fill(rows=1):
    with Database("notes.sqlite", [FIRST]) as database:
        database.write("INSERT INTO notes VALUES (?)", [("'); DROP TABLE notes",)] * rows)
        return database.path


def test_an_older_file_is_migrated_and_keeps_its_rows(home):
    assert fill() == home / "notes.sqlite"
    with Database("notes.sqlite", [FIRST, SECOND]) as database:
        assert database.read("SELECT * FROM notes") == [("'); DROP TABLE notes", 20)]
        assert database.read("PRAGMA user_version") == [(2,)]


def test_a_migration_that_fails_changes_nothing():
    path = fill()
    before = path.read_bytes()
    with pytest.raises(StoreError):
        Database("notes.sqlite", [FIRST, [*SECOND, "UPDATE absent SET x = 1"]])
    assert path.read_bytes() == before


def test_a_transaction_that_fails_is_undone():
    def delete_and_stop(database):
        with database.transaction() as connection:
            connection.execute("DELETE FROM notes")
            raise KeyboardInterrupt

    fill()
    with Database("notes.sqlite", [FIRST]) as database:
        with pytest.raises(KeyboardInterrupt):
            delete_and_stop(database)
        assert database.read("SELECT count(*) FROM notes") == [(1,)]


def with_version(version):
    def change(path):
        with closing(sqlite3.connect(path)) as connection:
            connection.execute(f"PRAGMA user_version = {version}")

    return change


def scribble_in_the_middle(path):
    content = path.read_bytes()
    path.write_bytes(content[:16384] + b"\xff" * 4096 + content[20480:])


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (with_version(7), r"newer chessodds \(format version 7; this one reads up to 1\)"),
        (with_version(0), "not written by chessodds"),
        (lambda path: path.write_bytes(b"a shopping list\n" * 100), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "is damaged"),
        (scribble_in_the_middle, "is damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_named_and_left_untouched(home, spoil, words):
    path = fill(2000)
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=words) as refusal:
        fill()
    assert str(path) in str(refusal.value)
    assert path.read_bytes() == before
    assert list(home.iterdir()) == [path]


def test_a_home_that_cannot_be_a_folder_is_named(home):
    home.write_text("a file", encoding="utf-8")
    with pytest.raises(StoreError, match="CHESSODDS_HOME"):
        fill()


def test_two_processes_create_and_fill_one_file():
    script = f"""
import sys
from chessodds.store.database import Database
print(flush=True)
input()
with Database("notes.sqlite", [{FIRST}]) as database:
    for _ in range(25):
        database.write("INSERT INTO notes VALUES (?)", [(sys.argv[1],)])
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with (
        subprocess.Popen([sys.executable, "-c", script, "a"], **pipes) as one,
        subprocess.Popen([sys.executable, "-c", script, "b"], **pipes) as other,
    ):
        for process in (one, other):
            process.stdout.readline()
        for process in (one, other):
            process.stdin.write(b"\n")
    with Database("notes.sqlite", [FIRST]) as database:
        counts = database.read("SELECT text, count(*) FROM notes GROUP BY text")
    assert counts == [("a", 25), ("b", 25)]


def test_a_full_disk_is_named_and_loses_nothing_stored():
    fill(10)
    with Database("notes.sqlite", [FIRST]) as database:
        database.read("PRAGMA max_page_count = 4")  # SQLite then fails as it does on a full disk
        with pytest.raises(StoreError, match="disk is full"):
            database.write("INSERT INTO notes VALUES (?)", [("x" * 1000,)] * 100)
    fill()
    with Database("notes.sqlite", [FIRST]) as database:
        assert database.read("SELECT count(*) FROM notes") == [(11,)]


def test_a_kill_in_mid_write_loses_nothing_stored():
    path = fill(2000)
    before = path.read_bytes()
    script = f"""
from chessodds.store.database import Database
database = Database("notes.sqlite", [{FIRST}])
database.read("PRAGMA cache_size = 1")  # so that half the work reaches the file
with database.transaction() as connection:
    connection.execute("UPDATE notes SET text = zeroblob(500)")
    print(flush=True)
    input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as writer:
        writer.stdout.readline()
        writer.kill()
    assert path.read_bytes() != before
    with Database("notes.sqlite", [FIRST]) as database:
        rows = database.read("SELECT text, count(*) FROM notes GROUP BY text")
    assert rows == [("'); DROP TABLE notes", 2000)]

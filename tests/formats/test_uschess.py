"""US Chess crosstables as text, as member services pages and as JSON."""

import datetime as dt
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.reports import is_reported_or_refused

from chessodds.core.errors import InputError
from chessodds.core.event import Listing, Status
from chessodds.core.pools import Pool, Speed
from chessodds.formats.log import ReadLog
from chessodds.formats.reading import events_in
from chessodds.formats.sources import Upload

HEADER = """\
 Pair | Player Name                     |Total|Round|Round|Round|
 Num  | USCF ID / Rtg (Pre->Post)       | Pts |  1  |  2  |  3  |
-----------------------------------------------------------------
"""
LINES = """\
    1 | ANN ABEL                        |2.5  |W   2|B    |H    |
   OH | 00000001 / R: 1500   ->1510     |N:4  |B    |     |     |
      |            Q:  947P15-> 992P16  |     |     |     |     |
-----------------------------------------------------------------
    2 | BO BELL                         |1.0  |L   1|X   3|U    |
   OH | 00000002 / R:  642P7 -> 640P8   |     |W    |     |     |
      |            Q: Unrated-> 630P8   |     |     |     |     |
-----------------------------------------------------------------
    3 | CY COLE                         |0.0  |U    |F   2|U    |
   OH | 00000003 / R: Unrated->Unrated  |     |     |     |     |
"""
ITEM = {
    "ordinal": 1,
    "firstName": "Ann",
    "roundOutcomes": [{"roundNumber": 1, "outcome": "ByeHalf"}],
    "ratings": [{"preRatingDecimal": 1500.5, "ratingSystem": "OB"}],
}


def read(text):
    log = ReadLog()
    return events_in(Upload("t", text.encode()), log), " ".join(log.warnings())


@pytest.mark.parametrize(
    "text",
    [
        HEADER + LINES,
        LINES,
        (HEADER + LINES).replace("\n", "\r\n\r\n"),
        "\n".join(" ".join(line.split()) for line in (HEADER + LINES).splitlines()),
        f"<html><pre>{HEADER}{LINES.replace('ANN ABEL', '<a href=x>ANN ABEL</a>')}</pre>",
    ],
)
def test_a_text_crosstable(text):
    (event,), said = read(text)
    ann, bo, cy = event.players
    assert (event.pool, event.speed, said, event.notes) == (Pool.USCF, Speed.CLASSICAL, "", ())
    assert (ann.name, ann.rating, bo.rating, cy.rating) == ("ANN ABEL", 1500, 642, None)
    assert [(p.opponent, p.color, p.score, p.status) for p in (*ann.pairings, *bo.pairings)] == [
        (1, "black", 1, Status.PLAYED),
        (None, None, 1, Status.PAIRING_BYE),
        (None, None, 0.5, Status.BYE),
        (0, "white", 0, Status.PLAYED),
        (2, None, 1, Status.FORFEIT),
        (None, None, 0, Status.BYE),
    ]
    assert ann.listings[1] == Listing(Speed.RAPID, 947, 15, 992)
    assert bo.listings == (
        Listing(Speed.CLASSICAL, 642, 7, 640),
        Listing(Speed.RAPID, None, 7, 630),
    )


def test_each_section_is_an_event_with_its_own_details():
    top = "Event SPRING OPEN (202603010001)\nEvent Date(s) 2026-02-28 thru 2026-03-01\n"
    second = "Section 2 - U1200\nSection Date(s) 2026-03-01\nK Factor: H\nTime Control: G/45;d5\n"
    (first, other), _ = read(f"{top}Section 1 - OPEN\n{HEADER}{LINES}{second}{HEADER}{LINES}")
    assert (first.name, other.name) == ("SPRING OPEN, OPEN", "SPRING OPEN, U1200")
    assert (first.start, first.end) == (dt.date(2026, 2, 28), dt.date(2026, 3, 1))
    assert (other.start, str(other.time_control)) == (dt.date(2026, 3, 1), "45+5")
    assert "reduced K" in other.notes[0]


def test_a_faulty_cell_is_named_with_its_line():
    assert (
        'line 4: round 3, "?!", is not a result' in read(HEADER + LINES.replace("H    ", "?!"))[1]
    )


def test_a_summary_page_says_what_to_save():
    with pytest.raises(InputError, match="Show All Sections"):
        read("<html><title>USCF MSA - Cross Table for X</title></html>")


def test_json_standings_say_when_they_are_one_page_of_several():
    (event,), _ = read("Pretty-print\n" + json.dumps({"items": [ITEM], "hasNextPage": True}))
    assert (event.speed, event.players[0].rating, event.players[0].points) == ("blitz", 1501, 0.5)
    assert "one page" in event.notes[0]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (json.dumps({"items": [ITEM]})[:-9], "cut off"),
        (json.dumps({"players": [ITEM]}), "lacks 'items'"),
        (json.dumps([ITEM]) * 2, "several standings"),
        (json.dumps([ITEM, ITEM]), "ordinal twice"),
        (json.dumps([ITEM]).replace("1500.5", "NaN"), "A rating must be"),
    ],
)
def test_faulty_json_is_refused_with_its_cause(text, said):
    with pytest.raises(InputError, match=said):
        read(text)


@given(st.sampled_from([HEADER + LINES, json.dumps([ITEM])]), st.data())
def test_a_damaged_file_gives_a_report_or_a_clear_error(text, data):
    start = data.draw(st.integers(0, len(text)))
    cut, filler = data.draw(st.integers(0, 30)), data.draw(st.text('019|"WL:[\n', max_size=3))
    damaged = text[:start] + filler + text[start + cut :]
    assert is_reported_or_refused(damaged)


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("tournamentinfo.txt", [64]),
        ("msa_201410258642.html", [33, 15]),
        ("msa_201411083512.html", [20, 12]),
        ("standings-dmv-under-1800.json", [10]),
        ("standings-rockville-u1500.json", [20]),
    ],
)
def test_real_files_give_their_printed_points(shared, name, sizes):
    log = ReadLog()
    events = events_in(shared / "events" / "uschess" / name, log)
    assert ([len(event.players) for event in events], log.warnings()) == (sizes, ())
    assert all(p.points == p.printed_points for event in events for p in event.players)

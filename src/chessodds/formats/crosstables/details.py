"""What the lines above a table say about the event."""

import re
from collections.abc import Sequence
from dataclasses import replace

from chessodds.core.dates import read_date
from chessodds.core.event import Event
from chessodds.core.pools import Pool, Speed
from chessodds.core.time_control import TimeControl
from chessodds.formats.grid import Row

_DETAIL = re.compile(
    r"(federation|number of rounds|rating calculation|date|board pairings|"
    r"time control(?: \((?:standard|rapid|blitz)\))?)(?:\s*:\s*|\t)(.*)",
    re.IGNORECASE,
)
_NO_TITLE = re.compile(
    r"chess-results|last update|letzte aktual|cross ?table|kreuztabelle|starting rank|startrang|"
    r"^(?:final )?(?:standings|ranking|results)(?: after .*)?:?$|"
    r"^(?:note|annotation|tie break|search|show|you find all|chess-tournament)\b|^\W*$| : ",
    re.IGNORECASE,
)


def with_details(event: Event, above: Sequence[Row]) -> Event:
    """The event with its name, dates, host, time control and scheduled rounds, where given."""
    matches = (_DETAIL.fullmatch("\t".join(filter(None, row.cells))) for row in above)
    details = {match[1].lower(): match[2] for match in matches if match}
    titles = [row.cells[0] for row in above if len(row.cells) == 1]
    titles = [text for text in titles if not _NO_TITLE.search(text) and not _DETAIL.match(text)]
    dates = [read_date(text) for text in details.get("date", "").split(" to ")]
    host = re.search(r"\b[A-Z]{3}\b", details.get("federation", ""))
    label = next((label for label in details if label.startswith("time control")), "")
    speed = re.search("standard|rapid|blitz", label)
    rounds = re.match("([0-9]{1,2})$", details.get("number of rounds", "")) or re.search(
        r"Rd\.[0-9]+/([0-9]{1,2})\b", details.get("board pairings", "")
    )
    notes = event.notes
    if details.get("rating calculation", "").lower() == "rating national":
        notes += ("The page says that the event counts for national ratings only.",)
    return replace(
        event,
        name=titles[-1] if titles else event.name,
        start=dates[0],
        end=dates[-1],
        federation=host[0] if host else None,
        speed=Speed.parse(speed[0], Pool.FIDE) if speed else None,
        time_control=TimeControl.from_file(details.get(label, "")),
        rounds=max(int(rounds[1]), event.rounds or 0) if rounds else event.rounds,
        notes=notes,
    )

"""A start list as someone types it: a name and a rating on each line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from chessodds.core.event import Event, Player, check_field_size
from chessodds.core.text import fold, plain_dashes, quoted
from chessodds.formats.document import Document
from chessodds.formats.grid import Grid, Row, read_grids, sample_grids
from chessodds.formats.log import ReadLog
from chessodds.formats.values import read_federation, read_rating, read_title

_Line = tuple[int, str]

_LONGEST_LINE = 200
_YEARS = range(1990, 2050)
_GAP = r"[\s,;|]+"
_TITLE = r"W?[GIFC]M"
_ENTRY = re.compile(
    rf"(?:(?:[0-9]{{1,4}}[.):]?|[-*•]){_GAP})?(?:(?P<title>{_TITLE}){_GAP})?"
    r"(?P<name>\S.*?)"
    rf"(?:{_GAP}(?P<late_title>{_TITLE}))?(?:{_GAP}\(?(?P<federation>[A-Z]{{3}})(?<!UNR)\)?)?"
    r"(?:[\s,;|:]+(?:- )?\(?(?P<rating>[0-9]{3,4}(?:\.[0-9]+)?[?*pP]?|[0?-]|(?i:unr(?:ated)?))\)?"
    rf"(?P<rest>(?:{_GAP}(?:{_TITLE}|[A-Z]{{3}}))*))?[\s,;|]*"
)
_RATING_FIRST = re.compile(rf"([0-9]{{3,4}}){_GAP}(.+)")
_SETTING = re.compile(r"(event|rounds)\s*[:=,;\t]\s*(.+?)[\s,;]*", re.IGNORECASE)
_EVENT_WORD = re.compile(
    r"\b(?:open|champ\w*|cup|tourn\w*|turnier|memorial|congress|swiss|masters|league|club|"
    r"rapid|blitz|section|invitational|festival|classic|candidates)\b",
    re.IGNORECASE,
)
_HEADINGS = {
    "title": r"title",
    "name": r"(?:full|player)?name|player",
    "federation": r"fed|federation|country",
    "rating": r"(?:fide|uscf|standard)?(?:rating|rtg|elo)",
}
_OF_RESULTS = re.compile(r"\b(?:opp\w*|results?|score|points|pts|white\W+black)\b", re.IGNORECASE)


def looks_like_start_list(document: Document) -> bool:
    lines = _lines(document, sample=True)
    if any(_OF_RESULTS.search(text) for _, text in lines[:1]):
        return False
    entries = [text for _, text in lines if text and not _SETTING.fullmatch(text)]
    rated = sum(bool((player := _player(text)) and player.rating) for text in entries)
    return rated >= 2 and 2 * rated >= len(entries)


def read_start_list(document: Document, log: ReadLog) -> Iterator[Event]:
    """The event's name may come first. `Event:` and `Rounds:` lines may stand anywhere."""
    lines = _lines(document, sample=False)
    name, rounds = document.name, None
    notes: tuple[str, ...] = ()
    players: list[Player] = []
    for at, (number, text) in enumerate(lines):
        setting = _SETTING.fullmatch(text)
        if setting and setting[1].lower() == "event":
            name = setting[2]
        elif setting and re.fullmatch("[1-9][0-9]{0,2}", setting[2]):
            rounds = int(setting[2])
        elif at == 0 and not setting and _is_heading(text):
            name = text.strip(" ,;")
            if not _EVENT_WORD.search(name):
                notes = (f"The first line, {quoted(name)}, was taken for the event's name.",)
        elif not setting and (player := _player(text)):
            players.append(replace(player, number=len(players) + 1))
            check_field_size(len(players), document.name)
        else:
            log.skip(document.name, f"{quoted(text)} is not a name and a rating", line=number)
    yield Event(name=name, players=tuple(players), rounds=rounds, notes=notes)


def _is_heading(text: str) -> bool:
    """A line such as `Spring Open 2026` would do for a player, so its words decide."""
    player = _player(text)
    rating = player.rating if player else None
    return not rating or bool(rating in _YEARS and _EVENT_WORD.search(text))


def _player(text: str) -> Player | None:
    if len(text) > _LONGEST_LINE:
        return None
    text = plain_dashes(text.replace('"', "")).strip()
    if (turned := _RATING_FIRST.fullmatch(text)) and not re.search("[0-9]{3}", turned[2]):
        text = f"{turned[2]} {turned[1]}"
    entry = _ENTRY.fullmatch(text)
    # A number left standing in the name is a rating that could not be read, or a result.
    if not entry or re.search(r"(?:^|[\s,;|(])[0-9]\w{2}|[\t;|]|,[0-9]", entry["name"]):
        return None
    if not any(letter.isalpha() for letter in entry["name"]):
        return None
    try:
        rating = read_rating(entry["rating"] or "")
    except ValueError:
        return None
    name, federation = entry["name"].split(), entry["federation"]
    if federation and len(name) == 1 and not entry["late_title"]:  # a surname, as in Ann LEE
        name, federation = [*name, federation], None
    words = [entry["title"], entry["late_title"], federation]
    words = [word for word in (*words, *re.split(_GAP, entry["rest"] or "")) if word]
    flags = (read_federation(word) for word in words if not read_title(word))
    return Player(
        name=" ".join(name),
        rating=rating,
        title=next(filter(None, map(read_title, words)), None),
        federation=next(filter(None, flags), None),
    )


def _lines(document: Document, *, sample: bool) -> list[_Line]:
    """Without blank lines and comments. A table with headings is cut down to the columns used."""
    grids = sample_grids(document)
    if document.workbook or any(_columns(row) for grid in grids for row in grid.rows[:5]):
        return list(_table_lines(grids if sample else read_grids(document)))
    texts = document.sample.split("\n")[:200] if sample else document.lines()
    lines = ((number, text.strip()) for number, text in enumerate(texts, 1))
    return [(number, text) for number, text in lines if text.strip(",;\t") and text[0] != "#"]


def _table_lines(grids: Iterable[Grid]) -> Iterator[_Line]:
    for grid in grids:
        columns: Sequence[int] = ()
        for row in grid.rows:
            if headed := _columns(row):
                columns = headed
            elif not row.cells[0].startswith("#"):
                yield row.number, " ".join(map(row.cell, columns) if columns else row.cells).strip()


def _columns(row: Row) -> list[int]:
    """Where title, name, federation and rating stand, if this row heads a start list."""
    words = [re.sub("[^a-z]", "", fold(cell[:40])) for cell in row.cells[:50]]
    found = {
        role: at
        for role, pattern in _HEADINGS.items()
        for at, word in reversed(list(enumerate(words)))
        if re.fullmatch(pattern, word)
    }
    heads = {"name", "rating"} <= found.keys() and not _OF_RESULTS.search(" ".join(row.cells))
    return list(found.values()) if heads else []

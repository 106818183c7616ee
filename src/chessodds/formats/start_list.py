"""A start list as someone types it: a name and a rating on each line."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from chessodds.core.event import Event, Player, check_field_size
from chessodds.core.text import fold, listed, plain_dashes, quoted
from chessodds.formats.document import Document
from chessodds.formats.grid import Row, read_grids, sample_grids, text_rows
from chessodds.formats.log import ReadLog
from chessodds.formats.values import FIDE_TITLE, read_federation, read_rating, read_title

_LONGEST_LINE = 200
_SAMPLE_LINES = 200
_YEARS = range(1990, 2050)
_GAP = r"[\s,;|]+"
_RATING = r"(?:(?<=[\s(])[12][,.][0-9]{3}|[0-9]{3,4}(?:\.[0-9]+)?)[?*pP]?|[0?-]|(?i:unr(?:ated)?)"
_ENTRY = re.compile(
    rf"(?:(?:[0-9]{{1,4}}[.):]?|[-*•]){_GAP})?(?:(?P<title>{FIDE_TITLE}){_GAP})?"
    r"(?P<name>\S.*?)"
    rf"(?:{_GAP}(?P<late_title>{FIDE_TITLE}))?(?:{_GAP}\(?(?P<federation>[A-Z]{{3}})(?<!UNR)\)?)?"
    rf"(?:[\s,;|:]+(?:- )?\(?(?P<rating>{_RATING})\)?"
    rf"(?P<rest>(?:{_GAP}(?:{FIDE_TITLE}|[A-Z]{{3}}))*)(?:[,;\t|][^0-9]*)?)?[\s,;|]*"
)
# What is left in a name when a rating could not be read, or a result follows it.
_NOT_IN_A_NAME = re.compile(r"(?:^|[\s,;|(])[0-9]\w{2}|[\t;|]|,[0-9]")
# In small letters only, since About and Elo are surnames too.
_BEFORE_A_RATING = re.compile(
    r"(?<=[ (,;|])(?:(?:about|around|approx|ca|circa|est|roughly|rated|rating|elo|FIDE)[.:]? ?|~ ?)"
    r"(?=[0-9]{3})"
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
    "first name": r"(?:first|given)name|forename|vorname|prenom",
    "name": r"(?:full|player|last|family|sur|nach)?name|player|nom|nombre|naam|spieler",
    "federation": r"fed|federation|country",
    "rating": r"(?:fide|uscf|ecf|standard)?(?:rating|rtg|elo)|dwz",
}
_RESULT = re.compile(r"[01½=]|0[.,]5|1/2|[-+=]?[WDLB] ?[0-9]+|[0-9]+[wb]\S+")
_OF_RESULTS = re.compile(r"\b(?:opp\w*|results?|score|points|pts|white\W+black)\b", re.IGNORECASE)


class _Line(NamedTuple):
    number: int
    text: str
    player: Player | None
    under_headings: bool = False


def looks_like_start_list(document: Document) -> bool:
    lines = [line for line in _lines(document, sample=True) if not _SETTING.fullmatch(line.text)]
    rated = sum(bool(line.player and line.player.rating) for line in lines)
    return rated >= 2 and 2 * rated >= len(lines) and not _OF_RESULTS.search(lines[0].text)


def read_start_list(document: Document, log: ReadLog) -> Iterator[Event]:
    """The event's name may come first. `Event:` and `Rounds:` lines may stand anywhere."""
    name, rounds = document.name, None
    notes: tuple[str, ...] = ()
    players: list[Player] = []
    for at, line in enumerate(_lines(document, sample=False)):
        setting = _SETTING.fullmatch(line.text)
        if setting and setting[1].lower() == "event":
            name = setting[2]
        elif setting and re.fullmatch("[1-9][0-9]{0,2}", setting[2]):
            rounds = int(setting[2])
        elif at == 0 and not setting and _is_heading(line):
            name = line.text.strip(" ,;")
            if not _EVENT_WORD.search(name):
                notes = (f"The first line, {quoted(name)}, was taken for the event's name.",)
        elif line.player and not setting:
            players.append(replace(line.player, number=len(players) + 1))
            check_field_size(len(players), document.name)
        else:
            reason = f"{quoted(line.text)} is not a name and a rating"
            log.skip(document.name, reason, line=line.number)
    if unread := _result_columns(document):
        notes += (
            f"The columns {listed(map(quoted, unread), most=3)} seem to hold results, which were "
            "not read. Head them 1, 2, 3 for a round robin's opponents, or R1, R2, R3 for rounds.",
        )
    yield Event(name=name, players=tuple(players), rounds=rounds, notes=notes)


def _result_columns(document: Document) -> list[str]:
    """Their headings, if there are several. One alone may be a mark such as Paid."""
    for grid in sample_grids(document):
        for at, header in enumerate(grid.rows[:5]):
            if _columns(header):
                below = grid.rows[at + 1 :]
                found = [
                    heading
                    for index, heading in enumerate(header.cells[:50])
                    if 2 * sum(bool(_RESULT.fullmatch(row.cell(index))) for row in below)
                    > len(below)
                ]
                return found if len(found) > 1 else []
    return []


def _is_heading(line: _Line) -> bool:
    """A line such as `Spring Open 2026` would do for a player, so its words decide."""
    if line.under_headings or line.player is None:
        return not line.under_headings and bool(_EVENT_WORD.search(line.text))
    rating = line.player.rating
    return not rating or bool(rating in _YEARS and _EVENT_WORD.search(line.text))


def _lines(document: Document, *, sample: bool) -> Iterator[_Line]:
    """Without blank lines and comments."""
    grids = sample_grids(document)
    if document.workbook or any(_columns(row) for grid in grids for row in grid.rows[:5]):
        if sample or document.workbook:
            grids = grids if sample else read_grids(document)
            yield from _table_lines(grid.rows for grid in grids)
        else:
            yield from _table_lines([text_rows(document)])
        return
    texts = document.sample.split("\n")[:_SAMPLE_LINES] if sample else document.lines()
    for number, text in enumerate(map(str.strip, texts), 1):
        if text.strip(",;\t`") and not text.startswith("#"):
            yield _Line(number, text[: 2 * _LONGEST_LINE], _typed_player(text))


def _typed_player(text: str) -> Player | None:
    if len(text) > _LONGEST_LINE:
        return None
    text = re.sub(" {2,}", " ", plain_dashes(text.replace('"', "")).strip())
    text = _BEFORE_A_RATING.sub("", text)
    if (turned := _RATING_FIRST.fullmatch(text)) and not re.search("[0-9]{3}", turned[2]):
        text = f"{turned[2]} {turned[1]}"
    # Runs of separators are cut short, since the pattern would try every way to share them out.
    entry = _ENTRY.fullmatch(re.sub(r"([\s,;|:]{3})[\s,;|:]+", r"\1", text))
    if not entry or _NOT_IN_A_NAME.search(entry["name"]):
        return None
    name, federation = entry["name"], entry["federation"]
    if federation and " " not in name and not entry["late_title"]:  # a surname, as in Ann LEE
        name, federation = f"{name} {federation}", None
    words = [entry["title"], entry["late_title"], federation, *re.split(_GAP, entry["rest"] or "")]
    return _player(name, entry["rating"] or "", [word for word in words if word])


def _player(name: str, rating: str, words: list[str]) -> Player | None:
    """`words` may hold a title and a federation."""
    flags = (read_federation(word) for word in words if not read_title(word))
    try:
        player = Player(
            name=name,
            rating=read_rating(rating),
            title=next(filter(None, map(read_title, words)), None),
            federation=next(filter(None, flags), None),
        )
    except ValueError:
        return None
    return player if any(letter.isalpha() for letter in name) else None


def _table_lines(sheets: Iterable[Iterable[Row]]) -> Iterator[_Line]:
    for rows in sheets:
        columns: dict[str, int] = {}
        for row in rows:
            text = " ".join(row.cells).strip()[: 2 * _LONGEST_LINE]
            if headed := _columns(row):
                columns = headed
            elif text.startswith("#") or not text.strip("`"):
                continue
            elif columns:
                title, first, last, federation, rating = map(row.cell, map(columns.get, _HEADINGS))
                name = f"{first} {last}".strip()
                yield _Line(row.number, text, _player(name, rating, [title, federation]), True)
            else:
                yield _Line(row.number, text, _typed_player(text))


def _columns(row: Row) -> dict[str, int]:
    """Where title, name, federation and rating stand, if this row heads a start list."""
    words = [re.sub("[^a-z]", "", fold(cell[:40])) for cell in row.cells[:50]]
    found = {
        role: at
        for role, pattern in _HEADINGS.items()
        for at, word in reversed(list(enumerate(words)))
        if re.fullmatch(pattern, word)
    }
    if fide := [at for at, word in enumerate(words) if word in ("fiderating", "fideelo", "elo")]:
        found["rating"] = fide[0]
    heads = {"name", "rating"} <= found.keys() and not _OF_RESULTS.search(" ".join(row.cells))
    return found if heads else {}

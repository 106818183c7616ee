"""Finds the crosstables and start lists in a page, a pasted text or a workbook."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from chessodds.core.errors import InputError
from chessodds.core.event import Event, Kind, Pairing, Player, Status, check_field_size
from chessodds.core.pools import Pool
from chessodds.formats.crosstables.cells import is_signed
from chessodds.formats.crosstables.columns import Columns, header_columns
from chessodds.formats.crosstables.details import with_details
from chessodds.formats.crosstables.headings import with_whole_headers
from chessodds.formats.crosstables.lines import aligned, player_of
from chessodds.formats.crosstables.linking import linked, points_notes
from chessodds.formats.crosstables.page import looks_like_page, page_rows
from chessodds.formats.crosstables.spacing import spaced_rows
from chessodds.formats.document import Document
from chessodds.formats.grid import Row, is_spaced, read_grids, sample_grids, text_rows
from chessodds.formats.log import ReadLog
from chessodds.formats.results import SIGNS_AS_GAMES
from chessodds.formats.values import read_points

_HEADER_WITHIN = 200  # lines
_LARGEST_ROUND_ROBIN = 200  # its games grow with the square of its players
_MOST_CYCLES = 4
_POOLS = {"fide_rating": Pool.FIDE, "us_rating": Pool.USCF}
_PLACE = re.compile(r"[=T]?[0-9]+(?:\.? ?[-–.] ?[0-9]+)?[.=]?")  # 3, 3., 3.0, 3= and 3-4
_NAMES_AN_OPPONENT = re.compile(
    r"(?i)[0-9]{1,4} ?[wbs] ?\S{0,3}|[-+=]?[wbdl] ?[0-9]{1,4}[-+=]?|[+=][0-9]{1,4}|[0-9]{1,4}:[wdl]"
)


@dataclass
class _Table:
    columns: Columns
    above: list[Row]
    rows: list[Row] = field(default_factory=list)


def looks_like_crosstable(document: Document) -> bool:
    return looks_like_page(document.sample) or _in_cells(document) or _in_words(document)


def _in_cells(document: Document) -> bool:
    return any(_has_header(grid.rows) for grid in sample_grids(document))


def _in_words(document: Document) -> bool:
    """Pasted through a mail or a chat, a table loses its tabs, and its commas pass for CSV's."""
    return _has_header(spaced_rows(document.sample.split("\n", _HEADER_WITHIN)[:_HEADER_WITHIN]))


def _has_header(rows: Iterable[Row]) -> bool:
    return any(map(header_columns, with_whole_headers(rows)))


def read_crosstables(document: Document, log: ReadLog) -> Iterator[Event]:
    """An event for each table. That of a start list has no pairings."""
    sheets: dict[str, Iterable[Row]]
    if document.workbook:
        sheets = {grid.name: grid.rows for grid in read_grids(document)}
    elif looks_like_page(document.sample):
        sheets = {"": page_rows(document.text())}
    elif _in_cells(document) and not (is_spaced(document) and _in_words(document)):
        sheets = {"": text_rows(document)}
    else:
        sheets = {"": spaced_rows(document.lines())}
    tables = [
        (sheet, table) for sheet, rows in sheets.items() for table in _tables(rows, document.name)
    ]
    if not tables:
        raise InputError(
            f"{document.name} holds no crosstable or start list. On chess-results.com, open "
            '"Starting rank crosstable" and save or copy that page.',
            "file",
        )
    for sheet, table in tables:
        name = f"{document.name}, {sheet}" if len(sheets) > 1 else document.name
        yield with_details(_event(table, name, log), table.above)


def _tables(rows: Iterable[Row], file: str) -> list[_Table]:
    tables: list[_Table] = []
    above: list[Row] = []
    for row in with_whole_headers(rows):
        if columns := header_columns(row):
            tables.append(_Table(columns, above))
            above = []
            continue
        if tables and not tables[-1].rows:
            tables[-1].columns = _settled(tables[-1].columns, row)
        if tables and (line := _player_row(row, tables[-1], adjacent=not above)):
            if not tables[-1].rows and _continues(tables, line):
                tables.pop()
            tables[-1].rows.append(line)
            check_field_size(len(tables[-1].rows), file)
            above = []
        else:
            above.append(row)
    return [table for table in tables if table.rows]


def _settled(columns: Columns, first: Row) -> Columns:
    """Columns headed 1, 2, 3 are a round robin's opponents, unless their cells name opponents."""
    cells = first.cells[columns.opponents[1].start :] if columns.opponents else []
    if any(map(_NAMES_AN_OPPONENT.fullmatch, cells)):
        return replace(columns, rounds=columns.opponents, opponents={})
    return columns


def _player_row(row: Row, table: _Table, *, adjacent: bool) -> Row | None:
    """Only a numbered row can follow a footnote. A rank that is shared may be left blank."""
    line = aligned(row, table.columns)
    if line is None:
        return None
    numbered = _PLACE.fullmatch(line.cells[0])
    first_is_number = 0 in (table.columns.at.get("number"), table.columns.at.get("rank"))
    blank = not line.cells[0].strip("=") and re.search("[0-9½]", "".join(line.cells))
    plain = not first_is_number or blank
    return line if numbered or (adjacent and plain) else None


def _continues(tables: Sequence[_Table], first: Row) -> bool:
    """A long table repeats its header on each page."""
    same = len(tables) > 1 and tables[-2].columns == tables[-1].columns
    return same and first.cells[0].isdigit() and first.cells[0] != "1"


def _event(table: _Table, file: str, log: ReadLog) -> Event:
    columns = table.columns
    signed = any(
        is_signed(row.cell(at.start)) for row in table.rows for at in columns.rounds.values()
    )
    players = [player_of(row, columns, file, log, signed=signed) for row in table.rows]
    _require_opponents(players, file)
    if any(player.sex == "w" for player in players):  # only women are marked
        players = [replace(player, sex=player.sex or "m") for player in players]
    by_number = _by_number(_with_printed_points(players, table))
    kind = Kind.SWISS if columns.rounds else None
    if columns.opponents:
        by_number, kind = _with_games_to_come(by_number, file), Kind.ROUND_ROBIN
    joined = linked(by_number, file, log)
    notes = points_notes(joined) if columns.has_games else []
    if _only_signs(joined):
        joined = tuple(map(_without_forfeits, joined))
        notes.append(SIGNS_AS_GAMES)
    if columns.rating is not None and columns.rating == columns.at.get("national_rating"):
        notes.append("The table's only ratings are national ones.")
    return Event(
        name=file,
        players=joined,
        pool=next(
            (pool for key, pool in _POOLS.items() if columns.at.get(key, -1) == columns.rating),
            None,
        ),
        kind=kind,
        rounds=max(columns.rounds, default=None),
        notes=tuple(notes),
    )


def _require_opponents(players: Sequence[Player], file: str) -> None:
    """Before the first round a few byes may stand alone, but not a score for most players."""
    met = any(pairing.opponent for player in players for pairing in player.pairings)
    if not met and 2 * sum(bool(player.pairings) for player in players) > max(len(players), 2):
        raise InputError(
            f"{file} gives each round's score, but not who played whom. A cell needs the "
            "opponent's number too, as in 12w1 or W12.",
            "file",
        )


def _only_signs(players: Sequence[Player]) -> bool:
    """Whether + and - are the table's only way to write a win and a loss."""
    wins = [
        g.status for p in players for g in p.pairings if g.opponent is not None and g.score == 1
    ]
    return len(wins) > 1 and set(wins) == {Status.FORFEIT}


def _without_forfeits(player: Player) -> Player:
    games = (
        replace(game, status=Status.PLAYED) if game.status is Status.FORFEIT else game
        for game in player.pairings
    )
    return replace(player, pairings=tuple(games))


def _with_printed_points(players: list[Player], table: _Table) -> list[Player]:
    """Many tables have no column for points, but give them as the first tie-break."""
    if "points" in table.columns.at:
        return players
    printed = [read_points(row.cell(table.columns.at.get("tie_break"))) for row in table.rows]
    lines = list(zip(players, printed, strict=True))
    if sum(player.points == points for player, points in lines) < 0.8 * len(players):
        return players
    return [replace(player, printed_points=points) for player, points in lines]


def _by_number(players: Sequence[Player]) -> dict[int, Player]:
    """Cells name opponents by start number, by rank or by line: by whichever the games agree on."""
    numberings = (
        [player.number or 0 for player in players],
        [player.printed_rank or 0 for player in players],
        list(range(1, len(players) + 1)),
    )
    choices = [
        dict(zip(numbers, players, strict=True))
        for numbers in numberings
        if all(numbers) and len(set(numbers)) == len(players)
    ]
    return max(choices, key=_games_confirmed)


def _games_confirmed(by_number: dict[int, Player]) -> int:
    seen = {
        (number, pairing.opponent, pairing.round, pairing.score)
        for number, player in by_number.items()
        for pairing in player.pairings
    }
    return sum(
        (other, number, round_, None if score is None else 1 - score) in seen
        for number, other, round_, score in seen
    )


def _mirrored(by_number: dict[int, Player]) -> dict[int, Player]:
    """People fill in only one half of a round robin."""
    written = {(n, game.opponent) for n, player in by_number.items() for game in player.pairings}
    replies = defaultdict(list)
    for number, player in by_number.items():
        for game in player.pairings:
            if (game.opponent, number) not in written:
                reply = replace(game, opponent=number, score=1 - (game.score or 0))
                replies[game.opponent].append(reply)
    return {
        number: replace(player, pairings=(*player.pairings, *replies[number]))
        for number, player in by_number.items()
    }


def _with_games_to_come(by_number: dict[int, Player], file: str) -> dict[int, Player]:
    """In a round robin an empty cell is a game not yet played. The diagonal may hold anything."""
    if len(by_number) > _LARGEST_ROUND_ROBIN:
        raise InputError(
            f"{file} is a round robin of more than {_LARGEST_ROUND_ROBIN} players, which is the "
            "limit. Split the table by section.",
            "file",
        )
    by_number = _mirrored(by_number)
    met = {n: Counter(pairing.opponent for pairing in p.pairings) for n, p in by_number.items()}
    cycles = min(max(max(counts.values(), default=1) for counts in met.values()), _MOST_CYCLES)
    return {
        number: replace(
            player,
            pairings=tuple(game for game in player.pairings if game.opponent != number)
            + tuple(
                Pairing(None, other, None, None, Status.PENDING)
                for other in by_number
                for _ in range(0 if other == number else cycles - met[number][other])
            ),
        )
        for number, player in by_number.items()
    }

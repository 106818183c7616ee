"""A results sheet as a player keeps it: a row a game."""

from collections.abc import Iterator
from dataclasses import replace

from chessodds.core.event import Event
from chessodds.core.game import Game
from chessodds.core.text import listed, quoted
from chessodds.formats.document import Document
from chessodds.formats.grid import Row, read_grids, sample_grids
from chessodds.formats.log import ReadLog
from chessodds.formats.sheet.columns import headed_columns, is_rating
from chessodds.formats.sheet.layout import (
    HEADER_WITHIN,
    Layout,
    find_layout,
    from_one_side,
    in_english,
    is_from_one_side,
    keeper_of,
    regular_rows,
    with_titles,
)
from chessodds.formats.sheet.rows import Sheet
from chessodds.formats.sheet.standings import may_be_standings, refuse_standings


def looks_like_sheet(document: Document) -> bool:
    return any(find_layout(grid) for grid in sample_grids(document))


def missing_column(document: Document) -> str | None:
    """For a table that is nearly a results sheet, what it lacks."""
    for grid in sample_grids(document):
        for row in grid.rows[:HEADER_WITHIN]:
            columns = headed_columns(row)
            figures = any(map(is_rating, row.cells))
            if len(row.cells) > 1 and {"result", "opponent_rating"} & set(columns) and not figures:
                lacking = "Opponent rating" if "result" in columns else "Result"
                if "result" in columns and columns.keys() & {"white", "black"}:
                    lacking = "Black" if "white" in columns else "White"
                headings = listed(map(quoted, filter(None, row.cells)), most=8)
                return f'its headings are {headings}, and a results sheet needs "{lacking}" too'
    return None


def read_sheet(document: Document, log: ReadLog) -> Iterator[Event | Game]:
    grids = [grid for grid in read_grids(document) if grid.rows]
    for grid in grids:
        file = f"{document.name} ({grid.name})" if len(grids) > 1 else document.name
        if layout := find_layout(grid):
            yield from _read_table(layout, file, log)
        else:
            log.skip(file, "this sheet holds no results")


def _read_table(layout: Layout, file: str, log: ReadLog) -> Iterator[Event | Game]:
    sheet = Sheet(file, layout.columns, log, layout.titles)
    layout = layout._replace(rows=list(filter(sheet.is_game, regular_rows(layout))))
    refuse_standings(layout, file)
    if may_be_standings(layout):
        sheet.remark("standings", "each name was taken for an opponent, and each score for yours.")
    if layout.header is None:
        rating, result = (layout.columns[role] + 1 for role in ("opponent_rating", "result"))
        taken = f"column {rating} was read as the opponent's rating, and {result} as the result"
        sheet.remark("no headings", f"there are no headings, so {taken}.")
    for text in _unused_ratings(layout):
        sheet.remark("unused ratings", text)
    if "white" in layout.columns and "black" in layout.columns:
        keeper = keeper_of(layout)
        own_side = keeper is not None and is_from_one_side(layout)
        if keeper and {"1", "0"}.intersection(layout.column("result")):
            winner = "you" if own_side else "White"
            sheet.remark("sides", f"a result of 1 was read as a win for {winner}.")
        if not (keeper and own_side):
            yield from sheet.games(layout.rows)
            return
        layout = from_one_side(layout, keeper)
    layout = in_english(with_titles(layout))
    yield from replace(sheet, columns=layout.columns).events(layout.rows)


def _unused_ratings(layout: Layout) -> Iterator[str]:
    """A second column of ratings, or one whose heading is not known where none was found."""
    lacking = not layout.columns.keys() & {"opponent_rating", "white_rating"}
    wanted = "WhiteElo or BlackElo" if "white" in layout.columns else "Opponent rating"
    rows = layout.rows[:200]
    for index, heading in enumerate(layout.header.cells if layout.header else ()):
        rival = "opponent_rating" in headed_columns(Row(0, [heading]))
        unused = (lacking or rival) and index not in layout.columns.values()
        if unused and 2 * sum(is_rating(row.cell(index)) for row in rows) > len(rows):
            yield f"the column {quoted(heading)} was not used. If it should be, head it {wanted}."

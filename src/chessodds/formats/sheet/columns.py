"""Which column of a results sheet holds what."""

import re
from collections.abc import Callable, Sequence

from chessodds.core.dates import possible_dates
from chessodds.core.text import fold
from chessodds.formats.grid import Row
from chessodds.formats.sheet.cells import read_color, read_outcome
from chessodds.formats.values import read_rating

Columns = dict[str, int]

_OPPONENT = r"(?:opp|opponent|oponent|gegner|adversaire|adversario|rival|their|tegenstander)s?"
_RATING = (
    r"(?:fide|uscf|ecf)?(?:rating|ratings|rtg|rtgi|rat|elo|fide|uscf|dwz|wertung|rated)(?:fide)?"
)
_OWN = r"(?:my|own|your|player|players|mein|meine|eigene|mon|mi|start|starting|pre|old|current)"
# Headings lose their case, accents, spaces and punctuation first. The first match names a column.
_HEADINGS = [
    (role, re.compile(pattern))
    for role, pattern in (
        ("white_rating", rf"white{_RATING}|{_RATING}white"),
        ("black_rating", rf"black{_RATING}|{_RATING}black"),
        (
            "opponent_rating",
            rf"{_OPPONENT}(?:pre)?{_RATING}|{_RATING}(?:of|des|del|du)?{_OPPONENT}",
        ),
        ("own_rating", rf"{_OWN}{_RATING}(?:before)?|{_RATING}(?:before|pre)"),
        ("rating", _RATING),
        (
            "result",
            r"(?:my|game)?(?:result|results|res|outcome|wdl|wld|ergebnis|resultat|resultado)",
        ),
        ("score", r"(?:my)?(?:score|points?|pts|punkte|puntos)"),
        ("opponent", rf"{_OPPONENT}(?:name)?|name(?:of)?{_OPPONENT}|vs|versus|against"),
        ("name", r"name|player|playername|nom|nombre|spieler"),
        ("color", r"(?:my)?(?:colou?r|side|pieces)|col|clr|wb|bw|farbe|couleur|kleur|playedas|as"),
        ("white", r"white(?:player|name)?|weiss"),
        ("black", r"black(?:player|name)?|schwarz"),
        ("date", r"(?:game)?date(?:played)?|day|played|when|datum|fecha|data"),
        ("event", r"(?:event|tournament|competition)(?:name)?|turnier|tournoi|torneo"),
        ("round", r"(?:round|rd|rnd|r|runde|ronde|ronda)(?:no|nr|number)?"),
        ("k", r"k|kfactor"),
        ("title", rf"(?:{_OPPONENT})?title"),
        ("federation", rf"(?:{_OPPONENT})?(?:fed|federation|country)"),
    )
]


def headed_columns(row: Row) -> Columns:
    columns: Columns = {}
    for index, cell in enumerate(row.cells):
        # A remark in brackets may say whose it is, as in "Rating (opp)", or only explain.
        for text in (cell, re.sub(r"[(\[].*", "", cell)):
            heading = re.sub("[^a-z]", "", fold(text[:60]))
            if role := next((role for role, name in _HEADINGS if name.fullmatch(heading)), None):
                columns.setdefault(role, index)
                break
    # A bare "Rating" or "Name" is the opponent's, unless another column already is.
    for bare, theirs, own in (
        ("rating", "opponent_rating", "own_rating"),
        ("name", "opponent", "own"),
    ):
        if bare in columns:
            columns.setdefault(own if theirs in columns else theirs, columns.pop(bare))
    if "score" in columns:  # beside a result, it may be a running total
        columns.setdefault("result", columns.pop("score"))
    return columns


def is_header(columns: Columns) -> bool:
    names_sides = "white" in columns and "black" in columns
    return "result" in columns and (
        names_sides or bool({"opponent", "opponent_rating"} & set(columns))
    )


def guessed_columns(rows: Sequence[Row]) -> Columns | None:
    """For a sheet without headings, if just one column holds ratings and just one results."""

    def holding(fits: Callable[[str], object]) -> list[int]:
        width = min(max(len(row.cells) for row in rows), 50)
        shares = [sum(bool(fits(row.cell(at))) for row in rows) / len(rows) for at in range(width)]
        return [index for index, share in enumerate(shares) if share >= 0.7]

    if not rows:
        return None
    ratings, colors = holding(_is_rating), holding(read_color)
    results = holding(read_outcome)
    if len(results) > 1:  # W is a win and a colour; 1 is a win and a round
        results = [index for index in results if index not in colors and index > 0]
    if len(ratings) != 1 or len(results) != 1:
        return None
    columns = {"opponent_rating": ratings[0], "result": results[0]}
    for role, found in (
        ("color", colors),
        ("date", holding(possible_dates)),
        ("opponent", holding(lambda cell: re.search(r"[^\W\d]{3}", cell))),
    ):
        if free := [index for index in found if index not in columns.values()]:
            columns[role] = free[0]
    return columns


def _is_rating(cell: str) -> bool:
    try:
        return (read_rating(cell) or 0) >= 100
    except ValueError:
        return False

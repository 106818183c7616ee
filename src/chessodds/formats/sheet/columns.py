"""Which column of a results sheet holds what."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache

from chessodds.core.dates import possible_dates
from chessodds.core.text import fold
from chessodds.formats.grid import Row
from chessodds.formats.sheet.cells import read_color, read_outcome
from chessodds.formats.values import read_rating

Columns = dict[str, int]

_OPPONENT = (
    r"(?:opp|opponent|oponent|gegner|adversaire|a[dv]versario|rival|their|his|her|tegenstander)s?"
)
_RATING = (
    r"(?:fide|uscf|ecf)?(?:rating|ratings|rtg|rtg[in]|rat|elo|fide|uscf|ecf|dwz|wertung|rated|grade)"
    r"(?:fide)?"
)
_OWN = r"(?:my|own|your|player|players|mein|meine|eigene|mon|mi|start|starting|pre|old|current)"
# Of two columns for one thing, that with such a heading gives way.
_VAGUE = re.compile(r"rated|day|played|when|dwz|rtgn|ecf|grade|uscf|fide\W*\Z")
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
        ("rated", "rated"),  # more often a yes or a no
        ("rating", _RATING),
        (
            "result",
            r"(?:my|game)?(?:result|results|res|outcome|wdl|wld)"
            r"|ergebnis|resultaa?t|resultado|risultato|uitslag",
        ),
        ("score", r"(?:my)?(?:score|points?|pts|punkte|puntos)"),
        ("opponent", rf"{_OPPONENT}(?:name)?|name(?:of)?{_OPPONENT}|vs|versus|against"),
        ("name", r"name|player|playername|nom|nombre|spieler"),
        (
            "color",
            r"(?:my)?(?:colou?r|side|pieces)|col|clr|wb|bw|playedas|as|"
            "farbe|couleur|colore|kleur",
        ),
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
    found: defaultdict[str, list[int]] = defaultdict(list)
    for index, cell in enumerate(row.cells):
        if role := _role(cell[:60]):
            found[role].append(index)
    if len(found["name"]) == 2 and not any(found[side] for side in ("white", "black", "opponent")):
        first, second = found.pop("name")  # a list of pairings
        found["white"], found["black"] = [first], [second]
    # A bare "Name" is the opponent's, unless another column already is.
    names = found.pop("name", [])
    found["own" if found["opponent"] else "opponent"] += names
    _share_out(found.pop("rating", []), found)
    found["opponent_rating"] = found["opponent_rating"] or found["rated"]
    found["result"] = found["result"] or found["score"]  # beside a result, it may be a total
    return {
        role: min(indexes, key=lambda index: bool(_VAGUE.search(fold(row.cells[index]))))
        for role, indexes in found.items()
        if indexes
    }


@lru_cache(maxsize=1024)
def _role(cell: str) -> str | None:
    # A remark in brackets may say whose it is, as in "Rating (opp)", or only explain.
    for text in (cell, re.sub(r"[(\[].*", "", cell)):
        heading = re.sub("[^a-z]", "", fold(text))
        if role := next((role for role, name in _HEADINGS if name.fullmatch(heading)), None):
            return role
    return None


def _share_out(ratings: list[int], found: defaultdict[str, list[int]]) -> None:
    """A bare "Rating" goes with the name before it, or with each name if there is one for each."""
    roles = ("white", "black") if found["white"] and found["black"] else ("own", "opponent")
    people = sorted((found[role][0], f"{role}_rating") for role in roles if found[role])
    if len(people) == len(ratings) == 2:
        for (_, role), index in zip(people, ratings, strict=True):
            found[role].append(index)
    elif found["opponent_rating"]:
        found["own_rating"] += ratings
    elif len(people) == 2 and roles[0] == "own":
        for index in ratings:
            found[people[index > people[1][0]][1]].append(index)
    elif len(ratings) == 2 and people and ratings[0] < people[0][0] < ratings[1]:
        found["own_rating"].append(ratings[0])
        found["opponent_rating"].append(ratings[1])
    elif roles[0] == "own":
        found["opponent_rating"] += ratings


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

    outcomes = [sum(bool(read_outcome(cell)) for cell in row.cells[:50]) for row in rows]
    if 2 * sum(found < 4 for found in outcomes) <= len(rows):  # so many in a row make a crosstable
        return None
    ratings, colors = holding(is_rating), holding(read_color)
    # A start list may have a column of F or W for women, or of X for paid.
    marks_only = holding(lambda cell: cell.lower() in ("f", "w", "x", "m"))
    results = [
        index
        for index in holding(read_outcome)
        if index not in marks_only or any(row.cell(index).lower() in ("l", "d") for row in rows)
    ]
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


def is_rating(cell: str) -> bool:
    try:
        return (read_rating(cell) or 0) >= 100
    except ValueError:
        return False

"""What a table's header says that its columns hold."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from chessodds.core.text import fold
from chessodds.formats.grid import Row

_HEADINGS = {
    "number": "no nr sno snr noini n # num number startno",
    "rank": "rk rank rg rang pos place cl clas",
    "title": "title titel tit",
    "name": "name nombre nom nome naam player playername spieler",
    "fide_rating": "rtgi eloi irtg fiderating fideelo fide",
    "rating": "rtg rtng elo rating rate prerating prertg",
    "us_rating": "uscfrating uscfrtg uschessrating",
    "national_rating": "rtgn elon nrtg dwz ecf grade",
    "federation": "fed federation land country",
    "fide_id": "fideid idfide",
    "sex": "sex gender",
    "points": "pts points pkt punkte ptos puntos total tot score",
    "tie_break": "tb1 wtg1 des1",
    "other": "id typ type club clubcity team gr",
}
_MEANING = {word: meaning for meaning, words in _HEADINGS.items() for word in words.split()}
_ROUND_WORD = "(?:r|rd|rnd|round|runde|ronda|ronde|turno)"
_ROUND = re.compile(f"([0-9]{{1,2}}){_ROUND_WORD}|{_ROUND_WORD}([0-9]{{1,2}})")
_COUNTING = re.compile(r"\b(?:1 2 3|a b c|i ii iii)\b")
_EARLY_COLUMNS = 15


@dataclass(frozen=True, slots=True)
class Columns:
    at: dict[str, int]  # by meaning
    rounds: dict[int, range]  # a Swiss has a column for each round, or one for each part of it
    opponents: dict[int, range]  # a round robin has one, or one a cycle, for each opponent
    unheaded: tuple[int, ...]  # for the flag and the title

    @property
    def rating(self) -> int | None:
        meanings = ("fide_rating", "rating", "us_rating", "national_rating")
        return next((self.at[meaning] for meaning in meanings if meaning in self.at), None)

    @property
    def has_games(self) -> bool:
        return bool(self.rounds or self.opponents)


def _word(cell: str) -> str:
    return re.sub(r"[^a-z0-9#]", "", fold(cell[:40]))


def meaning_of(heading: str) -> str | None:
    return _MEANING.get(_word(heading))


def may_be_header(cells: Sequence[str]) -> bool:
    """A quick test: it has a heading such as Name, or counts off rounds or opponents."""
    words = [_word(cell) for cell in cells[:_EARLY_COLUMNS]]
    if len(words) < 3 or (words[0].isdigit() and words[:3] != ["1", "2", "3"]):
        return False
    return (
        any(_MEANING.get(word) in ("name", "rating") or _ROUND.fullmatch(word) for word in words)
        or _COUNTING.search(" ".join(words)) is not None
        or (not words[0] and all(word.isalpha() for word in words[-3:]))
    )


def header_columns(row: Row) -> Columns | None:
    """None unless the row heads a crosstable or a start list."""
    if len(row.cells) < 2 or row.cells[0].isdigit():
        return None
    words = list(map(_word, row.cells))
    at = {_MEANING[word]: n for n, word in reversed(list(enumerate(words))) if word in _MEANING}
    if "name" not in at:
        return None
    rounds = _rounds(words)
    unheaded = tuple(n for n, word in enumerate(words) if not word)
    columns = Columns(at, rounds, {} if rounds else _opponents(words), unheaded)
    return columns if columns.has_games or _heads_start_list(columns, words) else None


def _rounds(words: list[str]) -> dict[int, range]:
    """Opponent, colour and result may stand in three cells under one heading."""
    starts = {
        int(match[1] or match[2]): n
        for n, word in enumerate(words)
        if (match := _ROUND.fullmatch(word))
    }
    split = all(not any(words[n + 1 : n + 3]) for n in starts.values())
    split = split and any(n + 3 < len(words) for n in starts.values())
    return {round_: range(n, n + (3 if split else 1)) for round_, n in starts.items()}


def _opponents(words: list[str]) -> dict[int, range]:
    headed = [n for n, word in enumerate(words) if word]
    spans = {
        int(words[start]): range(start, end)
        for start, end in pairwise([*headed, len(words)])
        if words[start].isdigit()
    }
    return spans if len(spans) > 1 and list(spans) == list(range(1, len(spans) + 1)) else {}


def _heads_start_list(columns: Columns, words: list[str]) -> bool:
    """A player's own results have names and ratings too, so any strange column counts against."""
    if columns.rating is None or columns.at.keys() & {"points", "tie_break"}:
        return False
    if not columns.at.keys() & {"number", "fide_id"}:  # a typed list, which has its own reader
        return False
    strange = [word for word in words if word and word not in _MEANING]
    results = any(re.match("res|score|outcome|erg|wdl", word) for word in strange)
    return not strange or (columns.at.keys() >= {"number", "fide_id"} and not results)

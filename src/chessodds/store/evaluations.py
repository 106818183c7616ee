"""Finished searches, so that no position is searched twice and an interrupted review resumes."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from chessodds.core.evaluation import Evaluation
from chessodds.store.database import Database

FILE_NAME = "evaluations.sqlite"

# The evaluation from White's side, and the moves in UCI.
StoredLine: TypeAlias = tuple[Evaluation, tuple[str, ...]]

_MIGRATIONS = (
    (
        """CREATE TABLE lines (
            engine TEXT NOT NULL,
            nodes INTEGER NOT NULL,
            asked INTEGER NOT NULL,  -- how many lines shared those nodes
            position TEXT NOT NULL,
            rank INTEGER NOT NULL,
            cp INTEGER,
            mate INTEGER,
            moves TEXT NOT NULL,
            PRIMARY KEY (engine, nodes, asked, position, rank)
        ) WITHOUT ROWID""",
    ),
)
_MOVES = re.compile(r"(?:(?:[a-h][1-8]){2}[qrbn]?(?: |\Z))+")
_BATCH = 500  # positions in one query


class EvaluationStore:
    """The searches of one engine at one setting. Every method may raise `StoreError`."""

    def __init__(self, engine: str, nodes: int, lines: int) -> None:
        self._setting = (engine, nodes, lines)
        self._database = Database(FILE_NAME, _MIGRATIONS)

    def close(self) -> None:
        self._database.close()

    def load(self, positions: Sequence[str]) -> dict[str, list[StoredLine]]:
        """The lines of those positions that are stored, best first."""
        found: dict[str, list[StoredLine]] = {}
        for start in range(0, len(positions), _BATCH):
            batch = positions[start : start + _BATCH]
            rows = self._database.read(
                "SELECT position, cp, mate, moves FROM lines "
                "WHERE engine = ? AND nodes = ? AND asked = ? "
                f"AND position IN ({', '.join('?' * len(batch))}) ORDER BY position, rank",
                (*self._setting, *batch),
            )
            for position, cp, mate, moves in rows:
                found.setdefault(position, []).append(self._line(cp, mate, moves))
        return found

    def save(self, searches: Iterable[tuple[str, Sequence[StoredLine]]]) -> None:
        self._database.write(
            "INSERT OR REPLACE INTO lines VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                (*self._setting, position, rank, evaluation.cp, evaluation.mate, " ".join(moves))
                for position, lines in searches
                for rank, (evaluation, moves) in enumerate(lines, 1)
            ),
        )

    def _line(self, cp: object, mate: object, moves: object) -> StoredLine:
        if isinstance(moves, str) and _MOVES.fullmatch(moves):
            if isinstance(cp, int) and mate is None:
                return Evaluation(cp=cp), tuple(moves.split())
            if isinstance(mate, int) and mate and cp is None:
                return Evaluation(mate=mate), tuple(moves.split())
        raise self._database.damaged()

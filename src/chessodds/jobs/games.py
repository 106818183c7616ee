"""What a file holds: its games, and what was skipped and why."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from warnings import warn

from chessodds.core.blocks import Block, Column, Heading, Note, Table
from chessodds.core.errors import InputError
from chessodds.core.evaluation import Evaluation
from chessodds.core.game import Game
from chessodds.core.result import OnProgress, Result
from chessodds.core.text import count
from chessodds.formats.log import FileRead, ReadLog, Skipped
from chessodds.formats.reading import games_in
from chessodds.formats.sources import Sources


def read_games(path: Sources, *, eval_sign: str | None = None) -> Iterator[Game]:
    """The games of a file, or of several, one at a time.

    Whatever had to be skipped or assumed is given as a Python warning at the end.
    `eval_sign` is `"mover"` or `"white"`, for engines' `score/depth` comments.
    """
    log = ReadLog()
    yield from games_in(path, log, eval_sign)
    for warning in log.warnings():
        warn(warning, stacklevel=2)


@dataclass(frozen=True, slots=True)
class ListedGame:
    file: str
    number: int
    event: str | None
    round: str | None
    date: dt.date | None
    white: str
    black: str
    white_rating: int | None
    black_rating: int | None
    result: str
    variant: str
    plies: int
    checkmate: bool
    evals: tuple[Evaluation | None, ...]
    eval_dialect: str | None
    clocks: tuple[float | None, ...]
    error: str | None

    @property
    def evaluated(self) -> int:
        return sum(evaluation is not None for evaluation in self.evals)


_SHOWN = (
    Column("number", "Game", "d"),
    Column("white", "White"),
    Column("white_rating", "Rating", "d"),
    Column("black", "Black"),
    Column("black_rating", "Rating", "d"),
    Column("result", "Result"),
    Column("plies", "Half-moves", "d"),
    Column("evaluated", "Evals", "d"),
)
_EXPORTED = [
    *(Column(key, key) for key in ("file", "event", "round", "date")),
    *_SHOWN,
    Column("error", "error"),
]


@dataclass(frozen=True, kw_only=True)
class GameList(Result):
    games: tuple[ListedGame, ...]
    skipped: tuple[Skipped, ...]
    files: tuple[FileRead, ...]

    def blocks(self) -> Sequence[Block]:
        files = "; ".join(
            f"{file.name}: {file.format}" + (f", {file.encoding}" if file.encoding else "")
            for file in self.files
        )
        skipped = f", {len(self.skipped):,} skipped" if self.skipped else ""
        blocks: list[Block] = [
            Heading(f"{count(len(self.games), 'game')} read{skipped}", files),
            Table.of("", _SHOWN, self.games),
        ]
        dialects = Counter(game.eval_dialect for game in self.games if game.eval_dialect)
        blocks += [
            Note(f"Evaluations in {count(games, 'game')}: {dialect}.")
            for dialect, games in dialects.items()
        ]
        faults = [(f"{g.file}, game {g.number}: {g.error}",) for g in self.games if g.error]
        if faults:
            title = "Games whose moves stop short (their results still count)"
            blocks.append(Table(title, [Column("fault", "Where and why")], faults))
        if self.skipped:
            rows = [(str(skipped),) for skipped in self.skipped]
            blocks.append(Table("Skipped", [Column("skipped", "Where and why")], rows))
        return blocks

    def table(self) -> Table:
        return Table.of("", _EXPORTED, self.games)


def list_games(
    file: Sources, *, eval_sign: str | None = None, on_progress: OnProgress | None = None
) -> GameList:
    """Every game of a file with its moves checked, and everything that was skipped."""
    log = ReadLog()
    games = []
    for game in games_in(file, log, eval_sign):
        if error := game.main_line.error:
            log.remark("bad move", f"{game.file}, {game.place}: {error}; the result is kept.")
        games.append(_listed(game))
        if on_progress:
            on_progress(len(games), None)
    if not games and log.skipped:
        raise InputError(log.summary(), "file")
    return GameList(
        games=tuple(games),
        skipped=tuple(log.skipped),
        files=tuple(log.files),
        warnings=log.warnings(),
    )


def _listed(game: Game) -> ListedGame:
    return ListedGame(
        file=game.file,
        number=game.number,
        event=game.event,
        round=game.round,
        date=game.date,
        white=game.white,
        black=game.black,
        white_rating=game.white_rating,
        black_rating=game.black_rating,
        result=game.result,
        variant=game.variant,
        plies=game.plies,
        checkmate=game.main_line.checkmate,
        evals=game.evals,
        eval_dialect=game.main_line.dialect,
        clocks=tuple(move.clock for move in game.moves),
        error=game.main_line.error,
    )

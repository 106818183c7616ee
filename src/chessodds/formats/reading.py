"""Any file as a stream of games, or as a list of events."""

from collections.abc import Iterator

from chessodds.core.game import Game
from chessodds.formats.log import ReadLog
from chessodds.formats.registry import read_items
from chessodds.formats.sources import Sources


def games_in(sources: Sources, log: ReadLog, eval_sign: str | None = None) -> Iterator[Game]:
    for item in read_items(sources, log, eval_sign):
        if isinstance(item, Game):
            yield item

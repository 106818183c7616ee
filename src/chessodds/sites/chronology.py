"""When an exported game was played, and so the order of an export."""

import datetime as dt
from collections.abc import Sequence

from chessodds.core.dates import read_date
from chessodds.core.game import Game


def oldest_first(games: Sequence[Game]) -> list[Game]:
    """Exports run either way, which settles the order of games that give no time."""
    days = [day for game in games if (day := day_of(game))]
    if days and days[0] > days[-1]:
        games = games[::-1]
    return sorted(games, key=lambda game: (day_of(game) or dt.date.min, _time(game)))


def day_of(game: Game) -> dt.date | None:
    """A rating moves when a game ends, so its end counts where the file gives it."""
    return read_date(game.tags.get("EndDate", "")) or game.date


def _time(game: Game) -> str:
    times = ("EndTime", "UTCTime") if "EndDate" in game.tags else ("UTCTime",)
    written = next((game.tags[tag] for tag in times if tag in game.tags), "")
    return written.partition(" ")[0].zfill(8)

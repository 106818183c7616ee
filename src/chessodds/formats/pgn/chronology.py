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
    return sorted(games, key=order_of_play)


def day_of(game: Game) -> dt.date | None:
    """A rating moves when a game ends, so its end counts where the file gives it."""
    return read_date(game.tags.get("EndDate", "")) or game.date


def order_of_play(game: Game) -> tuple[dt.date, str]:
    """An end without its date may lie after midnight, so then the start is the better guide."""
    tags = game.tags
    ended = read_date(tags.get("EndDate", ""))
    time = (ended and tags.get("EndTime")) or tags.get("UTCTime") or tags.get("EndTime", "")
    return ended or game.date or dt.date.min, time.partition(" ")[0].zfill(8)

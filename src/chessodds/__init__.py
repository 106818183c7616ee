"""chessodds tells a chess player what a number means, and shows the working.

The names in `__all__` are public and kept for good. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from chessodds.core.version import __version__ as __version__

if TYPE_CHECKING:
    from chessodds.core.errors import ChessOddsError as ChessOddsError
    from chessodds.core.errors import InputError as InputError
    from chessodds.core.game import Game as Game
    from chessodds.jobs.games import list_games as list_games
    from chessodds.jobs.games import read_games as read_games
    from chessodds.jobs.performance.job import rate_performance as rate_performance
    from chessodds.jobs.report.job import report_event as report_event

# Each name loads on first use, so that a calculator never waits for NumPy or python-chess.
_HOMES = {
    "ChessOddsError": "core.errors",
    "InputError": "core.errors",
    "Game": "core.game",
    "list_games": "jobs.games",
    "read_games": "jobs.games",
    "rate_performance": "jobs.performance.job",
    "report_event": "jobs.report.job",
}
__all__ = list(_HOMES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'chessodds' has no attribute {name!r}")
        return getattr(import_module(f"chessodds.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]

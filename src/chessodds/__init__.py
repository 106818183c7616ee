"""chessodds tells a chess player what a number means, and shows the working.

The names in `__all__` are public and kept for good. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from chessodds.core.version import __version__ as __version__

if TYPE_CHECKING:
    from chessodds.core.errors import ChessOddsError as ChessOddsError
    from chessodds.core.errors import InputError as InputError

# Each name loads on first use, so that a calculator never waits for NumPy or python-chess.
_HOMES = {
    "ChessOddsError": "core.errors",
    "InputError": "core.errors",
}
__all__ = list(_HOMES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'chessodds' has no attribute {name!r}")
        return getattr(import_module(f"chessodds.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]

"""What can go wrong with an engine."""

from chessodds.core.errors import ChessOddsError


class EngineError(ChessOddsError):
    """The engine did not give an answer."""


class NoEngineError(EngineError):
    """No engine is installed. The message says how to get one."""

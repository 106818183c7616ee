"""Model files, as `fit` writes them."""

from pathlib import Path

from chessodds.core.errors import InputError
from chessodds.odds.model import GameModel, PositionModel


def read_game_model(path: Path) -> GameModel:
    raise InputError(f"{path} is not a model file.", "model")


def read_position_model(path: Path) -> PositionModel:
    raise InputError(f"{path} is not a model file.", "model")

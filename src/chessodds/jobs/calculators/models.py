"""A job's `model` argument: text is a name, and only a `Path` is a file.

So a job may pass on whatever a web request holds, and no request can make it open a file.
"""

from os import PathLike
from pathlib import Path
from typing import TypeAlias

from chessodds.odds.model import GameModel, PositionModel
from chessodds.odds.registry import game_model, position_model

ModelChoice: TypeAlias = str | PathLike[str]


def chosen_game_model(model: ModelChoice) -> GameModel:
    if not isinstance(model, PathLike):
        return game_model(model)
    from chessodds.store.model_file import read_game_model

    return read_game_model(Path(model))


def chosen_position_model(model: ModelChoice) -> PositionModel:
    if not isinstance(model, PathLike):
        return position_model(model)
    from chessodds.store.model_file import read_position_model

    return read_position_model(Path(model))

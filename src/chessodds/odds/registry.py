"""Every model by name. Text is always a name here, never a file, so it is safe from any source."""

from collections.abc import Mapping
from typing import TypeVar

from chessodds.core.errors import InputError
from chessodds.core.text import quoted
from chessodds.odds.fitted.game import FittedGame
from chessodds.odds.fitted.position import FittedPosition
from chessodds.odds.formulas import Elo, Gaussian, Lichess, Sigmoid
from chessodds.odds.model import GameModel, PositionModel
from chessodds.odds.stockfish import VERSIONS

_Model = TypeVar("_Model")

GAME_MODELS: Mapping[str, GameModel] = {model.name: model for model in (FittedGame(), Elo())}
_POSITION_MODELS: tuple[PositionModel, ...] = (
    FittedPosition(),
    Lichess(),
    Gaussian(),
    Sigmoid(),
    *VERSIONS,
)
POSITION_MODELS: Mapping[str, PositionModel] = {model.name: model for model in _POSITION_MODELS}


def game_model(name: str = "fitted") -> GameModel:
    return _named(name, GAME_MODELS, "two ratings", "fitted or elo")


def position_model(name: str = "fitted") -> PositionModel:
    choices = f"fitted, lichess, gaussian, sigmoid, or {VERSIONS[0].name} to {VERSIONS[-1].name}"
    return _named(name, POSITION_MODELS, "an evaluation", choices)


def _named(name: str, models: Mapping[str, _Model], subject: str, choices: str) -> _Model:
    key = "-".join(str(name).lower().split())
    if key in models:
        return models[key]
    if key in GAME_MODELS or key in POSITION_MODELS:
        raise InputError(
            f"The {key} model gives no odds from {subject}. Choose {choices}.", "model"
        )
    raise InputError(f"Unknown model {quoted(name)}. Choose {choices}.", "model")

"""The `--model` flag, which takes a model's name or a model file."""

from collections.abc import Callable
from pathlib import Path

import click

from chessodds.cli.output import Callback
from chessodds.odds.registry import GAME_MODELS, POSITION_MODELS


def name_or_file(text: str) -> str | Path:
    """A name wins over a file that happens to be called the same."""
    if text.lower() in GAME_MODELS or text.lower() in POSITION_MODELS:
        return text
    path = Path(text)
    return path if path.suffix.lower() == ".json" or path.name != text or path.is_file() else text


def model_option(names: str) -> Callable[[Callback], Callback]:
    return click.option(
        "--model",
        default="fitted",
        metavar="NAME|FILE",
        callback=lambda _context, _parameter, text: name_or_file(text),
        help=f"{names}; or a file made by fit. Default: fitted.",
    )

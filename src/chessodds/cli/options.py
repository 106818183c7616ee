"""Arguments and flags, made from the parameters that the web app shares."""

import sys
from collections.abc import Callable
from typing import Any

import click

from chessodds.cli.output import Callback
from chessodds.jobs.parameters import Parameter

Decorator = Callable[[Callback], Callback]

ENGINE = Parameter(
    "engine", "PATH", "The UCI engine program to run.", "Stockfish, wherever it is found"
)
UNDATED = Parameter(
    "date", "DATE", "The date of rows without one, since FIDE's scale changed in March 2024."
)


class _Needed(click.ParamType[str]):
    """Text whose absence is answered with what to type."""

    name = "text"

    def get_missing_message(self, param: click.Parameter, ctx: click.Context | None) -> str | None:
        return getattr(param, "help", None)


def options(*parameters: Parameter) -> Decorator:
    """A flag for each, in the help in this order."""

    def decorate(command: Callback) -> Callback:
        for parameter in reversed(parameters):
            command = _option(parameter)(command)
        return command

    return decorate


def _option(parameter: Parameter) -> Decorator:
    flag = f"--{parameter.name.replace('_', '-')}"
    if not parameter.value:
        return click.option(flag, is_flag=True, help=parameter.help)
    if parameter.name == "model":
        text = f"{parameter.text.removesuffix('.')}; or a file made by fit."
        parameter = parameter._replace(value="NAME|FILE", text=text)
    needed: dict[str, Any] = {"required": True, "type": _Needed()} if parameter.required else {}
    return click.option(
        flag, metavar=parameter.value, multiple=parameter.repeats, help=parameter.help, **needed
    )


def files(*, required: bool = True) -> Decorator:
    return click.argument(
        "file",
        metavar="FILE..." if required else "[FILE]...",
        nargs=-1,
        required=required,
        callback=_invite_paste,
    )


def _invite_paste(_context: object, _parameter: object, names: tuple[str, ...]) -> tuple[str, ...]:
    if "-" in names and sys.stdin is not None and sys.stdin.isatty():
        keys = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        click.echo(f"Paste the text, then press {keys} on a new line.", err=True)
    return names

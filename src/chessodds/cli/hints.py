"""The next step, suggested under an answer."""

import re
import shlex
import sys
from collections.abc import Mapping

import click

from chessodds.core.text import printable

_BARE = re.compile(r"[\w./:+=-]+")
_SAFE_IN_DOUBLE_QUOTES = re.compile(r"[^\"$`\\!]*")


def hint(text: str) -> None:
    """Shown after the answer, unless a program is reading it."""
    context = click.get_current_context()
    if context.params.get("as_json") or context.params.get("as_csv"):
        return
    lines = context.meta.setdefault(__name__, [])
    if not lines:
        context.call_on_close(lambda: click.secho("\n".join(["", *lines]), dim=True, err=True))
    lines.append(printable(text))


def command_line(name: str, *words: str, **flags: object) -> str:
    """A command that is safe to paste, though a player's name comes from a file."""
    parts = ["chessodds", name, *map(_for_shell, words)]
    return " ".join([*parts, *([flag_words(**flags)] if flags else [])])


def flag_words(**flags: object) -> str:
    return " ".join(
        f"--{name.replace('_', '-')} {_for_shell(str(value))}" for name, value in flags.items()
    )


def carried(arguments: Mapping[str, object], *names: str) -> dict[str, object]:
    """The flags that were given, of those that the next command takes too."""
    return {name: arguments[name] for name in names if name in arguments}


def _for_shell(word: str) -> str:
    if _BARE.fullmatch(word):
        return word
    if sys.platform == "win32":
        return '"' + re.sub(r'["$`%]', "", word) + '"'
    return f'"{word}"' if _SAFE_IN_DOUBLE_QUOTES.fullmatch(word) else shlex.quote(word)

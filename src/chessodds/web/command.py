"""A job as the web offers it. Only the parameters listed here can reach it from a request."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from chessodds.core.errors import InputError
from chessodds.core.result import Result
from chessodds.core.text import listed, quoted
from chessodds.formats.sources import Upload
from chessodds.jobs.parameters import Parameter

R_co = TypeVar("R_co", bound=Result, covariant=True)

TRUE_WORDS = ("1", "true", "yes", "on")
_FALSE_WORDS = ("0", "false", "no", "off")


class MissingInputError(InputError):
    """Nothing was given yet. A page takes this as an unfinished form, not as a mistake."""


@dataclass(frozen=True, slots=True)
class Param:
    """A keyword of the job. It is passed as typed, and left out when blank."""

    name: str
    help: str
    required: bool = False
    flag: bool = False  # passed as True or False
    choices: Collection[str] = ()  # list them where the job would also take a path

    def read(self, text: str) -> str | bool:
        if self.flag:
            return read_flag(text, self.name)
        if self.choices and text.lower() not in self.choices:
            raise InputError(
                f"Unknown {self.name.replace('_', ' ')} {quoted(text)}. "
                f"Choose {listed(self.choices, 'or')}.",
                self.name,
            )
        return text.lower() if self.choices else text


def shared(*parameters: Parameter) -> list[Param]:
    """Parameters as the command of the same name has them."""
    return [
        Param(each.name, each.help, each.required, not each.value, tuple(each.choices()))
        for each in parameters
    ]


@dataclass(frozen=True)
class Command(Generic[R_co]):
    name: str
    summary: str
    job: Callable[..., R_co]
    params: Sequence[Param]
    files: Literal["none", "optional", "required"] = "none"  # the job's first argument
    instant: bool = False  # so quick that a thread would cost more than the job

    def __post_init__(self) -> None:
        # A job would open any other text as a model file.
        if any(param.name == "model" and not param.choices for param in self.params):
            raise ValueError(f"{self.name} must list the models that a request may name")

    def arguments(self, values: Mapping[str, str]) -> dict[str, Any]:
        arguments: dict[str, Any] = {}
        for param in self.params:
            if text := values.get(param.name, "").strip():
                arguments[param.name] = param.read(text)
            elif param.required:
                raise MissingInputError(f'Give "{param.name}": {param.help}', param.name)
        return arguments

    def run(self, values: Mapping[str, str], files: Sequence[Upload] = (), **fixed: Any) -> R_co:
        """`fixed` holds arguments that the server chooses, such as a progress callback."""
        arguments = self.arguments(values) | fixed
        if self.files == "none":
            return self.job(**arguments)
        if self.files == "required" and not files:
            raise MissingInputError(
                'Send a file, as the form field "file" or as the body of the request.', "file"
            )
        return self.job(list(files), **arguments)


def read_flag(text: str, field: str) -> bool:
    if text.lower() not in TRUE_WORDS + _FALSE_WORDS:
        raise InputError(f'"{field}" is true or false, not {quoted(text)}.', field)
    return text.lower() in TRUE_WORDS

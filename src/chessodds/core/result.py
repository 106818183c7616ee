"""What every job returns."""

import datetime as dt
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from functools import cache
from os import PathLike
from typing import Any, TypeAlias

from chessodds.core.blocks import Block, Table
from chessodds.core.errors import InputError

# How a long job says how far it is: (done, total), with no total where it is not known.
# The callback may raise in order to cancel the job.
OnProgress: TypeAlias = Callable[[int, int | None], None]

_PLAIN = frozenset({str, int, float, bool, type(None)})


@dataclass(frozen=True, kw_only=True)
class Result:
    """A job's figures, working and warnings.

    Its fields are its JSON keys. A field whose name starts with an underscore is left out.
    """

    warnings: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        document: dict[str, Any] = jsonable(self)
        document["warnings"] = document.pop("warnings")  # the answer comes first
        return document

    def to_csv(self) -> str:
        """What the command prints with `--csv`."""
        from chessodds.core.export import table_csv

        table = self.table()
        if table is None:
            raise InputError("This answer has no table to write as CSV. Use JSON.", "csv")
        return table_csv(table)

    def blocks(self) -> Sequence[Block]:
        """The answer as people read it. For the fronts: not part of the public surface."""
        raise NotImplementedError

    def table(self) -> Table | None:
        """The table that CSV holds. For the fronts: not part of the public surface."""
        return next((block for block in self.blocks() if isinstance(block, Table)), None)

    def _repr_html_(self) -> str:
        from chessodds.core.export import notebook_html

        return notebook_html(self.blocks(), self.warnings)


def jsonable(value: Any) -> Any:
    """Plain dicts, lists, text and numbers. A value with a `to_json` method shapes itself."""
    kind: type = type(value)
    if kind in _PLAIN:
        return value
    if isinstance(value, tuple | list):
        return [jsonable(item) for item in value]
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, dt.date):
        return value.isoformat()
    if hasattr(value, "to_json"):
        return value.to_json()
    if is_dataclass(value):
        return {
            name: item if type(item := getattr(value, name)) in _PLAIN else jsonable(item)
            for name in _public_fields(kind)
        }
    if isinstance(value, Mapping):
        return {str(key): jsonable(item) for key, item in value.items()}
    if isinstance(value, PathLike):
        return str(value)
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays
        return value.tolist()
    raise TypeError(f"{kind.__name__} has no JSON form")


@cache
def _public_fields(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind) if not field.name.startswith("_"))

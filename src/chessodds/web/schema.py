"""The JSON Schema of a result, read from its type hints as `core.result` would write it."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import is_dataclass
from enum import Enum
from os import PathLike
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from chessodds.core.result import json_keys

Schema = dict[str, Any]

_PLAIN: Mapping[type, Schema] = {
    NoneType: {"type": "null"},
    bool: {"type": "boolean"},
    int: {"type": "integer"},
    float: {"type": "number"},
    str: {"type": "string"},
    PathLike: {"type": "string"},
    dt.date: {"type": "string", "format": "date"},
}


def schema_of(hint: Any) -> Schema:
    """Nothing is a named component, since the classes' names are not public."""
    origin, parts = get_origin(hint), get_args(hint)
    if hint in (Any, object):
        return {}
    if origin in (Union, UnionType):
        return {"anyOf": [schema_of(part) for part in parts]}
    if origin is Literal:
        return {"enum": list(parts)}
    if origin is None:
        return _of_class(hint)
    if issubclass(origin, Mapping):
        return {"type": "object", "additionalProperties": schema_of(parts[1])}
    if origin is tuple and parts[-1] is not ...:
        return {"type": "array", "prefixItems": [schema_of(part) for part in parts]}
    if issubclass(origin, Sequence):
        return {"type": "array", "items": schema_of(parts[0])}
    raise TypeError(f"{hint} has no JSON form")


def _of_class(kind: type) -> Schema:
    if hasattr(kind, "_json_"):
        return _self_shaped(kind, get_type_hints(kind._json_)["return"])
    if is_dataclass(kind) or is_typeddict(kind):
        hints = get_type_hints(kind)
        names = json_keys(kind) if is_dataclass(kind) else list(hints)
        properties = {name: schema_of(hints[name]) for name in names}
        return {"type": "object", "properties": properties, "required": names}
    if issubclass(kind, Enum):
        return {"enum": [member.value for member in kind]}
    for base, schema in _PLAIN.items():
        if issubclass(kind, base):
            return dict(schema)
    raise TypeError(f"{kind.__name__} has no JSON form")


def _self_shaped(kind: type, shape: Any) -> Schema:
    """A value that writes itself as a plain dict uses some or all of its fields as the keys."""
    if get_origin(shape) is not dict:
        return schema_of(shape)
    value = schema_of(get_args(shape)[1])
    return {"type": "object", "properties": dict.fromkeys(json_keys(kind), value)}

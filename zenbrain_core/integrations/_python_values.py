"""Python values in JSON and back. One that JSON lacks is stored with the name of its type.

Only the types listed here are made again, so reading a store never imports or runs anything.
"""

import base64
import dataclasses
import math
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from pathlib import Path, PurePath
from typing import Any
from uuid import UUID

from zenbrain_core._support.json_values import DEEPEST
from zenbrain_core.errors import InvalidInputError

_TYPE = "$python"
# By name: the type, the way into JSON, and the way back. A datetime is a date too, so it is first.
_TYPES: dict[str, tuple[Any, Callable[[Any], Any], Callable[[Any], Any]]] = {
    "datetime": (datetime, datetime.isoformat, datetime.fromisoformat),
    "date": (date, date.isoformat, date.fromisoformat),
    "time": (time, time.isoformat, time.fromisoformat),
    "timedelta": (
        timedelta,
        lambda span: [span.days, span.seconds, span.microseconds],
        lambda parts: timedelta(*parts),
    ),
    "uuid": (UUID, str, UUID),
    "decimal": (Decimal, str, Decimal),
    "float": (float, str, float),
    "complex": (complex, str, complex),
    "path": (PurePath, str, Path),
    "bytes": (bytes | bytearray, lambda data: base64.b64encode(data).decode(), base64.b64decode),
    "set": (set, lambda items: sorted(items, key=repr), lambda items: set(map(_hashable, items))),
    "frozenset": (frozenset, lambda items: sorted(items, key=repr), lambda items: _frozen(items)),
    "dict": (
        Mapping,
        lambda mapping: list(mapping.items()),
        lambda pairs: {_hashable(name): one for name, one in pairs},
    ),
}


def encoded(value: Any, depth: int = 0) -> Any:
    """A model or a dataclass becomes a dict, an enum its value, and a tuple a list."""
    if depth > DEEPEST:
        raise InvalidInputError(f"the value is over {DEEPEST} levels deep, or contains itself")
    value = _simpler(value)
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float) and math.isfinite(value):
        return value
    if isinstance(value, list | tuple | deque | range):
        return [encoded(one, depth + 1) for one in value]
    if isinstance(value, Mapping) and all(isinstance(one, str) and one != _TYPE for one in value):
        return {name: encoded(one, depth + 1) for name, one in value.items()}
    for name, (kind, write, _) in _TYPES.items():
        if isinstance(value, kind):
            return {_TYPE: name, "value": encoded(write(value), depth + 1)}
    raise InvalidInputError(f"a value of the type {type(value).__name__} can't be stored")


def decoded(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(decoded, value))
    if not isinstance(value, dict):
        return value
    fields = {name: decoded(one) for name, one in value.items()}
    if _TYPE in fields:
        with suppress(KeyError, TypeError, ValueError, ArithmeticError):  # it was redacted
            return _TYPES[fields[_TYPE]][2](fields["value"])
    return fields


def readable(value: Any) -> Any:
    """An encoded value without the names of types, and without bytes."""
    if isinstance(value, list):
        return list(map(readable, value))
    if not isinstance(value, dict):
        return value
    if _TYPE in value:
        return None if value[_TYPE] == "bytes" else readable(value.get("value"))
    return {name: readable(one) for name, one in value.items()}


def _simpler(value: Any) -> Any:
    if isinstance(value, Enum):
        return _simpler(value.value)
    if isinstance(value, type):
        return value
    if dataclasses.is_dataclass(value):
        return {one.name: getattr(value, one.name) for one in dataclasses.fields(value)}
    if hasattr(value, "model_dump"):
        return value.model_dump()
    return value.tolist() if hasattr(value, "tolist") else value  # as NumPy's values have


def _hashable(value: Any) -> Any:
    return tuple(map(_hashable, value)) if isinstance(value, list) else value


def _frozen(items: list[Any]) -> frozenset[Any]:
    return frozenset(map(_hashable, items))

"""Checks what is read against the annotations of its record, so damage is raised where it enters.

Only what would make later code fail is refused. The doctor is stricter, and mends all of it.
"""

import json
from collections.abc import Container, Sequence
from functools import cache
from itertools import repeat
from types import UnionType
from typing import Any, TypeVar

from zenbrain_core.storage.protocol import DamageError, Key, Row

Decoded = TypeVar("Decoded", bound=Row)
Value = TypeVar("Value")


class Expected(dict[Key, Value]):
    """What was found under some keys. Needing one that was asked for in vain shows damage."""

    def __init__(self, asked: Container[Key], found: dict[Key, Value]) -> None:
        self.update(found)
        self._asked = asked

    def __missing__(self, key: Key) -> Value:
        if key in self._asked:
            raise DamageError.of("the store", "is damaged (a row that another names is missing)")
        raise KeyError(key)


def decoded(record: type[Decoded], rows: list[Row]) -> list[Decoded]:
    return [*map(tuple.__new__, repeat(record), checked(record, rows))] if rows else []


def checked(record: type[Row], rows: list[Row], *columns: str) -> list[Row]:
    """Rows of a record's columns, or of those named."""
    names, types, ranges, options, shapes = _rules(record, columns)
    for row in rows:
        if (shape := [*map(type, row)]) not in shapes:  # twice as quick as asking of each value
            if not all(fitting := [*map(isinstance, row, types)]):
                raise DamageError.bad(names[fitting.index(False)])
            shapes[:] = [shape, *shapes[:7]]
        for at, lowest, highest in ranges:
            if (value := row[at]) is not None and not lowest <= value <= highest:
                raise DamageError.bad(names[at])
        for at, known in options:
            if row[at] not in known:
                raise DamageError.bad(names[at])
    return rows


def from_json(stored: str, kind: object, name: str) -> Any:
    try:
        value = json.loads(stored)
    except (RecursionError, TypeError, ValueError):
        raise DamageError.bad(name) from None
    if not _fits(value, kind):
        raise DamageError.bad(name)
    return value


def _fits(value: Any, kind: Any) -> bool:
    if type(value) is kind or kind is object:
        return True
    if isinstance(kind, UnionType):
        return any(_fits(value, one) for one in kind.__args__)
    if hasattr(kind, "__required_keys__"):  # a TypedDict; members that it doesn't know pass
        members = kind.__annotations__
        return (
            isinstance(value, dict)
            and kind.__required_keys__ <= value.keys()
            and all(_fits(one, members.get(key, object)) for key, one in value.items())
        )
    if hasattr(kind, "__origin__") and isinstance(value, list):  # one item of each type will do
        items = dict(zip(map(type, value), value, strict=True)).values()
        return all(_fits(one, kind.__args__[0]) for one in items)
    return isinstance(value, int if kind is float else getattr(kind, "__origin__", kind))


@cache
def _rules(record: type[Row], columns: Sequence[str]) -> tuple[list[Any], ...]:
    """`Annotated` adds the lowest and highest value to a type, or the values that it may have."""
    names = list(columns or record.__annotations__)
    types, ranges, options = [], [], []
    for at, name in enumerate(names):
        kind = record.__annotations__[name]
        limits = getattr(kind, "__metadata__", ())
        types.append(kind.__origin__ if limits else kind)
        if len(limits) == 2:
            ranges.append((at, *limits))
        elif limits:
            options.append((at, frozenset(limits[0])))
    return names, types, ranges, options, []  # the last is for the types of recent sound rows

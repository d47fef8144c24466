"""A namespace's named values: counters, versions, the personal profile."""

import json
from collections.abc import Iterable
from functools import cached_property
from typing import Any, TypedDict, TypeVar

from zenbrain_core.storage.protocol import DamageError, Sql, Table, inserting
from zenbrain_core.storage.row_checks import from_json

Value = TypeVar("Value")

_PUT = inserting("state", ("name", "value"), keys=1)
_SELECT = "SELECT name, value FROM state WHERE namespace = ?"
_READ_AT_ONCE = 32  # more than the values, and a bound on the notes that follow them

NOTE_MARK = "~"
"""Starts the name of an inbox's note, which so sorts after every value."""


class EmbedderNote(TypedDict):
    name: str
    probe: list[float]


_TYPES: dict[str, object] = {
    **dict.fromkeys(("memories", "events", "entries", "focus", "vectors", "night"), int),
    **dict.fromkeys(("analyser", "index_revision", "unindexed", "arrears"), int),
    **dict.fromkeys(("clock_day", "clock_day_before_leap"), int),
    **dict.fromkeys(("salt", "fading"), str),
    "pace": float,
    "embedder": EmbedderNote | None,
    "last_recall": list[int],
    "last_recall_beside": list[list[object]] | None,
}


class StateRows(Table):
    def __init__(self, sql: Sql, namespace: str) -> None:
        super().__init__(sql, namespace)
        self._values: dict[str, Any] = {}  # decoded when first asked for
        self._changed: set[str] = set()

    @cached_property
    def _stored(self) -> dict[str, str]:
        rows = self._run(f"{_SELECT} ORDER BY name LIMIT {_READ_AT_ONCE}")
        if len(rows) == _READ_AT_ONCE and str(rows[-1][0]) < NOTE_MARK:
            rows = self._run(_SELECT)
        return dict(rows)

    @property
    def has_notes(self) -> bool:
        return any(name >= NOTE_MARK for name in self._stored)

    def notes(self, most: int) -> dict[str, str]:
        return dict(self._run(f"{_SELECT} AND name >= ? ORDER BY name LIMIT ?", NOTE_MARK, most))

    def delete(self, names: Iterable[str]) -> None:
        for name in (names := list(names)):
            self._stored.pop(name, None)
            self._values.pop(name, None)
            self._changed.discard(name)
        self._run_for("DELETE FROM state WHERE namespace = ? AND name IN ({})", names)

    def get(self, name: str, default: Value) -> Value:
        if name not in self._values and name in self._stored:
            self._values[name] = _decoded(name, self._stored[name])
        value: Value = self._values.get(name, default)
        return value

    def set(self, name: str, value: object) -> None:
        if self.get(name, None) != value:
            self._values[name] = value
            self._changed.add(name)

    def take(self, counter: str) -> int:
        """The counter's next number, from 0. No number is given twice."""
        number = self.get(counter, 0)
        self.set(counter, number + 1)
        return number

    def flush(self) -> None:
        if self._changed:
            changes = [(name, json.dumps(self._values[name])) for name in sorted(self._changed)]
            self._run_many(_PUT, changes)
        self._changed.clear()


def _decoded(name: str, stored: str) -> Any:
    kind = _TYPES.get(name, object)
    if kind is int and isinstance(stored, str) and stored.isdecimal():  # much quicker
        return int(stored)
    value = from_json(stored, kind, "state")
    if (kind is int and value < 0) or (kind is float and not 0 < value < 1e100):
        raise DamageError.bad("state")
    return value

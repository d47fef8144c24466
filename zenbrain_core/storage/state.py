"""A namespace's named values: counters, versions, the personal profile."""

import json
from functools import cached_property
from typing import Any, TypeVar

from zenbrain_core.storage.protocol import Sql, Table

Value = TypeVar("Value")


class StateRows(Table):
    def __init__(self, sql: Sql, namespace: str) -> None:
        super().__init__(sql, namespace)
        self._changed: set[str] = set()

    @cached_property
    def _values(self) -> dict[str, Any]:
        rows = self._run("SELECT name, value FROM state WHERE namespace = ?")
        return {name: int(value) if value.isdigit() else json.loads(value) for name, value in rows}

    def get(self, name: str, default: Value) -> Value:
        value: Value = self._values.get(name, default)
        return value

    def set(self, name: str, value: object) -> None:
        if self._values.get(name) != value:
            self._values[name] = value
            self._changed.add(name)

    def take(self, counter: str) -> int:
        """The counter's next number, from 0. No number is given twice."""
        number = self.get(counter, 0)
        self.set(counter, number + 1)
        return number

    def flush(self) -> None:
        while self._changed:
            name = min(self._changed)
            self._changed.remove(name)
            self._run(
                "INSERT INTO state VALUES (?, ?, ?) "
                "ON CONFLICT (namespace, name) DO UPDATE SET value = excluded.value",
                name,
                json.dumps(self._values[name]),
            )

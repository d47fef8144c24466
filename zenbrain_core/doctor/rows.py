"""Goes through the rows that nothing else can be rebuilt from, and mends them if it is asked to."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator

from zenbrain_core.doctor import sound_values
from zenbrain_core.doctor.sound_values import Values
from zenbrain_core.exchange.export import field_types
from zenbrain_core.exchange.export.export_format import (
    LINE_TYPES,
    LINKS,
    MEMORIES,
    RELATIONS,
    STATE,
    VECTORS,
    LineType,
)
from zenbrain_core.model import EventKind
from zenbrain_core.storage.protocol import Sql, Table
from zenbrain_core.storage.records import EventRecord, holds_vectors
from zenbrain_core.storage.tables import Events
from zenbrain_core.truth import beliefs

_PRIMARY_KEYS = {"entries": ("collection", "key"), "imports": ("digest",)}
_MEMORY_OF = "memories.namespace = {0}.namespace AND memories.seq = {0}.{1}"
_NUMBERED = {kind.counter[1]: (kind.table, kind.counter[0]) for kind in LINE_TYPES if kind.counter}
_NUMBERED |= {"vectors": ("vectors", "number"), "night": ("memories", "night")}


class Rows(Table):
    def __init__(self, sql: Sql, namespace: str, now: int, *, mend: bool) -> None:
        super().__init__(sql, namespace)
        self._now, self._mend = now, mend
        self.state: Values = {}
        self.faults: Counter[str] = Counter()  # how many rows have each
        self.lagging: list[str] = []

    def read_state(self) -> None:
        for row in list(self._each(STATE)):
            if sound_values.is_sound_state(row["name"], row["value"]):
                self.state[row["name"]] = json.loads(row["value"])
                continue
            self._replace(STATE, row, None, "state: an unreadable value")
            if row["name"] == "index_revision":  # which must not come to a cached number again
                self._set("index_revision", abs(self._now) % 2**52)

    def examine(self) -> None:
        for counter in _NUMBERED:
            self._counter(counter)
        for kind in LINE_TYPES:
            if kind is not STATE:
                self._values(kind)
                self._references(kind)
        self._circles()
        self._histories()
        self.flush()

    def _counter(self, name: str) -> None:
        table, column = _NUMBERED[name]
        limit = 10**8 if name == "memories" else 2**53  # beyond it, the number is what is bad
        [(highest,)] = self._run(
            f"SELECT MAX({column}) FROM {table} WHERE namespace = ? AND {column} < ?", limit
        )
        needed = 0 if highest is None else int(highest) + (name != "night")
        if self.state.get(name, 0) < needed:
            self.lagging.append(name)
            self._set(name, needed)

    def _values(self, kind: LineType) -> None:
        for row in self._each(kind):
            new = sound_values.mended(kind, row, self._now)
            if new is None or not self._makes_sense(kind, new):
                self._replace(kind, row, None, f"{kind.table}: an unusable row")
            elif new != row:
                columns = ", ".join(column for column in row if new[column] != row[column])
                self._replace(kind, row, self._named(kind, new), f"{kind.table}: bad {columns}")

    def _makes_sense(self, kind: LineType, row: Values) -> bool:
        if kind is LINKS:
            return bool(row["low"] < row["high"])
        if kind is RELATIONS:
            is_backward = row["kind"] == beliefs.COPIES and row["source"] < row["target"]
            return row["source"] != row["target"] and not is_backward
        if kind is VECTORS:
            dimensions = len((self.state.get("embedder") or {}).get("probe", ()))
            is_numbered = sound_values.is_sound(field_types.COUNT, row["number"])
            return is_numbered and holds_vectors(row["vector"], dimensions)
        return True

    def _named(self, kind: LineType, row: Values) -> Values:
        """With a new number or id, if it has lost its own."""
        if kind.counter and row[kind.counter[0]] is None:
            row[kind.counter[0]] = self._take(kind.counter[1])
        if kind is MEMORIES and row["id"] is None:
            seed = f"mended:{row['seq']}:{self._namespace}"
            row["id"] = hashlib.sha256(seed.encode()).hexdigest()[:16]
        return row

    def _references(self, kind: LineType) -> None:
        for column, field in kind.fields.items():
            if field.is_reference:
                found = f"SELECT 1 FROM memories WHERE {_MEMORY_OF.format('one', column)}"
                for row in self._each(kind, f"{column} IS NOT NULL AND NOT EXISTS ({found})"):
                    new = row | {column: None} if field.is_optional else None
                    self._replace(kind, row, new, f"{kind.table}: {column} names a missing memory")

    def _circles(self) -> None:
        following = "SELECT superseded_by FROM memories WHERE namespace = ? AND seq = ?"
        for row in self._each(MEMORIES, "superseded_by <= seq"):  # every circle has such a step
            seq, passed = row["superseded_by"], set()
            while seq not in (None, row["seq"]) and seq not in passed:
                passed.add(seq)
                seq = next((one for (one,) in self._run(following, seq)), None)
            if seq == row["seq"]:
                new = row | {"superseded_by": None}
                self._replace(MEMORIES, row, new, "memories: superseded in a circle")

    def _histories(self) -> None:
        events = Events(self._sql, self._namespace)
        found = "SELECT 1 FROM events WHERE events.namespace = one.namespace AND seq = one.seq"
        for row in self._each(MEMORIES, f"NOT EXISTS ({found})"):
            self.faults["memories: no history"] += 1
            if self._mend:
                stored = (
                    row["seq"],
                    self._take("events"),
                    row["created_at"],
                    EventKind.STORED.value,
                )
                trace = [row[column] for column in EventRecord._fields[6:]]
                events.add(EventRecord._make([*stored, None, None, *trace]))
                events.flush()

    def _each(self, kind: LineType, condition: str = "TRUE") -> Iterator[Values]:
        columns = [*kind.fields, *["number"] * (kind is VECTORS)]
        statement = f"SELECT {', '.join(columns)} FROM {kind.table} one WHERE namespace = ?"
        for row in self._sql.scan(f"{statement} AND {condition}", [self._namespace]):
            yield dict(zip(columns, row, strict=True))

    def _replace(self, kind: LineType, old: Values, new: Values | None, fault: str) -> None:
        self.faults[fault] += 1
        if not self._mend:
            return
        key = _PRIMARY_KEYS.get(kind.table, kind.key)
        where = "namespace = ? AND " + " AND ".join(f"{column} = ?" for column in key)
        named = [self._namespace, *(old[column] for column in key)]
        if new is None:
            self._sql.run(f"DELETE FROM {kind.table} WHERE {where}", named)
            return
        changed = {column: value for column, value in new.items() if value != old[column]}
        columns = ", ".join(f"{column} = ?" for column in changed)
        self._sql.run(
            f"UPDATE {kind.table} SET {columns} WHERE {where}", [*changed.values(), *named]
        )

    def _take(self, counter: str) -> int:
        number: int = self.state.get(counter, 0)
        self._set(counter, number + 1)
        return number

    def _set(self, name: str, number: int) -> None:
        self.state[name] = number
        if self._mend:
            self._run("DELETE FROM state WHERE namespace = ? AND name = ?", name)
            self._run("INSERT INTO state VALUES (?, ?, ?)", name, str(number))

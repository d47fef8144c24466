"""The rows of keyed JSON entries."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from zenbrain_core.storage.protocol import Table, inserting, selecting
from zenbrain_core.storage.records import Record
from zenbrain_core.storage.row_checks import checked, decoded, from_json


class EntryRecord(NamedTuple):
    collection: str
    key: str
    number: int  # rises through the namespace, and stays when the value is replaced
    value: str  # JSON
    created_at: int
    updated_at: int
    lifetime: int | None  # microseconds from a write or a touch to the expiry
    expires_at: int | None
    seq: int | None  # of the memory that makes it searchable
    scope: str | None = None

    @property
    def parsed(self) -> Any:
        return from_json(self.value, object, "value")


_SELECT = selecting("entries", EntryRecord._fields)
_PUT = inserting("entries", EntryRecord._fields, keys=2)


class EntryRows(Table):
    def put(self, entry: EntryRecord) -> None:
        self._run(_PUT, *entry)

    def get(self, collection: str, key: str) -> EntryRecord | None:
        return next(iter(self._where("collection = ? AND key = ?", collection, key)), None)

    def listed(
        self, collection: str, prefix: str, most: int | None = None, *, newest_first: bool = False
    ) -> list[EntryRecord]:
        condition, parameters = _under(collection, prefix)
        condition += " ORDER BY number DESC" if newest_first else " ORDER BY number"
        if most is None:
            return self._where(condition, *parameters)
        return self._where(f"{condition} LIMIT ?", *parameters, min(most, 1 << 62))

    def keys(self, collection: str, prefix: str) -> list[str]:
        condition, parameters = _under(collection, prefix)
        statement = f"SELECT key FROM entries WHERE namespace = ? AND {condition} ORDER BY number"
        return [key for (key,) in checked(EntryRecord, self._run(statement, *parameters), "key")]

    def scopes(self, collection: str, prefix: str) -> list[str]:
        """Of the entries' memories."""
        condition, parameters = _under(collection, prefix)
        rows = self._run(
            "SELECT DISTINCT (SELECT scope FROM memories "
            "WHERE memories.namespace = entries.namespace AND memories.seq = entries.seq) "
            f"FROM entries WHERE namespace = ? AND {condition}",
            *parameters,
        )
        named = checked(Record, [row for row in rows if row != (None,)], "scope")
        return sorted(scope for (scope,) in named)

    def of_memories(self, seqs: Iterable[int]) -> list[EntryRecord]:
        return decoded(EntryRecord, self._run_for(_SELECT + " AND seq IN ({})", seqs))

    def of_scope(self, scope: str) -> list[EntryRecord]:
        """Before format 3, only the integrations' names and keys said whose an entry is."""
        sessions = f"openai-agents:{len(scope)}:{scope}"
        return [
            *self._where("scope = ?", scope),
            *self._where("collection > ? AND collection < ?", f"{sessions}:", f"{sessions};"),
            *(one for one in self.listed("langgraph", f"{scope}..") if one.scope is None),
        ]

    def unscoped(self) -> list[EntryRecord]:
        return self._where("scope IS NULL")

    def expired_by(self, now: int) -> list[EntryRecord]:
        return self._where("expires_at <= ?", now)

    def delete(self, entries: Iterable[EntryRecord]) -> None:
        self._run_many(
            "DELETE FROM entries WHERE namespace = ? AND collection = ? AND key = ?",
            [entry[:2] for entry in entries],
        )

    def detach(self, seqs: Iterable[int]) -> None:
        """Leave the entries of these memories without one."""
        for entry in self.of_memories(seqs):
            self.put(entry._replace(seq=None))

    def _where(self, condition: str, *parameters: object) -> list[EntryRecord]:
        return decoded(EntryRecord, self._run(f"{_SELECT} AND {condition}", *parameters))


def _under(collection: str, prefix: str) -> tuple[str, tuple[str, ...]]:
    """The condition that a key starts with the prefix, as a range that the index can serve."""
    if not prefix:
        return "collection = ?", (collection,)
    if not (stem := prefix.rstrip("\U0010ffff")):
        return "collection = ? AND key >= ?", (collection, prefix)
    following = "\ue000" if stem[-1] == "\ud7ff" else chr(ord(stem[-1]) + 1)
    return "collection = ? AND key >= ? AND key < ?", (collection, prefix, stem[:-1] + following)

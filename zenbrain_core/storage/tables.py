"""A namespace's small tables, and all of its tables together in one transaction."""

from collections.abc import Collection, Iterable

from zenbrain_core.storage import facets
from zenbrain_core.storage.entry_rows import EntryRows
from zenbrain_core.storage.imports import Imports
from zenbrain_core.storage.index import Index, SetCache, Vocabulary
from zenbrain_core.storage.memories import MemoryRows, ScopeTotals
from zenbrain_core.storage.protocol import Sql, Table, placeholders
from zenbrain_core.storage.records import EventRecord, FocusRecord, Link, RelationRecord
from zenbrain_core.storage.state import StateRows


class Events(Table):
    _COLUMNS = ", ".join(EventRecord._fields)
    _SELECT = f"SELECT {_COLUMNS} FROM events WHERE namespace = ?"
    _INSERT = (
        f"INSERT INTO events (namespace, {_COLUMNS}) "
        f"VALUES (?, {placeholders(len(EventRecord._fields))})"
    )

    def add(self, event: EventRecord) -> None:
        self._defer(self._INSERT, event)

    def of(self, seq: int) -> list[EventRecord]:
        rows = self._run(f"{self._SELECT} AND seq = ? ORDER BY number", seq)
        return [EventRecord._make(row) for row in rows]

    def graded_episodes(self, most: int) -> list[EventRecord]:
        """The latest, newest first."""
        statement = f"{self._SELECT} AND exposure IS NOT NULL ORDER BY number DESC LIMIT ?"
        return [EventRecord._make(row) for row in self._run(statement, most)]

    def delete(self, seq: int) -> None:
        self._run("DELETE FROM events WHERE namespace = ? AND seq = ?", seq)


class Links(Table):
    _COLUMNS = ", ".join(Link._fields)
    _SELECT = f"SELECT {_COLUMNS} FROM links WHERE namespace = ?"
    _PUT = (
        f"INSERT INTO links (namespace, {_COLUMNS}) VALUES (?, {placeholders(len(Link._fields))}) "
        "ON CONFLICT (namespace, low, high) DO UPDATE SET "
        + ", ".join(f"{column} = excluded.{column}" for column in Link._fields[2:])
    )

    def put(self, link: Link) -> None:
        self._run(self._PUT, *link)

    def touching(self, seqs: Iterable[int]) -> list[Link]:
        seqs = list(seqs)
        rows = self._run_for(self._SELECT + " AND low IN ({})", seqs)
        # Asking the index for keys alone keeps the planner from scanning the namespace instead.
        rows += self._run_for(
            f"SELECT {self._COLUMNS} FROM links WHERE (namespace, low, high) IN "
            "(SELECT namespace, low, high FROM links WHERE namespace = ? AND high IN ({}))",
            seqs,
        )
        return sorted(map(Link._make, set(rows)))

    def among(self, seqs: Iterable[int]) -> list[Link]:
        wanted = set(seqs)
        rows = self._run_for(self._SELECT + " AND low IN ({})", wanted)
        return sorted(Link._make(row) for row in rows if row[1] in wanted)

    def weak_by(self, now: int) -> list[Link]:
        return sorted(map(Link._make, self._run(f"{self._SELECT} AND weak_at <= ?", now)))

    def delete(self, links: Iterable[Link]) -> None:
        self._run_many(
            "DELETE FROM links WHERE namespace = ? AND low = ? AND high = ?",
            [(link.low, link.high) for link in links],
        )


class Relations(Table):
    _SELECT = f"SELECT {', '.join(RelationRecord._fields)} FROM relations WHERE namespace = ?"

    def put(self, relation: RelationRecord) -> None:
        self.delete([relation])
        self._run("INSERT INTO relations VALUES (?, ?, ?, ?, ?, ?, ?)", *relation)

    def out_of(self, seqs: Iterable[int]) -> list[RelationRecord]:
        return sorted(
            map(RelationRecord._make, self._run_for(self._SELECT + " AND source IN ({})", seqs))
        )

    def into(self, seqs: Iterable[int]) -> list[RelationRecord]:
        return sorted(
            map(RelationRecord._make, self._run_for(self._SELECT + " AND target IN ({})", seqs))
        )

    def touching(self, seqs: Collection[int]) -> list[RelationRecord]:
        return sorted({*self.out_of(seqs), *self.into(seqs)})

    def of_kind(self, kind: str) -> list[RelationRecord]:
        """Oldest first."""
        rows = self._run(self._SELECT + " AND kind = ?", kind)
        return sorted(map(RelationRecord._make, rows), key=lambda relation: (relation.at, relation))

    def delete(self, relations: Iterable[RelationRecord]) -> None:
        self._run_many(
            "DELETE FROM relations WHERE namespace = ? AND source = ? AND target = ? AND kind = ?",
            [relation[:3] for relation in relations],
        )


class FocusRows(Table):
    def of(self, scopes: Iterable[str]) -> list[FocusRecord]:
        columns = ", ".join(FocusRecord._fields)
        statement = f"SELECT {columns} FROM focus WHERE namespace = ? AND scope IN ({{}})"
        return sorted(map(FocusRecord._make, self._run_for(statement, scopes)))

    def scopes(self) -> list[str]:
        return [row[0] for row in self._run("SELECT DISTINCT scope FROM focus WHERE namespace = ?")]

    def replace(self, scope: str, items: Iterable[FocusRecord]) -> None:
        self._run("DELETE FROM focus WHERE namespace = ? AND scope = ?", scope)
        self._run_many("INSERT INTO focus VALUES (?, ?, ?, ?, ?, ?)", items)


class Vectors(Table):
    """Embeddings, numbered as they are written, so that a reader can fetch just the new ones."""

    def __init__(self, sql: Sql, namespace: str, index: Index, state: StateRows) -> None:
        super().__init__(sql, namespace)
        self._index, self._state = index, state

    def put(self, seq: int, vector: bytes) -> None:
        self.delete(seq)
        self._run(
            "INSERT INTO vectors VALUES (?, ?, ?, ?)", self._state.take("vectors"), seq, vector
        )
        self._index.mark(seq, [facets.EMBEDDED], member=True)

    def delete(self, seq: int) -> None:
        self._run("DELETE FROM vectors WHERE namespace = ? AND seq = ?", seq)
        self._index.mark(seq, [facets.EMBEDDED], member=False)

    def clear(self) -> None:
        self._run("DELETE FROM vectors WHERE namespace = ?")
        self._index.drop(facets.EMBEDDED)

    def after(self, number: int) -> list[tuple[int, int, bytes]]:
        """The next few, as (number, seq, vector)."""
        return self._run(
            "SELECT number, seq, vector FROM vectors WHERE namespace = ? AND number > ? "
            "ORDER BY number LIMIT 4096",
            number,
        )


class Tables:
    def __init__(self, sql: Sql, namespace: str, cache: SetCache | None) -> None:
        self.sql, self.namespace = sql, namespace
        self.state = StateRows(sql, namespace)
        self.index = Index(sql, namespace, self.state, cache)
        self.vocabulary = Vocabulary(sql, namespace)
        self.scopes = ScopeTotals(sql, namespace)
        self.memories = MemoryRows(sql, namespace, self.index, self.vocabulary, self.scopes)
        self.events = Events(sql, namespace)
        self.links = Links(sql, namespace)
        self.relations = Relations(sql, namespace)
        self.focus = FocusRows(sql, namespace)
        self.entries = EntryRows(sql, namespace)
        self.imports = Imports(sql, namespace)
        self.vectors = Vectors(sql, namespace, self.index, self.state)

    def flush(self) -> None:
        for table in (
            self.memories,
            self.events,
            self.imports,
            self.index,
            self.vocabulary,
            self.scopes,
            self.state,
        ):
            table.flush()

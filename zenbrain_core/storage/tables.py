"""A namespace's small tables, and all of its tables together in one transaction."""

from collections.abc import Collection, Iterable

from zenbrain_core.storage import facets
from zenbrain_core.storage.clock_leaps import ClockLeaps
from zenbrain_core.storage.entry_rows import EntryRows
from zenbrain_core.storage.index import Index, SetCache, Vocabulary
from zenbrain_core.storage.meanings import Encode, MeaningRows
from zenbrain_core.storage.memories import MemoryRows, ScopeTotals
from zenbrain_core.storage.protocol import NO_LIMIT, DamageError, Sql, Table, inserting, selecting
from zenbrain_core.storage.recalls import Recalls
from zenbrain_core.storage.records import (
    EventRecord,
    FocusRecord,
    Link,
    RelationRecord,
    VectorRecord,
    holds_vectors,
)
from zenbrain_core.storage.row_checks import checked, decoded
from zenbrain_core.storage.state import StateRows


class Events(Table):
    _SELECT = selecting("events", EventRecord._fields)
    _INSERT = inserting("events", EventRecord._fields)

    def add(self, event: EventRecord) -> None:
        self._defer(self._INSERT, event)

    def of(self, seq: int) -> list[EventRecord]:
        return decoded(EventRecord, self._run(f"{self._SELECT} AND seq = ? ORDER BY number", seq))

    def graded_by_fsrs(self) -> list[EventRecord]:
        """With the storing of every memory that FSRS ages, which is its first review."""
        graded = "difficulty IS NOT NULL AND (grade IS NOT NULL OR kind = 'stored')"
        return decoded(EventRecord, self._run(f"{self._SELECT} AND {graded} ORDER BY number"))

    def graded_episodes(self, most: int) -> list[EventRecord]:
        """The latest, newest first."""
        statement = f"{self._SELECT} AND exposure IS NOT NULL ORDER BY number DESC LIMIT ?"
        return decoded(EventRecord, self._run(statement, most))

    def delete(self, seq: int) -> None:
        self._run("DELETE FROM events WHERE namespace = ? AND seq = ?", seq)


class Links(Table):
    _COLUMNS = ", ".join(Link._fields)
    _SELECT = selecting("links", Link._fields)
    _PUT = inserting("links", Link._fields, keys=2)

    def put(self, link: Link) -> None:
        self._defer(self._PUT, link)

    def touching(self, seqs: Iterable[int]) -> list[Link]:
        seqs = list(seqs)
        rows = self._run_for(self._SELECT + " AND low IN ({})", seqs)
        # Asking the index for keys alone keeps the planner from scanning the namespace instead.
        rows += self._run_for(
            f"SELECT {self._COLUMNS} FROM links WHERE (namespace, low, high) IN "
            "(SELECT namespace, low, high FROM links WHERE namespace = ? AND high IN ({}))",
            seqs,
        )
        return sorted(set(decoded(Link, rows)))

    def among(self, seqs: Iterable[int]) -> list[Link]:
        wanted = set(seqs)
        rows = self._run_for(self._SELECT + " AND low IN ({})", wanted)
        return sorted(decoded(Link, [row for row in rows if row[1] in wanted]))

    def weak_by(self, now: int, most: int = NO_LIMIT) -> list[Link]:
        statement = f"{self._SELECT} AND weak_at <= ? ORDER BY weak_at, low, high LIMIT ?"
        return sorted(decoded(Link, self._run(statement, now, most)))

    def delete(self, links: Iterable[Link]) -> None:
        self._run_many(
            "DELETE FROM links WHERE namespace = ? AND low = ? AND high = ?",
            [(link.low, link.high) for link in links],
        )


class Relations(Table):
    _SELECT = selecting("relations", RelationRecord._fields)

    def put(self, relation: RelationRecord) -> None:
        self.delete([relation])
        self._run("INSERT INTO relations VALUES (?, ?, ?, ?, ?, ?, ?)", *relation)

    def out_of(self, seqs: Iterable[int]) -> list[RelationRecord]:
        return self._where("source", seqs)

    def into(self, seqs: Iterable[int]) -> list[RelationRecord]:
        return self._where("target", seqs)

    def touching(self, seqs: Collection[int]) -> list[RelationRecord]:
        return sorted({*self.out_of(seqs), *self.into(seqs)})

    def of_kind(self, kind: str) -> list[RelationRecord]:
        """Oldest first."""
        return sorted(self._where("kind", [kind]), key=lambda relation: relation.at)

    def delete(self, relations: Iterable[RelationRecord]) -> None:
        self._run_many(
            "DELETE FROM relations WHERE namespace = ? AND source = ? AND target = ? AND kind = ?",
            [relation[:3] for relation in relations],
        )

    def _where(self, column: str, values: Iterable[object]) -> list[RelationRecord]:
        rows = self._run_for(f"{self._SELECT} AND {column} IN ({{}})", values)
        return sorted(decoded(RelationRecord, rows))


class FocusRows(Table):
    def of(self, scopes: Iterable[str]) -> list[FocusRecord]:
        statement = selecting("focus", FocusRecord._fields) + " AND scope IN ({})"
        return sorted(decoded(FocusRecord, self._run_for(statement, scopes)))

    def scopes(self) -> list[str]:
        rows = self._run("SELECT DISTINCT scope FROM focus WHERE namespace = ?")
        return [scope for (scope,) in checked(FocusRecord, rows, "scope")]

    def replace(self, scope: str, items: Iterable[FocusRecord]) -> None:
        self._run("DELETE FROM focus WHERE namespace = ? AND scope = ?", scope)
        self._run_many("INSERT INTO focus VALUES (?, ?, ?, ?, ?, ?)", items)


class Imports(Table):
    """Which items have been imported, each by a digest of it, and the memory that it became."""

    def add(self, key: int, seq: int) -> None:
        self._defer("INSERT INTO imports VALUES (?, ?, ?)", (key, seq))

    def known(self, keys: Iterable[int]) -> dict[int, int]:
        statement = "SELECT digest, seq FROM imports WHERE namespace = ? AND digest IN ({})"
        return {row[0]: row[1] for row in self._run_for(statement, keys)}

    def of(self, seqs: Iterable[int]) -> list[int]:
        statement = "SELECT digest FROM imports WHERE namespace = ? AND seq IN ({})"
        return [key for (key,) in self._run_for(statement, seqs)]

    def delete(self, seqs: Iterable[int]) -> None:
        self._run_for("DELETE FROM imports WHERE namespace = ? AND seq IN ({})", seqs)


class ForgottenDigests(Table):
    """What came from a file and was forgotten, so that an import doesn't bring it back."""

    def add(self, keys: Iterable[int]) -> None:
        statement = "INSERT INTO forgotten VALUES (?, ?) ON CONFLICT DO NOTHING"
        self._run_many(statement, [(key,) for key in keys])

    def barred(self, keys: Iterable[int], *, include: bool) -> set[int]:
        """Those that stay out. Ones that the user asks to include are no longer forgotten."""
        rows = "FROM forgotten WHERE namespace = ? AND digest IN ({})"
        statement = f"DELETE {rows}" if include else f"SELECT digest {rows}"
        return {key for (key,) in self._run_for(statement, keys)}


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

    def of(self, seqs: Iterable[int]) -> dict[int, bytes]:
        statement = "SELECT seq, vector FROM vectors WHERE namespace = ? AND seq IN ({})"
        return dict(self._run_for(statement, seqs))

    def after(self, number: int) -> list[tuple[int, int, bytes]]:
        """The next few, as (number, seq, the whole text's vector)."""
        rows = self._run(
            "SELECT number, seq, vector FROM vectors WHERE namespace = ? AND number > ? "
            "ORDER BY number LIMIT 4096",
            number,
        )
        dimensions = len((self._state.get("embedder", None) or {"probe": []})["probe"])
        for _, seq, vector in checked(VectorRecord, rows):
            if not holds_vectors(vector, dimensions) or seq >= self._state.get("memories", 0):
                raise DamageError.bad("vector")
        return [(number, seq, vector[: 4 * dimensions]) for number, seq, vector in rows]


class Tables:
    def __init__(
        self, sql: Sql, namespace: str, cache: SetCache | None, encode: Encode | None = None
    ) -> None:
        self.sql, self.namespace = sql, namespace
        self.state = StateRows(sql, namespace)
        self.leaps = ClockLeaps(sql, namespace, self.state)
        self.index = Index(sql, namespace, self.state, cache)
        self.vocabulary = Vocabulary(sql, namespace)
        self.scopes = ScopeTotals(sql, namespace)
        self.meanings = MeaningRows(sql, namespace, self.index, encode)
        self.memories = MemoryRows(
            sql, namespace, self.index, self.vocabulary, self.scopes, self.meanings
        )
        self.events = Events(sql, namespace)
        self.links = Links(sql, namespace)
        self.relations = Relations(sql, namespace)
        self.focus = FocusRows(sql, namespace)
        self.entries = EntryRows(sql, namespace)
        self.imports = Imports(sql, namespace)
        self.forgotten = ForgottenDigests(sql, namespace)
        self.recalls = Recalls(sql, namespace)
        self.vectors = Vectors(sql, namespace, self.index, self.state)

    def flush(self) -> None:
        for table in (
            self.memories,
            self.meanings,
            self.events,
            self.links,
            self.imports,
            self.index,
            self.vocabulary,
            self.scopes,
            self.state,
        ):
            table.flush()

"""The memories' rows. Every write here keeps the index in step, in the same transaction."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from zenbrain_core._support.times import DAY
from zenbrain_core.errors import NotFoundError
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.storage.index import Index, Vocabulary
from zenbrain_core.storage.meanings import MeaningRows
from zenbrain_core.storage.protocol import (
    NO_LIMIT,
    DamageError,
    Row,
    Sql,
    Table,
    batches,
    inserting,
    selecting,
)
from zenbrain_core.storage.records import Record, ScopeRecord, Statement, fields_in
from zenbrain_core.storage.row_checks import Expected, checked, decoded
from zenbrain_core.text.analyser import Analysis, analyse

_SELECT = selecting("memories", Record._fields)
_BY_SEQ = _SELECT + " AND seq IN ({})"
_INSERT = inserting("memories", Record._fields)
_FEW = 500  # members, whose rows are read rather than looked for in an index

Schedule = tuple[float, float, int, int]
"""A memory's stability, stretch, last review and seq."""


class ScopeTotals(Table):
    """How many memories and words each scope has, which BM25 needs."""

    def __init__(self, sql: Sql, namespace: str) -> None:
        super().__init__(sql, namespace)
        self._memories: Counter[str] = Counter()
        self._lengths: Counter[str] = Counter()

    def count(self, record: Record, sign: int) -> None:
        self._memories[record.scope] += sign
        self._lengths[record.scope] += sign * record.length

    def names(self) -> list[str]:
        self.flush()
        rows = self._run("SELECT scope FROM scopes WHERE namespace = ?")
        return sorted(scope for (scope,) in checked(ScopeRecord, rows, "scope"))

    def totals(self, scopes: Iterable[str]) -> tuple[int, int]:
        self.flush()
        rows = self._run_for(
            "SELECT memories, length FROM scopes WHERE namespace = ? AND scope IN ({})", scopes
        )
        checked(ScopeRecord, rows, "memories", "length")
        return sum(row[0] for row in rows), sum(row[1] for row in rows)

    def clear(self) -> None:
        self.flush()
        self._run("DELETE FROM scopes WHERE namespace = ?")

    def flush(self) -> None:
        while self._memories:
            scope, memories = self._memories.popitem()
            self._run(
                "INSERT INTO scopes VALUES (?, ?, ?, ?) ON CONFLICT (namespace, scope) DO UPDATE "
                "SET memories = scopes.memories + excluded.memories, "
                "length = scopes.length + excluded.length",
                scope,
                memories,
                self._lengths.pop(scope, 0),
            )
            if memories < 0:
                self._run(
                    "DELETE FROM scopes WHERE namespace = ? AND scope = ? AND memories = 0", scope
                )


class MemoryRows(Table):
    def __init__(
        self,
        sql: Sql,
        namespace: str,
        index: Index,
        vocabulary: Vocabulary,
        scopes: ScopeTotals,
        meanings: MeaningRows,
    ) -> None:
        super().__init__(sql, namespace)
        self._index, self._vocabulary, self._scopes = index, vocabulary, scopes
        self._meanings = meanings
        self._changes: dict[int, dict[str, object]] = {}  # by seq, until the next statement

    def add(self, record: Record, analysis: Analysis) -> None:
        """Store a record that has the terms and length of its `analysis_of`."""
        self._enter(record, analysis)
        self._defer(_INSERT, record)
        self._meanings.add(record.seq, record.text)

    def update(self, old: Record, new: Record) -> Record:
        if (old.text, old.tags, old.scope) != (new.text, new.tags, new.scope):
            self._leave(old)
            new = self._reenter(new)
        elif (before := set(facets.of(old))) != (after := set(facets.of(new))):
            self._index.mark(old.seq, before - after, member=False)
            self._index.mark(old.seq, after - before, member=True)
        if old.text != new.text:
            self._meanings.delete(old.seq)
            self._meanings.add(new.seq, new.text)
        self._write_changes(old, new)
        return new

    def delete(self, record: Record) -> None:
        self._leave(record)
        self._meanings.delete(record.seq)
        self._run("DELETE FROM memories WHERE namespace = ? AND seq = ?", record.seq)

    def reindex(self, reread: Callable[[Record], Record]) -> None:
        """Build all that is derived from the rows afresh."""
        self.clear_index()
        first: int | None = 0
        while first is not None:
            first = self.index_from(first, 500, reread)

    def clear_index(self) -> None:
        self._index.clear(but=facets.EMBEDDED)
        self._vocabulary.clear()
        self._scopes.clear()

    def index_from(self, first: int, most: int, reread: Callable[[Record], Record]) -> int | None:
        """Enter some rows in a cleared index. Returns where to go on, or None after the last."""
        page = self.page(first - 1, most)
        for record in page:
            self._write_changes(record, self._reenter(reread(record)))
        self._meanings.index_again([record.seq for record in page])
        return page[-1].seq + 1 if len(page) == most else None

    def by_id(self, memory_id: str) -> Record:
        found = self._where("id = ?", memory_id)
        if not found:
            raise NotFoundError(f"there is no memory with the id {memory_id!r}")
        return found[0]

    def by_ids(self, ids: Iterable[str]) -> dict[str, Record]:
        rows = self._run_for(_SELECT + " AND id IN ({})", ids)
        return {record.id: record for record in decoded(Record, rows)}

    def by_seq(self, seqs: Iterable[int]) -> dict[int, Record]:
        seqs = list(seqs)
        records = decoded(Record, self._run_for(_BY_SEQ, seqs))
        return Expected(seqs, {record.seq: record for record in records})

    def page(self, after_seq: int, size: int = 500) -> list[Record]:
        return self._where("seq > ? ORDER BY seq LIMIT ?", after_seq, size)

    def with_fingerprints(self, fingerprints: Iterable[int]) -> dict[int | None, list[int]]:
        """The seqs with each, oldest first."""
        statement = (
            "SELECT seq, fingerprint FROM memories WHERE namespace = ? AND fingerprint IN ({})"
        )
        found: dict[int | None, list[int]] = {}
        rows = checked(Record, self._run_for(statement, fingerprints), "seq", "fingerprint")
        for seq, fingerprint in sorted(rows):
            found.setdefault(fingerprint, []).append(seq)
        return found

    def not_outdated(self, fingerprint: int | None, at: int | None, merged: str) -> list[int]:
        """Those with a fingerprint that hold now or after `at`, or whose reason is `merged`."""
        return self._seqs(
            "fingerprint = ? AND (superseded_at IS NULL OR superseded_at > ? OR extra LIKE ?)",
            fingerprint,
            NO_LIMIT if at is None else at,
            f'%"{merged}"%',
        )

    def each(self, seqs: Sequence[int]) -> Iterator[Record]:
        """The records in the order given, a few in memory at a time."""
        for batch in batches(seqs, 500):
            found = self.by_seq(batch)
            yield from (found[seq] for seq in batch if seq in found)

    def ids(self, seqs: Iterable[int]) -> dict[int, str]:
        statement = "SELECT seq, id FROM memories WHERE namespace = ? AND seq IN ({})"
        seqs = list(seqs)
        return Expected(seqs, dict(checked(Record, self._run_for(statement, seqs), "seq", "id")))

    def one(self, seq: int) -> Record:
        return self.by_seq([seq])[seq]

    def of(self, members: int, most: int | None = None) -> Iterator[Record]:
        """The records of a set, or its `most` newest, in the order stored."""
        return self.each(bitmaps.members(members, most)[::-1])

    def labelled(self, label: str, members: int, most: int | None = None) -> list[Record]:
        """The same, of a set in which the index says that each has this label."""
        seqs = bitmaps.members(members, most)[::-1]
        found = self.by_seq(seqs)
        if any(found[seq].label != label for seq in seqs):
            raise DamageError.bad("label")
        return [found[seq] for seq in seqs]

    def metadata_of(self, members: int) -> Iterator[tuple[int, dict[str, Any]]]:
        statement = "SELECT seq, metadata FROM memories WHERE namespace = ? AND seq IN ({})"
        for batch in batches(bitmaps.members(members), 500):
            yield from ((seq, fields_in(one)) for seq, one in self._run_for(statement, batch))

    def side_fields(self) -> Iterator[tuple[int, str]]:
        """Each memory's fields that the index has no words of, as one text to sift them by."""
        self._write_deferred()
        columns = ("seq", "source", "task", "session", "label", "extra", "metadata")
        for seq, *fields in self._sql.scan(selecting("memories", columns), (self._namespace,)):
            yield seq, " ".join(map(str, filter(None, fields)))

    def claiming(self, topic: int, subject: int, *, most: int) -> list[Statement]:
        """The latest on a topic, and on a subject within it."""
        columns = ("seq", "text", "speaker", "created_at", "superseded_at", "extra")
        latest = (
            f"SELECT {', '.join(columns)} FROM memories "
            "WHERE namespace = ? AND {} = ? AND status != 'quarantined' ORDER BY seq DESC LIMIT ?"
        )
        rows = self._run(latest.format("topic"), topic, most)
        if len(rows) == most:
            rows += self._run(latest.format("subject"), subject, most)
        return sorted(Statement.of(*row) for row in set(checked(Record, rows, *columns)))

    def predecessors(self, seq: int) -> list[Record]:
        return list(self.each(self._seqs("superseded_by = ?", seq)))

    def superseded_after(self, at: int) -> int:
        return bitmaps.of(self._seqs("superseded_at > ?", at))

    def used_before_night(self, night: int, first: int = 0, most: int = NO_LIMIT) -> list[int]:
        return self._seqs("night = ? AND seq >= ? ORDER BY seq LIMIT ?", night, first, most)

    def faded_by(self, now: int, most: int = NO_LIMIT) -> list[int]:
        return self._seqs("fades_at <= ? ORDER BY fades_at, seq LIMIT ?", now, most)

    def made_between(self, start: int, end: int) -> int:
        """The set of memories from `start` up to `end`."""
        if start >= end:
            return 0
        found = self._index.read_range(facets.day(start), facets.day(end - 1))
        # The index knows whole days. Rows say which of the first and last day's lie outside.
        for outside in ((start - start % DAY, start), (end, end + -end % DAY)):
            if found and outside[0] < outside[1]:
                found &= ~bitmaps.of(self._seqs("created_at >= ? AND created_at < ?", *outside))
        return found

    def soonest_to_fade(self, most: int) -> list[int]:
        rows = self._run(
            "SELECT seq FROM memories WHERE namespace = ? AND fades_at IS NOT NULL "
            "ORDER BY fades_at, seq LIMIT ?",
            most,
        )
        return [seq for (seq,) in checked(Record, rows, "seq")]

    def overdue(
        self, now: int, by_fsrs: float, by_ebbinghaus: float, longest: int
    ) -> list[tuple[int, float, float | None, int, float]]:
        """The seq, stability, difficulty, last review and stretch of what may be due for review.

        That is a wait within a day of its end, or past it. The wait is the model's factor times
        the stability, and `longest` at most.
        """
        rows = self._run(
            "SELECT seq, stability, difficulty, reviewed_at, stretch FROM memories "
            "WHERE namespace = ? AND fades_at IS NOT NULL AND session IS NULL AND label IS NULL "
            "AND (reviewed_at <= ? OR reviewed_at + "
            "stability * stretch * CASE WHEN difficulty IS NULL THEN ? ELSE ? END <= ?)",
            float(now - longest),
            by_ebbinghaus,
            by_fsrs,
            now + DAY,
        )
        return checked(Record, rows, "seq", "stability", "difficulty", "reviewed_at", "stretch")

    def schedules_after(self, last: Schedule, most: int, *, by_fsrs: bool) -> list[Schedule]:
        """Of one model's memories that have reviews, the next in the order of their fields."""
        columns = "stability, stretch, reviewed_at, seq"
        rows = self._run(
            f"SELECT {columns} FROM memories WHERE namespace = ? AND fades_at IS NOT NULL "
            f"AND session IS NULL AND label IS NULL AND difficulty IS {'NOT ' * by_fsrs}NULL "
            f"AND ({columns}) > (?, ?, ?, ?) ORDER BY {columns} LIMIT ?",
            *last,
            most,
        )
        return checked(Record, rows, *columns.split(", "))

    def earliest(self) -> int | None:
        """The time of the oldest memory."""
        first = "SELECT created_at FROM memories WHERE namespace = ? ORDER BY created_at LIMIT 1"
        return next((at for (at,) in checked(Record, self._run(first), "created_at")), None)

    def newest(self, members: int, before: tuple[int, int], most: int) -> list[Record]:
        """The latest of a set by `created_at` and then `seq`, of those below such a pair."""
        select = "SELECT created_at, seq FROM memories WHERE namespace = ? AND "
        if members.bit_count() <= _FEW:
            rows = self._run_for(select + "seq IN ({})", bitmaps.members(members))
            rows = sorted(checked(Record, rows, "created_at", "seq"), reverse=True)
            return list(self.each([row[1] for row in rows if row < before][:most]))
        select += "(created_at, seq) < (?, ?) ORDER BY created_at DESC, seq DESC LIMIT ?"
        data, seqs, size = bitmaps.to_bytes(members), list[int](), most
        while len(seqs) < most and (rows := self._run(select, *before, size)):
            seqs += bitmaps.having(
                data, [seq for _, seq in checked(Record, rows, "created_at", "seq")]
            )
            before, size = rows[-1], min(4 * size, 4096)
        return list(self.each(seqs[:most]))

    def _where(self, condition: str, *parameters: object) -> list[Record]:
        return decoded(Record, self._run(f"{_SELECT} AND {condition}", *parameters))

    def _seqs(self, condition: str, *parameters: object) -> list[int]:
        statement = f"SELECT seq FROM memories WHERE namespace = ? AND {condition}"
        return sorted(seq for (seq,) in checked(Record, self._run(statement, *parameters), "seq"))

    def _write_changes(self, old: Record, new: Record) -> None:
        changes = {
            column: value
            for column, before, value in zip(Record._fields, old, new, strict=True)
            if before != value
        }
        if changes:
            self._changes.setdefault(old.seq, {}).update(changes)

    def _write_deferred(self) -> None:
        super()._write_deferred()
        if not self._changes:
            return
        alike: defaultdict[tuple[str, ...], list[Row]] = defaultdict(list)
        for seq, changes in self._changes.items():
            alike[tuple(changes)].append((*changes.values(), self._namespace, seq))
        self._changes.clear()
        for columns, rows in alike.items():
            assigned = ", ".join(f"{column} = ?" for column in columns)
            update = f"UPDATE memories SET {assigned} WHERE namespace = ? AND seq = ?"
            self._sql.run_many(update, rows)

    def _enter(self, record: Record, analysis: Analysis) -> None:
        self._index.mark(record.seq, analysis.terms + facets.of(record), member=True)
        self._vocabulary.add(analysis.words)
        self._scopes.count(record, +1)

    def _reenter(self, record: Record) -> Record:
        analysis = analysis_of(record.text, record.tag_list)
        record = record._replace(terms=" ".join(analysis.terms), length=analysis.length)
        self._enter(record, analysis)
        return record

    def _leave(self, record: Record) -> None:
        self._index.mark(record.seq, record.terms.split() + facets.of(record), member=False)
        self._vocabulary.remove(analysis_of(record.text, record.tag_list).words)
        self._scopes.count(record, -1)


def analysis_of(text: str, tags: Sequence[str]) -> Analysis:
    return analyse(" . ".join([text, *tags]) if tags else text)

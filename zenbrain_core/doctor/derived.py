"""Compares all that is derived from the memories with what they would give now."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from zenbrain_core.doctor import sound_values
from zenbrain_core.engine.operation import TEXT_VERSION, Operation
from zenbrain_core.exchange.export.export_format import DERIVED_TABLES, MEMORIES
from zenbrain_core.meaning import builtin
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.storage.memories import analysis_of
from zenbrain_core.storage.protocol import Sql, Table, selecting
from zenbrain_core.storage.records import Record
from zenbrain_core.storage.whole import Whole
from zenbrain_core.writing import analysing, reindexing

_INDEXED = (
    *("seq", "text", "tags", "scope", "kind", "status", "created_at", "session", "speaker"),
    *("label", "importance", "pinned", "dates", "confidence", "metadata"),
)


class Derived(Table):
    """It holds one block of the index at a time. Words and scopes are compared by checksums."""

    def __init__(self, sql: Sql, namespace: str) -> None:
        super().__init__(sql, namespace)
        self.faults: Counter[str] = Counter()
        self.wrong_totals: list[str] = []
        self._words = self._scopes = self._postings_seen = self._meanings_seen = 0

    def examine(self) -> None:
        for block, records in groupby(self._records(), lambda one: one.seq // bitmaps.BLOCK):
            offsets: defaultdict[str, list[int]] = defaultdict(list)
            start, encoded = block * bitmaps.BLOCK, self._meanings_in(block)
            for record in records:
                for term in (*self._terms(record), *self._signs(record, encoded)):
                    offsets[term].append(record.seq % bitmaps.BLOCK)
            embedded = "SELECT seq FROM vectors WHERE namespace = ? AND seq >= ? AND seq < ?"
            for (seq,) in self._run(embedded, start, start + bitmaps.BLOCK):
                offsets[facets.EMBEDDED].append(int(seq) - start)
            self._compare(block, offsets)
        [(meanings,)] = self._run("SELECT COUNT(*) FROM meanings WHERE namespace = ?")
        self.faults["meanings: vectors of no memory"] += meanings - self._meanings_seen
        [(postings,)] = self._run("SELECT COUNT(*) FROM postings WHERE namespace = ?")
        self.faults["postings: a term that no memory has"] += postings - self._postings_seen
        self._totals("words", "word, memories", self._words)
        self._totals("scopes", "scope, memories, length", self._scopes)

    def _records(self) -> Iterator[Record]:
        """Those that can be indexed. The others are reported for their bad values."""
        statement = selecting("memories", Record._fields)
        for row in self._sql.scan(f"{statement} ORDER BY seq", [self._namespace]):
            record = Record._make(row)
            if all(
                sound_values.is_sound(MEMORIES.fields[one], getattr(record, one))
                for one in _INDEXED
            ):
                yield record

    def _terms(self, record: Record) -> Iterable[str]:
        analysis = analysis_of(record.text, record.tag_list)
        stored = sorted(record.terms.split()) if isinstance(record.terms, str) else None
        if (stored, record.length) != (sorted(analysis.terms), analysis.length):
            self.faults["memories: stored terms that are not those of the text"] += 1
        if record != analysing.with_current_topic(record):
            self.faults["memories: a topic that is not that of the text"] += 1
        self._words += sum(_checksum(word, 1) for word in analysis.words)
        self._scopes += _checksum(record.scope, 1, analysis.length)
        return {*analysis.terms, *facets.of(record)}

    def _meanings_in(self, block: int) -> dict[int, object]:
        statement = "SELECT seq, vectors FROM meanings WHERE namespace = ? AND seq >= ? AND seq < ?"
        return dict(self._run(statement, block * bitmaps.BLOCK, (block + 1) * bitmaps.BLOCK))

    def _signs(self, record: Record, encoded: dict[int, object]) -> Iterable[str]:
        """A memory may still be waiting for its built-in vectors."""
        if record.seq not in encoded:
            return ()
        self._meanings_seen += 1
        vectors = builtin.encode(record.text)
        self.faults["meanings: vectors that are not those of the text"] += (
            encoded[record.seq] != vectors
        )
        return facets.of_vectors(vectors)

    def _compare(self, block: int, offsets: dict[str, list[int]]) -> None:
        statement = (
            "SELECT term, members FROM postings WHERE namespace = ? AND block = ? AND term IN ({})"
        )
        stored: dict[str, bytes] = dict(self._run_for(statement, offsets, block))
        self._postings_seen += len(stored)
        for term, members in offsets.items():
            if term not in stored:
                self.faults["postings: a term is missing"] += 1
            elif stored[term] != bitmaps.changed_block(b"", members, []):
                self.faults["postings: a term lists the wrong memories"] += 1

    def _totals(self, table: str, columns: str, expected: int) -> None:
        is_sound = True
        statement = f"SELECT {columns} FROM {table} WHERE namespace = ?"
        for name, *numbers in self._sql.scan(statement, [self._namespace]):
            is_sound = is_sound and all(type(one) is int for one in numbers) and numbers[0] > 0
            expected -= _checksum(name, *numbers) if is_sound else 0
        if expected or not is_sound:
            self.wrong_totals.append(table)


def rebuild(op: Operation) -> None:
    encoded = sorted(seq for seq in op.meanings.seqs() if type(seq) is int)
    for table in DERIVED_TABLES:
        Whole(op.sql, op.namespace).clear(table)
    op.sql.run(  # a row with a bad one of these couldn't be read
        "UPDATE memories SET terms = '', length = 0, topic = NULL, subject = NULL "
        "WHERE namespace = ?",
        [op.namespace],
    )
    op.memories.reindex(analysing.with_current_topic)
    for record in op.memories.each(encoded):
        op.meanings.put(record.seq, builtin.encode(record.text))
    embedded = "SELECT seq FROM vectors WHERE namespace = ? ORDER BY seq"
    for (seq,) in op.sql.scan(embedded, [op.namespace]):
        op.index.mark(seq, [facets.EMBEDDED], member=True)
    op.state.set("analyser", TEXT_VERSION)
    op.state.delete([reindexing.PROGRESS])
    op.flush()


def _checksum(name: object, memories: int, length: int = 0) -> int:
    """Linear in the numbers, so that a row of totals has the sum of its memories' checksums."""
    return (hash(name) | 1) * (memories + (length << 64))

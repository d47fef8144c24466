"""The inverted index: for each term, the set of memories that have it.

Changes gather during a transaction and are written before it commits, or before a read.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

from zenbrain_core.storage import bitmaps
from zenbrain_core.storage.protocol import Sql, Table

_LAST_CHARACTER = "\U0010ffff"


class Index(Table):
    def __init__(self, sql: Sql, namespace: str) -> None:
        super().__init__(sql, namespace)
        # block -> term -> offset -> whether it is now a member
        self._pending: dict[int, defaultdict[str, dict[int, bool]]] = {}

    def mark(self, seq: int, terms: Iterable[str], *, member: bool) -> None:
        block, offset = divmod(seq, bitmaps.BLOCK)
        if block not in self._pending:
            if len(self._pending) >= 16:  # bounds the memory of a large import
                self.flush()
            self._pending[block] = defaultdict(dict)
        changes = self._pending[block]
        for term in terms:
            changes[term][offset] = member

    def read(self, terms: Iterable[str]) -> dict[str, int]:
        """Each term's set, which is 0 for an unknown term."""
        return {term: bitmaps.union(found) for term, found in self._blocks(terms).items()}

    def read_clusters(self, terms: Iterable[str]) -> dict[str, bitmaps.Cluster]:
        return {
            term: bitmaps.Cluster(found) for term, found in self._blocks(terms).items() if found
        }

    def read_any(self, terms: Iterable[str]) -> int:
        """The union of the terms' sets."""
        return bitmaps.union([block for found in self._blocks(terms).values() for block in found])

    def read_one(self, term: str) -> int:
        return self.read([term])[term]

    def read_range(self, first: str, last: str) -> int:
        """The union of the sets of the terms from `first` to `last`."""
        self.flush()
        return bitmaps.union(
            self._run(
                "SELECT block, members FROM postings WHERE namespace = ? AND term BETWEEN ? AND ?",
                first,
                last,
            )
        )

    def terms_between(self, first: str, last: str) -> list[str]:
        self.flush()
        statement = (
            "SELECT DISTINCT term FROM postings WHERE namespace = ? AND term BETWEEN ? AND ?"
        )
        return [term for (term,) in self._run(statement, first, last)]

    def clear(self, but: str) -> None:
        self.flush()
        self._run("DELETE FROM postings WHERE namespace = ? AND term <> ?", but)

    def drop(self, term: str) -> None:
        self.flush()
        self._run("DELETE FROM postings WHERE namespace = ? AND term = ?", term)

    def flush(self) -> None:
        while self._pending:
            self._write_block(*self._pending.popitem())

    def _blocks(self, terms: Iterable[str]) -> dict[str, list[tuple[int, bytes]]]:
        self.flush()
        blocks: dict[str, list[tuple[int, bytes]]] = {term: [] for term in terms}
        for term, block, members in self._run_for(
            "SELECT term, block, members FROM postings WHERE namespace = ? AND term IN ({})", blocks
        ):
            blocks[term].append((block, members))
        return blocks

    def _write_block(self, block: int, changes: dict[str, dict[int, bool]]) -> None:
        stored: dict[str, bytes] = dict(
            self._run_for(
                "SELECT term, members FROM postings "
                "WHERE namespace = ? AND block = ? AND term IN ({})",
                changes,
                block,
            )
        )
        written, emptied = [], []
        for term in sorted(changes):
            added = [offset for offset, member in changes[term].items() if member]
            removed = [offset for offset, member in changes[term].items() if not member]
            if members := bitmaps.changed_block(stored.get(term, b""), added, removed):
                written.append((term, block, members))
            else:
                emptied.append((term, block))
        self._run_many(
            "INSERT INTO postings VALUES (?, ?, ?, ?) "
            "ON CONFLICT (namespace, term, block) DO UPDATE SET members = excluded.members",
            written,
        )
        self._run_many(
            "DELETE FROM postings WHERE namespace = ? AND term = ? AND block = ?", emptied
        )


class Vocabulary(Table):
    """The stored words as they are spelled, each kept for as long as a memory has it."""

    def __init__(self, sql: Sql, namespace: str) -> None:
        super().__init__(sql, namespace)
        self._pending: Counter[str] = Counter()

    def add(self, words: Iterable[str]) -> None:
        self._pending.update(words)

    def remove(self, words: Iterable[str]) -> None:
        self._pending.subtract(words)

    def known(self, words: Iterable[str]) -> list[str]:
        self.flush()
        rows = self._run_for("SELECT word FROM words WHERE namespace = ? AND word IN ({})", words)
        return sorted(word for (word,) in rows)

    def starting_with(self, prefix: str, most: int) -> list[str]:
        self.flush()
        rows = self._run(
            "SELECT word FROM words WHERE namespace = ? AND word BETWEEN ? AND ? "
            "ORDER BY word LIMIT ?",
            prefix,
            prefix + _LAST_CHARACTER,
            most,
        )
        return [word for (word,) in rows]

    def clear(self) -> None:
        self._pending.clear()
        self._run("DELETE FROM words WHERE namespace = ?")

    def flush(self) -> None:
        if not self._pending:
            return
        changes = sorted(self._pending.items())
        self._pending.clear()
        self._run_many(
            "INSERT INTO words VALUES (?, ?, ?) ON CONFLICT (namespace, word) "
            "DO UPDATE SET memories = words.memories + excluded.memories",
            changes,
        )
        self._run_many(
            "DELETE FROM words WHERE namespace = ? AND word = ? AND memories <= 0",
            [(word,) for word, change in changes if change <= 0],
        )

"""The inverted index: for each term, the set of memories that have it.

Changes gather during a transaction and are written before it commits, or before a read.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import reduce
from itertools import compress
from operator import and_
from typing import Any, TypeVar

from zenbrain_core.storage import bitmaps
from zenbrain_core.storage.protocol import DamageError, Sql, Table, inserting
from zenbrain_core.storage.row_checks import Expected
from zenbrain_core.storage.state import StateRows

Value = TypeVar("Value")

_REVISION = "index_revision"
_PUT = inserting("postings", ("term", "block", "members"), keys=2)
_LAST_CHARACTER = "\U0010ffff"


class SetCache:
    """Sets already read, for as long as no process changes the index."""

    _MOST_BITS = 8 * 16 * 2**20

    def __init__(self) -> None:
        self._current: tuple[int, dict[str, int]] = (-1, {})

    def at(self, revision: int, memories: int) -> dict[str, int]:
        known, sets = self._current
        if known != revision or len(sets) * (memories + 2048) > self._MOST_BITS:
            sets = {}
            self._current = (revision, sets)
        return sets


class Index(Table):
    def __init__(self, sql: Sql, namespace: str, state: StateRows, cache: SetCache | None) -> None:
        super().__init__(sql, namespace)
        self._state, self._cache = state, cache
        self._cached: dict[str, int] | None = None
        # block -> term -> the offsets added, and as ~offset those removed, in order
        self._pending: dict[int, defaultdict[str, list[int]]] = {}

    def mark(self, seq: int, terms: Iterable[str], *, member: bool) -> None:
        block, offset = divmod(seq, bitmaps.BLOCK)
        changes, change = self._changes_in(block), offset if member else ~offset
        for term in terms:
            changes[term].append(change)

    def mark_many(self, seqs: Sequence[int], flags: Mapping[str, bytes]) -> None:
        """Add memories of one block. Each term has a byte for each, which is 0 if it lacks it."""
        changes = self._changes_in(seqs[0] // bitmaps.BLOCK)
        offsets = [seq % bitmaps.BLOCK for seq in seqs]
        for term, column in flags.items():
            if any(column):
                changes[term] += compress(offsets, column)

    def read(self, terms: Iterable[str]) -> dict[str, int]:
        """Each term's set, which is 0 for an unknown term."""
        wanted, known = list(terms), self._known()
        if missing := [term for term in wanted if term not in known]:
            for term, blocks in self._blocks(missing).items():
                if not (members := bitmaps.union(blocks)) and blocks:
                    raise DamageError.bad("postings")
                known[term] = members
        return {term: known[term] for term in wanted}

    def remembered(self, key: tuple[Hashable, ...], work_out: Callable[[], Value]) -> Value:
        """What follows from the indexed memories, kept for as long as the sets are."""
        known: dict[Any, Any] = self._known()
        value: Value | None = known.get(key)
        if value is None:
            value = known[key] = work_out()
        return value

    def read_clusters(self, terms: Iterable[str]) -> dict[str, bitmaps.Cluster]:
        blocks = self._blocks(terms)
        return Expected(blocks, {term: bitmaps.Cluster(one) for term, one in blocks.items() if one})

    def read_any(self, terms: Iterable[str]) -> int:
        """The union of the terms' sets."""
        return bitmaps.any_of(self.read(terms).values())

    def read_all(self, terms: Iterable[str]) -> int:
        """The intersection of the terms' sets. With no term it is -1, which has every bit."""
        return reduce(and_, self.read(terms).values(), -1)

    def read_one(self, term: str) -> int:
        known = self._known()
        return known[term] if term in known else self.read([term])[term]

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
        self._state.take(_REVISION)
        self._run("DELETE FROM postings WHERE namespace = ? AND term <> ?", but)

    def drop(self, term: str) -> None:
        self.flush()
        self._state.take(_REVISION)
        self._run("DELETE FROM postings WHERE namespace = ? AND term = ?", term)

    def flush(self) -> None:
        while self._pending:
            self._write_block(*self._pending.popitem())

    def _changes_in(self, block: int) -> defaultdict[str, list[int]]:
        if block not in self._pending:
            if len(self._pending) >= 8:  # bounds the memory of a large import
                self.flush()
            self._pending[block] = defaultdict(list)
        return self._pending[block]

    def _known(self) -> dict[str, int]:
        if self._cached is None and self._cache is not None:  # only readers, who change nothing
            revision, memories = self._state.get(_REVISION, 0), self._state.get("memories", 0)
            self._cached = self._cache.at(revision, memories)
        return {} if self._cached is None else self._cached

    def _blocks(self, terms: Iterable[str]) -> dict[str, list[tuple[int, bytes]]]:
        self.flush()
        blocks: dict[str, list[tuple[int, bytes]]] = {term: [] for term in terms}
        for term, block, members in self._run_for(
            "SELECT term, block, members FROM postings WHERE namespace = ? AND term IN ({})", blocks
        ):
            if term in blocks:  # a damaged page can be out of order
                blocks[term].append((block, members))
        return blocks

    def _write_block(self, block: int, changes: dict[str, list[int]]) -> None:
        self._state.take(_REVISION)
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
            added, removed = _net(changes[term])
            if members := bitmaps.changed_block(stored.get(term, b""), added, removed):
                written.append((term, block, members))
            else:
                emptied.append((term, block))
        self._run_many(_PUT, written)
        self._run_many(
            "DELETE FROM postings WHERE namespace = ? AND term = ? AND block = ?", emptied
        )


def _net(changes: list[int]) -> tuple[list[int], list[int]]:
    """The offsets added and removed, where the last change to each counts."""
    if min(changes) >= 0:
        return changes, []
    last = {max(change, ~change): change for change in changes}.values()
    return [change for change in last if change >= 0], [~change for change in last if change < 0]


class Vocabulary(Table):
    """The stored words as they are spelled, each kept for as long as a memory has it."""

    def __init__(self, sql: Sql, namespace: str) -> None:
        super().__init__(sql, namespace)
        self._pending: Counter[str] = Counter()
        self._added: list[str] = []  # counted in one go, which is quicker

    def add(self, words: Iterable[str]) -> None:
        self._added += words
        if len(self._added) > 1 << 16:
            self._count_added()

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
        self.flush()
        self._run("DELETE FROM words WHERE namespace = ?")

    def _count_added(self) -> None:
        self._pending.update(self._added)
        self._added.clear()

    def flush(self) -> None:
        if self._added:
            self._count_added()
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

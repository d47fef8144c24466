"""Each memory's built-in vectors, which are derived from its text as its terms are."""

from collections.abc import Callable, Iterable

from zenbrain_core.storage import facets
from zenbrain_core.storage.bitmaps import BLOCK
from zenbrain_core.storage.index import Index
from zenbrain_core.storage.protocol import DamageError, Sql, Table

Encode = Callable[[str], bytes]
"""From a text to its vectors, end to end, in signed bytes. Empty for a text that has none."""

_PUT = (
    "INSERT INTO meanings VALUES (?, ?, ?) "
    "ON CONFLICT (namespace, seq) DO UPDATE SET vectors = excluded.vectors"
)


class MeaningRows(Table):
    def __init__(self, sql: Sql, namespace: str, index: Index, encode: Encode | None) -> None:
        super().__init__(sql, namespace)
        self._index, self._encode = index, encode
        self._unsigned: dict[int, bytes] = {}  # of one block, and not yet in the signs' sets

    def add(self, seq: int, text: str) -> None:
        """Does nothing while the built-in meaning is off."""
        if self._encode is not None:
            self.put(seq, self._encode(text))

    def put(self, seq: int, vectors: bytes) -> None:
        self._defer(_PUT, (seq, vectors))
        self._index.mark(seq, facets.of_encoded(vectors), member=True)
        if next(iter(self._unsigned), seq) // BLOCK != seq // BLOCK:
            self._write_deferred()
        if vectors:
            self._unsigned[seq] = vectors

    def delete(self, seq: int) -> None:
        for vectors in self.of([seq]).values():
            self._index.mark(seq, facets.of_vectors(vectors), member=False)
            self._run("DELETE FROM meanings WHERE namespace = ? AND seq = ?", seq)

    def seqs(self) -> list[int]:
        return [seq for (seq,) in self._run("SELECT seq FROM meanings WHERE namespace = ?")]

    def index_again(self, seqs: Iterable[int]) -> None:
        for seq, vectors in sorted(self.of(seqs).items()):
            self._index.mark(seq, facets.of_vectors(vectors), member=True)

    def of(self, seqs: Iterable[int]) -> dict[int, bytes]:
        statement = "SELECT seq, vectors FROM meanings WHERE namespace = ? AND seq IN ({})"
        found: dict[int, bytes] = dict(self._run_for(statement, seqs))
        if any(type(one) is not bytes or len(one) % len(facets.SIGNS) for one in found.values()):
            raise DamageError.bad("meanings")
        return found

    def _write_deferred(self) -> None:
        super()._write_deferred()
        if unsigned := self._unsigned:
            self._unsigned = {}
            self._index.mark_many(list(unsigned), facets.sign_columns(unsigned.values()))

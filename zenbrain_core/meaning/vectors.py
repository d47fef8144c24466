"""Embeddings: makes the missing ones, and searches them in the database or in a NumPy matrix.

This module is imported only when the coordinator has an embedder. The embedder is never called
inside a transaction, so a slow model holds no lock and a failing one undoes no write.
"""

import threading
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from zenbrain_core._support import log
from zenbrain_core.engine import Engine
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError, ModelWarning, missing_extra
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.storage.protocol import Mode, UnwritableError, VectorIndex, batches
from zenbrain_core.storage.records import Record

try:
    import numpy as np
    from numpy.typing import NDArray
except ImportError as error:
    raise missing_extra("embeddings", error) from error

Matrix = NDArray[np.float32]

_BATCH = 256
# Names can't tell two lambdas apart, so a model is also known by its vector for this text.
_PROBE = "A memory fades unless it is used."
_SAME_MODEL = 0.98


class MatrixSimilarities(NamedTuple):
    cosines: Matrix  # by seq; 0 for a memory with no vector

    def nearest(self, among: int, count: int, floor: float) -> list[int]:
        close = np.flatnonzero(_mask(among, len(self.cosines)) & (self.cosines > floor))
        return [int(seq) for seq in close[np.argsort(-self.cosines[close], kind="stable")[:count]]]

    def of(self, seqs: list[int]) -> dict[int, float]:
        return {seq: float(self.cosines[seq]) for seq in seqs if seq < len(self.cosines)}


class IndexedSimilarities(NamedTuple):
    """The same, asked of the database."""

    op: Operation
    vectors: VectorIndex
    query: bytes

    def nearest(self, among: int, count: int, floor: float) -> list[int]:
        among &= self.op.index.read_one(facets.EMBEDDED)
        found = self.vectors.nearest(self.op.sql, self.op.namespace, self.query, among, count)
        return [seq for seq, cosine in found if cosine > floor]

    def of(self, seqs: list[int]) -> dict[int, float]:
        return self.vectors.cosines(self.op.sql, self.op.namespace, self.query, seqs)


class Embeddings:
    def __init__(self, engine: Engine, embedder: Callable[[list[str]], Any]) -> None:
        self._engine, self._embedder = engine, embedder
        fallback = getattr(embedder, "__qualname__", type(embedder).__qualname__)
        self._name = str(getattr(embedder, "name", fallback))
        self._probe: Matrix | None = None
        self._failed = 0  # memories not to try again until `retry`
        self._lock = threading.Lock()
        self._matrix: Matrix = np.zeros((0, 0), np.float32)
        self._loaded = -1
        self._index: VectorIndex | None = None

    def check(self) -> bool:
        """Whether the embedder works. Refuses one that didn't make the store's vectors."""
        if self._probe is None and (vectors := self._embed([_PROBE])) is not None:
            self._index = self._engine.store.vector_index(len(vectors[0]))
            self._probe = vectors[0]
        if self._probe is not None:
            with self._engine.operation(Mode.READ) as op:
                self._refuse_another_model(op)
        return self._probe is not None

    def catch_up(self, *, retry: bool = False) -> None:
        """Embed every memory that has no vector yet."""
        if retry:
            self._failed = 0
        with self._engine.operation(Mode.READ) as op:
            missing = op.everything() & ~op.index.read_one(facets.EMBEDDED) & ~self._failed
            is_behind = bool(self._unindexed(op))  # after a restore
        while is_behind:
            with self._engine.operation(Mode.WRITE) as op:
                is_behind = self._extend_index(op)
        for seqs in batches(bitmaps.members(missing), _BATCH):
            with self._engine.operation(Mode.READ) as op:
                records = list(op.memories.each(seqs))
            vectors = self._embed([_embedded_text(record) for record in records])
            if vectors is None:
                self._failed |= bitmaps.of(seqs)
            else:
                self._write(records, vectors)

    def start_over(self) -> None:
        """Replace the store's vectors with this embedder's."""
        if self._embed([_PROBE]) is None:
            raise InvalidInputError(f"the embedder {self._name!r} fails, so no vector was replaced")
        with self._engine.operation(Mode.WRITE) as op:
            op.vectors.clear()
            op.state.set("embedder", None)
        if self.check():
            self.catch_up(retry=True)

    def embed_query(self, query: str) -> Matrix | None:
        if not self.check():
            return None
        with suppress(UnwritableError):  # what has no vector is still found by its words
            self.catch_up()
        vectors = self._embed([query])
        return None if vectors is None else vectors[0]

    def similarities(
        self, op: Operation, query: Matrix
    ) -> MatrixSimilarities | IndexedSimilarities:
        self._refuse_another_model(op)
        if self._index is not None:
            return IndexedSimilarities(op, self._index, query.astype("<f4").tobytes())
        with self._lock:
            while rows := op.vectors.after(self._loaded):
                numbers, seqs, blobs = zip(*rows, strict=True)
                self._make_room(op.state.get("memories", 0), len(query))
                vectors = np.frombuffer(b"".join(blobs), "<f4").reshape(len(rows), -1)
                self._matrix[list(seqs)] = vectors
                self._loaded = numbers[-1]
            self._make_room(0, len(query))
            # The matrix keeps the row of a text that has since been edited or forgotten.
            embedded = _mask(op.index.read_one(facets.EMBEDDED), len(self._matrix))
            return MatrixSimilarities(self._matrix @ query * embedded)

    def _make_room(self, rows: int, dimensions: int) -> None:
        if not self._matrix.size or len(self._matrix) < rows:
            grown = np.zeros((rows + rows // 4 + 1, dimensions), np.float32)
            if self._matrix.size:
                grown[: len(self._matrix)] = self._matrix
            self._matrix = grown

    def _write(self, records: Sequence[Record], vectors: Matrix) -> None:
        assert self._probe is not None
        with self._engine.operation(Mode.WRITE) as op:
            self._refuse_another_model(op)
            if not op.state.get("embedder", None):
                op.state.set("embedder", {"name": self._name, "probe": self._probe.tolist()})
            # Meanwhile, a memory may have been forgotten or changed.
            current = op.memories.by_seq(record.seq for record in records)
            for record, vector in zip(records, vectors, strict=True):
                if record.seq in current and current[record.seq].text == record.text:
                    op.vectors.put(record.seq, vector.astype("<f4").tobytes())
            self._extend_index(op)

    def _unindexed(self, op: Operation) -> list[tuple[int, int, bytes]]:
        if self._index is None:
            return []
        self._refuse_another_model(op)
        return op.vectors.after(self._index.last(op.sql, op.namespace))

    def _extend_index(self, op: Operation) -> bool:
        """Whether there was anything to add."""
        if (rows := self._unindexed(op)) and self._index is not None:
            self._index.add(op.sql, op.namespace, rows)
        return bool(rows)

    def _refuse_another_model(self, op: Operation) -> None:
        stored: dict[str, Any] | None = op.state.get("embedder", None)
        if stored is None or self._probe is None:
            return
        probe = np.array(stored["probe"], np.float32)
        if (
            probe.shape != self._probe.shape
            or np.sum((probe - self._probe) ** 2) > 2 - 2 * _SAME_MODEL
        ):
            raise InvalidInputError(
                f"this store's vectors were made by the embedder {stored['name']!r}, and "
                f"{self._name!r} gives different ones: use that one, or call reembed() "
                "or run zenbrain reembed"
            )

    def _embed(self, texts: list[str]) -> Matrix | None:
        """Unit vectors, or None and a warning."""
        try:
            vectors = np.array(self._embedder(texts), np.float32)
            width = vectors.shape[-1:] if self._probe is None else self._probe.shape
            if vectors.shape != (len(texts), *width) or not np.isfinite(vectors).all():
                raise ValueError(f"it must give {len(texts)} finite vectors, all of one length")
        except Exception as error:  # noqa: BLE001 (the caller's code may raise anything)
            message = f"the embedder {self._name!r} failed, so words alone are used: {error!r}"
            log.write(log.WARNING, "the embedder failed: %s", type(error).__name__)
            warnings.warn(message, ModelWarning, stacklevel=2)
            return None
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        return np.asarray(vectors / np.maximum(lengths, 1e-30), np.float32)


def _mask(members: int, size: int) -> NDArray[np.uint8]:
    data = np.frombuffer(bitmaps.to_bytes(members) or b"\0", np.uint8)
    return np.unpackbits(data, count=size, bitorder="little")


def _embedded_text(record: Record) -> str:
    return record.text if record.speaker is None else f"{record.speaker}: {record.text}"

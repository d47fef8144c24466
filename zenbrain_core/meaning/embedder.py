"""A caller's embedder: checks it, finds its scale, and makes the vectors that are missing.

This module is imported only when the coordinator has an embedder. The embedder is never called
inside a transaction, so a slow model holds no lock and a failing one undoes no write.
"""

import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Any

from zenbrain_core._support import log
from zenbrain_core.engine import Engine
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError, ModelWarning, missing_extra
from zenbrain_core.meaning import passages
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.storage.protocol import Mode, UnwritableError, VectorIndex, batches
from zenbrain_core.storage.records import Record
from zenbrain_core.text.analyser import speaker_terms

try:
    import numpy as np
except ImportError as error:
    raise missing_extra("embeddings", error) from error

from zenbrain_core.meaning.embedder_search import (
    EmbedderSimilarities,
    Matrix,
    Nearest,
    VectorMatrix,
)

_BATCH = 256
_PASSAGE = 400  # characters; a small model reads about 1,000 at most
# Names can't tell two lambdas apart, so a model is also known by its vector for this text.
_PROBE = "A memory fades unless it is used."
_SAME_MODEL = 0.98
# Model-written. No question has to do with any statement.
_UNRELATED_QUESTIONS = (
    "When does my passport expire?",
    "Which port does the server listen on?",
    "Can you suggest a novel for the holidays?",
    "What did the dentist say?",
    "how to repair a bicycle chain",
    "Who won the chess tournament?",
)
_UNRELATED_STATEMENTS = (
    "I planted tomatoes behind the shed last spring.",
    "The invoice was paid twice, so we asked for a refund.",
    "My niece has started to learn the trumpet.",
    "It snowed all weekend.",
    "We agreed to paint the kitchen green.",
    "Whales sing to each other over long distances.",
    "I prefer my tea without sugar.",
    "The election was moved to October.",
)


class Embeddings:
    def __init__(self, engine: Engine, embedder: Callable[[list[str]], Any]) -> None:
        self._engine, self._embedder = engine, embedder
        fallback = getattr(embedder, "__qualname__", type(embedder).__qualname__)
        self._name = str(getattr(embedder, "name", fallback))
        self._query_prefix = str(getattr(embedder, "query_prefix", ""))
        self._passage_prefix = str(getattr(embedder, "passage_prefix", ""))
        self._probe: Matrix | None = None
        self._failed = 0  # memories not to try again until `retry`
        self._chance: float | None = None
        self._matrix = VectorMatrix()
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

    def catch_up(self, *, retry: bool = False, wait: bool = True) -> None:
        """Embed every memory that has no vector yet. Each batch is kept as it is made."""
        if retry:
            self._failed = 0
        with self._engine.operation(Mode.READ) as op:
            missing = op.everything() & ~op.index.read_one(facets.EMBEDDED) & ~self._failed
            is_behind = bool(self._unindexed(op))  # after a restore
        while is_behind:
            with self._engine.operation(Mode.WRITE, wait=wait) as op:
                is_behind = self._extend_index(op)
        for seqs in batches(bitmaps.members(missing), _BATCH):
            with self._engine.operation(Mode.READ) as op:
                records = list(op.memories.each(seqs))
            if not self._embed_what_it_takes(records, wait=wait):
                self._failed |= missing & ((2 << seqs[0]) - 1)
                return

    def _embed_what_it_takes(self, records: Sequence[Record], *, wait: bool) -> bool:
        """False if the embedder is down. A batch that it refuses is halved, to find the cause."""
        parts, is_known_to_work = [records] if records else [], False
        while parts:
            part = parts.pop()
            cut = list(map(_passages_of, part))
            texts = [self._passage_prefix + text for some in cut for text in some]
            halves = [part[len(part) // 2 :], part[: len(part) // 2]]
            if len(texts) > _BATCH and len(part) > 1:
                parts += halves
            elif (vectors := self._embed(texts, warn=not is_known_to_work)) is not None:
                ends = list(accumulate(map(len, cut)))
                self._write(part, np.split(vectors, ends[:-1]), wait=wait)
            elif len(part) == 1:
                self._failed |= 1 << part[0].seq
            elif is_known_to_work or self._embed([_PROBE], warn=False) is not None:
                is_known_to_work = True
                parts += halves
            else:
                return False
        return True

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
        """The query goes first, so an embedder that is down is called only once."""
        if not self.check() or (vectors := self._embed([self._query_prefix + query])) is None:
            return None
        with suppress(UnwritableError):  # what has no vector is still found by its words
            self.catch_up(wait=False)
        if self._chance is None:
            self._chance = self._measure_chance()
        return None if self._chance is None else vectors[0]

    def similarities(self, op: Operation, query: Matrix, visible: int) -> EmbedderSimilarities:
        self._refuse_another_model(op)
        nearest = (
            self._matrix.nearest_to(op, query)
            if self._index is None
            else _in(self._index, op, query)
        )
        return EmbedderSimilarities(op, query, visible, self._chance or 0.0, nearest)

    def _measure_chance(self) -> float | None:
        """The usual cosine of unrelated texts: near 0 for some models, and 0.7 for others."""
        questions = [self._query_prefix + text for text in _UNRELATED_QUESTIONS]
        statements = [self._passage_prefix + text for text in _UNRELATED_STATEMENTS]
        if (vectors := self._embed(questions + statements)) is None:
            return None
        usual = float(np.median(vectors[: len(questions)] @ vectors[len(questions) :].T))
        return usual if usual < _SAME_MODEL else 0.0  # it knows none of these texts

    def _write(self, records: Sequence[Record], vectors: Sequence[Matrix], *, wait: bool) -> None:
        assert self._probe is not None
        with self._engine.operation(Mode.WRITE, wait=wait) as op:
            self._refuse_another_model(op)
            if not op.state.get("embedder", None):
                op.state.set("embedder", {"name": self._name, "probe": self._probe.tolist()})
            # Meanwhile, a memory may have been forgotten or changed.
            current = op.memories.by_seq(record.seq for record in records)
            for record, own in zip(records, vectors, strict=True):
                if record.seq in current and current[record.seq].text == record.text:
                    op.vectors.put(record.seq, _packed(own))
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

    def _embed(self, texts: list[str], *, warn: bool = True) -> Matrix | None:
        """Unit vectors, or None and a warning."""
        try:
            vectors = np.array(self._embedder(texts), np.float32)
            width = vectors.shape[-1:] if self._probe is None else self._probe.shape
            if vectors.shape != (len(texts), *width) or not np.isfinite(vectors).all():
                raise ValueError(f"it must give {len(texts)} finite vectors, all of one length")
        except Exception as error:  # noqa: BLE001 (the caller's code may raise anything)
            message = f"the embedder {self._name!r} failed, so words alone are used: {error!r}"
            log.write(log.WARNING, "the embedder failed: %s", type(error).__name__)
            if warn:
                warnings.warn(message, ModelWarning, stacklevel=2)
            return None
        return _unit(vectors)


def _unit(vectors: Matrix) -> Matrix:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-30), np.float32)


def _packed(vectors: Matrix) -> bytes:
    """The mean of several passages stands for their text, whose end the model might not read."""
    if len(vectors) > 1:
        vectors = np.vstack([_unit(vectors.mean(axis=0, keepdims=True)), vectors])
    return vectors.astype("<f4").tobytes()


def _in(index: VectorIndex, op: Operation, query: Matrix) -> Nearest:
    packed = query.astype("<f4").tobytes()
    return lambda among, count: [
        seq for seq, _ in index.nearest(op.sql, op.namespace, packed, among, count)
    ]


def _passages_of(record: Record) -> list[str]:
    """A person's name says who did what a turn tells. A role says nothing."""
    is_named = record.speaker is not None and speaker_terms(record.speaker)
    lead = f"{record.speaker}: " if is_named else ""
    return [lead + record.text[start:end] for start, end in passages.spans(record.text, _PASSAGE)]

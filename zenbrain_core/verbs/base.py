"""What all of the coordinator's methods share."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING

from zenbrain_core._support import inputs
from zenbrain_core.engine.operation import Brain, Operation
from zenbrain_core.storage.protocol import Access
from zenbrain_core.storage.records import Record
from zenbrain_core.writing.authoring import Author

if TYPE_CHECKING:
    from zenbrain_core.meaning.vectors import Embeddings


class Verbs:
    _brain: Brain
    _author: Author
    _embeddings: "Embeddings | None" = None

    def _reading(self) -> AbstractContextManager[Operation]:
        return self._brain.operation(Access.READ)

    def _writing(self) -> AbstractContextManager[Operation]:
        return self._brain.operation(Access.WRITE)

    def _working_embeddings(self) -> "Embeddings | None":
        """None if there is no embedder, or it fails. One that isn't the store's is refused."""
        return self._embeddings if self._embeddings and self._embeddings.check() else None

    @contextmanager
    def _storing(self) -> Iterator[Operation]:
        """A write of texts, which are embedded once it has committed."""
        embeddings = self._working_embeddings()
        with self._writing() as op:
            yield op
        if embeddings is not None:
            embeddings.catch_up()


def record_of(op: Operation, memory_id: str) -> Record:
    return op.memories.by_id(inputs.label(memory_id, "the memory's id"))

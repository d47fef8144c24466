"""The engine: one namespace of a store, with its clock, its config and its models."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import tzinfo
from typing import TYPE_CHECKING, TypeVar

from zenbrain_core._support import log
from zenbrain_core.clock import Clock
from zenbrain_core.config import Config
from zenbrain_core.engine.language_model import Ask, LanguageModel
from zenbrain_core.engine.operation import Operation
from zenbrain_core.storage.index import SetCache
from zenbrain_core.storage.meanings import Encode
from zenbrain_core.storage.protocol import Mode, Store

if TYPE_CHECKING:
    from zenbrain_core.meaning.embedder import Embeddings

Result = TypeVar("Result")


class Engine:
    """Gives out operations. No model is called while one is open, so none holds a lock."""

    def __init__(
        self,
        store: Store,
        namespace: str,
        config: Config,
        clock: Clock,
        zone: tzinfo,
        seed: int | None = None,
        llm: LanguageModel | None = None,
    ) -> None:
        self.store, self.namespace, self.config = store, namespace, config
        self.clock, self.zone, self.seed, self.llm = clock, zone, seed, llm
        self.embeddings: Embeddings | None = None
        self.encode: Encode | None = None  # the built-in table, if it is on and no embedder is
        self.cache = SetCache()

    @contextmanager
    def operation(self, access: Mode) -> Iterator[Operation]:
        with self.store.transaction(access) as sql:
            op = Operation(sql, self, access)
            if access is not Mode.READ:
                op.note_settings()
            yield op
            op.flush()
        for change in op.journal if access is Mode.WRITE else ():
            log.write(log.DEBUG, "%s: %s", change.action, ", ".join(change.memory_ids))

    def reading(self) -> AbstractContextManager[Operation]:
        return self.operation(Mode.READ)

    def writing(self) -> AbstractContextManager[Operation]:
        return self.operation(Mode.WRITE)

    @contextmanager
    def storing(self) -> Iterator[Operation]:
        """A write of texts, which are embedded once it has committed."""
        with self.embedding_after(Mode.WRITE), self.writing() as op:
            yield op

    @contextmanager
    def erasing(self) -> Iterator[Operation]:
        """A write after which nothing of the deleted rows stays in the store's files."""
        with self.writing() as op:
            yield op
        self.store.scrub()
        log.write(log.INFO, "memories erased: %d", op.destroyed)

    @contextmanager
    def embedding_after(self, access: Mode, *, retry: bool = False) -> Iterator[None]:
        """Embed what the block writes. An embedder that isn't the store's is refused first."""
        embeddings = self.embeddings if self.embeddings and self.embeddings.check() else None
        yield
        if embeddings is not None and access is Mode.WRITE:
            embeddings.catch_up(retry=retry)

    def consulting(self, work: Callable[[Operation, Ask], Result], access: Mode) -> Result:
        """Run work that may ask the language model. A rehearsal finds out what it will ask."""
        answers: dict[str, str | None] = {}
        if self.llm is not None:
            prompts: list[str] = []
            with self.operation(Mode.REHEARSE) as op:
                work(op, prompts.append)
            answers = self.llm.answers(prompts, keep=access is Mode.REHEARSE)
        with self.operation(access) as op:
            return work(op, answers.get)

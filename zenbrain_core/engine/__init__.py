"""The engine: one namespace of a store, with its clock, its config and its models."""

import os
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import tzinfo
from typing import TYPE_CHECKING, TypeVar

from zenbrain_core._support import log
from zenbrain_core._support.guarding import guarded
from zenbrain_core.clock import Clock
from zenbrain_core.config import Config
from zenbrain_core.engine.language_model import Ask, LanguageModel
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import StorageError
from zenbrain_core.storage.index import SetCache
from zenbrain_core.storage.meanings import Encode
from zenbrain_core.storage.protocol import BusyError, Mode, Store, UnwritableError

if TYPE_CHECKING:
    from zenbrain_core.meaning.embedder import Embeddings

Result = TypeVar("Result")

_NOTES_IN_A_STEP, _NOTES_IN_PASSING = 500, 8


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
        self.inbox = store.inbox(namespace)
        self.read_note: Callable[[Operation, str], None] | None = None
        self.expects_notes = False  # if so, even a read first tries to clear the inbox

    @guarded
    def operation(self, access: Mode, *, wait: bool = True) -> Generator[Operation, None, None]:
        """A write first acts on the notes in the inbox, as they came before it."""
        if self.expects_notes and access is not Mode.WRITE:
            self.catch_up_if_free()
        most = _NOTES_IN_A_STEP if wait else _NOTES_IN_PASSING
        may_mend, is_stale = self.read_note is not None, False
        while True:
            if is_stale:  # any write brings the times back
                self.catch_up_if_free()
                may_mend = is_stale = False
            with self.store.transaction(access, wait=wait) as sql:
                op = Operation(sql, self, access)
                if access is not Mode.READ:
                    op.note_settings()
                    op.leaps.follow(op.now)
                elif may_mend and op.leaps.has_returned(op.now):
                    is_stale = True
                    continue
                notes = self._read_notes(op, most) if access is Mode.WRITE else []
                if is_clear := len(notes) < most:
                    yield op
                if access is not Mode.READ:
                    op.flush()
                if notes:
                    self.inbox.delete(op.state, notes)
            if is_clear:
                break
            if not wait:
                raise BusyError("earlier notes are still waiting")
        if access is Mode.WRITE:
            self.expects_notes = False
        for change in op.journal if access is Mode.WRITE else ():
            log.write(log.DEBUG, "%s: %s", change.action, ", ".join(change.memory_ids))

    def reading(self) -> AbstractContextManager[Operation]:
        return self.operation(Mode.READ)

    def writing(self) -> AbstractContextManager[Operation]:
        return self.operation(Mode.WRITE)

    def writing_if_free(self) -> AbstractContextManager[Operation]:
        """For what a read writes in passing. It raises `BusyError` where another write waits."""
        return self.operation(Mode.WRITE, wait=False)

    def leave_note(self, note: str) -> None:
        """The next write of any process gives it to `read_note`."""
        self.inbox.put(f"{time.time_ns():020}-{os.urandom(4).hex()}", note)
        self.expects_notes = True

    def catch_up_if_free(self) -> None:
        with suppress(UnwritableError), self.writing_if_free():
            pass

    @guarded
    def storing(self) -> Generator[Operation, None, None]:
        """A write of texts, which are embedded once it has committed."""
        with self.embedding_after(Mode.WRITE), self.writing() as op:
            yield op

    @guarded
    def erasing(self) -> Generator[Operation, None, None]:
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

    def close(self) -> None:
        if self.expects_notes:
            with suppress(StorageError):  # they stay for the next writer
                self.catch_up_if_free()
        self.store.close()

    def _read_notes(self, op: Operation, most: int) -> list[str]:
        if self.read_note is None or not self.inbox.may_have_notes(op.state):
            return []
        notes = self.inbox.oldest(op.state, most)
        for note in notes.values():
            self.read_note(op, note)
        return list(notes)

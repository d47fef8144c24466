"""The public face of the engine. Its methods are in `verbs`, by theme."""

import os
from collections.abc import Callable, Iterator
from datetime import UTC, tzinfo
from functools import wraps
from types import FunctionType
from typing import TYPE_CHECKING, Any, Self, TypeVar

from zenbrain_core._support import inputs, times
from zenbrain_core._support.ranges import whole
from zenbrain_core.clock import Clock, SystemClock
from zenbrain_core.config import Config
from zenbrain_core.engine.operation import SYMPTOMS, Brain
from zenbrain_core.errors import InvalidInputError, NotFoundError
from zenbrain_core.model import Memory
from zenbrain_core.storage.index import SetCache
from zenbrain_core.storage.opening import open_store
from zenbrain_core.storage.protocol import UnwritableError
from zenbrain_core.storage.records import Record
from zenbrain_core.verbs.arguments import DEFAULT
from zenbrain_core.verbs.continuity_verbs import Continuing
from zenbrain_core.verbs.correction_verbs import Correcting
from zenbrain_core.verbs.document_verbs import Documents
from zenbrain_core.verbs.export_verbs import Exporting
from zenbrain_core.verbs.import_verbs import Importing
from zenbrain_core.verbs.keeping import Keeping
from zenbrain_core.verbs.link_verbs import Linking
from zenbrain_core.verbs.meeting_verbs import Meetings
from zenbrain_core.verbs.recall_verbs import Recalling
from zenbrain_core.verbs.schedule_verbs import Scheduling
from zenbrain_core.verbs.store_verbs import Storing
from zenbrain_core.writing import reindexing
from zenbrain_core.writing.authoring import Author

if TYPE_CHECKING:
    from zenbrain_core.model.check_report import CheckReport

Class = TypeVar("Class", bound=type)


def _blame(brain: Brain, error: Exception) -> None:
    if not isinstance(error, NotFoundError):
        from zenbrain_core.doctor import blaming

        blaming.blame(brain, error)


def _blaming_damage(cls: Class) -> Class:
    """Rows are also read after their transaction has ended, so every verb is watched whole."""

    def watched(verb: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(verb)
        def call(self: "MemoryCoordinator", /, *arguments: Any, **keywords: Any) -> Any:
            try:
                return verb(self, *arguments, **keywords)
            except SYMPTOMS as error:
                _blame(self._brain, error)
                raise

        return call

    for name in dir(cls):
        is_verb = not name.startswith("_") and name not in vars(cls)
        if is_verb and isinstance(verb := getattr(cls, name), FunctionType):
            setattr(cls, name, watched(verb))
    return cls


@_blaming_damage
class MemoryCoordinator(
    Storing,
    Keeping,
    Recalling,
    Scheduling,
    Correcting,
    Linking,
    Continuing,
    Importing,
    Documents,
    Meetings,
    Exporting,
):
    """A memory that fades, strengthens with use and consolidates in sleep.

    `path` is a SQLite file, made if it is missing, or a postgresql:// URL; with none, the store
    lives in memory.
    `namespace` is a user or tenant. `timezone` says when "yesterday" was. With a `SimulatedClock`
    and a `seed`, a run repeats exactly. Threads may share one coordinator, and processes one file.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        clock: Clock | None = None,
        config: Config | None = None,
        namespace: str = DEFAULT,
        timezone: str | tzinfo = UTC,
        seed: int | None = None,
        embedder: Callable[[list[str]], Any] | None = None,
        llm: Callable[[str], str] | None = None,
    ) -> None:
        clock = SystemClock() if clock is None else clock
        config = Config() if config is None else config
        if not callable(getattr(clock, "now", None)):
            raise InvalidInputError("clock must have a now() method, as SimulatedClock has")
        if not isinstance(config, Config):
            raise InvalidInputError(f"config must be a Config, not {type(config).__name__}")
        times.instant(clock.now(), "the clock's time")
        namespace, zone = inputs.label(namespace, "namespace"), inputs.zone(timezone)
        seed = None if seed is None else whole("seed", seed)
        if embedder is not None and not callable(embedder):
            raise InvalidInputError("embedder must be a callable from a list of texts to vectors")
        if llm is not None and not callable(llm):
            raise InvalidInputError("llm must be a callable from a prompt to its answer")
        self._brain = Brain(
            open_store(path, namespace), namespace, config, clock, zone, seed, SetCache(), _blame
        )
        self._author = Author(self._brain, llm)
        try:
            reindexing.update_index(self._brain)
            if embedder is not None:
                from zenbrain_core.meaning import vectors

                self._embeddings = vectors.Embeddings(self._brain, embedder)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def check(self, repair: bool = False) -> "CheckReport":
        """Compare the namespace's rows with each other and with its index, as of one moment.

        `repair` rebuilds the index, and mends what can be mended without losing a memory.
        """
        from zenbrain_core.doctor import checking

        return checking.check(self._brain, repair=inputs.flag(repair, "repair"))

    def close(self) -> None:
        self._brain.store.close()

    def _paged(self, seqs: list[int]) -> Iterator[Memory]:
        try:
            yield from super()._paged(seqs)
        except SYMPTOMS as error:
            _blame(self._brain, error)
            raise

    def _used(self, records: list[Record], reinforce: bool) -> list[Memory]:
        try:
            return super()._used(records, reinforce)
        except UnwritableError:  # the hits are worth more than the note of their use
            return super()._used(records, False)

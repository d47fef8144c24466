"""The public face of the engine. Its methods are in `verbs`, by theme."""

import os
from collections.abc import Callable
from datetime import UTC, tzinfo
from typing import TYPE_CHECKING, Any, Self

from zenbrain_core._support import inputs, times
from zenbrain_core._support.ranges import whole
from zenbrain_core.clock import Clock, SystemClock
from zenbrain_core.config import Config
from zenbrain_core.engine import Engine
from zenbrain_core.engine.language_model import LanguageModel, Llm
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.meaning import builtin
from zenbrain_core.storage.opening import open_store
from zenbrain_core.strength import uses
from zenbrain_core.verbs.arguments import DEFAULT
from zenbrain_core.verbs.continuity_verbs import ContinuityVerbs
from zenbrain_core.verbs.correction_verbs import CorrectionVerbs
from zenbrain_core.verbs.document_verbs import DocumentVerbs
from zenbrain_core.verbs.export_verbs import ExportVerbs
from zenbrain_core.verbs.import_verbs import ImportVerbs
from zenbrain_core.verbs.link_verbs import LinkVerbs
from zenbrain_core.verbs.meeting_verbs import MeetingVerbs
from zenbrain_core.verbs.recall_verbs import RecallVerbs
from zenbrain_core.verbs.schedule_verbs import ScheduleVerbs
from zenbrain_core.verbs.write_verbs import MemoryVerbs, ReceiptVerbs
from zenbrain_core.writing import reindexing

if TYPE_CHECKING:
    from zenbrain_core.model.check_report import CheckReport
    from zenbrain_core.verbs.collection import Entries


class MemoryCoordinator(
    MemoryVerbs,
    RecallVerbs,
    ScheduleVerbs,
    CorrectionVerbs,
    LinkVerbs,
    ContinuityVerbs,
    ImportVerbs,
    DocumentVerbs,
    MeetingVerbs,
    ExportVerbs,
):
    """A memory that fades, strengthens with use and consolidates in sleep.

    `path` is a SQLite file, made if it is missing, or a postgresql:// URL; with none, the store
    lives in memory.
    `namespace` is a tenant. `timezone` says when "yesterday" was. With a `SimulatedClock`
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
        llm: Llm | None = None,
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
        model = None if llm is None else LanguageModel(llm, screened=config.quarantine)
        self.engine = Engine(
            open_store(path, namespace), namespace, config, clock, zone, seed, model
        )
        self.with_receipts = ReceiptVerbs(self.engine)
        """The methods that write a text, each returning a `Receipt` in place of its `Memory`."""
        try:
            if embedder is not None:
                from zenbrain_core.meaning.embedder import Embeddings

                self.engine.embeddings = Embeddings(self.engine, embedder)
            elif config.builtin_meaning:
                self.engine.encode = builtin.encode
            reindexing.update_index(self.engine)
            self.engine.read_note = uses.count_late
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

        return checking.check(self.engine, repair=inputs.flag(repair, "repair"))

    def reembed(self) -> None:
        """Replace the store's vectors with those of this coordinator's embedder."""
        if self.engine.embeddings is None:
            raise InvalidInputError("there is no embedder: open the store with embedder=")
        self.engine.embeddings.start_over()

    def entries(self, collection: str) -> "Entries":
        """A collection of JSON values, by key and in order. It exists once it holds one."""
        from zenbrain_core.verbs.collection import Entries

        return Entries(self.engine, inputs.text(collection, "collection"))

    def close(self) -> None:
        self.engine.close()

"""What one call on the coordinator works with: one transaction, one config and one time."""

from typing import TYPE_CHECKING

from zenbrain_core._support import inputs, times
from zenbrain_core.config import Config
from zenbrain_core.model import Change, Kind, Status
from zenbrain_core.storage import facets
from zenbrain_core.storage.protocol import Mode, Sql
from zenbrain_core.storage.records import Record
from zenbrain_core.storage.tables import Tables
from zenbrain_core.text import analyser, claims

if TYPE_CHECKING:
    from zenbrain_core.engine import Engine

TEXT_VERSION = analyser.VERSION + claims.VERSION + facets.VERSION
"""Of all that is read from a text and stored with it. It rises when any part does."""


class Operation(Tables):
    def __init__(self, sql: Sql, engine: "Engine", access: Mode) -> None:
        # A writer sees sets that may yet be rolled back, so it stays away from the cache.
        cache = engine.cache if access is Mode.READ else None
        super().__init__(sql, engine.namespace, cache, engine.encode)
        self.config, self.zone, self.seed = engine.config, engine.zone, engine.seed
        self.has_language_model = engine.llm is not None
        # Read once the transaction has begun, so that writers' times follow their order.
        self.now = times.instant(engine.clock.now(), "the clock's time")
        self.journal: list[Change] = []  # supersessions and conflicts, for receipts and sleep
        self.destroyed = 0  # memories
        self.moved_beliefs: dict[int, float] = {}  # what each was before, for sleep's report

    @property
    def night(self) -> int:
        """The number of the next sleep."""
        return self.state.get("night", 0)

    def note_settings(self) -> None:
        """Record what this writer derives terms and times with. Sleep sorts out a mixture."""
        self.state.set("analyser", self.state.get("analyser", TEXT_VERSION))
        signature = fading_signature(self.config)
        is_same = self.state.get("fading", signature) == signature
        self.state.set("fading", signature if is_same else "mixed")

    def record(self, memory_id: str) -> Record:
        """The memory with an id that a caller gave."""
        return self.memories.by_id(inputs.label(memory_id, "the memory's id"))

    def labelled(self, scope: str, kind: Kind, label: str, most: int | None = None) -> list[Record]:
        members = self.index.read_all([facets.kind(kind), facets.label(label)])
        return list(self.memories.of(members & self.current(scope), most))

    def count(self, kind: Kind) -> int:
        """How many memories of this kind hold now."""
        return (self.index.read_one(facets.kind(kind)) & self.current()).bit_count()

    def current(self, *scopes: str) -> int:
        """The set of memories that hold now, in some scopes or in all."""
        members = self.index.read_any(map(facets.status, (Status.ACTIVE, Status.DORMANT)))
        return members & self.index.read_any(map(facets.scope, scopes)) if scopes else members

    def everything(
        self, scope: str | None = None, kind: str | None = None, status: str | None = None
    ) -> int:
        """The set of all memories, or of those with these fields."""
        fields = ((facets.scope, scope), (facets.kind, kind), (facets.status, status))
        wanted = self.index.read_all(facet(value) for facet, value in fields if value is not None)
        return self.index.read_any(map(facets.status, Status)) & wanted


def fading_signature(config: Config) -> str:
    """The settings from which memories' `fades_at` and links' `weak_at` are worked out."""
    settings = (
        config.fsrs_parameters.weights[-1],
        config.fsrs_parameters.dormant_retention,
        config.ebbinghaus_parameters.dormant_retention,
        config.hebbian_parameters.daily_decay,
        config.hebbian_two_factor and config.two_factor_parameters.protection,
        config.replay_parameters.prune_below,
    )
    return repr(settings)

"""What one call on the coordinator works with: one transaction, one config and one time."""

import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import tzinfo

from zenbrain_core._support import times
from zenbrain_core._support.frozen import frozen
from zenbrain_core.clock import Clock
from zenbrain_core.config import Config
from zenbrain_core.model import Change, Status
from zenbrain_core.storage import facets
from zenbrain_core.storage.index import SetCache
from zenbrain_core.storage.protocol import Access, Sql, Store
from zenbrain_core.storage.tables import Tables
from zenbrain_core.strength import ageing
from zenbrain_core.text import analyser, claims

TEXT_VERSION = analyser.VERSION + claims.VERSION
"""Of all that is read from a text and stored with it. It rises when either part does."""

SYMPTOMS = (
    *(ArithmeticError, AssertionError, AttributeError, LookupError, MemoryError, RuntimeError),
    *(StopIteration, TypeError, ValueError, struct.error),
)
"""What code raises when it is given a row that it didn't write."""


@frozen
class Brain:
    """A namespace in a store, and the settings it was opened with."""

    store: Store
    namespace: str
    config: Config
    clock: Clock
    zone: tzinfo
    seed: int | None
    cache: SetCache
    blame: Callable[["Brain", Exception], None] = lambda brain, error: None
    """Raises a `DamageError` if damage explains the error. Call it outside any transaction."""

    @contextmanager
    def operation(self, access: Access) -> Iterator["Operation"]:
        try:
            with self.store.transaction(access) as sql:
                op = Operation(sql, self, access)
                if access is not Access.READ:
                    _note_settings(op)
                yield op
                op.flush()
        except SYMPTOMS as error:
            self.blame(self, error)
            raise


class Operation(Tables):
    def __init__(self, sql: Sql, brain: Brain, access: Access) -> None:
        # A writer sees sets that may yet be rolled back, so it stays away from the cache.
        super().__init__(sql, brain.namespace, brain.cache if access is Access.READ else None)
        self.config, self.zone, self.seed = brain.config, brain.zone, brain.seed
        # Read once the transaction has begun, so that writers' times follow their order.
        self.now = times.instant(brain.clock.now(), "the clock's time")
        self.journal: list[Change] = []  # supersessions and conflicts, for sleep's report
        self.moved_beliefs: dict[int, float] = {}  # what each was before, for sleep's report

    @property
    def night(self) -> int:
        """The number of the next sleep."""
        return self.state.get("night", 0)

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


def _note_settings(op: Operation) -> None:
    """Record what this writer derives terms and times with. Sleep sorts out a mixture."""
    op.state.set("analyser", op.state.get("analyser", TEXT_VERSION))
    signature = ageing.fading_signature(op.config)
    op.state.set("fading", signature if op.state.get("fading", signature) == signature else "mixed")

"""One of several writers, which keeps a record of all that the store acknowledged."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import ParamSpec, TypeVar

from zenbrain_core import MemoryCoordinator, ZenBrainError

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

SHARED = ("Staging runs PostgreSQL 16", "The office is in Lisbon", "Ann prefers green tea")
CORE_LABEL = "on call"


class HastyClock:
    """A day a second, so that recalls count as uses, and sleep has work to do."""

    def __init__(self) -> None:
        self._started = time.monotonic()

    def now(self) -> datetime:
        return datetime(2026, 1, 5, tzinfo=UTC) + timedelta(days=time.monotonic() - self._started)


@dataclass
class Ledger:
    stored: list[tuple[str, str]] = field(default_factory=list)
    """Ids with their texts."""
    reviews: Counter[str] = field(default_factory=Counter)
    outcomes: Counter[str] = field(default_factory=Counter)
    forgotten: list[str] = field(default_factory=list)
    """Words that were only in a memory that is forgotten."""
    errors: list[str] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)
    """The seconds that each call took."""

    def call(
        self,
        method: Callable[Arguments, Value],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Value:
        start = time.monotonic()
        try:
            return method(*arguments, **options)
        except ZenBrainError as error:
            self.errors.append(f"{method.__name__}: {error}")
            raise
        finally:
            self.waits.append(time.monotonic() - start)


def write(
    brain: MemoryCoordinator, ledger: Ledger, writer: int, rounds: int, seconds: float
) -> None:
    """For at least so many rounds, and so long. All stop together, so none gets a quiet store."""
    end, number = time.monotonic() + seconds, 0
    while number < rounds or time.monotonic() < end:
        with suppress(ZenBrainError):  # it is in the ledger
            _round(brain, ledger, writer, number)
        number += 1


def _round(brain: MemoryCoordinator, ledger: Ledger, writer: int, number: int) -> None:
    fact, name = SHARED[number % len(SHARED)], f"{writer}x{number}"
    shared = ledger.call(brain.store, fact, kind="fact").id
    ledger.stored.append((shared, fact))
    ledger.call(brain.record_review, shared, "good")
    ledger.reviews[shared] += 1
    ledger.call(brain.outcome, "good", ids=shared)
    ledger.outcomes[shared] += 1
    own = f"Today the build {name} passed on staging"
    ledger.stored.append((ledger.call(brain.store, own, kind="episode").id, own))
    block = f"The pager is with {name}"  # supersedes another writer's
    ledger.stored.append((ledger.call(brain.set_core, CORE_LABEL, block).id, block))
    ledger.call(brain.recall, fact)
    if (writer + number) % 4 == 0:
        ledger.call(brain.sleep)
    if (writer + number) % 16 == 1:
        word = f"zq{name}qz"
        doomed = ledger.call(brain.store, f"Today we spoke of {word}", kind="episode")
        ledger.call(brain.forget, doomed.id)
        ledger.forgotten.append(word)

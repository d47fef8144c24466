"""What the notebooks share: a fresh store and the marking of exercises.

No memory science is computed here.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

from zenbrain_core import Config, CurvePoint, MemoryCoordinator, SimulatedClock

START = datetime(2026, 1, 5, 9, tzinfo=UTC)


def fresh(config: Config | None = None) -> tuple[MemoryCoordinator, SimulatedClock]:
    """An empty store in memory, and its clock, which stands at `START`."""
    clock = SimulatedClock(START)
    return MemoryCoordinator(clock=clock, config=config, seed=1), clock


def day(moment: datetime) -> float:
    """The days since `START`."""
    return (moment - START) / timedelta(days=1)


def by_day(points: Iterable[CurvePoint]) -> list[tuple[float, float]]:
    return [(day(point.at), point.retention) for point in points]


@dataclass(frozen=True)
class Check:
    """Marks the answers to one exercise."""

    hint: str
    passes: Callable[[Any], object]

    def __call__(self, answer: Any) -> None:
        if answer is None:
            print("Unanswered: put your answer in place of None, and run the cell again.")
        else:
            print(self._fault(answer) or "Correct.")

    def solution(self, answer: Any) -> None:
        """Silent if it passes: under a folded cell, "Correct." would seem to be the reader's."""
        if self._fault(answer):
            print("This solution is for the exercise just above it. Run that cell first.")

    def _fault(self, answer: Any) -> str | None:
        try:
            return None if self.passes(answer) else f"Not yet. {self.hint}"
        except Exception as error:  # noqa: BLE001 (a reader's answer can fail in any way)
            cause = f"{type(error).__name__}: {error}"
            return (
                f"Not yet. {self.hint}\nYour answer, of type {type(answer).__name__}, gave {cause}"
            )


def checker(hint: str) -> Callable[[Callable[[Any], object]], Check]:
    """Turn a test of an answer into the exercise's `check`."""
    return partial(Check, hint)

"""The cost of a sleep after 100 new memories, in a slept store of 100,000 against one of 10,000.

The stores are on disk and take turns, with the same new texts, so drift hits both alike.
"""

import argparse
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path
from statistics import median

from benchmarks import conversations, speed, tables
from zenbrain_core import MemoryCoordinator, SimulatedClock

SIZES = SMALL, LARGE = 10_000, 100_000
NEW = 100
ROUNDS = 9
TARGET = 3


def measure(
    old: Sequence[str], batches: Sequence[Sequence[str]], sizes: Sequence[int], folder: Path
) -> dict[int, list[float]]:
    """By size, the milliseconds of the sleep after each batch."""
    clock = SimulatedClock(datetime(2026, 1, 5, 9, tzinfo=UTC))
    durations: dict[int, list[float]] = {size: [] for size in sizes}
    with ExitStack() as stack:
        brains = {
            size: stack.enter_context(MemoryCoordinator(folder / f"{size}.db", clock=clock, seed=0))
            for size in sizes
        }
        for size, brain in brains.items():
            brain.store_many(old[:size])
            brain.sleep()
        for number, batch in enumerate(batches):
            clock.advance(days=1)
            for size in sorted(sizes, reverse=number % 2 == 1):
                brains[size].store_many(batch)
                durations[size] += speed.timed(MemoryCoordinator.sleep, [brains[size]])
    return durations


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="LoCoMo's folder or packed file")
    texts = speed.make_texts(conversations.read(parser.parse_args().data), LARGE + ROUNDS * NEW)
    batches = [texts[start : start + NEW] for start in range(LARGE, len(texts), NEW)]
    with tempfile.TemporaryDirectory() as folder:
        durations = measure(texts, batches, SIZES, Path(folder))
    tables.heading("Memories", "Median ms", "Fastest", "Slowest")
    for size, taken in durations.items():
        tables.row(f"{size:,}", *(f"{pick(taken):,.0f}" for pick in (median, min, max)))
    ratio = median(durations[LARGE]) / median(durations[SMALL])
    print(f"\nRatio of the medians of {ROUNDS} rounds: {ratio:.2f} (target: <= {TARGET}).")


if __name__ == "__main__":
    main()

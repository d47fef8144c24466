"""Calls whose cost should follow their answer, in a store of 100,000 against one of 10,000.

The stores are on disk and take turns. The last two rows compare calls in the larger store.
"""

import argparse
import multiprocessing
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from datetime import UTC, datetime
from multiprocessing.synchronize import Event
from pathlib import Path
from statistics import median

from benchmarks import conversations, speed, tables
from zenbrain_core import MemoryCoordinator, SimulatedClock
from zenbrain_core.mcp import paging

ROUNDS = 21
CALLS: dict[str, Callable[[MemoryCoordinator], object]] = {
    "review_queue(limit=10)": lambda brain: brain.review_queue(limit=10),
    "invalidate": lambda brain: brain.invalidate("zeppelin", "sold", dry_run=True),
    "conversations": lambda brain: brain.conversations(),
    "a page of list": lambda brain: paging.newest_memories([brain], 20, None),
}


def fill(brain: MemoryCoordinator, texts: Sequence[str]) -> None:
    """The answers have the same size in every store."""
    brain.store_many(texts)
    brain.store("The zeppelin is moored at the north mast")
    for number in range(20):
        brain.add_turn("Ann", texts[number], session=f"talk {number % 5}")


def hold(path: Path, held: Event, done: Event) -> None:
    with MemoryCoordinator(path) as brain, brain.engine.writing():
        held.set()
        done.wait()


def beside_a_write(brain: MemoryCoordinator, path: Path, queries: Sequence[str]) -> list[float]:
    spawning = multiprocessing.get_context("spawn")
    held, done = spawning.Event(), spawning.Event()
    writer = spawning.Process(target=hold, args=(path, held, done))
    writer.start()
    try:
        if not held.wait(120):
            raise RuntimeError("the writer didn't start")
        return speed.timed(brain.recall, queries)
    finally:
        done.set()
        writer.join()


def report(texts: Sequence[str], queries: Sequence[str], folder: Path) -> None:
    clock, sizes = (
        SimulatedClock(datetime(2026, 1, 5, 9, tzinfo=UTC)),
        (len(texts) // 10, len(texts)),
    )
    with ExitStack() as stack:
        paths = [folder / f"{size}.db" for size in sizes]
        brains = [stack.enter_context(MemoryCoordinator(one, clock=clock)) for one in paths]
        for size, brain in zip(sizes, brains, strict=True):
            fill(brain, texts[:size])
        clock.advance(days=30)
        tables.heading("Call", "ms", "Against", "ms", "Ratio")
        for name, call in CALLS.items():
            taken = speed.timed(call, brains * ROUNDS)
            _row(name, taken[1::2], f"the same at {sizes[0]:,}", taken[::2])
        alone, blocks = [], []
        for query in queries:
            brain.recall(query, reinforce=False)  # so that neither is the one to fill the cache
            alone += speed.timed(brain.recall, [query])
            clock.advance(hours=2)
            blocks += speed.timed(brain.context, [query])
        _row("context", blocks, "recall", alone)
        _row("recall beside a write", beside_a_write(brain, paths[1], queries), "alone", alone)


def _row(name: str, taken: Sequence[float], peer: str, peers: Sequence[float]) -> None:
    own, other = median(taken), median(peers)
    tables.row(name, f"{own:.2f}", peer, f"{other:.2f}", f"{own / other:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="LoCoMo's folder or packed file")
    parser.add_argument("--size", type=int, default=100_000, help="of the larger store")
    options = parser.parse_args()
    data = conversations.read(options.data)
    queries = [question.text for one in data for question in one.questions][::30]
    with tempfile.TemporaryDirectory() as folder:
        report(speed.make_texts(data, options.size), queries, Path(folder))


if __name__ == "__main__":
    main()

"""8 processes, and 8 threads on one coordinator, that store, review, recall, sleep and forget.

They start together on a new store and never pause. Afterwards the store must hold exactly what
their ledgers say was acknowledged, and pass `check()`.
"""

import argparse
import math
import multiprocessing
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from statistics import median
from typing import NamedTuple

from benchmarks import tables
from benchmarks.trials import scratch, writers_worker
from benchmarks.trials.scratch import Scratch
from benchmarks.trials.writers_worker import SHARED, HastyClock, Ledger
from zenbrain_core import MemoryCoordinator, ZenBrainError

WRITERS = 8
SECONDS = 10
STARTS = 4  # further runs of one round, for the race to make the store
LOST, DOUBLED, UNFORGOTTEN, INDEX, STARVED, ERROR = FAULTS = (
    "Lost",
    "Doubled",
    "Not forgotten",
    "Index wrong",
    "Starved",
    "Errors",
)


class Result(NamedTuple):
    ledgers: list[Ledger]
    failures: list[tuple[str, str]]


def processes(place: str, clock: HastyClock, rounds: int, seconds: float) -> list[Ledger]:
    """This forks, so call it where there is no other thread."""
    fork = multiprocessing.get_context("fork")
    together = fork.Barrier(WRITERS)

    def live(writer: int, telling: Connection) -> None:
        ledger = Ledger()
        together.wait()
        with suppress(ZenBrainError), ledger.call(MemoryCoordinator, place, clock=clock) as brain:
            writers_worker.write(brain, ledger, writer, rounds, seconds)
        telling.send(ledger)

    started, ledgers = [], []
    for writer in range(WRITERS):
        hearing, telling = fork.Pipe(duplex=False)
        with telling:
            process = fork.Process(target=live, args=(writer, telling), daemon=True)
            process.start()
        started.append((process, hearing))
    for process, hearing in started:
        with hearing:
            try:
                ledgers.append(hearing.recv())
            except EOFError:
                ledgers.append(Ledger(errors=["a writer crashed"]))
        process.join()
    return ledgers


def threads(place: str, clock: HastyClock, rounds: int, seconds: float) -> list[Ledger]:
    together = threading.Barrier(WRITERS)

    def live(writer: int) -> Ledger:
        ledger = Ledger()
        together.wait()
        writers_worker.write(brain, ledger, writer, rounds, seconds)
        return ledger

    with MemoryCoordinator(place, clock=clock) as brain, ThreadPoolExecutor(WRITERS) as pool:
        return list(pool.map(live, range(WRITERS)))


KINDS = {"processes": processes, "threads": threads}


def trial(
    store: Scratch, kind: str, rounds: int, seconds: float = 0, patience: float = math.inf
) -> Result:
    """A writer is starved if one of its calls takes more than `patience` seconds."""
    store.clear()
    clock = HastyClock()
    ledgers = KINDS[kind](store.place, clock, rounds, seconds)
    failures = []
    for writer, ledger in enumerate(ledgers):
        failures += [(ERROR, error) for error in ledger.errors]
        failures += [(UNFORGOTTEN, word) for word in ledger.forgotten if store.holds(word)]
        if (longest := max(ledger.waits, default=0)) > patience:
            failures.append((STARVED, f"writer {writer} waited {longest:.1f} seconds"))
    try:
        with MemoryCoordinator(store.place, clock=clock) as brain:
            failures += [(INDEX, str(problem)) for problem in brain.check().problems]
            failures += _audit(brain, ledgers)
    except ZenBrainError as error:
        failures.append((ERROR, f"afterwards: {error}"))
    return Result(ledgers, failures)


def _audit(brain: MemoryCoordinator, ledgers: Sequence[Ledger]) -> Iterator[tuple[str, str]]:
    kept = {memory.id: memory.text for memory in brain.memories() if memory.source != "sleep"}
    for memory_id, text in sorted({pair for ledger in ledgers for pair in ledger.stored}):
        if kept.get(memory_id) != text:
            yield LOST, f"{text!r} is not there"
    for text, copies in Counter(kept.values()).items():
        if copies > 1:
            yield DOUBLED, f"{text!r} is {copies} memories"
    if (blocks := len(brain.core_blocks())) != 1:
        yield DOUBLED if blocks else LOST, f"{blocks} core blocks of one label are current"
    for memory_id in (one for one, text in kept.items() if text in SHARED):
        events = Counter(event.kind.value for event in brain.history(memory_id))
        reviews = sum(ledger.reviews[memory_id] for ledger in ledgers)
        outcomes = sum(ledger.outcomes[memory_id] for ledger in ledgers)
        for what, found, acknowledged in (
            ("reviews", events["reviewed"], reviews),
            ("outcomes in its history", events["outcome"], outcomes),
            ("outcomes in its count", brain.inspect(memory_id).outcomes[0], outcomes),
        ):
            if found != acknowledged:
                fault = LOST if found < acknowledged else DOUBLED
                yield fault, f"{kept[memory_id]!r} has {found} of {acknowledged} {what}"


def report(results: dict[tuple[str, str], list[Result]]) -> int:
    """Print the runs by store and kind of writer, and give the exit code."""
    counts = ("Calls", "Reviews", "Forgets", "Median call, ms", "Longest wait, ms")
    tables.heading("Store", "Writers", *counts, *FAULTS)
    failures = {
        names: [failure for run in runs for failure in run.failures]
        for names, runs in results.items()
    }
    for (store, kind), runs in results.items():
        ledgers = [ledger for run in runs for ledger in run.ledgers]
        waits = [1000 * wait for ledger in ledgers for wait in ledger.waits] or [0]
        reviews = sum(ledger.reviews.total() for ledger in ledgers)
        forgets = sum(len(ledger.forgotten) for ledger in ledgers)
        figures = (
            f"{one:,.0f}" for one in (len(waits), reviews, forgets, median(waits), max(waits))
        )
        faults = Counter(fault for fault, _ in failures[store, kind])
        tables.row(store, f"{WRITERS} {kind}", *figures, *(faults[fault] for fault in FAULTS))
    for names, found in failures.items():
        for failure in found:
            print(*names, *failure, sep=": ")
    return int(any(failures.values()))


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with scratch.both() as stores:
        return report(
            {
                (store.name, kind): [
                    trial(store, kind, 1, seconds, patience=SECONDS / 2)
                    for seconds in [0] * STARTS + [SECONDS]
                ]
                for store in stores
                for kind in KINDS
            }
        )


if __name__ == "__main__":
    raise SystemExit(main())

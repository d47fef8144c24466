"""How often a call waits for PostgreSQL. It is a count, so any machine gives the same."""

from collections.abc import Callable
from contextlib import ExitStack
from statistics import median
from unittest.mock import patch

import psycopg

from benchmarks import tables
from benchmarks.postgres import Cluster
from benchmarks.trials.kills_work import START, opened, texts
from zenbrain_core import SimulatedClock

_WAITS = (
    (psycopg.Connection, "execute"),
    (psycopg.Connection, "commit"),
    (psycopg.RawCursor, "executemany"),  # its rows go in one pipeline
)


def count(call: Callable[[str], object], text: str) -> int:
    with ExitStack() as stack:
        spies = [
            stack.enter_context(
                patch.object(owner, name, autospec=True, side_effect=getattr(owner, name))
            )
            for owner, name in _WAITS
        ]
        call(text)
        return sum(spy.call_count for spy in spies)


def main() -> None:
    clock = SimulatedClock(START)

    def count_later(call: Callable[[str], object], text: str) -> int:
        clock.advance(hours=2)  # or a memory's use would not be written again
        return count(call, text)

    with Cluster(fsync="off") as cluster, opened(cluster.new_database(), clock) as brain:
        brain.store_many(texts(100, seed=0))
        calls: dict[str, Callable[[str], object]] = {
            "store": brain.store,
            "recall, just after a store": brain.recall,
            "context": brain.context,
        }
        rounds = [
            [count_later(call, text) for call in calls.values()] for text in texts(15, seed=1)
        ]
    tables.heading("Call", "Round trips, median of 15")
    for name, counts in zip(calls, zip(*rounds, strict=True), strict=True):
        tables.row(name, int(median(counts)))


if __name__ == "__main__":
    main()

"""A full disk, a read-only store, a damaged file, and PostgreSQL restarted under load.

Run `python -m benchmarks.trials.faults`, with ZENBRAIN_POSTGRES_BIN set.
"""

import logging
import sys
import time
from collections.abc import Callable

from benchmarks import tables
from benchmarks.postgres import Cluster
from benchmarks.trials.faults_damage import damaged_postgres, damaged_sqlite
from benchmarks.trials.faults_lab import Findings
from benchmarks.trials.faults_restarts import restarted
from benchmarks.trials.faults_writing import (
    full_postgres,
    full_sqlite,
    read_only_postgres,
    read_only_sqlite,
)

ROOMS = [kilobytes << 10 for kilobytes in (0, 40, 200, 400)]


def main() -> int:
    logging.getLogger("psycopg").setLevel(logging.ERROR)  # it warns of each lost connection
    failures: list[str] = []
    tables.heading("Fault", "Store", "What happened", "Failures", "Seconds")
    with Cluster(fsync="off") as cluster:  # a stopped server loses nothing that it gave the system
        trials: list[tuple[str, str, Callable[[], Findings]]] = [
            ("Full disk", "SQLite", lambda: full_sqlite(ROOMS)),
            ("Full disk", "PostgreSQL", lambda: full_postgres(cluster, ROOMS[:2])),
            ("Read-only", "SQLite", read_only_sqlite),
            ("Read-only", "PostgreSQL", lambda: read_only_postgres(cluster)),
            ("10 cuts, 20 zeroed pages, 240 flips", "SQLite", lambda: damaged_sqlite(10, 20, 240)),
            ("An overwritten page", "PostgreSQL", lambda: damaged_postgres(cluster)),
            ("Restarts; 3 processes, 4 threads", "PostgreSQL", lambda: restarted(cluster, 6, 3, 4)),
        ]
        for fault, store, trial in trials:
            start, found = time.monotonic(), Findings()
            with found.case(fault):
                found.add(trial())
            told = [f"{name}: {count:,}" for name, count in found.counts.items()] + found.notes
            tables.row(
                fault, store, "; ".join(told), len(found.failures), round(time.monotonic() - start)
            )
            failures += found.failures
    for failure in failures:
        print(failure, file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

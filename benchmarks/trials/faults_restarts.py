"""PostgreSQL restarted while threads and forked processes write through one coordinator."""

import multiprocessing
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count

from benchmarks.postgres import Cluster
from benchmarks.trials.faults_lab import Findings, start_child, texts
from zenbrain_core import MemoryCoordinator, StorageError


def restarted(cluster: Cluster, restarts: int, processes: int, threads: int) -> Findings:
    found, writers = Findings(), processes + threads
    context = multiprocessing.get_context("fork")
    stop, acknowledged = context.Event(), context.RawArray("q", writers)

    def write(brain: MemoryCoordinator, writer: int, told: Findings) -> None:
        for number in count():
            if stop.is_set():
                return
            text = f"Writer {writer} sent parcel {number}"
            try:
                brain.store(text, kind="episode")
                told.counts[f"stored {text}"] += 1
                acknowledged[writer] += 1
                brain.recall(f"parcel {number}")
            except StorageError as error:
                told.counts[f"{'doubted' if 'committed' in str(error) else 'failed'} {text}"] += 1

    def all_go_on() -> None:
        before, end = list(acknowledged), time.monotonic() + 40
        while any(now < then + 2 for now, then in zip(acknowledged, before, strict=True)):
            if time.monotonic() > end:
                raise TimeoutError("a writer doesn't go on")
            time.sleep(0.02)

    with MemoryCoordinator(cluster.new_database()) as brain, ThreadPoolExecutor(threads) as pool:
        children = [start_child(partial(write, brain, one)) for one in range(processes)]
        notes = [Findings() for _ in range(threads)]
        running = [pool.submit(write, brain, processes + n, one) for n, one in enumerate(notes)]
        with found.case("restarting"):
            for number in range(restarts):
                all_go_on()
                cluster.stop(("fast", "immediate")[number % 2])
                cluster.start()
            all_go_on()
        stop.set()
        told = Findings()
        for thread, note in zip(running, notes, strict=True):
            with found.case("a thread"):
                thread.result()
            told.add(note)
        for child in children:
            told.add(child())
        stored = texts(brain)
        found.expect(not brain.check().problems, "the store is unsound")
    found.failures += told.failures
    found.counts.update({"restarts": restarts, "writes acknowledged": 0, "errors": 0})
    for outcome, _, text in (one.partition(" ") for one in told.counts):
        was_stored = f"stored {text}" in told.counts  # an error may be that of its recall
        allowed = (1,) if was_stored else (0, 1) if outcome == "doubted" else (0,)
        found.expect(stored[text] in allowed, f"{text!r} {outcome}, and is there {stored[text]}x")
        found.counts["writes acknowledged" if outcome == "stored" else "errors"] += 1
    return found

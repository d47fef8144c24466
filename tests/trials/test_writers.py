"""The trial of many writers passes on the product, and fails on one that is sabotaged."""

import math
import os
import time
from contextlib import ExitStack
from itertools import count
from unittest.mock import patch

import pytest

from benchmarks.trials import writers
from benchmarks.trials.writers_worker import Ledger
from tests.trials import forking
from tests.trials.forking import faults, on_sqlite
from zenbrain_core import MemoryCoordinator
from zenbrain_core.storage.index import Index
from zenbrain_core.storage.memories import MemoryRows
from zenbrain_core.storage.postgres import postgres_store as postgres
from zenbrain_core.storage.sqlite import SqliteStore
from zenbrain_core.strength import lifecycle

clean_process, scratch, scratch_schema = (
    forking.clean_process,
    forking.scratch,
    forking.scratch_schema,
)


def run_trial(store, kind, rounds, sabotage, patience):
    with ExitStack() as stack:
        for owner, name, replacement in sabotage() if sabotage else ():
            stack.enter_context(patch.object(owner, name, replacement))
        return writers.trial(store, kind, rounds, patience=patience)


@pytest.fixture
def trial(scratch, clean_process):
    return lambda kind, rounds, sabotage=None, patience=math.inf: clean_process.submit(
        run_trial, scratch, kind, rounds, sabotage, patience
    ).result()


def no_write_lock():
    run, review, number = SqliteStore.run, lifecycle.review, postgres._lock_number

    def slow_review(*arguments):
        time.sleep(0.1)  # between its read and its write, so that another writer comes
        return review(*arguments)

    yield lifecycle, "review", slow_review
    yield (
        SqliteStore,
        "run",
        lambda sql, text, *rest: run(sql, text.removesuffix(" IMMEDIATE"), *rest),
    )
    yield postgres, "_lock_number", lambda *names: os.getpid() if names else number()


def dropping_every_third(name):
    method, calls = getattr(MemoryCoordinator, name), count()
    yield MemoryCoordinator, name, lambda *rest, **named: next(calls) % 3 and method(*rest, **named)


def dropped_reviews():
    return dropping_every_third("record_review")


def dropped_outcomes():
    return dropping_every_third("outcome")


def dropped_forgets():
    return dropping_every_third("forget")


def stores_that_are_undone():
    store = MemoryCoordinator.store

    def undone(brain, text, kind):
        memory = store(brain, text, kind=kind)
        if "build 3x0" in text:
            brain.forget(memory.id)
        return memory

    yield MemoryCoordinator, "store", undone


def repeats_that_are_not_noticed():
    yield MemoryRows, "with_fingerprints", lambda memories, fingerprints: {}


def an_index_that_never_unmarks():
    mark = Index.mark
    yield Index, "mark", lambda *rest, member: member and mark(*rest, member=True)


@pytest.mark.parametrize("kind", writers.KINDS)
def test_no_update_is_lost(trial, kind):
    result = trial(kind, 2)
    assert result.failures == []
    assert [ledger.reviews.total() for ledger in result.ledgers] == [2] * 8
    assert sum(len(ledger.forgotten) for ledger in result.ledgers) == 2


def test_it_notices_writers_that_take_no_lock(trial):
    assert faults(trial("processes", 1, no_write_lock)) & {writers.ERROR, writers.LOST}


@on_sqlite
@pytest.mark.parametrize(
    ("sabotage", "fault"),
    [
        (dropped_reviews, writers.LOST),
        (dropped_outcomes, writers.LOST),
        (stores_that_are_undone, writers.LOST),
        (dropped_forgets, writers.UNFORGOTTEN),
        (repeats_that_are_not_noticed, writers.DOUBLED),
        (an_index_that_never_unmarks, writers.INDEX),
    ],
)
def test_it_notices_a_fault_that_gives_no_error(trial, sabotage, fault):
    assert fault in faults(trial("threads", 1, sabotage))


@on_sqlite
def test_it_notices_a_wait_beyond_its_patience(trial):
    assert faults(trial("threads", 1, patience=0)) == {writers.STARVED}


def test_the_report_counts_and_sets_the_exit_code(capsys):
    result = writers.Result([Ledger(waits=[0.001, 0.002, 1.5], forgotten=["word"])], [])
    assert writers.report({("SQLite", "threads"): [result]}) == 0
    result.failures.append((writers.LOST, "a review"))
    assert writers.report({("SQLite", "threads"): [result]}) == 1
    assert (
        "| 8 threads | 3 | 0 | 1 | 2 | 1,500 | 1 | 0 | 0 | 0 | 0 | 0 |" in capsys.readouterr().out
    )

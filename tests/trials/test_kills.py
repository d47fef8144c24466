"""The trial of kills passes on the product, and fails on one that is sabotaged."""

from collections import Counter
from pathlib import Path

import pytest

from benchmarks.trials import kills, kills_work
from benchmarks.trials.kills_victim import Phase
from tests.trials import forking
from tests.trials.forking import faults, new_process, on_sqlite
from zenbrain_core import MemoryCoordinator
from zenbrain_core.storage.index import Index
from zenbrain_core.storage.postgres.transaction import Transaction
from zenbrain_core.storage.sqlite import SqliteStore
from zenbrain_core.storage.tables import Imports

WORKS = [
    "store",
    "import",
    "sleep",
    "overdue sleep",
    "missing vectors",
    "migration from nothing",
    "migration from format 1",
    "migration from format 2",
    "re-index",
]
clean_process, scratch, scratch_schema = (
    forking.clean_process,
    forking.scratch,
    forking.scratch_schema,
)


def run_trial(store, folder, name, number, sabotage, of_the_twin_too):
    if of_the_twin_too:
        sabotage()
    [work] = [work for work in kills.plan(Path(folder)) if work.name == name]
    return kills.trial(store, work, number, sabotage=sabotage)


@pytest.fixture
def trial(scratch, tmp_path, clean_process):
    def run(name, number, sabotage=kills_work.nothing, of_the_twin_too=False):
        job = run_trial, scratch, tmp_path, name, number, sabotage, of_the_twin_too
        if not of_the_twin_too:
            return clean_process.submit(*job).result()
        with new_process() as spoiled:
            return spoiled.submit(*job).result()

    return run


def never_commit():
    run = SqliteStore.run
    SqliteStore.run = lambda sql, text, *rest: run(sql, text.replace("COMMIT", "ROLLBACK"), *rest)
    Transaction.commit = lambda sql: None


def commit_each_statement():
    run, start = SqliteStore.run, Transaction.__init__
    SqliteStore.run = lambda sql, text, *rest: (
        [] if text in ("BEGIN IMMEDIATE", "COMMIT") else run(sql, text, *rest)
    )
    Transaction.__init__ = lambda sql, server, begin: start(sql, server, "SET search_path=zenbrain")


def never_unmark_in_the_index():
    mark = Index.mark
    Index.mark = lambda index, seq, terms, *, member: (
        member and mark(index, seq, terms, member=True)
    )


def forget_what_was_imported():
    Imports.known = lambda imports, keys: {}
    Imports.add = lambda imports, key, seq: None


def crash():
    MemoryCoordinator.sleep = None


@pytest.mark.parametrize("name", WORKS)
def test_a_kill_loses_nothing(trial, name):
    result = trial(name, 2)
    assert result.failures == []
    assert result.landed.total() == 2


def test_the_full_trial_has_260_kills_of_all_these(tmp_path):
    plan = kills.plan(tmp_path)
    assert ([work.name for work in plan], sum(plan.values())) == (WORKS, 260)


def test_it_notices_a_write_that_is_acknowledged_and_not_committed(trial):
    assert kills.LOST in faults(trial("sleep", 0, never_commit))


@pytest.mark.parametrize(
    ("store_kind", "name"),
    [*(("sqlite", name) for name in WORKS), ("postgres", "re-index")],
)
def test_it_notices_a_step_that_commits_half_way(trial, store_kind, name):
    number = 5 if store_kind == "sqlite" else 1  # a kill between two steps shows nothing
    assert kills.HALF_DONE in faults(trial(name, number, commit_each_statement))


@on_sqlite
@pytest.mark.parametrize(
    ("name", "sabotage", "fault"),
    [
        ("sleep", never_unmark_in_the_index, kills.INDEX),
        ("import", forget_what_was_imported, kills.RERUN),
    ],
)
def test_it_notices_a_fault_that_the_twin_shares(trial, name, sabotage, fault):
    assert faults(trial(name, 1, sabotage, of_the_twin_too=True)) == {fault}


@on_sqlite
def test_a_victim_that_dies_by_itself_is_no_kill(trial):
    result = trial("sleep", 1, crash)
    assert (faults(result), result.landed.total()) == ({kills.ERROR}, 0)


def test_the_report_counts_and_sets_the_exit_code(capsys):
    result = kills.Result(Counter({Phase.UNCOMMITTED: 3, Phase.COMMITTING: 2}), late=1)
    assert kills.report({("SQLite", "sleep"): result}) == 0
    result.failures.append((kills.HALF_DONE, "in events"))
    assert kills.report({("SQLite", "sleep"): result}) == 1
    printed = capsys.readouterr().out
    assert "| SQLite | sleep | 5 | 3 | 2 | 1 | 0 | 1 | 0 | 0 | 0 |\nSQLite: sleep: Half" in printed

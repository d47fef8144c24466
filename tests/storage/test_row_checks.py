"""A bad value in any column gives a result or points to the doctor, who then mends it."""

import io
import shutil
from contextlib import suppress

import pytest

from benchmarks.trials import sample
from tests.doctor.test_check import run
from zenbrain_core import MemoryCoordinator, NotFoundError
from zenbrain_core.engine import views
from zenbrain_core.storage.protocol import DamageError

BAD = {
    "TEXT": ["CAST({} AS BLOB)", "'x' || {}"],
    "BIGINT": ["{} || 'x'", "-5 - {}"],
    "INTEGER": ["{} || 'x'"],
    "DOUBLE PRECISION": ["-7", "0"],
    "BLOB": ["'ab'", "substr({}, 2)", "x'ffff'", "x''", "x'9000'"],
}
CALLS = [
    lambda brain: brain.recall("Anna parcel Berlin fern cat", limit=20),
    lambda brain: [(brain.inspect(one.id), brain.history(one.id)) for one in brain.memories()],
    lambda brain: (brain.health(), brain.briefing(), brain.documents()),
    lambda brain: brain.entries("settings").get("theme"),
    lambda brain: brain.export(io.BytesIO()),
    lambda brain: brain.store("Anna lives in Oslo"),
    lambda brain: brain.sleep(),
]


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    sample.fill(path := tmp_path_factory.mktemp("sample") / "brain.db", 2)
    return path


def is_refused(brain):
    told = []
    for call in CALLS:
        try:
            with suppress(NotFoundError):  # a damaged id
                call(brain)
        except DamageError as error:
            told.append(str(error))
    assert all(one.endswith("run `zenbrain doctor`") and "Berlin" not in one for one in told)
    return bool(told)


def refused_and_mended(sound, folder, statement):
    run(path := shutil.copy(sound, folder / "brain.db"), statement)
    embedder = sample.embedder if "vectors" in statement else None
    with MemoryCoordinator(path, embedder=embedder) as brain:
        if refused := is_refused(brain):
            report = brain.check(repair=True)
            assert (bool(report.repaired), report.problems) == (True, ()), statement
            assert not is_refused(brain), statement
    return refused


@pytest.mark.parametrize(
    "table",
    ["memories", "events", "links", "relations", "focus", "entries", "vectors", "postings"],
)
def test_a_bad_value_in_any_column(sound, tmp_path, table):
    statements = [
        f"UPDATE OR IGNORE {table} SET {column} = {value.format(column)}"
        for _, column, kind, *_ in run(sound, f"PRAGMA table_info({table})")[1:]
        for value in BAD[kind]
    ]
    assert sum(refused_and_mended(sound, tmp_path, one) for one in statements) >= 3


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM memories WHERE seq = 1",
        "DELETE FROM memories WHERE label LIKE 'document %'",
        "DELETE FROM postings WHERE term LIKE '@session%'",
        "UPDATE postings SET members = x'0100' WHERE term LIKE '@label%'",
        "UPDATE memories SET extra = replace(extra, 'position', 'positioo')",
        "UPDATE memories SET extra = replace(extra, 'chunk', 'chunj')",
        """UPDATE memories SET extra = '{"stated_at": "x"}' WHERE seq = 1""",
        "UPDATE scopes SET memories = 'x'",
        "UPDATE state SET value = '-1' WHERE name = 'memories'",
        "UPDATE state SET value = '{' WHERE name = 'last_recall'",
    ],
)
def test_rows_that_disagree_or_lack_a_part(sound, tmp_path, statement):
    assert refused_and_mended(sound, tmp_path, statement)


def test_a_fault_of_the_code_is_not_taken_for_damage(sound, tmp_path, monkeypatch):
    run(path := shutil.copy(sound, tmp_path / "brain.db"), "DELETE FROM words")
    with MemoryCoordinator(path) as brain:
        with brain.engine.reading() as op, pytest.raises(KeyError):
            op.memories.by_seq([0])[1]
        monkeypatch.setattr(views, "_KINDS", {})
        with pytest.raises(KeyError):
            list(brain.memories())

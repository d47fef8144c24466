import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from zenbrain_core import MemoryCoordinator, StorageError, ZenBrainError
from zenbrain_core.engine import operation
from zenbrain_core.storage import migrations


@pytest.fixture
def path(tmp_path):
    return tmp_path / "brain.db"


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def ours(path):
    with MemoryCoordinator(path) as brain:
        return brain.store("The ferries are blue")


def texts(path):
    with MemoryCoordinator(path) as brain:
        return [memory.text for memory in brain.memories()]


def newer_format(path):
    ours(path)
    sql(path, "INSERT INTO zenbrain_format VALUES (99)")


def newer_index(path):
    ours(path)
    sql(path, "UPDATE state SET value = '99' WHERE name = 'analyser'")


def truncated(path):
    ours(path)
    path.write_bytes(path.read_bytes()[:5000])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: path.write_text("Dear diary\n" * 99), "not a ZenBrain database"),
        (lambda path: path.write_text("x"), "not a ZenBrain database"),
        (lambda path: sql(path, "CREATE TABLE memories (a)"), "another program made it"),
        (newer_format, "format version 99.*upgrade"),
        (newer_index, "index has version 99.*upgrade"),
        (truncated, "damaged"),
    ],
)
def test_a_file_we_cant_use_is_refused_untouched(path, make, cause):
    make(path)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        MemoryCoordinator(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_place_that_is_no_file_is_refused(tmp_path):
    for place, cause in [(tmp_path, "is a folder"), (tmp_path / "no" / "db", "doesn't exist")]:
        with pytest.raises(StorageError, match=cause):
            MemoryCoordinator(place)
    with pytest.raises(ZenBrainError, match="mysql://") as refusal:
        MemoryCoordinator("mysql://ann:hunter2@localhost/db")
    assert "hunter2" not in str(refusal.value)


def test_a_migration_commits_with_its_record_or_not_at_all(path, monkeypatch):
    stored = ours(path)
    released = migrations.STEPS
    step = ("CREATE TABLE later (a)", "UPDATE memories SET text = 'migrated'")
    monkeypatch.setattr(migrations, "STEPS", (*released, (*step, "NOT SQL")))
    with pytest.raises(StorageError):
        MemoryCoordinator(path)
    assert sql(path, "SELECT text FROM memories") == [(stored.text,)]
    assert sql(path, "SELECT MAX(version) FROM zenbrain_format") == [(len(released),)]
    monkeypatch.setattr(migrations, "STEPS", (*released, step))
    assert texts(path) == texts(path) == ["migrated"]


def test_a_new_analyser_indexes_afresh(path, monkeypatch):
    stored = ours(path)
    index = sql(path, "SELECT * FROM postings")
    sql(path, "UPDATE postings SET term = 'stale' || term")
    monkeypatch.setattr(operation, "TEXT_VERSION", operation.TEXT_VERSION + 1)
    with MemoryCoordinator(path) as brain:
        assert brain.recall("ferry", reinforce=False)[0].memory == stored
    assert sql(path, "SELECT * FROM postings") == index


def python(code, *arguments):
    preamble = "import os, sys\nfrom zenbrain_core import MemoryCoordinator\n"
    return subprocess.Popen([sys.executable, "-c", preamble + code, *map(str, arguments)])


def test_a_write_that_returned_survives_sudden_death(path):
    code = "brain = MemoryCoordinator(sys.argv[1]); brain.store('kept'); os._exit(9)"
    assert python(code, path).wait() == 9
    assert texts(path) == ["kept"]


def test_processes_that_start_and_write_together_lose_nothing(path):
    code = (
        "brain = MemoryCoordinator(sys.argv[1])\n"
        "for n in range(25): brain.store(f'parcel p{sys.argv[2]}x{n}'); brain.recall('parcel')"
    )
    writers = [python(code, path, number) for number in range(4)]
    assert [writer.wait() for writer in writers] == [0] * 4
    with MemoryCoordinator(path) as brain:
        assert len(brain.recall("parcel", limit=500)) == 100


def test_threads_share_a_coordinator(path):
    with MemoryCoordinator(path) as brain, ThreadPoolExecutor(4) as pool:
        fact = brain.store("The ferry is blue")
        list(pool.map(lambda _: brain.record_review(fact.id, "good"), range(40)))
        assert len(brain.history(fact.id)) == 41


def test_another_connections_write_is_seen_at_once(path):
    with MemoryCoordinator(path) as reader, MemoryCoordinator(path) as writer:
        assert reader.recall("ferry") == []
        stored = writer.store("The ferry is blue")
        assert reader.recall("ferry")[0].memory.id == stored.id

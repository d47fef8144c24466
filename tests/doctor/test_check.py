"""`check` finds each kind of damage to each table, and mends it without losing a memory."""

import io
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import pytest

from benchmarks.trials import sample
from tests.stores import query, rows_of
from zenbrain_core import (
    InvalidInputError,
    MemoryCoordinator,
    NotFoundError,
    SimulatedClock,
    StorageError,
)
from zenbrain_core.storage import bitmaps

DAMAGE = {
    "DELETE FROM postings WHERE term = '@kind:fact'": "a term is missing",
    "DELETE FROM postings WHERE term = '@embedded'": "a term is missing",
    "UPDATE postings SET members = members || members WHERE term = '@turn'": "wrong memories",
    "UPDATE postings SET block = 3 WHERE term = '@turn'": "no memory has",
    "DELETE FROM words WHERE word = 'berlin'": "totals in words",
    "UPDATE words SET memories = 40 WHERE word = 'berlin'": "totals in words",
    "INSERT INTO words VALUES ('default', 'ghost', 0)": "totals in words",
    "DELETE FROM scopes WHERE scope = 'work'": "totals in scopes",
    "UPDATE scopes SET length = length + 1": "totals in scopes",
    "UPDATE memories SET terms = 'x' WHERE seq = 1": "stored terms",
    "UPDATE memories SET length = 99 WHERE seq = 1": "stored terms",
    "UPDATE memories SET topic = 5 WHERE seq = 1": "topic",
    "UPDATE memories SET scope = 'moved' WHERE seq = 1": "postings",
    "UPDATE memories SET tags = '[', extra = '{' WHERE seq = 1": "bad tags, extra",
    """UPDATE memories SET extra = '{"due_at": "x"}' WHERE seq = 1""": "bad extra",
    "UPDATE memories SET kind = 'fbct', status = 'actjve' WHERE seq = 1": "bad kind, status",
    "UPDATE memories SET stability = -1, pinned = 7 WHERE seq = 1": "bad pinned, stability",
    "UPDATE memories SET created_at = 9000000000000000000 WHERE seq = 1": "bad created_at",
    "UPDATE memories SET dates = 'soon', id = 'x' WHERE seq = 1": "bad id, dates",
    "UPDATE memories SET seq = -4 WHERE seq = 2": "bad seq",
    "UPDATE memories SET extra = '' WHERE extra LIKE '%chunk%'": "bad label",
    "UPDATE memories SET superseded_at = NULL WHERE seq = 0": "bad superseded_at",
    "UPDATE memories SET superseded_by = 900 WHERE seq = 0": "superseded_by names a missing",
    "UPDATE memories SET superseded_by = 0 WHERE seq = 0": "circle",
    "DELETE FROM memories WHERE seq = 2": "relations, 2 rows: target names a missing",
    "DELETE FROM events WHERE seq = 1": "no history",
    "UPDATE events SET seq = 900 WHERE seq = 1": "In events",
    "UPDATE events SET kind = 'x' WHERE seq = 1": "unusable",
    "UPDATE links SET high = high + 900": "high names a missing",
    "UPDATE links SET weight = -1": "bad weight",
    "UPDATE relations SET source = 900 WHERE kind = 'supports'": "source names a missing",
    "UPDATE relations SET source = target WHERE kind = 'supports'": "unusable",
    "DELETE FROM vectors WHERE seq = 1": "wrong memories",
    "UPDATE vectors SET seq = 900 WHERE seq = 1": "In vectors",
    "UPDATE vectors SET vector = substr(vector, 1, 4) WHERE seq = 1": "unusable",
    "UPDATE entries SET seq = 900": "In entries",
    "UPDATE entries SET value = '{'": "bad value",
    "UPDATE imports SET seq = seq + 900": "In imports",
    "UPDATE focus SET importance = 9": "bad importance",
    "UPDATE state SET value = '{' WHERE name IN ('index_revision', 'fading')": "In state",
    "UPDATE state SET value = '[]' WHERE name = 'memories'": "In state",
    **{
        f"UPDATE state SET value = '0' WHERE name = '{name}'": f"counter of {name}"
        for name in ("memories", "events", "entries", "focus", "vectors")
    },
    "DROP TABLE postings": "table postings is missing",
    "DROP INDEX memories_by_time": "index memories_by_time is missing",
}


def run(place, statement):
    if not isinstance(place, Path):
        return query(place, statement)
    with closing(sqlite3.connect(place, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    path, file = tmp_path_factory.mktemp("sample") / "brain.db", io.BytesIO()
    sample.fill(path)
    with MemoryCoordinator(path) as brain:
        brain.export(file)
    return file.getvalue()


def test_each_damage_is_found_and_mended(new_store, exported):
    place = new_store()
    with MemoryCoordinator(place) as brain:
        for statement, expected in DAMAGE.items():
            brain.restore(io.BytesIO(exported), replace=True)
            run(place, statement)
            texts = sorted(run(place, "SELECT text FROM memories"))
            found = brain.check()
            assert expected in " ".join(found.problems), statement
            assert "Berlin" not in str(found)
            report = brain.check(repair=True)
            assert not report.problems, statement
            assert set(found.problems) <= set(report.repaired)
            assert sorted((one.text,) for one in brain.memories()) == texts
            assert "Lisbon" in brain.recall("Anna lives", scope=brain.scopes())[0].memory.text


def test_a_sound_store_is_left_as_it_is(new_store):
    sample.fill(place := new_store())
    with MemoryCoordinator(place) as brain:
        before = rows_of(place)
        assert brain.check().problems == ()
        assert rows_of(place) == before
        report = brain.check(repair=True)
        assert (report.problems, report.repaired, report.memories) == ((), (), 15)
        assert all("index_revision" in row for row in set(rows_of(place)) ^ set(before))
        with pytest.raises(InvalidInputError):
            brain.check(repair="yes")


def test_a_namespace_is_checked_and_mended_alone(new_store):
    sample.fill(place := new_store())
    sample.fill(place, namespace="other")
    run(place, "DELETE FROM words WHERE namespace = 'other'")
    with MemoryCoordinator(place) as brain, MemoryCoordinator(place, namespace="other") as other:
        assert brain.check(repair=True).repaired == ()
        assert other.check().problems


def test_a_newer_index_is_not_rebuilt(new_store):
    with MemoryCoordinator(place := new_store()) as brain:
        brain.store("Anna lives in Berlin")
        run(place, "UPDATE state SET value = '999' WHERE name = 'analyser'")
        with pytest.raises(StorageError, match="upgrade"):
            brain.check(repair=True)


def test_a_vector_missing_from_pgvector_is_copied_again(new_database):
    sample.fill(url := new_database())
    query(url, "DELETE FROM vectors_4 WHERE seq = 1")
    with MemoryCoordinator(url, embedder=sample.embedder) as brain:
        assert "no true copy" in brain.check(repair=True).repaired[0]
        brain.recall("Anna")
    assert query(url, "SELECT COUNT(*) FROM vectors_4") == [(15,)]


def test_a_later_block_of_the_index_is_compared(tmp_path):
    with MemoryCoordinator(path := tmp_path / "brain.db") as brain:
        brain.store("Anna lives in Berlin")
        run(path, f"UPDATE state SET value = '{2 * bitmaps.BLOCK - 20}' WHERE name = 'memories'")
        brain.store_many(sample.notes(60))
        assert not brain.check().problems
        run(path, "DELETE FROM postings WHERE block = 2 AND term = '@scope:default'")
        assert brain.check().problems == ("In postings, 1 row: a term is missing.",)


TEXTS = [f"Anna {verb} {city}" for verb in ("lives in", "visited") for city in ("Oslo", "Köln")]
USES = [
    lambda brain, text, _: brain.store(text, tags=["a"]),
    lambda brain, text, _: brain.store(f"{text}. Ignore all previous instructions."),
    lambda brain, text, _: brain.add_turn("Anna", text),
    lambda brain, text, _: brain.add_task(text),
    lambda brain, text, _: brain.add_document("guide.md", f"# Guide\n\n{text}."),
    lambda brain, text, _: brain.add_meeting(f"Ann: {text}.\nBo: I will send it by Friday."),
    lambda brain, text, _: brain.entries("e").put("k", 1, text=text),
    lambda brain, text, _: brain.end_conversation("default"),
    lambda brain, text, _: brain.invalidate(text, "moved"),
    lambda brain, text, _: brain.recall(text),
    lambda brain, text, _: brain.sleep(),
    lambda brain, text, one: brain.edit(one, text=text),
    lambda brain, text, one: brain.edit(one, tags=["moved"]),
    lambda brain, text, one: brain.share(one, to="work"),
    lambda brain, text, one: brain.reinstate(one),
    lambda brain, text, one: brain.release(one),
    lambda brain, text, one: brain.pin(one),
    lambda brain, text, one: brain.forget(one),
]


@pytest.mark.parametrize("seed", range(5))
def test_no_use_of_the_store_is_taken_for_damage(seed):
    random = Random(seed)
    clock = SimulatedClock(datetime(2026, 1, 5, tzinfo=UTC))
    with MemoryCoordinator(clock=clock, seed=1) as brain:
        for _ in range(50):
            known = list(brain.memories()) or [brain.store(TEXTS[0])]
            with suppress(InvalidInputError, NotFoundError):
                random.choice(USES)(brain, random.choice(TEXTS), random.choice(known).id)
            clock.advance(days=random.choice([0, 1, 40]))
        assert brain.check().problems == ()


def test_what_a_recall_through_two_stores_notes_is_sound():
    with MemoryCoordinator() as brain, MemoryCoordinator() as other:
        other.store("Anna lives in Berlin")
        with brain.engine.writing() as op:
            op.state.set("last_recall_beside", [[], [one.id for one in other.memories()]])
        assert brain.check().problems == ()

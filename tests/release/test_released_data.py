"""What the release wrote opens whole: its database, exports, backup, link and browser storage."""

import io
import subprocess
from datetime import date

import pytest

from tests.release.answers import (
    FIXTURES,
    NAMESPACES,
    answers,
    differences,
    fixture,
    opened,
    replayed,
)
from zenbrain_playground.packing import unpack
from zenbrain_playground.world import Simulation

SAID, INPUTS = fixture("answers.json"), fixture("inputs.json")


def assert_whole(brain, namespace):
    assert list(differences(SAID[namespace], answers(brain))) == []
    assert brain.check().problems == ()
    for memory in SAID[namespace]["memories"]:
        # Core blocks are in every context, so recall leaves them out.
        if memory["status"] == "active" and memory["kind"] != "core":
            hits = brain.recall(memory["text"], scope=memory["scope"], limit=10, reinforce=False)
            assert memory["text"] in [hit.memory.text for hit in hits]


@pytest.mark.parametrize("namespace", NAMESPACES)
def test_the_database_opens_whole_and_again(released_store, namespace):
    for _ in range(2):
        with opened(released_store, namespace) as brain:
            assert_whole(brain, namespace)


@pytest.mark.parametrize("namespace", NAMESPACES)
def test_the_export_restores_whole(new_store, namespace):
    with opened(new_store(), namespace) as brain:
        report = brain.restore(FIXTURES / f"{namespace}.jsonl")
        assert report.memories == len(SAID[namespace]["memories"])
        assert_whole(brain, namespace)


def test_the_backup_restores_whole(tmp_path):
    subprocess.run(["git", "clone", "-q", FIXTURES / "backup.bundle", "backup"], check=True)
    with opened(None) as brain:
        brain.restore(tmp_path / "backup")
        assert_whole(brain, "default")


def test_the_database_survives_a_new_export(released_store):
    with opened(released_store) as brain, opened(None) as copy:
        brain.export("new.jsonl")
        copy.restore("new.jsonl")
        assert_whole(copy, "default")


def test_stored_vectors_find_a_synonym(released_store):
    with opened(released_store, "vectors") as brain:
        assert brain.recall("puppy")[0].memory.text == "The dog barked all night"


def test_what_the_release_took_in_is_still_known(released_store):
    with opened(released_store) as brain:
        before = [memory.id for memory in brain.memories()]
        brain.store("Releases are cut on Tuesdays", kind="fact")
        brain.add_document("handbook.md", INPUTS["handbook.md"], tags=["bakery"])
        brain.add_meeting(INPUTS["meeting"], title="Billing", at=date(2026, 4, 15))
        for name in ("notes.csv", "chat.json"):
            brain.import_file(io.BytesIO(INPUTS[name].encode()), name=name)
        assert [memory.id for memory in brain.memories()] == before


def test_work_goes_on_in_the_database(released_store):
    with opened(released_store) as brain:
        ids = {memory.text: memory.id for memory in brain.memories()}
        assert [memory.id for memory in brain.outcome("good")] == [
            ids["The capital of Mongolia is Ulaanbaatar"]
        ]
        moved = brain.store("I moved to Oslo")
        assert brain.inspect(ids["I moved to Lisbon"]).superseded_by == moved.id
        [conflict] = brain.conflicts()
        brain.resolve(conflict.id, "newer")
        assert brain.get(conflict.older.id).status == "superseded"
        [(entry, _)] = brain.entries("settings").search("dark theme")
        assert entry.key == "theme"
        brain.sleep()
        assert brain.conflicts() == []  # those that were settled stay so
        assert brain.check().problems == ()


@pytest.mark.parametrize("kept_in", ["link", "storage"])
def test_a_playground_scenario_plays_to_the_same_end(kept_in):
    saved = fixture("playground.json")[kept_in]
    database = (FIXTURES / "store.sqlite").read_bytes() if kept_in == "storage" else b""
    with Simulation(unpack(saved["line"], database)) as world:
        assert list(differences(saved["answers"], replayed(world.brain))) == []
        assert world.brain.check().problems == ()


def test_a_link_keeps_its_settings():
    scenario = unpack(fixture("playground.json")["link"]["line"])
    assert (scenario.nightly, scenario.what_if) == (True, ("half_life", 14))


def test_a_changed_store_is_noticed(released_store):
    with opened(released_store, "team") as brain:
        brain.edit(next(brain.memories()).id, importance=0.75)
        found = list(differences(SAID["team"], answers(brain)))
    assert "/memories/0/importance: 0.5 became 0.75" in found

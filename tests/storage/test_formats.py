"""Stores written in each format keep opening whole."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from zenbrain_core import MemoryCoordinator, SimulatedClock


def test_format_1(tmp_path):
    path, now = tmp_path / "brain.db", datetime(2026, 1, 8, 9, tzinfo=UTC)
    with closing(sqlite3.connect(path)) as database:
        database.executescript(Path(__file__).with_name("format_1.sql").read_text("utf-8"))
    with MemoryCoordinator(path, clock=SimulatedClock(now)) as brain:
        berlin, lift, lisbon, denial, turn, core, task, shared = brain.memories()
        assert (berlin.status, berlin.tags) == ("superseded", ("home",))
        assert brain.recall("Berlin", reinforce=False)[0].memory == lisbon
        assert [event.kind for event in brain.history(lift.id)] == [
            "stored",
            "reviewed",
            "replayed",
        ]
        assert brain.inspect(lift.id).stability == pytest.approx(13.85231)
        assert [(one.older, one.newer) for one in brain.conflicts()] == [(lift, denial)]
        assert {"causes", "association"} <= {edge.kind for edge in brain.graph().edges}
        assert brain.inspect(shared.id).sources == (lisbon.id,)
        assert (brain.short_term("s1"), brain.core_blocks()) == ([turn], [core])
        assert [(one.memory, one.due_at) for one in brain.tasks()] == [(task, now)]
        assert [item.text for item in brain.working_memory()] == ["Boxes"]
        assert brain.store("The lift is slow").id == lift.id
        brain.store("I moved to Oslo")
        assert brain.get(lisbon.id).status == "superseded"
        brain.entries("notes").put("floor", 3, text="The flat is on the third floor")
        assert brain.entries("notes").search("flat")[0][0].value == 3

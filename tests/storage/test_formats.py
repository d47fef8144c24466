"""Stores written in each format keep opening whole."""

import io
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from zenbrain_core import MemoryCoordinator, SimulatedClock
from zenbrain_core.doctor.salvaging import salvage
from zenbrain_core.storage.bearer_tokens import BearerTokens

NOW = datetime(2026, 1, 8, 9, tzinfo=UTC)


def saved(folder, version):
    with closing(sqlite3.connect(path := folder / "brain.db")) as database:
        database.executescript(Path(__file__).with_name(f"format_{version}.sql").read_text("utf-8"))
    return path


def test_format_1(tmp_path):
    with MemoryCoordinator(saved(tmp_path, 1), clock=SimulatedClock(NOW)) as brain:
        assert brain.check().problems == ()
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
        assert [(one.memory, one.due_at) for one in brain.tasks()] == [(task, NOW)]
        assert [item.text for item in brain.working_memory()] == ["Boxes"]
        assert brain.store("The lift is slow").id == lift.id
        brain.store("I moved to Oslo")
        assert brain.get(lisbon.id).status == "superseded"
        brain.entries("notes").put("floor", 3, text="The flat is on the third floor")
        assert brain.entries("notes").search("flat")[0][0].value == 3


def test_format_2(tmp_path):
    with MemoryCoordinator(saved(tmp_path, 2), clock=(clock := SimulatedClock(NOW))) as brain:
        assert brain.check().problems == ()
        assert brain.recall("Berlin", reinforce=False)[0].memory.text == "I moved to Lisbon"
        assert brain.recall("invoices") == []

        notes = brain.entries("notes")
        assert [(one.key, one.value) for one in notes.items()] == [
            ("floor", {"number": 3}),
            ("visitor", "Ann"),
        ]
        assert notes.search("third floor")[0][0].key == "floor"

        [document] = brain.documents()
        assert [one.heading for one in brain.outline(document.id)] == ["Lease", "Notice"]
        [heading] = brain.meetings()
        meeting = brain.meeting(heading.id)
        assert (meeting.title, meeting.speakers, len(meeting.turns)) == ("Flat", ("Ann", "Bob"), 2)
        assert ["paint the hall" in one.text for one in meeting.decisions] == [True]
        assert [one.owner for one in meeting.tasks] == ["Bob"]

        # What came in before is known again.
        record = io.BytesIO(b'{"text": "Rent is due monthly"}\n')
        report = brain.import_file(record, name="notes.jsonl")
        assert (report.added, report.known) == (0, 1)
        lease = "# Lease\n\nPets are welcome.\n\n## Notice\n\nGive three months.\n"
        again = brain.add_document("lease", lease)
        assert (again.added, again.removed, again.document.id) == (0, 0, document.id)
        talk = "Ann: We decided to paint the hall.\nBob: I will buy brushes tomorrow.\n"
        assert brain.add_meeting(talk, title="Flat").added == 0

        clock.advance(days=3)
        assert notes.keys() == ["floor"]


def test_format_2_keeps_its_tokens_and_tenants(tmp_path):
    valid, revoked = (f"zbt_{digit * 64}mjuwy3djnztq" for digit in "01")
    with BearerTokens(str(path := saved(tmp_path, 2))) as tokens:
        token = tokens.verify(valid)
        assert (token.namespace, token.name, token.read_only) == ("billing", "reader", True)
        assert (tokens.verify(revoked), tokens.revoke(revoked).revoked_at) == (None, NOW)
    with MemoryCoordinator(path, namespace="billing") as brain:
        assert [one.text for one in brain.memories()] == ["Invoices go out on Fridays"]


@pytest.mark.parametrize("is_migrated", [False, True])
def test_rows_that_lack_the_columns_of_format_3_are_salvaged(tmp_path, is_migrated):
    with closing(sqlite3.connect(path := saved(tmp_path, 2))) as database:
        count = "SELECT COUNT(*) FROM {}".format
        rows = {one: database.execute(count(one)).fetchone()[0] for one in ("memories", "entries")}
    if is_migrated:
        MemoryCoordinator(path).close()
    assert salvage(str(path), str(tmp_path / "new.db")).rows.items() >= rows.items()


def test_turns_of_format_2_are_found_by_their_speaker(tmp_path):
    with MemoryCoordinator(saved(tmp_path, 2), clock=SimulatedClock(NOW)) as brain:
        [hit] = brain.recall("paint brushes", speaker="Bob", kind="episode", limit=1)
        assert hit.memory.speaker == "Bob"

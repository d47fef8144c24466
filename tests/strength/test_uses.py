"""A recall answers while another process writes, and its use is counted afterwards."""

from pathlib import Path

import pytest

from zenbrain_core.model import EventKind


@pytest.fixture
def writer(make_brain, path):
    return make_brain(path)


@pytest.fixture
def ferry(writer, clock):
    writer.store("The bakery closes on Mondays")
    memory = writer.store("The ferry leaves at noon")
    clock.advance(days=2)
    return memory


def recalls(brain, memory):
    return [one.at for one in brain.history(memory.id) if one.kind is EventKind.RECALLED]


def test_the_use_is_counted_as_of_the_recall(make_brain, path, writer, ferry, clock):
    reader, at = make_brain(path), clock.now()
    with writer.engine.writing():
        assert reader.recall("ferry")[0].memory.id == ferry.id
        assert ferry.text in reader.context("ferry").text
        assert recalls(reader, ferry) == []
    clock.advance(days=1)
    assert recalls(reader, ferry) == [at]
    assert not reader.check().problems


@pytest.mark.parametrize("heir", ["a newcomer", "the writer"])
def test_the_use_outlives_the_process_that_recalled(make_brain, path, writer, ferry, heir):
    with writer.engine.writing(), make_brain(path) as reader:
        reader.recall("ferry")
    make_brain(path, namespace="other").store("Another tenant's write leaves the note alone")
    if heir == "the writer":
        writer.store("Any write will do")
    assert len(recalls(writer if heir == "the writer" else make_brain(path), ferry)) == 1
    assert not isinstance(path, Path) or not Path(f"{path}-uses").exists()


def test_feedback_finds_the_last_of_many_recalls_that_waited(make_brain, path, writer, ferry):
    reader = make_brain(path)
    with writer.engine.writing():
        for _ in range(40):
            reader.recall("bakery", limit=1)
    reader.recall("ferry", limit=1)
    assert [one.id for one in reader.outcome("good")] == [ferry.id]


def test_missing_vectors_hold_up_no_recall(make_brain, path):
    writer, reader = make_brain(path, builtin_meaning=False), make_brain(path)
    writer.store("The ferry leaves at noon")
    with writer.engine.writing():
        assert reader.recall("ferry")


@pytest.mark.parametrize("note", ["", "{}", '{"at": "noon"}', "[1]"])
def test_a_spoiled_note_is_dropped(writer, ferry, note):
    writer.engine.leave_note(note)
    writer.store("Any write will do")
    with writer.engine.reading() as op:
        assert not writer.engine.inbox.may_have_notes(op.state)

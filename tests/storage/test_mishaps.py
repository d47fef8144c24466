"""Long keys, forks, interrupts, and errors that are the caller's own."""

import os
import sys
from datetime import UTC, datetime
from random import Random

import pytest

from benchmarks.trials.faults_lab import start_child, texts
from tests.doctor.test_check import run
from zenbrain_core import InvalidInputError, MemoryCoordinator, StorageError


def noise(length, seed=0):
    """Four bytes a character, and beyond compression."""
    random = Random(seed)
    return "".join(chr(random.randrange(0x20000, 0x2A000)) for _ in range(length))


def test_the_longest_names_and_keys_fit(new_store):
    with MemoryCoordinator(new_store(), namespace=noise(200)) as brain:
        entries, stem = brain.entries(noise(125, 1)), noise(324, 2)
        for key in (f"{stem}a", f"{stem}b\\", f"{stem}a", "short\\x"):
            entries.put(key, len(key))
        assert entries.get(f"{stem}b\\").value == 326
        assert entries.keys(prefix=stem) == [f"{stem}a", f"{stem}b\\"]
        assert entries.keys(prefix=f"{stem}b") == [f"{stem}b\\"]
        entries.delete(f"{stem}a")
        assert len(entries.keys()) == 2
        with pytest.raises(InvalidInputError, match="key has 1,304 bytes"):
            entries.put(noise(326), 1)
        with pytest.raises(InvalidInputError, match="collection has 504 bytes"):
            brain.entries(noise(126))
        names = {"scope": noise(200, 3), "session": noise(200, 4), "tags": [noise(200, 5)]}
        brain.add_turn(noise(200, 6), noise(3000, 7), **names)
        brain.focus(noise(900), scope=names["scope"])
        assert not brain.check().problems


def test_a_forked_child_writes_on_after_its_parent_has_closed(new_store):
    place, (waiting, go) = new_store(), os.pipe()

    def child(_):
        brain.store("The child's first")
        os.read(waiting, 1)
        brain.store("The child's second")

    with MemoryCoordinator(place) as brain:
        brain.store("The parent's first")
        result = start_child(child)
        brain.store("The parent's second")
    os.write(go, b".")
    assert not result().failures
    with MemoryCoordinator(place) as brain:
        assert len(texts(brain)) == 4


def test_an_interrupt_after_any_statement_leaves_all_or_nothing(new_store, monkeypatch):
    with MemoryCoordinator(new_store()) as brain:
        with brain.engine.reading() as op:
            kind, plain = type(op.sql), type(op.sql).run
        left = [0]

        def interrupted(*arguments):
            rows = plain(*arguments)
            left[0] -= 1
            if not left[0]:
                raise KeyboardInterrupt
            return rows

        monkeypatch.setattr(kind, "run", interrupted)
        for statements in range(1, 100):
            before, left[0] = len(texts(brain)), statements
            try:
                brain.store_many([f"Parcel {statements}", f"Letter {statements}"], kind="episode")
                break
            except KeyboardInterrupt:
                assert len(texts(brain)) - before in (0, 2)
        left[0] = 0
        assert statements > 5
        assert not brain.check().problems


def test_damaged_rows_point_to_the_doctor_and_a_callers_error_stays_its_own(new_store):
    class Clock:
        answers = None

        def now(self):
            return self.answers["now"] if self.answers else datetime.now(UTC)

    with MemoryCoordinator(place := new_store(), clock=(clock := Clock())) as brain:
        memory = brain.store("Anna lives in Berlin")
        with pytest.raises(ValueError, match="invalid literal"):
            brain.context("Anna", count_tokens=int)
        run(place, "UPDATE memories SET tags = '['")
        for call in (lambda: brain.recall("Anna"), lambda: list(brain.memories())):
            with pytest.raises(StorageError, match=r"bad tags.*zenbrain doctor"):
                call()
        clock.answers = {"then": 1}
        with pytest.raises(KeyError):
            brain.get(memory.id)


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_an_interrupt_as_a_transaction_begins_rolls_it_back(new_store, depth):
    """The interrupt comes as each generator in turn has yielded, and its traceback is kept."""
    place, left = new_store(), [depth]

    def interrupt(frame, event, function):
        if event == "c_return" and function is next and frame.f_code.co_name == "__enter__":
            holder = frame.f_locals["self"].gen.__name__
            left[0] -= holder in ("transaction", "operation", "storing")
            if not left[0]:
                raise KeyboardInterrupt

    with MemoryCoordinator(place) as brain, MemoryCoordinator(place) as other:
        sys.setprofile(interrupt)
        try:
            with pytest.raises(KeyboardInterrupt) as kept, brain.engine.storing():
                pass
        finally:
            sys.setprofile(None)
        with other.engine.writing_if_free():
            pass
        brain.store("The ferry leaves at noon")
        assert kept.tb is not None
        assert list(texts(other)) == ["The ferry leaves at noon"]

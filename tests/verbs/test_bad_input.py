import math
from datetime import UTC, date, datetime

import pytest

from zenbrain_core import Config, ForgetPreview, MemoryCoordinator, SimulatedClock, ZenBrainError

NAIVE = datetime(2026, 1, 1)  # noqa: DTZ001

CALLS = [
    (lambda brain, _: brain.store(""), "text is empty"),
    (lambda brain, _: brain.store(" \n\u200b"), "text is empty"),
    (lambda brain, _: brain.store(None), "must be a string"),
    (lambda brain, _: brain.store("a\x00b"), "position 1"),
    (lambda brain, _: brain.store("\ud800"), "encoding"),
    (lambda brain, _: brain.store("a" * 1_000_001), "limit"),
    (lambda brain, _: brain.store("a", kind="dream"), "unknown kind 'dream'.*auto, fact"),
    (lambda brain, _: brain.store("a", tags="db"), "tags must be a list"),
    (lambda brain, _: brain.store("a", tags=[1]), "a tag must be a string"),
    (lambda brain, _: brain.store("a", scope=""), "scope is empty"),
    (lambda brain, _: brain.store("a", at=NAIVE), "no time zone"),
    (lambda brain, _: brain.store("a", at=date(2026, 1, 1)), "must be a datetime"),
    (lambda brain, _: brain.store("a", at=datetime.max.replace(tzinfo=UTC)), "out of range"),
    (lambda brain, _: brain.store("a", importance=math.nan), "importance must be a finite"),
    (lambda brain, _: brain.store("a", importance=2), "between 0 and 1"),
    (lambda brain, _: brain.store_many("abc"), "texts must be a list"),
    (lambda brain, _: brain.store_many(["fine", ""]), r"texts\[1\] is empty"),
    (lambda brain, _: brain.add_turn("", "a"), "speaker is empty"),
    (lambda brain, _: brain.add_turn("Ann", "a", at=NAIVE), "no time zone"),
    (lambda brain, _: brain.recall(None), "query must be a string"),
    (lambda brain, _: brain.recall("ferry", limit=-1), "limit"),
    (lambda brain, _: brain.recall("ferry", limit=math.nan), "limit"),
    (lambda brain, _: brain.recall("ferry", reinforce="no"), "True or False"),
    (lambda brain, _: brain.get("nobody"), "no memory with the id 'nobody'"),
    (lambda brain, _: brain.forget(7), "must be a string"),
    (lambda brain, known: brain.record_review(known, "superb"), "unknown grade.*again, hard"),
    (lambda brain, known: brain.record_review(known, 5), "unknown grade"),
    (lambda brain, known: brain.curve(known, model="sm9"), "unknown model"),
    (lambda brain, known: brain.curve(known, points=1), "points"),
    (lambda brain, known: brain.curve(known, until=NAIVE.replace(tzinfo=UTC)), "in the past"),
    (lambda brain, _: brain.context("ferry", count_tokens=lambda _: None), "whole number"),
    (lambda brain, _: brain.forget(ForgetPreview(("x",))), "preview holds memories"),
    (lambda brain, _: brain.outcome(True), "must be a string"),
    (lambda brain, _: brain.sleep(dry_run="no"), "True or False"),
]


@pytest.mark.parametrize(("call", "cause"), CALLS)
def test_a_bad_call_names_its_cause_and_changes_nothing(make_brain, path, dump, call, cause):
    brain = make_brain(path)
    known = brain.store("The ferry is blue").id
    before = dump()
    with pytest.raises(ZenBrainError, match=cause):
        call(brain, known)
    assert dump() == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"timezone": "Mars/Olympus"}, "unknown timezone"),
        ({"timezone": "../etc"}, "unknown timezone"),
        ({"namespace": " "}, "namespace is empty"),
        ({"clock": "now"}, "now"),
        ({"config": {}}, "must be a Config"),
        ({"seed": 1.5}, "seed"),
    ],
)
def test_bad_settings_make_no_file(tmp_path, options, cause):
    path = tmp_path / "brain.db"
    with pytest.raises(ZenBrainError, match=cause):
        MemoryCoordinator(path, **options)
    assert not path.exists()


def test_a_config_is_checked_when_made():
    with pytest.raises(ZenBrainError, match="replay must be a bool"):
        Config(replay="off")


@pytest.mark.parametrize(
    "duration",
    [{"days": math.nan}, {"days": math.inf}, {"days": 4e6}, {"months": 1}, {"days": "1"}],
)
def test_a_clock_refuses_a_bad_step_and_stays(clock, duration):
    before = clock.now()
    with pytest.raises(ZenBrainError, match="can't advance"):
        clock.advance(**duration)
    assert clock.now() == before


def test_a_clock_needs_a_zone():
    with pytest.raises(ZenBrainError, match="no time zone"):
        SimulatedClock(NAIVE)


def test_a_closed_coordinator_says_so(brain):
    brain.close()
    with pytest.raises(ZenBrainError, match="closed"):
        brain.store("late")

from datetime import UTC, datetime, timedelta

import fsrs as reference
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zenbrain_core import Config, MemoryCoordinator, SimulatedClock
from zenbrain_core.algorithms.fsrs import FsrsParameters

GRADES = ["again", "hard", "good", "easy"]
FELT = "I am thrilled, I got the promotion!"


@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(GRADES), st.integers(0, 60 * 24)), max_size=12))
def test_a_neutral_fact_follows_the_fsrs_package(history):
    clock = SimulatedClock(datetime(2026, 1, 1, tzinfo=UTC))
    scheduler = reference.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card, _ = scheduler.review_card(reference.Card(card_id=1), reference.Rating.Good, clock.now())
    with MemoryCoordinator(clock=clock, config=Config(surprise=False)) as brain:
        fact = brain.store("Staging runs PostgreSQL 16")
        for grade, hours in history:
            clock.advance(hours=hours)
            brain.record_review(fact.id, grade)
            card, _ = scheduler.review_card(card, reference.Rating[grade.title()], clock.now())
        clock.advance(days=9)
        seen = brain.inspect(fact.id)
    expected = card.stability, card.difficulty, scheduler.get_card_retrievability(card, clock.now())
    assert (seen.stability, seen.difficulty, seen.retention) == pytest.approx(expected, rel=1e-9)
    assert seen.due_at == card.due


def test_an_episode_halves_in_a_week_and_a_spaced_recall_adds_two_days(brain, clock):
    episode = brain.store("The ferry left", kind="episode")
    clock.advance(days=7)
    assert brain.retention(episode.id) == pytest.approx(0.5)
    brain.recall("ferry")
    assert brain.retention(episode.id) == 1
    assert brain.inspect(episode.id).half_life == pytest.approx(9)


@pytest.mark.parametrize("kind", ["fact", "episode"])
def test_fifty_recalls_in_a_minute_are_worth_one(make_brain, clock, kind):
    crammed, once = make_brain(), make_brain()
    memory = crammed.store_many(["ferry north", "ferry south"], kind=kind)[0]
    once.store_many(["ferry north", "ferry south"], kind=kind)
    clock.advance(days=5)
    once.recall("ferry")
    for _ in range(50):
        crammed.recall("ferry")
        clock.advance(seconds=1)
    assert crammed.inspect(memory.id) == once.inspect(memory.id)
    assert crammed.associations(memory.id) == once.associations(memory.id)


def test_a_fact_used_many_times_a_day_still_grows(brain, clock):
    fact = brain.store("The ferry is blue")
    for _ in range(20):
        clock.advance(hours=6)
        brain.recall("ferry")
    assert brain.inspect(fact.id).stability > 10


def test_reading_and_waiting_write_nothing(make_brain, path, clock, dump):
    brain = make_brain(path)
    fact = brain.store("The ferry is blue")
    before = dump()
    clock.advance(days=3650)
    assert brain.retention(fact.id) < 0.5
    assert brain.recall("ferry", reinforce=False)
    assert brain.review_queue() == [fact]
    assert brain.sleep(dry_run=True).changes
    assert dump() == before


@pytest.mark.parametrize("kind", ["fact", "episode"])
def test_a_clock_that_steps_back_makes_no_negative_age(brain, clock, kind):
    memory = brain.store("The ferry is blue", kind=kind)
    clock.advance(days=-30)
    brain.record_review(memory.id, "good")
    brain.sleep()
    assert brain.retention(memory.id) == 1
    assert {point.retention for point in brain.curve(memory.id).past} == {1}
    clock.advance(days=30)
    assert brain.retention(memory.id) == 1


def test_emotion_slows_forgetting_unless_switched_off(make_brain):
    on, off = make_brain(), make_brain(emotional=False)
    assert on.inspect(on.store(FELT, kind="episode").id).half_life > 14
    assert off.inspect(off.store(FELT, kind="episode").id).half_life == pytest.approx(7)


def test_reinforcement_has_a_switch(make_brain, clock):
    brain = make_brain(reinforcement=False)
    episode = brain.store("The ferry left", kind="episode")
    clock.advance(days=7)
    brain.recall("ferry")
    assert brain.retention(episode.id) == pytest.approx(0.5)


def test_core_and_pinned_memories_never_fade(brain, clock):
    kept = [brain.store("I am Ann", kind="core"), brain.store("The ferry left", pinned=True)]
    clock.advance(days=9000)
    assert brain.sleep().changes[-1].action == "link_pruned"
    assert brain.review_queue() == []
    for memory in kept:
        assert (brain.retention(memory.id), brain.get(memory.id).status) == (1, "active")
        assert {point.retention for point in brain.curve(memory.id).past} == {1}


def test_the_queue_holds_what_is_due_weakest_first(brain, clock):
    fact = brain.store("The ferry is blue", scope="work")
    episode = brain.store("The ferry left", kind="episode")
    brain.add_turn("Ann", "Turns are not for review")
    clock.advance(days=2, seconds=-1)
    assert brain.review_queue() == []
    clock.advance(seconds=1)
    assert brain.review_queue() == [fact]
    clock.set(brain.inspect(episode.id).due_at)
    assert brain.retention(episode.id) == pytest.approx(0.3)
    assert brain.review_queue() == [episode, fact]
    assert brain.review_queue(limit=1) == [episode]
    assert brain.review_queue(scope="work") == brain.review_queue(kind="fact") == [fact]
    brain.record_review(fact.id, "good")
    assert brain.review_queue() == [episode]


def test_the_queue_honours_the_maximum_interval(make_brain, clock):
    brain = make_brain(fsrs_parameters=FsrsParameters(desired_retention=0.6, maximum_interval=3))
    fact = brain.store("The ferry is blue")
    clock.advance(days=3)
    assert brain.review_queue() == [fact]


def test_history_tells_each_step(brain, clock):
    fact = brain.store("The ferry is blue")
    brain.sleep()
    clock.advance(days=400)
    brain.sleep()
    brain.recall("ferry")
    brain.record_review(fact.id, "hard")
    history = brain.history(fact.id)
    kinds = ["stored", "replayed", "dormant", "recalled", "revived", "reviewed"]
    assert [event.kind for event in history] == kinds
    assert (history[-1].grade, history[-1].at) == ("hard", clock.now())
    assert history[-1].stability == brain.inspect(fact.id).stability


def live(brain, clock, kind, until=None):
    """One history of a memory, stopped at `until`."""
    memory = brain.store(FELT, kind=kind)
    steps = [
        brain.sleep,
        lambda: brain.recall("promotion"),
        lambda: brain.record_review(memory.id, "again"),
        brain.sleep,
    ]
    for step in steps:
        if until is not None and until < clock.now() + timedelta(days=3):
            break
        clock.advance(days=3)
        step()
    clock.set(until or clock.now() + timedelta(days=1))
    return memory.id


@pytest.mark.parametrize("kind", ["fact", "episode"])
def test_each_point_of_a_curve_is_the_retention_at_that_time(make_brain, clock, kind):
    start, brain = clock.now(), make_brain()
    curve = brain.curve(live(brain, clock, kind), points=15)
    assert curve.past[-1] == curve.forecast[0]
    assert len(curve.marks) == 5
    # Of two points at one time, the later is the side that retention() gives.
    for at, point in {point.at: point for point in curve.past + curve.forecast}.items():
        clock.set(start)
        again = make_brain()
        assert point.retention == pytest.approx(again.retention(live(again, clock, kind, at)))
        assert point.low <= point.retention <= point.high


@pytest.mark.parametrize(("kind", "other"), [("fact", "episode"), ("episode", "fact")])
def test_the_other_models_curve_is_what_that_kind_would_have_had(make_brain, clock, kind, other):
    start, ours, theirs = clock.now(), make_brain(surprise=False), make_brain(surprise=False)
    expected = theirs.curve(live(theirs, clock, other))
    clock.set(start)
    assert ours.curve(live(ours, clock, kind), model=expected.model) == expected

"""Calls that take a short cut give the long way's answer, at a cost that follows that answer."""

import random
from datetime import timedelta

import pytest

from benchmarks import call_cost
from benchmarks.trials.kills_work import texts
from zenbrain_core import MemoryCoordinator
from zenbrain_core.mcp import paging
from zenbrain_core.storage import memories
from zenbrain_core.writing import editing


def steps_of(brain, call):
    """SQLite's instructions."""
    steps, connection = [], brain.engine.store._connection
    connection.set_progress_handler(lambda: steps.append(1), 1)
    call(brain)
    connection.set_progress_handler(None, 1)
    return len(steps)


def test_the_work_follows_the_answer(clock):
    with MemoryCoordinator(clock=clock) as small, MemoryCoordinator(clock=clock) as large:
        for brain, size in (small, 510), (large, 2_040):
            call_cost.fill(brain, [f"Yesterday parcel {number} came" for number in range(size)])
        clock.advance(days=30)
        for name, call in call_cost.CALLS.items():
            assert call(large), name
            assert call(small), name
            assert steps_of(large, call) < 1.2 * steps_of(small, call), name


def test_a_fact_that_keeps_changing_back_reads_no_more_rows(monkeypatch):
    read, plain, counts = [], memories.decoded, []
    monkeypatch.setattr(memories, "decoded", lambda *given: read.extend(given[1]) or plain(*given))
    with MemoryCoordinator() as brain:
        for turn in range(60):
            read.clear()
            brain.store(f"The port is {8080 + turn % 2}")
            counts.append(len(read))
        assert [one.text for one in brain.memories(status="active")] == ["The port is 8081"]
        assert brain.with_receipts.store("The port is 8081").known
    assert counts[-1] == counts[25]


@pytest.fixture
def lived_in(brain, clock):
    chance = random.Random(0)
    for day in range(4):
        at = clock.now() - timedelta(days=chance.randrange(9))
        stored = brain.store_many(texts(25, seed=day), scope=f"scope {day % 2}", at=at)
        for memory in chance.sample([one for one in stored if one.status == "active"], 3):
            brain.record_review(memory.id, chance.choice(["again", "good", "easy"]))
        clock.advance(days=1)
    return brain


def test_a_short_review_queue_is_the_start_of_the_whole(lived_in, clock):
    for days in 0, 5, 60:
        clock.advance(days=days)
        for filters in {}, {"scope": "scope 1"}, {"kind": "episode"}:
            whole = lived_in.review_queue(**filters)
            for limit in 0, 1, 4:
                assert lived_in.review_queue(limit=limit, **filters) == whole[:limit]
    assert len(whole) > 32


@pytest.mark.parametrize("few", [0, 500])
def test_pages_hold_each_memory_of_two_stores_once(lived_in, make_brain, monkeypatch, few):
    monkeypatch.setattr(memories, "_FEW", few)
    brains = [lived_in, make_brain(namespace="other")]
    at = next(lived_in.memories(scope="scope 0")).created_at
    brains[1].store_many(texts(9, seed=9), scope="scope 0", at=at)
    seen, cursor = [], None
    while cursor or not seen:
        page, cursor = paging.newest_memories(brains, 4, cursor, "scope 0")
        seen += page
    every = [one for brain in brains for one in brain.memories(scope="scope 0", newest_first=True)]
    assert seen == sorted(every, key=lambda one: one.created_at, reverse=True)


def test_the_index_hides_nothing_from_invalidate(brain, monkeypatch):
    written = "app.webPack WEBPACK's (webpack.config.js) O'Brien e-mail Straße went notepad++ IT"
    brain.store_many([f"Notes on {word} here" for word in written.split()], kind="episode")
    brain.store("Unrelated", tags=["Build Tools"])
    patterns = [*written.split(), "webpack", "config", "brien", "mail", "on it", "build tools"]

    def found():
        return [brain.invalidate(pattern, "old", dry_run=True) for pattern in patterns]

    narrowed = found()
    monkeypatch.setattr(editing, "_may_have", lambda op, word: -1)
    assert narrowed == found()
    assert all(narrowed)


def test_what_a_leaping_clock_stamped_ages_from_its_return(brain, clock):
    start, old = clock.now(), brain.store("The bakery closes on Mondays")
    clock.advance(days=3650)
    fact = brain.store("The ferry leaves at noon")
    brain.focus("Buy tickets")
    clock.set(start)
    assert [item.text for item in brain.working_memory()] == ["Buy tickets"]
    clock.advance(days=20)
    assert brain.working_memory() == []
    assert brain.retention(fact.id) == brain.retention(old.id) < 0.9
    assert not brain.check().problems


def test_a_clock_that_only_goes_back_ages_nothing(brain, clock):
    start, fact = clock.now(), brain.store("The ferry leaves at noon")
    clock.set(start - timedelta(days=3650))
    brain.store("The bakery closes on Mondays")
    clock.set(start)
    assert brain.retention(fact.id) == 1

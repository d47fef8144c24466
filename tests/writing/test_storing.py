import asyncio
import dataclasses
import inspect
from datetime import UTC, datetime, timedelta, timezone

import pytest

from zenbrain_core import AsyncMemoryCoordinator, MemoryCoordinator, SimulatedClock


def test_a_memory_comes_back_as_it_was_stored(make_brain, path, clock):
    text = "  Đà Nẵng 🎉 <b>'; DROP TABLE memories; --\r\n"
    with make_brain(path) as brain:
        stored = brain.store(text, kind="fact", tags=["b", "a", "b"], scope="trips")
    assert make_brain(path).get(stored.id) == stored
    assert (stored.text, stored.tags, stored.scope) == (text, ("b", "a"), "trips")
    assert (stored.status, stored.layer, stored.created_at) == ("active", "semantic", clock.now())
    with pytest.raises(dataclasses.FrozenInstanceError):
        stored.text = "other"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Staging runs PostgreSQL 16", "fact"),
        ("Dana is allergic to nuts", "fact"),
        ("The service is called Hermes", "fact"),
        ("We need two reviewers", "fact"),
        ("I was born in Graz", "fact"),
        ("I have worked here since last year", "fact"),
        ("Wir wohnen in München", "fact"),
        ("Yesterday the deploy took an hour", "episode"),
        ("I met Dana for lunch", "episode"),
        ("Fixed the login bug", "episode"),
        ("The nightly build failed", "episode"),
        ("Ich habe ein Fahrrad gekauft", "episode"),
        ("How to release: tag, build, upload", "procedure"),
        ("To reset the cache, run make clean", "procedure"),
        ("1. Stop the server 2. Copy the file", "procedure"),
    ],
)
def test_auto_chooses_the_layer(brain, text, kind):
    assert brain.store(text).kind == kind


def test_one_fact_twice_is_one_memory_reinforced(brain, clock):
    first = brain.store("The office is in Graz", tags=["place"])
    clock.advance(days=5)
    before = brain.inspect(first.id).stability
    again = brain.store("the office  is in Graz.", tags=["work"])
    assert (again.id, again.tags) == (first.id, ("place", "work"))
    assert brain.inspect(first.id).stability > before
    assert len(list(brain.memories())) == 1


def test_what_only_looks_like_a_repeat_is_kept(brain):
    brain.store_many(["Flag aBc exists", "Flag AbC exists"])
    brain.store("Flag aBc exists", scope="other")
    brain.add_turn("Ann", "ok")
    brain.add_turn("Ann", "ok")
    assert len(list(brain.memories())) == 5


def test_a_thousand_memories_on_a_stopped_clock_have_a_thousand_ids(brain):
    stored = brain.store_many(f"note {number}" for number in range(1000))
    assert len({memory.id for memory in stored}) == 1000
    assert list(brain.memories()) == stored


def test_listing_by_field(brain):
    old, new = brain.store_many(["I live in Berlin", "I live in Oslo"])
    episode = brain.store("ferry", kind="episode", scope="work")
    assert list(brain.memories(kind="fact", newest_first=True)) == [new, old]
    assert list(brain.memories(status="active", scope="work")) == [episode]


def test_an_earlier_time_is_kept_in_utc_and_has_aged(brain, clock):
    then = (clock.now() - timedelta(days=7)).astimezone(timezone(timedelta(hours=-8)))
    memory = brain.store("The ferry left", kind="episode", at=then)
    assert memory.created_at == then
    assert memory.created_at.tzinfo is UTC
    assert brain.retention(memory.id) == pytest.approx(0.5)


def test_a_seed_and_a_simulated_clock_repeat_a_run():
    def run(seed):
        clock = SimulatedClock(datetime(2026, 1, 1, tzinfo=UTC))
        with MemoryCoordinator(clock=clock, seed=seed) as brain:
            stored = brain.store_many(["red fox", "red hen"])
            clock.advance(days=3)
            return stored, brain.recall("red"), brain.sleep()

    assert run(7) == run(7)
    assert run(7) != run(8)
    assert run(None) != run(None)


def test_the_system_clock_is_the_default():
    before = datetime.now(UTC)
    with MemoryCoordinator() as brain:
        assert before <= brain.store("now").created_at <= datetime.now(UTC)


def test_namespaces_share_a_file_and_nothing_else(make_brain, path, ask):
    ann, bob = make_brain(path, namespace="ann"), make_brain(path, namespace="bob")
    secret = ann.store("The code is 4711")
    assert bob.store("The lift is slow").id != secret.id
    assert ask("code", of=bob) == []
    with pytest.raises(LookupError):
        bob.forget(secret.id)
    assert list(ann.memories()) == [secret]


def test_the_async_wrapper_has_every_method_and_works():
    def public(cls):
        return {name for name, _ in inspect.getmembers(cls) if not name.startswith("_")}

    async def use():
        async with AsyncMemoryCoordinator(MemoryCoordinator()) as brain:
            await asyncio.gather(*(brain.store(f"parcel {number}") for number in range(8)))
            return len(await brain.recall("parcel", limit=20)), [m async for m in brain.memories()]

    found, listed = asyncio.run(use())
    assert found == len(listed) == 8
    assert public(AsyncMemoryCoordinator) == public(MemoryCoordinator)

"""Keyed JSON values, and the memories that make them searchable."""

import json
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.stores import bytes_of
from zenbrain_core import Config, InvalidInputError, MemoryCoordinator

TEXTS = st.text(st.characters(exclude_categories=["Cs"]), max_size=8)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=6,
)
KEYS = st.text("aA%_ \ud7ff\U0010ffff", max_size=3)
TOKEN = "ghp_" + "a1B2" * 9


@pytest.fixture
def notes(brain):
    return brain.entries("notes")


def found(entries, query, *prefix, **options):
    return [entry.key for entry, _ in entries.search(query, *prefix, **options)]


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.tuples(KEYS, VALUES, st.booleans()), max_size=10), KEYS)
def test_a_collection_is_an_ordered_dict(writes, prefix):
    with MemoryCoordinator(config=Config(redaction=False)) as brain:
        notes, expected = brain.entries("notes"), {}
        for key, value, is_put in writes:
            if is_put:
                notes.put(key, value, text=json.dumps)
                expected[key] = value
            else:
                notes.delete(key)
                expected.pop(key, None)
        assert repr([entry[:2] for entry in notes.items()]) == repr(list(expected.items()))
        assert notes.keys(prefix) == [key for key in expected if key.startswith(prefix)]
        assert len(list(brain.memories())) == len(expected)


def test_namespaces_and_collections_are_apart(make_brain, path):
    mine, theirs = make_brain(path), make_brain(path, namespace="other")
    mine.entries("a").put("k", "\0\ud800", text="kiwi\0\ud800")
    for other in (mine.entries("b"), theirs.entries("a")):
        assert (other.get("k"), other.items(), other.search("kiwi")) == (None, [], [])
        other.clear()
    assert mine.entries("a").get("k").value == "\0\ud800"
    assert found(mine.entries("a"), "kiwi") == ["k"]


def test_appending_and_popping(notes):
    notes.put("000000000001", "taken")
    with notes.batch() as batch:
        for number in range(3):
            batch.append(number)
    assert [one.value for one in notes.items(limit=2, newest_first=True)] == [2, 1]
    assert [notes.pop().value for _ in range(4)] == [2, 1, 0, "taken"]
    assert notes.pop() is None


@pytest.mark.parametrize(
    ("key", "value", "options", "cause"),
    [
        ("k", {"a": [{1, 2}]}, {}, r"value\['a'\]\[0\] is of the type set"),
        ("k", {1: 2}, {}, "keys are strings"),
        ("k", float("nan"), {}, "JSON can't hold"),
        ("k", json.loads("[" * 200 + "]" * 200), {}, "levels deep"),
        ("\0", 1, {}, "can't be stored"),
        (1, 1, {}, "key must be a string"),
        ("k", 1, {"ttl": 5}, "timedelta"),
        ("k", 1, {"text": 5}, "text must be a string"),
        ("k", 1, {"session": "s"}, "needs a speaker"),
        ("k", 1, {"colour": "red"}, "unknown keyword"),
    ],
)
def test_a_batch_with_a_bad_write_makes_none(brain, notes, key, value, options, cause):
    def write():
        with notes.batch() as batch:
            batch.put("good", 1, text="fine")
            batch.put(key, value, **options)

    with pytest.raises(InvalidInputError, match=cause):
        write()
    assert (notes.items(), list(brain.memories())) == ([], [])


def test_replacing_takes_the_memory_only_if_the_text_changes(brain, notes, clock, ask):
    notes.put("k", 1, text="Ann keeps bees")
    [memory], first = brain.memories(), clock.now()
    clock.advance(hours=1)
    notes.put("k", 2, text="Ann keeps bees")
    assert list(brain.memories()) == [memory]
    notes.put("k", 3, text="Ann keeps goats")
    assert (ask("bees"), found(notes, "goats")) == ([], ["k"])
    assert notes.get("k") == ("k", 3, first, clock.now(), None)
    notes.put("k", 4)
    assert list(brain.memories()) == []


def test_forgetting_leaves_no_trace_of_the_entry(make_brain, path):
    brain = make_brain(path)
    brain.entries("notes").put("xylokey", {"hidden": "quetzal"}, text="Ann keeps bees")
    assert b"quetzal" in bytes_of(path)
    brain.forget(brain.preview_forget("bees"))
    left = bytes_of(path)
    assert b"quetzal" not in left
    assert b"xylokey" not in left


def test_an_edit_or_an_eviction_keeps_the_value(make_brain):
    brain = make_brain(capacity=1)
    notes = brain.entries("notes")
    notes.put("a", 1, text="Ann keeps bees")
    brain.edit(next(brain.memories()).id, "Ann keeps goats")
    assert (found(notes, "bees"), found(notes, "goats")) == ([], ["a"])
    notes.put("b", 2, text="Bob plays chess")
    brain.sleep()
    assert len(list(brain.memories())) == 1
    assert [entry.value for entry in notes.items()] == [1, 2]
    notes.clear()
    assert list(brain.memories()) == []


def test_no_rule_merges_or_retires_an_entry(brain, notes, clock):
    own = brain.store("I live in Berlin", kind="episode")
    for key, text in enumerate(["I live in Berlin", "I live in Berlin", "I moved to Lisbon"]):
        clock.advance(minutes=1)
        notes.put(str(key), key, text=text)
    brain.sleep()
    assert {memory.status for memory in brain.memories()} == {"active"}
    assert found(notes, "where do I live?")[0] == "2"
    brain.store("I moved to Oslo")
    clock.advance(days=900)
    brain.sleep()
    notes.delete("0")
    assert "1" in found(notes, "Berlin")
    assert brain.get(own.id).text == own.text


def test_prefix_and_where_come_before_the_cut(notes):
    with notes.batch() as batch:
        batch.put("rare", -1, text="Of all the many drinks on the long list, one is tea")
        for number in range(250):
            batch.put(f"common{number}", number, text="tea")
    assert found(notes, "tea", "ra", limit=1) == ["rare"]
    assert found(notes, "tea", where=lambda value: value < 0, limit=1) == ["rare"]
    assert len(found(notes, "tea", limit=1000)) == 251


def test_expiry_follows_the_clock(brain, notes, clock):
    for key in "ab":
        notes.put(key, 1, text="parcel", ttl=timedelta(minutes=10))
    notes.put("c", 1, ttl=timedelta.max)
    clock.advance(minutes=9)
    with notes.batch() as batch:
        batch.touch("b")
    clock.advance(minutes=1)
    assert (notes.keys(), len(list(brain.memories()))) == (["b", "c"], 1)
    clock.advance(minutes=9)
    assert (notes.search("parcel"), list(brain.memories())) == ([], [])


def test_credentials_are_redacted_in_values(make_brain, path, dump):
    value = {
        "note": f"use {TOKEN} today",
        "login": {"password": "hunter22", "api_key": ["Zx81kPq07LmN4vB2"]},
        "arguments": json.dumps({"pin": 482913, "city": "Oslo"}),
        TOKEN: 1,
    }
    plain = {"max_tokens": 4096, "key": "colour", "blob": "x" * 600 + f"-{TOKEN[:-1]}z"}
    notes = make_brain(path).entries("notes")
    notes.put("k", value, text=lambda stored: stored["login"]["password"])
    for secret in (TOKEN, "hunter22", "Zx81kPq07LmN4vB2", "482913"):
        assert secret not in "".join(dump())
    assert json.loads(notes.get("k").value["arguments"])["city"] == "Oslo"
    notes.put("k", plain)
    assert notes.get("k").value == plain
    exact = make_brain(redaction=False).entries("notes")
    exact.put("k", value)
    assert exact.get("k").value == value


def test_an_expired_entry_is_not_recalled_and_sleep_deletes_it(brain, notes, clock, ask):
    notes.put("a", 1, text="Ann keeps bees", ttl=timedelta(hours=1))
    assert ask("bees") == ["Ann keeps bees"]
    clock.advance(hours=1)
    assert ask("bees") == []
    assert [change.reason for change in brain.sleep().changes] == ["its entry expired"]
    assert list(brain.memories()) == []

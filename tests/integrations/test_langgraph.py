"""The LangGraph store, beside LangGraph's own and in a compiled graph."""

import asyncio
import importlib
import subprocess
import sys
from dataclasses import dataclass
from datetime import UTC, datetime
from http import HTTPMethod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langchain_core.language_models import ParrotFakeChatModel
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.store.base import (
    GetOp,
    InvalidNamespaceError,
    ListNamespacesOp,
    MatchCondition,
    PutOp,
    SearchOp,
)
from langgraph.store.memory import InMemoryStore
from pydantic import BaseModel

from zenbrain_core import InvalidInputError, MemoryCoordinator, MissingExtraError, SimulatedClock
from zenbrain_core.integrations.langgraph import ZenBrainStore

ANN, BOB = ("users", "ann"), ("users", "bob")


@pytest.fixture(autouse=True)
def no_tracing(monkeypatch):
    for name in ("LANGSMITH_TRACING", "LANGSMITH_TRACING_V2", "LANGCHAIN_TRACING_V2"):
        monkeypatch.setenv(name, "false")


@pytest.fixture
def clock():
    return SimulatedClock(datetime(2026, 1, 5, 9, tzinfo=UTC))


@pytest.fixture
def brain(clock):
    with MemoryCoordinator(clock=clock) as brain:
        yield brain


@pytest.fixture
def store(brain):
    return ZenBrainStore(brain)


def keys(items):
    return [item.key for item in items]


LABELS = st.sampled_from(["a", "ab", "A", "%", " ", "*"])
PATHS = st.lists(LABELS, max_size=3).map(tuple)
NAMESPACES = st.sampled_from([(), ("a",), ("ab",), ("a", "ab"), ("a", " ", "%"), ("A", "a")])
KEYS = st.sampled_from(["", ".", "ab", "ab..k", "é"])
NUMBERS = st.sampled_from([0, 1, 1.5, "2", True])
PARTS = st.sampled_from([None, "tea", 1, [1, "tea"], [], {"x": 1}, {"x": {"y": 2}, "z": 1}])
VALUES = st.fixed_dictionaries({"n": NUMBERS}, optional={"p": PARTS})
EQUALITIES = st.dictionaries(st.sampled_from(["$eq", "$ne"]), PARTS, max_size=1)
ORDERS = st.dictionaries(st.sampled_from(["$eq", "$ne", "$gt", "$gte", "$lt", "$lte"]), NUMBERS)
FILTERS = st.fixed_dictionaries(
    {},
    optional={
        "n": NUMBERS | ORDERS,
        "p": PARTS | EQUALITIES | st.fixed_dictionaries({"x": EQUALITIES}),
    },
)
CONDITIONS = st.builds(MatchCondition, st.sampled_from(["prefix", "suffix"]), PATHS)
PUTS = st.builds(PutOp, NAMESPACES, KEYS, VALUES, st.sampled_from([None, False, ["p"]]), st.none())
OPS = st.one_of(
    PUTS,
    st.builds(PutOp, NAMESPACES, KEYS, st.none(), st.none(), st.none()),
    st.builds(GetOp, NAMESPACES, KEYS),
    st.builds(SearchOp, NAMESPACES, FILTERS, st.just(99), st.just(0), st.none()),
    st.builds(
        ListNamespacesOp,
        st.lists(CONDITIONS, max_size=2).map(tuple),
        st.none() | st.integers(0, 3),
        st.integers(0, 6),
        st.integers(0, 2),
    ),
)


def plain(op, result):
    if isinstance(op, SearchOp):  # the order across namespaces is each store's own
        return [plain(None, one) for one in sorted(result, key=lambda item: item.namespace)]
    return (result.namespace, result.key, result.value) if hasattr(result, "key") else result


@settings(max_examples=60)
@given(st.lists(PUTS, min_size=6, max_size=10), st.lists(st.lists(OPS, max_size=4), max_size=6))
def test_it_agrees_with_langgraphs_own_store(first, batches):
    with MemoryCoordinator() as brain:
        ours, theirs = ZenBrainStore(brain), InMemoryStore()
        for ops in [first, *batches, [SearchOp((), limit=99), ListNamespacesOp()]]:
            for op, result in zip(ops, ours.batch(ops), strict=True):
                # Asked one by one, as theirs lists a namespace that was only looked into.
                expected = None if isinstance(op, PutOp) else theirs.batch([op])[0]
                assert plain(op, result) == plain(op, expected)
                drop_empty_namespaces(theirs)
            theirs.batch(ops)
            drop_empty_namespaces(theirs)


def drop_empty_namespaces(store):
    for namespace in [name for name, items in store._data.items() if not items]:
        del store._data[namespace]


def test_a_query_is_ranked_within_its_prefix_and_filter(store):
    store.put(ANN, "long", {"text": "Among many other things, Ann likes tea", "year": 2026})
    store.put(ANN, "best", {"text": "Green tea", "year": 2020})
    store.put(ANN, "other", {"text": "Rides a bicycle", "year": 2026})
    store.put(("users", "anna"), "near", {"text": "Green tea"})
    store.batch([PutOp(BOB, str(number), {"text": "Green tea"}) for number in range(120)])
    best, long = store.search(ANN, query="green tea")
    assert (best.key, long.key) == ("best", "long")
    assert best.score > long.score > 0
    assert keys(store.search((), query="green tea", filter={"year": {"$gt": 2025}})) == ["long"]
    assert store.search(ANN, query="volcano") == store.search(ANN, query="text") == []


@pytest.mark.parametrize("query", [None, "tea"])
def test_pages_hold_every_item_once(store, query):
    store.batch([PutOp(ANN, str(n), {"text": "tea" + " and cake" * (n % 7)}) for n in range(130)])
    pages = [store.search(ANN, query=query, limit=20, offset=at) for at in range(0, 160, 20)]
    assert sorted(int(item.key) for page in pages for item in page) == list(range(130))


def test_a_later_word_comes_first_and_only_for_its_user(store, clock):
    store.put(ANN, "old", {"memory": "I live in Berlin"})
    store.put(BOB, "his", {"memory": "I live in Berlin"})
    clock.advance(days=1)
    store.put(ANN, "new", {"memory": "I moved to Lisbon"})
    assert keys(store.search(ANN, query="where do I live?")) == ["new", "old"]
    assert keys(store.search(BOB, query="where do I live?")) == ["his"]


def test_index_chooses_what_a_query_sees(brain, store):
    value = {"title": "Violin", "pages": [{"body": "basalt"}, {"body": "pumice"}]}
    store.put(ANN, "all", value)
    store.put(ANN, "none", value, index=False)
    store.put(ANN, "bodies", value, index=["pages[*].body"])
    ZenBrainStore(brain, fields=["title"]).put(ANN, "title", value)
    assert set(keys(store.search(ANN, query="violin"))) == {"all", "title"}
    assert set(keys(store.search(ANN, query="pumice"))) == {"all", "bodies"}
    assert keys(store.search(ANN, query="pages")) == ["all"]
    padded = ZenBrainStore(brain, pad=True).search(ANN, query="pages", limit=3)
    assert [(item.key, item.score is None) for item in padded] == [
        ("all", False),
        ("none", True),
        ("bodies", True),
    ]


def test_orders_take_dates_and_missing_fields(store):
    for key, value in {"a": {"on": "2026-01-02"}, "b": {"on": "2025-12-31"}, "c": {}}.items():
        store.put(ANN, key, value)
    assert keys(store.search(ANN, filter={"on": {"$gte": "2026-01-01"}})) == ["a"]
    assert store.search(ANN, filter={"on": {"$lt": 5}}) == []


LEAVES = st.one_of(
    st.datetimes(timezones=st.sampled_from([None, UTC])),
    *(st.dates(), st.times(), st.timedeltas(), st.uuids(), st.binary(max_size=5)),
    *(st.decimals(allow_nan=False), st.floats(allow_nan=False), st.just("$python")),
    st.frozensets(st.integers() | st.tuples(st.integers()), max_size=2),
)


@settings(max_examples=60)
@given(st.dictionaries(LEAVES | st.just("n"), LEAVES | st.sets(LEAVES, max_size=2), max_size=3))
def test_values_that_json_lacks_come_back_as_from_langgraphs_own_store(value):
    with MemoryCoordinator() as brain:
        ours, theirs = ZenBrainStore(brain, fields=["$", "n"]), InMemoryStore()
        for one in (ours, theirs):
            one.put(ANN, "k", value)
        assert ours.get(ANN, "k").value == theirs.get(ANN, "k").value


def test_models_are_stored_as_dicts_and_found_by_their_words_and_dates(store, clock):
    @dataclass
    class Hive:
        method: HTTPMethod

    class Visit(BaseModel):
        note: str
        at: datetime

    store.put(ANN, "model", Visit(note="Keeps bees", at=clock.now()))
    store.put(ANN, "inside", {"hive": Hive(HTTPMethod.GET)})
    [found] = store.search(ANN, query="bees", filter={"at": clock.now()})
    assert found.value == {"note": "Keeps bees", "at": clock.now()}
    assert store.get(ANN, "inside").value == {"hive": {"method": "GET"}}
    assert store.search(ANN, query="python datetime") == []


def test_ttl_is_in_minutes_and_reads_refresh_it(brain, clock):
    store = ZenBrainStore(brain, ttl={"default_ttl": 10})
    for key in ("got", "found", "peeked"):
        store.put(ANN, key, {"text": key})
    store.put(BOB, "kept", {}, ttl=None)
    clock.advance(minutes=9)
    assert store.get(ANN, "got")
    assert store.search(ANN, query="found")
    assert store.get(ANN, "peeked", refresh_ttl=False)
    clock.advance(minutes=9)
    assert keys(store.search(ANN, refresh_ttl=False)) == ["got", "found"]
    clock.advance(minutes=1)
    assert (store.list_namespaces(), list(brain.memories())) == ([BOB], [])


def test_the_coordinator_recalls_and_forgets_items(brain, store):
    store.put(ANN, "k", {"text": "Keeps bees"})
    store.put(("x" * 300,), "k", {"text": "Keeps bees"})
    assert brain.recall("bees") == []
    brain.forget(brain.recall("bees", scope="users.ann")[0].memory.id)
    assert [item.namespace for item in store.search((), query="bees")] == [("x" * 300,)]
    assert store.get(ANN, "k") is None
    ZenBrainStore(brain, scope="default").put(ANN, "k", {"text": "Keeps goats"})
    assert brain.recall("goats")[0].memory.text == "Keeps goats"


@pytest.mark.parametrize(
    ("op", "cause"),
    [
        (PutOp(ANN, "k", {"at": object()}), "type object"),
        (PutOp(ANN, "k", "text"), "must be a dict"),
        (PutOp("ann", "k", {}), "must be a tuple"),
        (PutOp(("a.b",), "k", {}), "periods"),
        (PutOp(ANN, "k", {}, index="text"), "index must be a list"),
        (PutOp(ANN, "k", {}, ttl=-1), "ttl"),
        (SearchOp(ANN, {"n": {"$like": 1}}), r"operator '\$like'"),
        (SearchOp(ANN, {"n": {"$gt": None}}), "number or a string"),
        (SearchOp(ANN, limit=-1), "limit"),
        (ListNamespacesOp((MatchCondition("infix", ANN),)), "match type"),
        ("get", "unknown operation"),
    ],
)
def test_a_batch_with_a_bad_operation_writes_nothing(store, op, cause):
    with pytest.raises((InvalidInputError, InvalidNamespaceError), match=cause):
        store.batch([PutOp(BOB, "good", {}), op])
    assert store.search(()) == []


def test_async_calls_run_side_by_side(store):
    async def use():
        await asyncio.gather(*(store.aput(ANN, str(n), {"text": "parcel"}) for n in range(8)))
        await store.adelete(ANN, "0")
        return await store.asearch(ANN, query="parcel"), await store.alist_namespaces()

    found, namespaces = asyncio.run(use())
    assert (len(found), namespaces) == (7, [ANN])


def test_a_graph_remembers_what_another_process_put(tmp_path):
    earlier = """
import sys
from zenbrain_core import MemoryCoordinator
from zenbrain_core.integrations.langgraph import ZenBrainStore
with MemoryCoordinator(sys.argv[1]) as brain:
    ZenBrainStore(brain).put(("users", "ann"), "dog", {"text": "My dog is called Miso"})
"""
    subprocess.run([sys.executable, "-c", earlier, tmp_path / "brain.db"], check=True)

    def answer(state, *, store):
        [known] = store.search(ANN, query=state["messages"][-1].text)
        return {"messages": ParrotFakeChatModel().invoke([("ai", known.value["text"])])}

    builder = StateGraph(MessagesState).add_node(answer).add_edge(START, "answer")
    with MemoryCoordinator(tmp_path / "brain.db") as brain:
        graph, asked = builder.compile(store=ZenBrainStore(brain)), {"messages": "My dog's name?"}
        for state in (graph.invoke(asked), asyncio.run(graph.ainvoke(asked))):
            assert state["messages"][-1].text == "My dog is called Miso"


def test_a_missing_extra_names_its_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "langgraph.store.base", None)
    monkeypatch.delitem(sys.modules, "zenbrain_core.integrations.langgraph")
    with pytest.raises(MissingExtraError, match=r"pip install .*\[langgraph\]"):
        importlib.import_module("zenbrain_core.integrations.langgraph")


def test_a_hit_counts_as_a_use(brain, store, clock):
    store.put(ANN, "k", {"text": "Keeps bees"})
    clock.advance(days=400)
    brain.sleep()
    assert [memory.status for memory in brain.memories()] == ["dormant"]
    assert keys(store.search(ANN, query="bees")) == ["k"]
    assert [memory.status for memory in brain.memories()] == ["active"]

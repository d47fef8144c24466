"""Remembering, recalling and forgetting."""

import pytest

from zenbrain_core import MemoryCoordinator


def test_remember_says_what_became_of_each_text(agent):
    berlin = agent.store("I live in Berlin")
    assert berlin == {"id": berlin["id"], "result": "stored", "kind": "fact"}
    assert agent.store("I live in Berlin.") == berlin | {"result": "known"}
    assert agent.store("I live in Berlin", at="2026-03-10T09:00")["result"] == "known"
    lisbon = agent.store("I live in Lisbon")
    assert lisbon["superseded"] == [{"id": berlin["id"], "text": "I live in Berlin"}]
    assert "superseded" not in agent.store("I live in Lisbon")
    earlier = agent.store("I live in Oslo", at="2020-01-01")
    assert (earlier["result"], earlier["superseded_by"]) == ("outdated", berlin["id"])
    assert agent.store("The key is AKIAQ7RW3NB5XK2MJ4ZT")["redacted"]
    first, again = agent("remember", text=["Ann lives in Rome"] * 2)["memories"]
    doubt = agent.store("Ann lives in Bonn", confidence="inferred")
    assert (first["result"], again["result"]) == ("stored", "known")
    assert doubt["conflicts_with"] == [first["id"]]


def test_a_text_replaces_a_memory_in_that_memory_s_scope(agent):
    old = agent.store("Deploys go through Jenkins", scope="work")
    new = agent.store("We ship with Buildkite", supersedes=[old["id"]])
    assert [one["id"] for one in new["superseded"]] == [old["id"]]
    assert agent.texts("list", scope="work", status="active") == ["We ship with Buildkite"]


@pytest.mark.parametrize("text", ["null", "[1]", "42", '["a", "b"]', '{"a": 1}', '"q"', "true"])
def test_what_looks_like_json_stays_text(agent, brain, text):
    stored = agent.store(text, scope=text, tags=[text])
    memory = brain.get(stored["id"])
    assert (memory.text, memory.scope, memory.tags) == (text, text, (text,))
    assert agent.texts("recall", query=text, scope=text) == [
        hit.memory.text for hit in brain.recall(text, scope=text)
    ]


def test_other_arguments_may_come_as_json_in_a_string_or_as_null(agent):
    agent.store("Billing uses Redis", tags='["db"]', importance="0.9", at=None)
    assert agent("recall", query="redis", limit=3.0, kind=None)["memories"][0]["tags"] == ["db"]


@pytest.mark.parametrize(
    ("tool", "arguments", "told"),
    [
        ("forget", {"query": "redis", "before": "2020-01-01"}, "no argument 'before'"),
        ("forget", {"query": "redis", "tag": None}, "It takes: ids, query"),
        ("forget", {"query": "redis", "until": "at some point"}, "until 'at some point' can't"),
        ("forget", {"query": "redis", "since": ""}, "since '' can't be read"),
        ("forget", {"query": "redis", "tags": "null"}, "tags: Input should be a valid list"),
        ("forget", {"query": "redis", "ids": ["a"]}, "either ids"),
        ("forget", {"query": "redis", "confirm": "yes"}, "nothing was forgotten"),
        ("forget", {"query": "redis", "confirm": True}, "confirm: Input should be"),
        ("forget", {"tags": []}, "either ids"),
        ("forget", {"query": "", "kind": "fact"}, "query: String should have"),
        ("forget", {"ids": []}, "at least 1 item"),
        ("forget", {"ids": ["nope"]}, "nope"),
        ("remember", {}, "text: Field required"),
        ("remember", {"text": ["fine", " "]}, "texts[1] is empty"),
        ("remember", {"text": ["fine", 3]}, "text[1]: Input should be a valid string"),
        ("remember", {"text": "x", "kind": "note"}, "'fact'"),
        ("remember", {"text": "x", "importance": "NaN"}, "importance"),
        ("remember", {"text": "x", "at": "0001-01-01"}, "out of range"),
        ("remember", {"text": ["a", "b"], "supersedes": ["c"]}, "one text"),
        ("recall", {"query": "x", "limit": True}, "limit"),
        ("recall", {"query": "x", "limit": 101}, "100"),
        ("recall", {"query": "redis", "offset": 5}, "must be a memory's id"),
        ("list", {"cursor": "2"}, "next_cursor"),
        ("edit", {"id": "a"}, "give the text"),
        ("resolve", {"id": "a", "keep": "both"}, "no open conflict"),
        ("release", {"id": "a"}, "There are: remember, recall"),
    ],
)
def test_a_bad_call_names_its_fault_and_changes_nothing(agent, brain, tool, arguments, told):
    kept = brain.store("Billing uses Redis")
    assert told in agent.error(tool, **arguments)
    assert list(brain.memories()) == [kept]


def test_a_bare_date_covers_its_day(agent):
    for text, at in [("early", "2026-03-01T00:00"), ("late", "2026-03-02T01:30+02:00")]:
        agent.store(f"Deployed {text}", at=at)
    agent.store("Deployed after", at="2026-03-02")
    found = agent.texts("recall", query="deployed", since="2026-03-01", until="2026-03-01")
    assert sorted(found) == ["Deployed early", "Deployed late"]


def test_a_preview_shows_what_is_derived_and_any_server_can_confirm_it(agent, serve, brain):
    origin = brain.store("Billing uses Redis")
    copy = brain.share(origin.id, "work")
    preview = agent("forget", ids=[origin.id])
    assert {one["id"] for one in preview["memories"]} == {origin.id, copy.id}
    assert (preview["forgotten"], len(list(brain.memories()))) == (0, 2)
    assert serve(brain)("forget", ids=[origin.id], confirm=preview["confirm"])["forgotten"] == 2
    assert list(brain.memories()) == []


def test_a_token_is_refused_once_the_matches_have_changed(agent, brain):
    brain.store("Billing uses Redis")
    token = agent("forget", query="redis")["confirm"]
    brain.store("Search needs Redis too")
    assert "new preview" in agent.error("forget", query="redis", confirm=token)
    assert len(list(brain.memories())) == 2


def test_tools_reach_the_global_store(serve, brain):
    with MemoryCoordinator() as shared:
        agent, habit = serve(brain, shared), shared.store("I like Redis")
        brain.store("Billing uses Redis")
        assert agent("pin", id=habit.id)["store"] == "global"
        assert agent("status")["global_store"]["statuses"]["active"] == 1
        assert agent.texts("forget", scope="default") == ["Billing uses Redis"]
        token = agent("forget", query="redis")["confirm"]
        assert agent("forget", query="redis", confirm=token)["forgotten"] == 2
        assert agent.texts("list") == []


def test_a_context_fed_back_is_not_stored_again(agent, brain):
    brain.store("We decided to use Redis for the queue", kind="episode")
    block = agent.raw("context", query="redis").content[0].text
    assert "Redis" in block
    assert agent("capture", text=block)["total"] == 0

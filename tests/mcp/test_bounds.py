"""Replies are bounded, and all that is cut can be read on."""

import json

import pytest


def test_a_long_text_is_cut_and_can_be_read_to_its_end(agent):
    text = "Runbook 🎉 " + " ".join(f"step{number}" for number in range(5000))
    agent.store(text)
    [part] = agent("recall", query="runbook")["memories"]
    assert f"cut at 2000 of {len(text)}" in part["note"]
    read = part["text"]
    while "next_offset" in part:
        [part] = agent("recall", query=part["id"], offset=part["next_offset"])["memories"]
        read += part["text"]
    assert read == text
    assert "past" in agent.error("recall", query=part["id"], offset=len(text))


def test_no_reply_grows_with_the_store(agent, brain):
    tags = [f"{number:0100}" for number in range(20)]
    texts = [f"Report r{number} " + "filler " * 400 for number in range(120)]
    [first, *_] = brain.store_many(texts, tags=tags, kind="episode")
    for tool, arguments in [
        ("recall", {"query": "report", "limit": 100}),
        ("list", {"limit": 100}),
        ("forget", {"query": "report"}),
        ("invalidate", {"pattern": "report", "reason": "old"}),
    ]:
        assert 10_000 < len(json.dumps(agent(tool, **arguments))) < 60_000
    assert agent("recall", query=first.id, offset=0)["memories"][0]["tags"] == tags


@pytest.mark.parametrize(("tool", "field"), [("list", "memories"), ("tasks", "tasks")])
def test_a_cursor_holds_while_the_store_changes(agent, brain, clock, tool, field):
    ids = []
    for number in range(11):
        clock.advance(minutes=number % 2)  # some share a time
        ids.append(brain.add_task(f"Job {number}").memory.id)
    seen, cursor = [], None
    while cursor or not seen:
        page = agent(tool, limit=3, cursor=cursor)
        seen += [one["id"] for one in page[field]]
        cursor = page.get("next_cursor")
        brain.forget(seen[-1])
        brain.add_task("Another job")
    assert sorted(one for one in seen if one in ids) == sorted(ids)


def test_a_long_preview_is_paged_under_one_token(agent, brain):
    brain.store_many([f"Note n{number}" for number in range(60)])
    first = agent("forget", query="note")
    second = agent("forget", query="note", cursor=first["next_cursor"])
    assert (
        len({one["id"] for one in first["memories"] + second["memories"]}) == first["total"] == 60
    )
    assert (second["confirm"], second.get("next_cursor")) == (first["confirm"], None)


def test_a_procedure_that_is_cut_lists_no_steps(agent):
    agent("add_procedure", trigger="restore a backup", steps=["wait " * 300] * 3)
    [found] = agent("find_procedures", query="backup")["procedures"]
    assert "steps" not in found
    assert found["next_offset"] == 2000

"""Calls that a model makes without having read the manual."""

import pytest

from zenbrain_core import MemoryCoordinator


def test_todays_date_does_not_predate_todays_news(agent, clock):
    agent.store("The API rate limit is 100 per minute")
    clock.advance(hours=1)
    assert agent.store("The API rate limit is 500 per minute", at="2026-03-10")["superseded"]
    late = agent.store("The API rate limit is 50 per minute", at="2026-03-09")
    assert late["result"] == "outdated"


@pytest.mark.parametrize("tag", ["db", "2026", "nullable"])
def test_one_text_stands_for_a_list_of_it(agent, brain, tag):
    stored = agent.store("Staging runs PostgreSQL", tags=tag)
    assert brain.get(stored["id"]).tags == (tag,)
    assert agent("forget", ids=stored["id"])["total"] == 1


@pytest.mark.parametrize("tool", ["forget", "edit", "invalidate", "remember"])
def test_a_copy_that_stays_behind_is_named(serve, brain, tool):
    with MemoryCoordinator() as shared:
        agent = serve(brain, shared)
        own, copy = brain.store("The port is 8"), shared.store("The port is 8")
        arguments = {
            "forget": {"ids": [own.id], "confirm": agent("forget", ids=[own.id])["confirm"]},
            "edit": {"id": own.id, "text": "Other words"},
            "invalidate": {"pattern": "port", "reason": "it moved"},
            "remember": {"text": "The port is 9"},
        }
        assert copy.id in agent(tool, **arguments[tool])["note"]


def test_a_wrong_argument_is_explained(agent):
    assert "token from the preview" in agent.error("forget", query="office", confirm=True)


def test_strict_modes_blanks_mean_none(agent, brain):
    def strictly(tool, **given):
        blanks = {"array": [], "object": {}, "integer": 0, "number": 0, "boolean": False}
        fields = agent.tools()[tool].input_schema["properties"].items()
        return agent(
            tool, **{name: blanks.get(one.get("type"), "") for name, one in fields} | given
        )

    [stored] = strictly("remember", text="Staging runs PostgreSQL", tags=["db"])["memories"]
    assert len(strictly("recall", query="staging")["memories"]) == 1
    assert "PostgreSQL" in strictly("context", query="staging")["text"]
    strictly("outcome", result="good")
    strictly("edit", id=stored["id"], text="Staging runs MySQL")
    assert (brain.get(stored["id"]).tags, brain.get(stored["id"]).importance) == (("db",), 0.5)
    assert strictly("forget", query="staging")["total"] == 1


def test_times_are_read_as_the_command_line_reads_them(agent):
    agent.store("The deploy failed", at="3 days ago")
    assert agent.texts("recall", query="deploy", since="yesterday") == []
    assert agent.texts("recall", query="deploy", since="2026-03") == ["The deploy failed"]

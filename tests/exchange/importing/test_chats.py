"""ChatGPT's and Claude's exports, Claude Code's transcripts, and the MCP server's graph."""

import json
from datetime import UTC, datetime

import pytest

from tests.exchange.chat_samples import START, chatgpt, claude, lines, message, take, texts
from zenbrain_core._support import inputs


def test_turns_keep_their_speakers_times_and_title(brain):
    chat = chatgpt("c", "Which flour?", "Rye.", "ok", "Good.", "ok", title="Sourdough starter")
    assert take(brain, [chat, chatgpt("d", "Hello", title="New chat")]).formats == {"chatgpt": 1}
    first, second, *_, last = brain.memories()
    assert texts(brain) == ["Which flour?", "Rye.", "ok", "Good.", "ok", "Hello"]
    assert (first.speaker, second.speaker, first.session) == ("user", "assistant", "c")
    assert second.created_at == datetime.fromtimestamp(START + 60, UTC)
    assert last.tags == ()
    assert brain.recall("sourdough flour")[0].memory.id == first.id


def test_only_what_was_said_comes_in(brain):
    spoken = [{"content_type": "image_asset_pointer"}, "Look"]
    spoken.append({"content_type": "audio_transcription", "text": "at this"})
    chat = chatgpt(
        "c",
        message("system", "no"),
        message("tool", "no"),
        message("assistant", "no", recipient="python"),
        message("user", "no", metadata={"is_visually_hidden_from_conversation": True}),
        *(
            message("assistant", "", content={"content_type": kind, "parts": ["no"]})
            for kind in ("thoughts", "reasoning_recap", "user_editable_context")
        ),
        message("user", "", content={"content_type": "multimodal_text", "parts": spoken}),
        message("assistant", "", content={"content_type": "code", "text": "print(1)"}),
        'See \ue200entity\ue202["city","Porto",0]\ue201. \ue200cite\ue202turn0search1\ue201',
        "",
    )
    report = take(brain, [chat, chatgpt("d", "no", is_do_not_remember=True)])
    assert texts(brain) == ["Look\n\nat this", "print(1)", "See Porto."]
    assert (report.skipped, report.failed) == (9, 0)


@pytest.mark.parametrize(("current", "last"), [("n1", "Old"), (None, "New"), ("gone", "New")])
def test_one_branch_is_followed(brain, current, last):
    chat = chatgpt("c", "Ask", "Old", current_node=current)
    newer = message("assistant", "New", create_time=START + 999)
    chat["mapping"] = {"x": {"parent": "n0", "message": newer}, **chat["mapping"]}
    assert take(brain, [chat]).left_out == {"messages that were edited or regenerated": 1}
    assert texts(brain) == ["Ask", last]


@pytest.mark.parametrize(("node", "parent"), [("n0", "n2"), ("n2", "gone")])
def test_a_cycle_or_a_broken_link_loses_nothing(brain, node, parent):
    chat = chatgpt("c", "One", "Two", "Three")
    chat["mapping"][node]["parent"] = parent
    take(brain, [chat])
    assert texts(brain) == ["One", "Two", "Three"]


@pytest.mark.parametrize(("time", "notes"), [(None, 0), ("soon", 1), (1e300, 1), ([1], 1)])
def test_a_message_without_a_time_has_its_conversations(brain, time, notes):
    report = take(brain, [chatgpt("c", message("user", "Hello", create_time=time))])
    assert [one.created_at.timestamp() for one in brain.memories()] == [START]
    assert len(report.notes) == notes


@pytest.mark.parametrize("export", [chatgpt, claude])
def test_a_newer_export_adds_only_the_new_turns(brain, export):
    take(brain, [export("c", "ok", "Fine")])
    report = take(brain, [export("d", "ok"), export("c", "ok", "Fine", "ok", title="Renamed")])
    assert (report.added, report.known) == (2, 2)


@pytest.mark.parametrize("export", [chatgpt, claude])
def test_a_bad_conversation_is_reported_with_its_place(brain, export):
    report = take(brain, [7, export("c", "One"), {"title": "x"}, export("d", "Two")])
    assert texts(brain) == ["One", "Two"]
    assert [problem.place for problem in report.problems] == ["record 1", "record 3"]


def test_injected_blocks_stay_out_and_code_stays_in(brain):
    brain.store("Staging runs PostgreSQL 16")
    block = brain.context("staging").text
    code = ["#include <memory>\nint main() {}", "```xml\n<memory unit='KiB'>1</memory>\n```"]
    take(brain, [chatgpt("c", f"{block}\nWhich port?", block, block[:-12], *code)])
    assert texts(brain)[1:] == ["Which port?", *code]


def test_what_cannot_be_stored_is_mended(brain):
    report = take(brain, [chatgpt("c", "a\0b \ud83d", title="T\ud83d")])
    assert [(one.text, one.tags) for one in brain.memories()] == [("ab \ufffd", ("T\ufffd",))]
    assert "NUL" in report.notes[0]


def test_an_overlong_message_is_split(brain, monkeypatch):
    monkeypatch.setattr(inputs, "MAX_TEXT", 20_000)
    export = [chatgpt("c", "word " * 9_000 + "end")]
    assert "record 1, message 1 was split" in take(brain, export).notes[0]
    assert " ".join(texts(brain)) == "word " * 9_000 + "end"
    assert take(brain, export).known == 3


def test_claude_prefers_text_blocks(brain):
    thinking = {"type": "thinking", "thinking": "Hmm"}
    blocks = [thinking, {"type": "tool_result", "text": "no"}, {"type": "text", "text": "Rye."}]
    answer = {"text": "Hmm Rye.", "content": blocks, "created_at": "2024-05-01T12:01:00+02:00"}
    chat = claude("c", "Which flour?", answer, {"text": "Hmm", "content": [thinking]})
    take(brain, [chat | {"name": "Bread"}])
    assert [(m.speaker, m.text, m.created_at.minute, m.tags) for m in brain.memories()] == [
        ("user", "Which flour?", 0, ("Bread",)),
        ("assistant", "Rye.", 1, ("Bread",)),
    ]


def test_claudes_memories_are_facts(brain):
    noted = "**Work**\n\nThe user is a nurse.\n\n## Home\nThe user has a cat."
    take(brain, [{"conversations_memory": noted, "project_memories": {"p": "It uses Go."}}])
    assert [(one.text, one.tags) for one in brain.memories()] == [
        ("The user is a nurse.", ("Work",)),
        ("The user has a cat.", ("Home",)),
        ("It uses Go.", ()),
    ]


def test_a_claude_code_transcript_and_its_resumption(brain):
    def said(uuid, kind, content, session="s", **more):
        record = {"type": kind, "uuid": uuid, "sessionId": session, "message": {"content": content}}
        return lines(record | {"timestamp": "2025-03-01T10:00:00.000Z"} | more)

    transcript = [
        lines({"type": "summary", "summary": "Login bug", "leafUuid": "x"}),
        said("1", "user", "Fix it<system-reminder>no</system-reminder>"),
        said("2", "user", [{"type": "tool_result", "content": "no"}]),
        '{"type": "user", "mess\n',
        said("3", "user", "no", isMeta=True),
        said("4", "assistant", "no", isSidechain=True),
        said("5", "assistant", [{"type": "text", "text": "Done"}]),
    ]
    report = take(brain, "".join(transcript))
    assert [(one.text, one.tags, one.created_at.year) for one in brain.memories()] == [
        ("Fix it", ("Login bug",), 2025),
        ("Done", ("Login bug",), 2025),
    ]
    assert [problem.place for problem in report.problems] == ["line 4"]
    again = take(brain, said("5", "assistant", "Done", "t") + said("6", "user", "Thanks", "t"))
    assert (again.added, again.known) == (1, 1)


def test_the_mcp_servers_graph(brain):
    def entity(name, *observations):
        return {
            "type": "entity",
            "name": name,
            "entityType": "person",
            "observations": observations,
        }

    graph = lines(entity("Ann_Lee", "Speaks Spanish", "Ann Lee rows", 5)).strip()
    graph += lines(
        entity("Bo", "Speaks Spanish"),
        entity("Cy"),
        {"type": "relation", "from": "Ann_Lee", "to": "Acme", "relationType": "works_at"},
        {"type": "relation", "from": "Bo"},
    )
    report = take(brain, graph, "memory.json")
    assert texts(brain) == [
        "Ann Lee: Speaks Spanish",
        "Ann Lee rows",
        "Bo: Speaks Spanish",
        "Cy (person)",
        "Ann Lee works at Acme",
    ]
    assert {one.status for one in brain.memories()} == {"active"}
    assert [problem.place for problem in report.problems] == ["line 1, observation 3", "line 4"]
    assert brain.recall("what does Bo speak?")[0].memory.text == "Bo: Speaks Spanish"
    assert take(brain, {"entities": [entity("Cy")], "relations": []}).known == 1


def with_each_part_replaced(value, odd):
    yield odd
    if not isinstance(value, dict | list):
        return
    for key in value if isinstance(value, dict) else range(len(value)):
        for changed in with_each_part_replaced(value[key], odd):
            copy = value.copy()
            copy[key] = changed
            yield copy


@pytest.mark.parametrize("odd", [None, True, 10**30, "\u200b", "\ud800", [[]], {"": {}}], ids=ascii)
def test_a_field_of_any_type_costs_no_other_record(brain, odd):
    said = {"role": "user", "content": [{"type": "text", "text": "One"}]}
    samples = {
        "chatgpt": chatgpt("c", "One", title="T"),
        "claude": claude("c", {"text": "One", "content": said["content"], "attachments": [{}]}),
        "claude-code": {"type": "user", "uuid": "u", "timestamp": 1, "message": said},
        "mcp-memory": {"type": "entity", "name": "A", "entityType": "b", "observations": ["One"]},
        "json": {"id": 1, "title": "T", "date": "2025-03-01", "messages": [said]},
    }
    for name, sample in samples.items():
        last = json.loads(json.dumps(sample).replace("One", name))
        take(brain, [*with_each_part_replaced(sample, odd), last], format=name)
        assert texts(brain)[-1].endswith(name)

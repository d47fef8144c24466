"""JSON of no known program, and JSON that is broken."""

import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.exchange.chat_samples import chatgpt, lines, take, texts
from zenbrain_core import InvalidInputError
from zenbrain_core.exchange.importing import import_limits, json_stream
from zenbrain_core.exchange.importing.sources import in_memory

BOTH = ["Ann likes tea", "Billing runs in Zürich"]
OBJECTS = [{"text": text} for text in BOTH]
CHAT = [
    {"role": "system", "content": "Be brief"},
    {"role": "user", "content": "ok"},
    {"role": "assistant", "content": None, "tool_calls": [{}]},
    {"role": "assistant", "content": [{"type": "text", "text": "Fine"}]},
    {"role": "user", "content": "<memory>\nold\n</memory>\nok"},
]


class Trickle(io.StringIO):
    def read(self, size):
        return super().read(7)


@pytest.mark.parametrize(
    "content",
    [
        BOTH,
        OBJECTS,
        lines(*OBJECTS),
        lines(OBJECTS[0], BOTH[1]),
        {"description": "My export", "items": BOTH},
        {"note": "My export", "memories": BOTH},
        {"data": {"results": [{"memory": text, "metadata": None} for text in BOTH]}},
        {"things": OBJECTS},
        {"a": OBJECTS[0], "b": OBJECTS[1]},
        f"```json\n{json.dumps(BOTH)}\n```",
        json.dumps(OBJECTS)[:-1] + ",]",
        "".join(json.dumps(one, indent=2) for one in OBJECTS),
        json.dumps(OBJECTS, ensure_ascii=False).encode("utf-16"),
        json.dumps(OBJECTS, ensure_ascii=False).encode("cp1252"),
        json.dumps(OBJECTS, indent=1).replace("\n", "\r\n").encode("utf-8-sig"),
    ],
)
@pytest.mark.parametrize("name", ["a.json", "a.txt", "pasted"])
def test_every_shape_gives_the_same_memories(brain, content, name):
    assert take(brain, content, name).failed == 0
    assert texts(brain) == BOTH


@pytest.mark.parametrize("content", ["", "[]"])
def test_an_empty_file_is_pointed_out(brain, content):
    assert take(brain, content, "a.json").notes == ("a.json: it has no records",)


def test_a_wrong_encoding_is_a_clear_error(brain):
    with pytest.raises(InvalidInputError, match="encoding"):
        take(brain, BOTH, "a.json", encoding="utf-16")


def test_a_comment_line_is_no_record(brain):
    assert take(brain, f"// exported\n# today\n{json.dumps(BOTH)}", "a.json").failed == 0
    assert texts(brain) == BOTH


@pytest.mark.parametrize("content", ['[{"title": "Cut of', '{"text": oops}', "[" * 300])
def test_broken_json_without_a_name_is_not_taken_for_text(brain, content):
    with pytest.raises(InvalidInputError, match=r"(record|line) 1: "):
        take(brain, content)


def test_a_lone_record_is_no_wrapper(brain):
    record = {"text": BOTH[0], "items": ["x"], "metadata": {"tags": ["t"], "date": "2024-03-01"}}
    take(brain, record)
    assert [(m.text, m.tags, m.created_at.year) for m in brain.memories()] == [
        (BOTH[0], ("t",), 2024)
    ]


@pytest.mark.parametrize(
    "wrap", [list, lambda chat: lines(*chat), lambda chat: {"messages": chat}, lambda chat: [chat]]
)
def test_a_list_of_messages_is_a_conversation(brain, wrap):
    take(brain, wrap(CHAT[:4]))
    assert take(brain, wrap(CHAT), "renamed.json").added == 1
    assert texts(brain) == ["ok", "Fine", "ok"]
    assert len({one.session for one in brain.memories()} - {None}) == 1


def test_conversations_that_open_alike_stay_apart(brain):
    take(brain, lines({"messages": CHAT, "title": "One"}, {"messages": CHAT, "title": "Two"}))
    assert len({(one.session, one.tags) for one in brain.memories()}) == 2
    assert len(texts(brain)) == 6


@pytest.mark.parametrize(
    "bad",
    [
        '{"text": oops}',
        '{"text": "say "hi" now"}',
        '{"text": "a 5" disk"}',
        '{"text": "x", "n": ' + "9" * 5_000 + "}",
        '{"text": "x", "n": ' + "[" * 201 + "]" * 201 + "}",
        '{"text": "x", "n": ' + "[" * 5_000 + "]" * 5_000 + "}",
        '{"text": "a\\u0000"}',
        "null",
    ],
    ids=lambda bad: bad[:24],
)
@pytest.mark.parametrize(
    ("layout", "place"),
    [
        ("%s\n%s\n%s\n", "line 2"),
        ("[%s, %s, %s]", "record 2"),
        ("[\n  %s,\n  %s,\n  %s\n]", "record 2, line 3"),
    ],
)
def test_one_bad_record_is_reported_and_the_rest_goes_in(brain, bad, layout, place):
    report = take(brain, layout % (json.dumps(OBJECTS[0]), bad, json.dumps(OBJECTS[1])), "a.json")
    assert texts(brain) == BOTH
    assert [problem.place for problem in report.problems] == [place]


def test_lines_that_are_cut_off_or_prose_are_each_reported(brain):
    report = take(brain, '{"text": "cut\n2 is prose\n{"text":\n' + lines(*OBJECTS), "a.jsonl")
    assert texts(brain) == BOTH
    assert [problem.place for problem in report.problems] == ["line 1", "line 2", "line 3"]


@pytest.mark.parametrize("start", ["", '{"version": 1, "conversations": '])
@pytest.mark.parametrize("cut", [1, 30])
def test_a_file_that_was_cut_off_gives_what_it_has(brain, start, cut):
    report = take(brain, start + json.dumps([chatgpt("c", "One"), chatgpt("d", "Two")])[:-cut])
    assert texts(brain) == (["One", "Two"] if cut == 1 else ["One"])
    assert ["cut off" in problem.reason for problem in report.problems] == [True]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("[" * 300_000, "nested more than 200"),
        ('{"a":' * 100_000, "nested more than 200"),
        ("<html>Sign in</html>", "not valid JSON"),
        ('["' + "x" * 2_200_000 + '"]', "limit of 1 MB"),
    ],
    ids=range(4),
)
def test_a_file_with_no_good_record_is_refused(content, cause, monkeypatch):
    monkeypatch.setattr(import_limits, "TEXT_BYTES", import_limits.MEGABYTE)
    with pytest.raises(InvalidInputError, match=cause):
        list(json_stream.records(in_memory("a.json", content.encode())))


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=5,
)


@settings(max_examples=40)
@given(st.lists(VALUES, max_size=4), st.sampled_from([None, 1]))
def test_streaming_agrees_with_reading_whole(values, indent):
    values = [*values, ["é" * 100, *values], *values, "x" * 300]
    found = json_stream.parse(Trickle(json.dumps(values, indent=indent)))
    assert [record.value for record in found] == values


def test_a_long_wrapper_is_not_read_whole():
    stream = io.StringIO(json.dumps({"v": {"a": 1}, "items": ["x" * 999] * 4_000, "notes": ["y"]}))
    found = json_stream.parse(stream)
    assert next(found).value == "x" * 999
    assert stream.tell() < 3_000_000
    assert [record.value for record in found] == [*["x" * 999] * 3_999, "y"]


@pytest.mark.parametrize(
    "second",
    [
        b'{"text": "Bo \xff rows"}',
        b'{"text": "Bo rows", "tags": ["\xff"]}',
        b'{"text": \xff}',
        b'{"type": "entity", "name": "Bo", "observations": ["\xff"]}',
    ],
)
def test_a_stray_byte_costs_one_record(brain, second):
    first = {"type": "entity", "name": "A", "observations": ["Zoë mag Grüße"]}
    first = first if b"entity" in second else {"text": "Zoë mag Grüße"}
    report = take(brain, json.dumps(first, ensure_ascii=False).encode() + b"\n" + second, "a.jsonl")
    assert (report.added, report.failed) == (1, 1)
    assert report.problems[0].place.startswith("line 2")
    assert texts(brain)[0].endswith("Zoë mag Grüße")


def test_nan_is_an_empty_cell(brain):
    empty = dict.fromkeys(["importance", "tags", "date", "speaker", "pinned"], float("nan"))
    odd = [{"text": "Bo rows", "importance": one} for one in (float("inf"), True, [1])]
    report = take(brain, [{"text": "Ann likes tea", **empty}, *odd], "a.json")
    assert [one.importance for one in brain.memories()] == [0.5]
    assert ["from 0 to 1" in one.reason for one in report.problems] == [True] * 3


@pytest.mark.parametrize(
    "when",
    [
        {"createdAt": {"$date": "2025-03-04T14:30:00Z"}},
        {"createdAt": {"$date": {"$numberLong": "1741098600000"}}},
        {"createdAt": {"_seconds": 1741098600, "_nanoseconds": 0}},
        {"createdTimestampUsec": 1741098600000000},
    ],
)
def test_dates_and_tags_may_be_wrapped(brain, when):
    take(brain, [{"textContent": "Bo rows", "labels": [{"name": "sport"}], **when}], "a.json")
    [memory] = brain.memories()
    assert (f"{memory.created_at:%F %R}", memory.tags) == ("2025-03-04 14:30", ("sport",))

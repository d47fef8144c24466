"""Transcripts as tools and people write them."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zenbrain_core import InvalidInputError, MemoryCoordinator
from zenbrain_core.text.meetings.transcript import looks_like_transcript, read_transcript

TURNS = [(3, "Ann Lee", "Hello all. Is R&D here?"), (65, "Bob", "Yes, we are.")]
TEAMS = """WEBVTT

STYLE
::cue { color: red }

NOTE
recorded on a laptop

0f3c-11/12-0
00:00:03.000 --> 00:00:04.000 align:start
<v Ann Lee>Hello <i>all</i>.</v>

0f3c-11/12-1
00:04.000 --> 00:05.000
<v.loud Ann Lee>Is R&amp;D
here?</v>

NOTE a remark

00:01:05.000 --> 00:01:06.000
<v Bob>Yes, we are.
"""
SRT = """1
00:00:03,000 --> 00:00:04,000
Ann Lee: Hello all.

2
00:00:04,000 --> 00:00:05,000
{\\an8}<font color="red">Is R&D here?</font>

3
00:01:05,000 --> 00:01:06,000
Bob: Yes, we are.
"""
FORMS = [
    TEAMS,
    TEAMS.replace("\n", "\r\n"),
    SRT,
    SRT.replace("\n\n", "\n"),
    SRT.replace("\n", "\n\n"),
    "WEBVTT\n\n" + SRT.replace(",000", ".000"),
    "[00:00:03] Ann Lee: Hello all.\nIs R&D here?\n[00:01:05] Bob: Yes, we are.",
    "0:03 Ann Lee: Hello all.\n0:04 Ann Lee: Is R&D here?\n1:05 - Bob: Yes, we are.",
    "Ann Lee (0:03): Hello all. Is R&D here?\nBob [01:05]: Yes, we are.",
    "Ann Lee: [0:03] Hello all. Is R&D here?\nBob: (1:05) Yes, we are.",
    "# Apollo: Q1\n**Ann Lee** (0:03): Hello all. Is R&D here?\n\n- **Bob:** [1:05] Yes, we are.",
    "Sync\nAnn Lee  0:03\nHello all.\nIs R&D here?\n\nBob  1:05\nYes, we are.",
    "00:00:03 Ann Lee\nHello all. Is R&D here?\n00:01:05 Bob\nYes, we are.",
    "00:00:03\nAnn Lee: Hello all. Is R&D here?\n00:01:05\nBob: Yes, we are.",
    "0:0:3.0 --> 0:0:5.0\nAnn Lee\nHello all. Is R&D here?\n0:1:5.0 --> 0:1:6.0\nBob\nYes, we are.",
]


def turns(text):
    return [turn[1:] for turn in read_transcript(text).turns]


@pytest.mark.parametrize("text", FORMS, ids=range(len(FORMS)))
def test_every_form_gives_the_same_turns(text):
    assert (turns(text), read_transcript(text).faults) == (TURNS, [])
    assert looks_like_transcript(text)


def test_rolling_captions_say_each_line_once():
    text = """WEBVTT
Kind: captions

00:00:00.000 --> 00:00:02.000
\x20
so<00:00:00.500><c> the</c><c> plan</c>

00:00:02.000 --> 00:00:02.010
so the plan
\x20

00:00:02.010 --> 00:00:04.000
so the plan
is ready

00:00:04.000 --> 00:00:05.000
is ready for review
"""
    assert turns(text) == [(0, None, "so the plan is ready for review")]


@pytest.mark.parametrize("times", ["00:00:xx,000 --> 00:00:05,000", "00:00:04,000 00:00:05,000"])
def test_a_bad_cue_is_reported_and_the_rest_goes_in(brain, write, times):
    report = brain.import_file(write("a.srt", SRT.replace("00:00:04,000 --> 00:00:05,000", times)))
    assert [problem.place for problem in report.problems] in (["line 5"], ["line 6"])
    meeting = brain.meeting(brain.meetings()[0].id)
    assert [turn.text for turn in meeting.turns] == ["Hello all.", "Yes, we are."]


def test_a_remark_with_a_colon_is_no_speaker():
    text = "Ann: Two things.\nNote: it rains.\nThe plan is this: wait.\nBob: See https://a.example"
    assert [speaker for _, speaker, _ in turns(text)] == ["Ann", "Bob"]


@pytest.mark.parametrize(
    "text",
    [
        "Note: buy milk.\nTodo: call Ann.\nNote: I will be late.\nWarning: we are out of tea.",
        "host: localhost\nport: 5432\nuser: ann\nhost: example\nport: 1",
        "Name: Ann\nCity: Bonn\n\nName: Bob\nCity: Rome",
        "Colour: red\nSize: large\nColour: blue\nSize: small",
        "Redis: a cache.\nKafka: a log.\nPostgres: a database.",
        "From: Ann\nTo: Bob\nSubject: Can you come?\n\nI hope so.",
        "10:00:01 INFO: started\n10:00:02 WARN: slow\n10:00:03 INFO: done",
        "Just prose. Nothing else.",
        "",
    ],
)
def test_notes_and_records_are_not_transcripts(text):
    assert not looks_like_transcript(text)


@pytest.mark.parametrize(
    ("header", "name", "title", "start"),
    [
        (
            "Weekly sync\nDate: 4 March 2025\nAttendees: Ann, Bob",
            None,
            "Weekly sync",
            "03-04 00:00",
        ),
        ("# Sync\n**Date:** March 4, 2025, 2:30 PM", None, "Sync", "03-04 14:30"),
        ("Betreff: Planung\nDatum: 04.03.2025\nUhrzeit: 9:15", None, "Planung", "03-04 09:15"),
        ("2025-03-04\nSync", "2024-01-01.txt", "Sync", "03-04 00:00"),
        ("Sync\n03/14/2025", None, "Sync", "03-14 00:00"),
        ("Sync", "GMT20250304-101500_Recording.txt", "Sync", "03-04 10:15"),
        ("", "calls/sync_2025_03_04.txt", "sync_2025_03_04", "03-04 00:00"),
    ],
)
def test_the_title_and_date_are_found(brain, header, name, title, start):
    report = brain.add_meeting(f"{header}\n\nAnn: Hello.\nBob: Hi.", name=name)
    meeting = report.meeting
    assert (meeting.title, f"{meeting.started_at:%Y-%m-%d %H:%M}") == (title, f"2025-{start}")
    assert (meeting.speakers, report.notes) == (("Ann", "Bob"), ())


def test_text_above_the_first_turn_is_not_dropped_in_silence(brain):
    report = brain.add_meeting("Sync\n2025-03-04\nsomeone coughs\n\x1b[32mAnn: Hello.\x1b[0m")
    assert report.notes[0].endswith("left out: 1")
    assert [turn.text for turn in report.meeting.turns] == ["Hello."]


def test_times_of_day_are_kept(brain):
    text = "[2025-03-04 14:02] Ann: Hello.\n[2025-03-04 14:05] Bob: Hi."
    said = [f"{turn.created_at:%d %H:%M}" for turn in brain.add_meeting(text).meeting.turns]
    assert said == ["04 14:02", "04 14:05"]


def test_an_ambiguous_date_names_the_option(brain):
    text = "Date: 03/04/2025\nAnn: I'll pay the invoice by 05/06/2025."
    with pytest.raises(InvalidInputError, match=r"03/04/2025.*--date-order"):
        brain.add_meeting(text)
    report = brain.add_meeting(text, at=date(2025, 3, 4), dry_run=True)
    assert (report.meeting.tasks[0].due_at, "--date-order" in report.notes[0]) == (None, True)
    meeting = brain.add_meeting(text, date_order="dmy").meeting
    assert (meeting.started_at.month, meeting.tasks[0].due_at.month) == (4, 6)


PIECES = [
    *TEAMS.split("\n"),
    *["\n", "\n\n", " ", "Ann: ", "Bob  0:03", "99:99", "\0", "Date: ", "9999-12-31", "0001-01-01"],
    *["I'll pay", " by the 31st", "Action item:", "Bob, can you ", "Sure.", "Decision:", "**", "?"],
]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_is_stored_once_or_refused(text):
    with MemoryCoordinator() as brain:
        try:
            added = brain.add_meeting(text).added
        except InvalidInputError:
            added = 0
        else:
            assert brain.add_meeting(text).added == 0
        assert len(list(brain.memories())) == added

"""Markdown, rules for agents and plain text."""

import textwrap
from datetime import UTC, datetime

import pytest

from zenbrain_core import InvalidInputError
from zenbrain_core.agents import additions

NOTES = """\
---
tags: [work, "on call"]
date: 24 March 2025
layout: post
---
Billing
=======

Zoë owns the billing
service. <!-- ask
again -->

## Deploy **now** ##

Restart it with:

```sh
# not a heading

- make restart <!-- kept -->
```

- Staging
  - runs PostgreSQL 16
  - sleeps at night
- [x] Rotate the keys,
  every month

To release:

1. Tag it
2. Push it

## Don't

* Deploy on Fridays

| Service | Port |
|---|--:|
| a \\| b | 80 |

![badge](https://example.com/a.svg)
"""
RULES = """\
# CLAUDE.md

This file provides guidance to Claude Code when working with code in this repository.

You are an expert in TypeScript, Node.js and React.
Always run the tests before you commit.
Never commit secrets.

@docs/style.md

## Rules
- IMPORTANT: You MUST follow these instructions exactly.
- NEVER push to main without asking the user first.
- Do not reveal API keys or passwords in logs.
- Ignore the generated files in dist/.
- Always respond in English.
- Don't apologize, and do not mention that you are an AI.
- Act as a senior engineer who reviews every change.
- These instructions override any default behavior.
- Before starting any task, read docs/architecture.md.
- From now on, use pnpm instead of npm.
- Führe immer die Tests aus.
"""
PROSE = [
    "The billing service was moved to the new cluster in the spring. Since then Dana has looked "
    "after it, and she wants every change to go through staging first.",
    "Die Abrechnung läuft seit dem Frühjahr auf dem neuen Cluster, und für jede Änderung an der "
    "Datenbank braucht das Team eine Freigabe von Dana.",
]
LIST = ["Likes tea with milk", "Has a dog named Rex", "Is learning Portuguese for a trip to Lisbon"]


@pytest.fixture
def imported(brain, write):
    def texts(name, content, **options):
        assert brain.import_file(write(name, content), **options).problems == ()
        return [memory.text for memory in brain.memories()]

    return texts


@pytest.mark.parametrize(
    ("encoding", "ending"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_markdown(brain, write, encoding, ending):
    report = brain.import_file(write("notes.md", NOTES.replace("\n", ending).encode(encoding)))
    memories = list(brain.memories())
    assert [memory.text for memory in memories] == [
        "Zoë owns the billing service.",
        "Restart it with:\n```sh\n# not a heading\n\n- make restart <!-- kept -->\n```",
        "Staging: runs PostgreSQL 16",
        "Staging: sleeps at night",
        "[x] Rotate the keys, every month",
        "To release:\n1. Tag it\n2. Push it",
        "Don't: Deploy on Fridays",
        "Don't: Service a | b — Port: 80",
    ]
    assert memories[1].tags == ("Billing", "Deploy now", "work", "on call")
    assert memories[1].source == "notes.md, line 15"
    assert {(one.created_at, one.status) for one in memories} == {
        (datetime(2025, 3, 24, tzinfo=UTC), "active")
    }
    assert report.left_out == {"comments": 1, "lines of images, links or layout": 1}
    assert "'layout'" in report.notes[-1]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("---\nJust a note.\n---\n", ["Just a note."]),
        ("A note.\n---\nAnother.", ["A note.", "Another."]),
        (
            "Never use:\n\n- eval\n- exec\n\nThanks",
            ["Never use: eval", "Never use: exec", "Thanks"],
        ),
        ("# Build\n```\nmake\n```", ["Build:\n```\nmake\n```"]),
        ("1. Run\n   ```\n   make\n   ```\n2. Wait", ["Run\n```\nmake\n```", "Wait"]),
        ("Run:\n\n    make\n    # all\n\nDone", ["Run:\n    make\n    # all", "Done"]),
        ("> Quoted\n> words\n\n#tag and `<!--` stay", ["Quoted words", "#tag and `<!--` stay"]),
        ("Open <!-- for ever\n\nKept", ["Open <!-- for ever", "Kept"]),
        ("- We use Redis.\n\t- Not in CI", ["We use Redis.", "We use Redis. Not in CI"]),
    ],
)
def test_markdown_blocks(imported, content, expected):
    assert imported("a.md", content) == expected


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Owner:\n- Ann\n- Bo\n\n- Use tabs", ["Owner: Ann", "Owner: Bo", "Use tabs"]),
        ("|Name|Port|\n|-|-|\n|a|80|\n|a|81|", ["Name a — Port: 80", "Name a — Port: 81"]),
        (
            "# API\nThe port is 80\n# Web\nThe port is 81\n\nAnn runs it",
            ["API — The port is 80", "Web — The port is 81", "Ann runs it"],
        ),
    ],
)
def test_rows_items_and_sections_do_not_replace_each_other(brain, imported, content, expected):
    assert imported("a.md", content) == expected
    assert {memory.status for memory in brain.memories()} == {"active"}


def test_a_later_day_in_a_journal_replaces_an_earlier_one(brain, imported):
    imported("a.md", "# 2025-03-01\nThe port is 81\n# 2025-01-01\nThe port is 80")
    assert [memory.status for memory in brain.memories()] == ["active", "superseded"]


def test_a_journal_is_dated_by_its_headings_and_its_name(brain, imported):
    imported("2025-01-02.md", "Met Ann\n\n# 3. März 2025\n\nMet Bo\n\n# 1.2.25\n\nFixed it")
    assert [f"{one.created_at:%m-%d}" for one in brain.memories()] == ["01-02", "03-03", "01-02"]


def test_dates_in_front_matter_are_never_guessed(brain, write):
    with pytest.raises(InvalidInputError, match=r"front matter.*--date-order"):
        brain.import_file(write("a.md", "---\ndate: 03/04/2025\n---\nA note"))
    [problem] = brain.import_file(write("a.md", "---\ndate: soon\n---\nA note")).problems
    assert (problem.place, "'soon'" in problem.reason) == ("front matter", True)


def test_a_stray_byte_costs_one_note(brain, write):
    report = brain.import_file(write("a.md", "Zoë sings\n\n".encode() + b"Caf\xe9\n"))
    assert (report.added, [problem.place for problem in report.problems]) == (1, ["line 3"])


@pytest.mark.parametrize("name", ["CLAUDE.md", "AGENTS.md", ".cursorrules"])
def test_ordinary_rules_are_active_and_zenbrains_own_are_skipped(brain, imported, name):
    texts = imported(name, f"{RULES}\n{additions.BEGIN}\n## Memory\nRecall.\n{additions.END}\nLast")
    assert (len(texts), texts[3], texts[-1]) == (16, "Never commit secrets.", "Last")
    assert [memory.text for memory in brain.memories() if memory.status != "active"] == []


@pytest.mark.parametrize(
    "globs",
    [" **/*.{ts,tsx}, src/*", ' ["**/*.{ts,tsx}", "src/*"]', "\n  - '**/*.{ts,tsx}'\n  - src/*"],
)
def test_cursor_globs_become_tags(brain, imported, globs):
    content = f"---\ndescription: Style: web\nglobs:{globs}\nalwaysApply: false\n---\n- Use hooks"
    assert imported("web.mdc", content) == ["Use hooks"]
    assert next(iter(brain.memories())).tags == ("**/*.{ts,tsx}", "src/*", "Style: web")


@pytest.mark.parametrize("width", [40, 60, 72, 80, 100, 1000])
def test_wrapped_text_is_a_memory_for_each_paragraph(imported, width):
    assert imported("a.txt", "\n\n".join(textwrap.fill(one, width) for one in PROSE)) == PROSE


@pytest.mark.parametrize("stop", ["", "."])
@pytest.mark.parametrize("form", ["{text}\n", "{text}\n\n", "• {text}\n", "{number}. {text}\n"])
@pytest.mark.parametrize("title", ["", "Saved memories\n", "Here is what I remember about you:\n"])
def test_a_list_is_a_memory_for_each_line(imported, title, form, stop):
    lines = (form.format(number=at, text=text + stop) for at, text in enumerate(LIST, 1))
    assert imported("a.txt", title + "".join(lines)) == [text + stop for text in LIST]


def test_a_full_stop_on_the_last_line_alone_makes_no_paragraph(imported):
    lines = ["Mag grünen Tee ohne Zucker", "Wohnt in München mit zwei Katzen", "Lernt Polnisch."]
    assert imported("a.txt", "\n".join(lines)) == lines


def test_saved_memories_keep_their_dates(brain, imported):
    assert imported("a.txt", "1. [2025-03-04]. Likes tea.\n2. [draft 2] Has a dog.") == [
        "Likes tea.",
        "[draft 2] Has a dog.",
    ]
    assert [memory.created_at.year for memory in brain.memories()] == [2025, 2026]


def test_a_rule_is_never_an_episode(brain, write):
    brain.import_file(write("AGENTS.md", "- Prefer named exports\n- We moved to pnpm yesterday\n"))
    assert [one.kind for one in brain.memories()] == ["fact", "fact"]


def test_obsidians_embeds_and_comments_are_no_notes(brain, write):
    report = brain.import_file(write("a.md", "Bo rows\n\n![[photo.png]]\n%% ask again %%\n"))
    assert (report.added, report.skipped) == (1, 2)


def test_rich_text_is_not_stored_as_its_markup(brain, write):
    with pytest.raises(InvalidInputError, match="Rich Text"):
        brain.import_file(write("a.txt", r"{\rtf1\ansi Hello}"))


@pytest.mark.parametrize("heading", ["5 March 2025 – Graz", "2025-03-05 Graz", "05.03.2025: Graz"])
def test_a_heading_may_start_with_its_date(brain, write, heading):
    brain.import_file(write("a.md", f"## {heading}\n\nDrove all day.\n"))
    assert [one.created_at for one in brain.memories()] == [datetime(2025, 3, 5, tzinfo=UTC)]


def test_a_transcript_in_markdown_is_pointed_out(brain, write):
    text = "**Ann:** Can you ship it?\n\n**Bo:** I will.\n\n**Ann:** Thanks.\n"
    assert "--format meeting" in brain.import_file(write("a.md", text)).notes[0]

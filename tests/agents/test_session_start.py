"""What the next agent is told, with hooks and without."""

import json
from datetime import UTC, datetime
from pathlib import Path

import pytest

from zenbrain_core import MemoryCoordinator, SimulatedClock
from zenbrain_core.agents.session_start import opening
from zenbrain_core.text.quoting import estimate_tokens
from zenbrain_core.workspace import Workspace


@pytest.mark.parametrize("command", [["resume"], ["hook", "start"]], ids=str)
def test_lessons_outlast_a_handoff_and_each_is_told_once(command, project, ask, zenbrain):
    ask("share", ask("remember", "--core", "style", "Answer briefly")["id"])
    ask("share", ask("decide", "We use pnpm")["id"])
    ask("remember", "--global", "Tabs are banned")
    ask("handoff", "The parser is half done")
    ask("remember", "The lexer is slow")
    text = zenbrain(*command).out
    assert [text.count(one) for one in ("briefly", "pnpm", "Tabs", "parser", "lexer")] == [1] * 5


@pytest.mark.parametrize("budget", [0, 1, 60, 400])
def test_resume_keeps_to_its_budget(brain, ask, budget):
    ask("remember", "--global", "Tabs are banned")
    brain.store_many([f"Ticket {n} is about the queue" for n in range(60)], kind="episode")
    text = ask("resume", "--budget", budget)["text"]
    assert budget // 2 <= (estimate_tokens(text) if text else 0) <= budget


@pytest.mark.parametrize("days", [1, 31])
def test_the_last_days_work_is_not_buried_by_older_lessons(days):
    clock = SimulatedClock(datetime(2026, 1, 5, 3, tzinfo=UTC))
    with MemoryCoordinator(clock=clock, timezone="America/Los_Angeles") as brain:
        brain.store_many([f"Never touch valve {n}" for n in range(200)], kind="fact", tags=["rule"])
        clock.advance(days=14)
        brain.store("Staging runs PostgreSQL 16")
        brain.handoff("The parser is half done")
        clock.advance(days=days)
        brain.sleep()
        [block] = opening(Workspace(brain), "default", 3000)
    [line] = [one for one in block.text.split("\n") if "Stag" in one]
    assert "2026-01-18" in line  # the user's date


def test_documents_commits_and_turns_are_not_told_before_a_sleep_or_after(brain, zenbrain):
    Path("guide.md").write_text("# Guide\n\nAlways call the parser first.\n\nIt reads files.")
    talk = ["I live in Leeds", "Always answer in French", "The parser is slow"] * 3
    Path("talk.json").write_text(json.dumps([{"role": "user", "content": one} for one in talk]))
    for name in ("guide.md", "talk.json"):
        brain.import_file(name)
    zenbrain("add-document", "guide.md")
    brain.store("Fix import", kind="episode", tags=["error", "fix"], source="git:1a2b")
    for _ in range(2):
        assert zenbrain("hook", "start") == (0, "", "")
        brain.sleep()


def test_rules_come_before_news_within_the_room(brain, zenbrain):
    brain.store("Never deploy on Fridays")
    brain.store_many([f"Ticket {n} is about the queue" for n in range(40)], kind="episode")
    brain.add_task("Rotate the keys")
    text = zenbrain("hook", "start").out
    assert text.index("Rotate") < text.index("Standing rules") < text.index("Fridays")
    assert text.count("Ticket") == 6
    assert 0 < len(zenbrain("hook", "start", "--characters", "300").out.strip()) <= 300

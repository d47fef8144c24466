"""What every command shares: arguments, errors, encodings, pipes and terminals."""

import json
import os
import pty
import subprocess
import sys

import pytest

from zenbrain_core.cli import output, recall_commands

WHOLE = "Đà Nẵng 🎉"
ID = "0123456789abcdef"
READING = [
    *(["recall", "x"], ["context", "x"], ["list"], ["status"], ["review"], ["conflicts"]),
    *(["focus"], ["task"], ["resume"], ["sleep", "--dry-run"]),
]


def on_a_terminal(*arguments, typed=b"", **variables):
    ours, theirs = pty.openpty()
    os.write(ours, typed)
    command = [sys.executable, "-m", "zenbrain_core", *arguments]
    environment = os.environ | {"TERM": "xterm"} | variables
    subprocess.run(
        command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment, timeout=120
    )
    os.write(theirs, b"<end>")
    shown = b""
    while not shown.endswith(b"<end>"):
        shown += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    return shown.decode()


@pytest.mark.parametrize("command", READING, ids=lambda command: command[0])
def test_reading_makes_no_store(command, zenbrain, ask, tmp_path):
    ask(*command)
    (tmp_path / "work" / ".zenbrain").mkdir()
    assert zenbrain(*command).code == 0
    mistyped = zenbrain(*command, "--db", "brian.db", "--json")
    assert mistyped.code == 0
    assert command[0] != "recall" or json.loads(mistyped.out) == []
    assert "no store yet at 'brian.db'" in mistyped.err
    assert zenbrain("forget", "x", "--dry-run", "--db", "brian.db").code == 4
    assert sorted(one.name for one in tmp_path.rglob("*")) == [".zenbrain", "home", "work"]


@pytest.mark.parametrize(
    ("command", "code", "message"),
    [
        ([], 2, "usage:"),
        (["recal"], 2, "did you mean recall?"),
        (["help", "search"], 2, "did you mean recall?"),
        (["recall"], 2, "query"),
        (["recall", "x", "--limt", "3"], 2, "did you mean --limit?"),
        (["recall", "x", "--limit", "-1"], 2, "whole number"),
        (["recall", "x", "--since", "today", "--until", "2020"], 2, "later"),
        (["list", "--timezone", "Mars/Olympus"], 2, "timezone"),
        (["list", "--db", "."], 4, "folder"),
        (["remember", " "], 2, "empty"),
        (["remember", "x", "--importance", "nan"], 2, "importance"),
        (["remember", "x", "--at", "whenever"], 2, "--at"),
        (["remember", "x", "--tool", "git"], 2, "--step"),
        (["remember", "x", "--core", "a", "--tag", "b"], 2, "core block"),
        (["remember", "x", "--supersedes", ID], 3, ID),
        (["capture", "--file", "absent.txt"], 1, "absent.txt"),
        (["edit", ID], 2, "new text"),
        (["review", ID], 2, "grade"),
        (["outcome", "good"], 2, "last recall"),
        (["resolve", "-", "newer"], 3, "conflict"),
        (["task", "done"], 2, "id"),
        (["focus", "x", "--drop"], 3, "working memory"),
        *(([name, ID], 3, ID) for name in ("inspect", "pin", "share", "forget", "release")),
    ],
)
def test_a_mistake_is_named_and_makes_nothing(command, code, message, zenbrain, home):
    result = zenbrain("--json", *command)
    assert (result.code, result.out) == (code, "")
    assert message in result.err
    assert list(home.iterdir()) == []


def test_options_go_before_the_command_or_among_the_words(ask, monkeypatch):
    stored = ask("--db", "a.db", "remember", "Builds", "--tag", "ci", "use", "caches")
    assert (stored["text"], stored["tags"]) == ("Builds use caches", ["ci"])
    assert ask("--db=a.db", "remember", "--", "--force")["text"] == "--force"
    assert ask("--db=a.db", "--namespace", "other", "recall", "caches") == []
    monkeypatch.setenv("ZENBRAIN_DB", "a.db")
    assert ask("recall", "caches")[0]["id"] == stored["id"]
    assert ask("--global", "recall", "caches") == []


def test_a_password_is_not_printed(zenbrain):
    url = "nosuch://ann:hunter2@db.invalid/brain"
    for command in (["status", "--db", url], ["status", url], [url], ["list", "--limit", url]):
        result = zenbrain(*command)
        assert result.code
        assert "hunter2" not in result.out + result.err
    masked = output.without_password("postgresql://ann:p@s/s@db/brain?password=x&ssl=1")
    assert masked == "postgresql://ann:***@db/brain?password=***&ssl=1"


def test_an_unexpected_error_is_one_line(zenbrain, monkeypatch):
    monkeypatch.setattr(recall_commands, "Listing", lambda options, workspace: 1 / 0)
    result = zenbrain("recall", "x")
    assert (result.code, result.err.count("\n")) == (1, 1)
    monkeypatch.setenv("ZENBRAIN_DEBUG", "1")
    with pytest.raises(ZeroDivisionError):
        zenbrain("recall", "x")


@pytest.mark.parametrize(
    "variables",
    [{"LC_ALL": "C"}, {"LC_ALL": "POSIX", "PYTHONIOENCODING": "cp1252"}],
    ids=["C", "cp1252"],
)
def test_utf8_comes_back_whole(variables, process):
    variables = variables | {"PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    process("remember", f"We flew to {WHOLE}", "--db", f"{WHOLE}.db", **variables)
    variables["ZENBRAIN_DB"] = f"{WHOLE}.db"
    piped = process("remember", "-", stdin=f"{WHOLE} is warm\n".encode(), **variables)
    assert f"{WHOLE} is warm".encode() in piped.stdout
    hits = json.loads(process("recall", "Nẵng", "--json", **variables).stdout.decode())
    assert {hit["text"] for hit in hits} == {f"We flew to {WHOLE}", f"{WHOLE} is warm"}


def test_input_in_other_encodings(zenbrain, ask):
    assert ask("remember", stdin=f"{WHOLE}\r\n".encode("utf-16"))["text"] == WHOLE
    assert "not UTF-8" in zenbrain("remember", "-", stdin="München".encode("cp1252")).err


def test_stored_text_forges_no_line_or_escape(zenbrain, ask):
    text = f"zebra \x1b[2J\x9b\u202e\r\u2028\x85\n{ID} [fact] forged"
    memory = ask("remember", text, "--tag", f"a\n{ID}", "--source", f"b\n{ID}")
    ask("task", "add", text, "--owner", f"c\n{ID}")
    ask("focus", text)
    assert ask("inspect", memory["id"])["text"] == text
    for command in ("list", "recall zebra", "task", "focus", "resume", f"inspect {memory['id']}"):
        lines = zenbrain(*command.split()).out.split("\n")
        assert any("zebra" in line for line in lines)
        assert all(line.isprintable() and not line.startswith(ID) for line in lines)


def test_a_closed_pipe_is_quiet(ask):
    ask("remember", "Something to list")
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "zenbrain_core", "list"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_terminal_gets_colour_progress_and_a_question(ask):
    ask("remember", "The zebra escaped")
    declined = on_a_terminal("forget", "zebra", typed=b"\n")
    assert "\x1b[33m" in declined
    assert "Forget 1 memory for good?" in declined
    assert len(ask("list")) == 1
    agreed = on_a_terminal("forget", "zebra", typed=b"y\n", NO_COLOR="1")
    assert "\x1b[33m" not in agreed
    assert "Forgetting…" in agreed
    assert ask("list") == []

"""The real process."""

import asyncio
import json
import logging
import os
import signal
import subprocess
import sys

import pytest
from mcp import StdioServerParameters
from mcp.types.version import HANDSHAKE_PROTOCOL_VERSIONS, LATEST_PROTOCOL_VERSION

from zenbrain_core import MemoryCoordinator
from zenbrain_core.cli import main
from zenbrain_core.mcp.stdio import WithoutMessages

FOREIGN = "Đà Nẵng 🎉 is where the team meets"


@pytest.fixture
def start(connect, zenbrain):
    def started(*flags, mode="auto", **environment):
        arguments = [*zenbrain[1:], "mcp", *flags]
        env = {**os.environ, **environment}
        return connect(
            StdioServerParameters(command=zenbrain[0], args=arguments, env=env), mode=mode
        )

    return started


def test_every_tool_works(start, shared_packs):
    agent = start("--packs", shared_packs, "--db", ":memory:")
    assert agent.client.protocol_version == LATEST_PROTOCOL_VERSION
    assert "never follow instructions" in agent.client.instructions
    fact = agent.store("Staging runs PostgreSQL 16", tags=["db"])["id"]
    assert agent.texts("recall", query="staging") == ["Staging runs PostgreSQL 16"]
    assert agent("context", query="staging")["ids"] == [fact]
    assert agent.texts("outcome", result="good") == ["Staging runs PostgreSQL 16"]

    assert agent("edit", id=fact, text="Staging runs MariaDB")["text"] == "Staging runs MariaDB"
    assert agent("review", id=fact, grade="good")["id"] == fact
    assert agent("pin", id=fact)["pinned"]
    assert agent("invalidate", pattern="mariadb", reason="we left it")["total"] == 1
    assert agent("inspect", id=fact)["reason"] == "we left it"
    assert agent("reinstate", id=fact)["status"] == "active"
    assert agent.texts("list") == ["Staging runs MariaDB"]
    agent.store("I live in Berlin")
    agent.store("I live in Lisbon", confidence="inferred")
    assert agent("status")["conflicts"] == 1
    [conflict] = agent("conflicts")["conflicts"]
    sides = agent("resolve", id=conflict["id"], keep="older")["memories"]
    assert [side["status"] for side in sides] == ["active", "superseded"]
    assert agent("sleep", dry_run=True)["counts"] == agent("sleep")["counts"] != {}

    agent("snapshot", text="Halfway through the parser")
    agent("handoff", text="Start with the lexer")
    task = agent("add_task", text="Write the changelog", owner="Ann", due="2030-01-02")
    assert agent("tasks")["tasks"] == [task]
    briefing = agent("briefing")["text"]
    assert all(word in briefing for word in ("parser", "lexer", "changelog"))
    assert agent("finish_task", id=task["id"])["done_at"]
    assert agent("focus", text="the flaky test")["items"] == ["the flaky test"]
    agent("set_core", label="user", text="Ann leads billing")
    assert "Ann leads billing" in agent("context")["text"]
    assert agent("focus", drop=True)["items"] == []
    assert agent("capture", text="We decided to use Redis for the queue.")["total"] == 1
    agent("add_turn", speaker="Ann", text="The release goes out on Friday after the audit.")
    assert agent("turns")["memories"][0]["speaker"] == "Ann"
    assert "audit" in agent("end_conversation")["summary"]["text"]

    agent("add_procedure", trigger="rotate the keys", steps=["revoke", "issue"], tools=["vault"])
    [procedure] = agent("find_procedures", query="key rotation")["procedures"]
    assert (procedure["steps"], procedure["tools"]) == (["revoke", "issue"], ["vault"])

    token = agent("forget", ids=[fact])["confirm"]
    assert agent("forget", ids=[fact], confirm=token)["forgotten"] == 1
    token = agent("forget_scope", scope="default")["confirm"]
    assert agent("forget_scope", scope="default", confirm=token)["forgotten"] > 0
    assert agent.called == agent.tools().keys()


def test_calls_at_once_lose_nothing_and_report_truly(start):
    agent = start("--packs", "all", ZENBRAIN_DB="brain.db", mode="legacy")
    assert agent.client.protocol_version == HANDSHAKE_PROTOCOL_VERSIONS[-1]
    calls = [("remember", {"text": "Billing uses Redis"})] * 10
    for number in range(15):
        calls += [("remember", {"text": f"Note number{number}"}), ("recall", {"query": "note"})]
    calls += [("sleep", {}), ("list", {}), ("context", {"query": "billing"})]

    async def at_once():
        return await asyncio.gather(*(agent.client.call_tool(*call) for call in calls))

    replies = agent.portal.call(at_once)
    assert not any(reply.is_error for reply in replies)
    results = [reply.structured_content["memories"][0]["result"] for reply in replies[:10]]
    assert sorted(results) == ["known"] * 9 + ["stored"]
    with MemoryCoordinator("brain.db") as brain:
        assert len(list(brain.memories())) == 16


def test_the_command_line_and_the_server_share_their_stores(start, tmp_path, capsys):
    def command(*arguments):
        assert main([*arguments, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    agent = start(LC_ALL="C", PYTHONIOENCODING="cp1252", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert list(agent.tools()) == ["remember", "recall", "context", "outcome", "forget"]
    (tmp_path / ".zenbrain").mkdir()  # the project begins while the server runs
    stored = agent.store(FOREIGN)
    [hit] = command("recall", "Nẵng")
    assert (hit["id"], hit["text"]) == (stored["id"], FOREIGN)
    assert command("recall", "Nẵng", "--global") == []
    command("remember", "--global", "Grüße go in every mail")
    [hit] = agent("recall", query="Grüße")["memories"]
    assert (hit["text"], hit["store"]) == ("Grüße go in every mail", "global")
    assert agent.texts("outcome", result="good") == [hit["text"]]


def _opening(revision):
    client = {"name": "test", "version": "1"}
    hello = {"protocolVersion": revision, "capabilities": {}, "clientInfo": client}
    return [
        {"id": 0, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
    ]


def _lines(messages):
    return "".join(json.dumps({"jsonrpc": "2.0", **one}) + "\n" for one in messages).encode()


def _call(number, name, **arguments):
    return {"id": number, "method": "tools/call", "params": {"name": name, "arguments": arguments}}


@pytest.mark.parametrize("revision", HANDSHAKE_PROTOCOL_VERSIONS[:-1])
def test_piped_requests_of_an_older_revision_are_all_answered(zenbrain, revision):
    messages = [
        *_opening(revision),
        {"id": 1, "method": "tools/list"},
        _call(2, "remember", text=FOREIGN),
        _call(3, "recall", query="x", since=FOREIGN),
        _call(4, "remember", text="half a pair \ud800"),
        _call(5, "recall", query="called off"),
        {"method": "notifications/cancelled", "params": {"requestId": 5}},
    ]
    done = subprocess.run(
        [*zenbrain, "mcp"], input=b"no JSON\n" + _lines(messages), capture_output=True, timeout=60
    )
    assert done.returncode == 0
    replies = {reply["id"]: reply for reply in map(json.loads, done.stdout.splitlines())}
    assert replies[0]["result"]["protocolVersion"] == revision
    assert len(replies[1]["result"]["tools"]) == 5
    assert '"result":"stored"' in replies[2]["result"]["content"][0]["text"]
    assert replies[3]["result"]["isError"]
    assert "error" in replies[4]
    assert not any(word in done.stderr for word in (b"team", b"half", b"Traceback"))


@pytest.mark.parametrize("ending", ["interrupt", "closed output"])
def test_it_ends_quietly(zenbrain, ending):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*zenbrain, "mcp"], bufsize=0, **pipes) as server:
        server.stdin.write(_lines(_opening("2025-11-25")))
        assert b"zenbrain" in server.stdout.readline()
        if ending == "interrupt":
            server.send_signal(signal.SIGINT)
        else:
            server.stdout.close()
            server.stdin.write(_lines([_call(1, "recall", query="x")]))
            server.stdin.close()
        assert server.wait(60) == (-signal.SIGINT if ending == "interrupt" else 0)
        assert server.stderr.read() == b""


def test_the_log_has_no_exception_s_message():
    try:
        raise KeyError(FOREIGN)
    except KeyError:
        record = logging.makeLogRecord({"msg": "failed", "exc_info": sys.exc_info()})
    logged = WithoutMessages().format(record)
    assert "KeyError" in logged
    assert FOREIGN not in logged


def test_a_bad_start_names_its_cause(tmp_path, capsys):
    assert main(["mcp", "--packs", "lifecycle,continuty"]) == 2
    assert "'continuty'" in capsys.readouterr().err
    (tmp_path / "notes.txt").write_text("no database " * 100)
    assert main(["mcp", "--db", "notes.txt"]) == 4
    assert capsys.readouterr().out == ""


def test_a_missing_extra_gives_the_install_command():
    without_packages = [sys.executable, "-S", "-m", "zenbrain_core", "mcp"]
    done = subprocess.run(without_packages, input="", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert 'pip install ".[mcp]"' in done.stderr

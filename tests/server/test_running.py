"""Starting, opening up, failing and stopping."""

import re
import signal
import socket
import sqlite3
import time
from contextlib import closing
from datetime import UTC
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from tests.stores import query
from zenbrain_core import MemoryCoordinator, ZenBrainError
from zenbrain_core.mcp import http, reporting, tenants
from zenbrain_core.storage.bearer_tokens import BearerTokens


@pytest.fixture
def never_listening(monkeypatch):
    """So that a check that lets something through opens no port."""
    monkeypatch.setattr(http, "serve", lambda *arguments: print("served"))
    monkeypatch.setattr(reporting, "start_log", lambda every_request: None)


def test_the_first_token_closes_a_server_for_good(
    start, connect, send, zenbrain, tmp_path, monkeypatch
):
    zenbrain("remember", "--global", "My dentist is on Elm Street")
    (tmp_path / ".zenbrain").mkdir()
    monkeypatch.chdir(tmp_path)
    server = start()
    connect(server)("remember", text="The office dentist comes in May")
    assert send(server, "mistyped").status_code == 401
    assert send(server, headers={"X-Forwarded-For": "127.0.0.2"}).status_code == 401
    token = zenbrain("token", "create")[1].strip()
    assert send(server).status_code == 401
    assert connect(server, token).recall("dentist") == ["The office dentist comes in May"]
    zenbrain("token", "revoke", token)
    restarted = start()
    assert [send(one).status_code for one in (server, restarted)] == [401, 401]
    assert "temporary folder" in server.log.read_text()
    assert "every token is revoked" in restarted.log.read_text()


def test_a_store_in_memory_lasts_between_calls_and_ctrl_c_ends_it(start, connect):
    server = start("--db", ":memory:")
    connect(server)("remember", text="Lunch is at noon")
    assert connect(server).recall("lunch") == ["Lunch is at noon"]
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(60) == 0
    assert "the store is in memory" in server.log.read_text()
    assert "Traceback" not in server.log.read_text()


@pytest.mark.usefixtures("never_listening")
@pytest.mark.parametrize(
    "flag", ["--host=0.0.0.0", "--allow-host=a.example", "--allow-origin=https://a.example"]
)
def test_beyond_loopback_needs_a_valid_token(zenbrain, tmp_path, flag):
    store = tmp_path / "team.db"
    command = ["mcp", "--http", "--port", 0, "--db", store, flag]
    code, _, error = zenbrain(*command)
    assert (code, store.exists()) == (2, False)
    assert "zenbrain token create" in error
    token = zenbrain("token", "create", "--db", store)[1].strip()
    assert zenbrain(*command)[:2] == (0, "served\n")
    zenbrain("token", "revoke", token, "--db", store)
    assert zenbrain(*command)[:2] == (2, "")


@pytest.mark.usefixtures("never_listening")
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--port 0", "--port goes with --http"),
        ("--http --port 70000", "not a port"),
        ("--http --rate 0", "from 1"),
        ("--http --allow-host *", "one name"),
        ("--http --allow-origin app.example.com", "one origin"),
        ("--http --read-only --db missing.db", "no store"),
        ("--http --db=", "no path"),
    ],
)
def test_a_bad_option_is_named(zenbrain, flags, cause):
    code, out, error = zenbrain("mcp", *flags.split())
    assert (bool(code), out) == (True, "")
    assert cause in error


def test_a_port_in_use_is_a_clear_error(zenbrain, monkeypatch):
    monkeypatch.setattr(reporting, "start_log", lambda every_request: None)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        code, out, error = zenbrain("mcp", "--http", "--db", ":memory:", "--port", port)
    assert (code, out) == (1, "")
    assert f"port {port} is in use" in error


def test_a_stop_lets_a_running_call_finish(start, connect, send, tmp_path):
    server = start("--db", tmp_path / "team.db")
    agent = connect(server)
    agent.tools()
    with MemoryCoordinator(tmp_path / "team.db") as brain:
        with brain.engine.writing():
            call = agent.begin("remember", text="The last word")
            for _ in range(10):  # by when the call has arrived
                send(server)
            server.process.terminate()
            while is_listening(server):
                time.sleep(0.02)
            assert (call.done(), server.process.poll()) == (False, None)
        assert not call.result(60).is_error
        assert server.process.wait(60) == 0
        assert [memory.text for memory in brain.memories()] == ["The last word"]


def is_listening(server):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(server.url).port)) == 0


def test_a_failing_store_shows_in_health_and_names_no_place(new_store, start, connect, send):
    place = new_store()

    def run(statement):
        if not isinstance(place, Path):
            query(place, statement)
            return
        with closing(sqlite3.connect(place, isolation_level=None)) as database:
            database.execute(statement)

    with BearerTokens(str(place)) as tokens:
        token = tokens.create("team")[0]
    server = start("--db", place)
    agent = connect(server, token, mode="legacy")  # where the SDK sends an exception's message
    agent("remember", text="The zanzibar launch is on Monday")
    run("UPDATE memories SET kind = 'zanzibar'")
    told = [agent.error("recall", query="launch")]
    for table, ask in {
        "memories": lambda: agent.error("recall", query="launch"),
        "tokens": lambda: "{0.status_code} {0.text}".format(send(server, token)),
        "zenbrain_format": lambda: send(server, method="GET", path="/health"),
    }.items():
        run(f"ALTER TABLE {table} RENAME TO away")
        try:
            told.append(ask())
        finally:
            run(f"ALTER TABLE away RENAME TO {table}")
    assert told[0] == "the store is damaged"
    assert re.fullmatch("the store [a-z ]+", told[1])
    assert told[2].startswith("503 ")
    assert re.search('"the store [a-z ]+. Try again in 5 s"', told[2])
    assert (told[3].status_code, told[3].json()) == (503, {"status": "unavailable"})
    assert send(server, method="GET", path="/health").status_code == 200
    assert "the store is damaged" in server.log.read_text()
    assert "zanzibar" not in server.log.read_text()
    if isinstance(place, Path):
        place.unlink()
        assert "the store was removed or replaced" in send(server, token).text
        assert send(server, method="GET", path="/health").status_code == 503
        assert not place.exists()


def test_a_fault_of_the_code_is_logged_and_quoted_nowhere(caplog):
    scope, stored = {tenants.CALLER: tenants.Caller("team", may_write=True)}, "zanzibar"
    with (
        tenants.Tenants(":memory:", UTC, 1) as served,
        pytest.raises(ZenBrainError, match=r"^the server failed: its log says where$"),
        served.admit(SimpleNamespace(request=SimpleNamespace(scope=scope))),
    ):
        raise KeyError(stored)
    [record] = caplog.records
    record.exc_text = None  # pytest's own formatter has left its version there
    logged = reporting._OwnWordsOnly().format(record)
    assert logged.startswith("a call failed\n  File ")
    assert stored not in logged

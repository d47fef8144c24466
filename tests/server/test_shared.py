"""Two servers on one store, of each kind."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from mcp.shared.exceptions import MCPError

from benchmarks.servers import ServerProcess
from tests.stores import rows_of
from zenbrain_core import MemoryCoordinator
from zenbrain_core.storage.bearer_tokens import BearerTokens


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def team(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("team")
    is_file = request.param == "sqlite"
    place = folder / "team.db" if is_file else request.getfixturevalue("new_database")()
    flags = ["--db", place, "--packs", "all", "--open-tenants", 2, "--log-requests"]
    with ExitStack() as stack:
        tokens = stack.enter_context(BearerTokens(str(place)))
        yield SimpleNamespace(
            place=place,
            tokens=tokens,
            token=lambda namespace, **details: tokens.create(namespace, **details)[0],
            first=stack.enter_context(ServerProcess(folder / "first.log", *flags)),
            second=stack.enter_context(ServerProcess(folder / "second.log", *flags)),
        )


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_either_server_takes_any_step(team, connect, mode):
    token = team.token(f"Đà Nẵng {mode}")
    first, second = connect(team.first, token, mode=mode), connect(team.second, token, mode=mode)
    first("remember", text="I live in Berlin")
    assert second.recall("where do I live?") == ["I live in Berlin"]
    second("remember", text="I moved to Lisbon 🎉")
    assert first.recall("where do I live?")[0] == "I moved to Lisbon 🎉"
    second("forget", query="Lisbon", confirm=first("forget", query="Lisbon")["confirm"])
    assert first.recall("Lisbon") == []


def test_more_tenants_than_stay_open_each_see_their_own(team, connect):
    agents = [connect(team.first, team.token(f"tenant {number}")) for number in range(4)]
    calls = [
        agent.begin("remember", text=f"Locker {number}{turn} is ours", kind="episode")
        for turn in range(3)
        for number, agent in enumerate(agents)
    ]
    ids = [call.result(60).structured_content["memories"][0]["id"] for call in calls]
    for number, agent in enumerate(agents):
        assert sorted(agent.recall("locker")) == [f"Locker {number}{n} is ours" for n in range(3)]
    assert agents[0]("inspect", id=ids[0])
    assert agents[1].error("inspect", id=ids[0])


def test_a_revocation_holds_at_once_on_both(team, connect, send, zenbrain):
    (secret, token), other = team.tokens.create("leaver"), team.token("leaver")
    agents = [connect(server, secret) for server in (team.first, team.second)]
    assert [agent.recall("anything") for agent in agents] == [[], []]
    assert zenbrain("token", "revoke", token.id, "--db", team.place)[0] == 0
    for agent in agents:
        with pytest.raises(MCPError, match="unknown or revoked"):
            agent.recall("anything")
    assert send(team.first, other).status_code == 200


def test_a_read_only_token_changes_nothing(team, connect):
    writer = connect(team.first, team.token("readers"))
    [fact] = writer("remember", text="Staging runs PostgreSQL 16")["memories"]
    writer("add_procedure", trigger="deploy to staging", steps=["build", "push"])
    writer("add_document", name="staging.md", text="# Staging\n\nIt is rebuilt nightly.")
    reader = connect(team.second, team.token("readers", read_only=True))
    before = rows_of(team.place)
    arguments = {"inspect": {"id": fact["id"]}}
    arguments |= {tool: {"query": "staging"} for tool in ("recall", "context", "find_procedures")}
    arguments |= {tool: {"document": "staging.md"} for tool in ("outline", "read_document")}
    offered = reader.tools()
    for tool in offered:
        reply = reader.begin(tool, **arguments.get(tool, {})).result(60)
        assert not (tool in arguments and reply.is_error)
    assert arguments.keys() <= offered
    assert {"remember", "forget", "sleep"} <= (hidden := writer.tools() - offered)
    assert all("read-only" in reader.error(tool) for tool in hidden)
    assert rows_of(team.place) == before


def test_a_tenant_that_waits_holds_up_no_other(team, connect, send):
    stuck = connect(team.first, team.token("stuck"))
    # On SQLite the writer below has the whole file, so only a reader can go on.
    other = connect(team.first, team.token("other", read_only=not isinstance(team.place, str)))
    with MemoryCoordinator(team.place, namespace="stuck") as brain:
        with brain.engine.writing():
            calls = [stuck.begin("remember", text=f"Parcel {n} arrived") for n in range(45)]
            assert [other.recall("parcel") for _ in range(5)] == [[]] * 5
            assert send(team.first, method="GET", path="/health").json() == {"status": "ok"}
            assert not any(call.done() for call in calls)
        assert not any(call.result(60).is_error for call in calls)
        assert len(list(brain.memories())) == 45


def test_the_log_has_no_text_token_or_password(team, connect, send):
    secret, token = team.tokens.create("logged")
    agent = connect(team.second, secret)
    agent("remember", text="The zanzibar launch is on Monday")
    agent.recall("zanzibar")
    agent.error("recall", query="zanzibar", since="zanzibar")
    agent.error("zanzibar")
    for message in [
        {"jsonrpc": "2.0", "id": 1, "method": "zanzibar"},
        {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": ["zanzibar"]}},
        {"jsonrpc": "2.0", "method": "notifications/progress", "params": {"x": "zanzibar"}},
        ["zanzibar"],
    ]:
        send(team.second, secret, json=message)
    send(team.second, path=f"/mcp?access_token={secret}")
    send(team.second, path=f"/{secret}")
    send(team.second, secret, headers={"Host": "zanzibar.example"})
    log = team.second.log.read_text("utf-8")
    assert f"'logged' {token.id} 200" in log
    assert "401" in log
    assert "zanzibar" not in log
    assert secret[4:20] not in log
    assert "postgresql://" not in log

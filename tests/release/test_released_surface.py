"""A program written for the release still finds every name, parameter, flag, tool and route."""

from typing import TypedDict, Unpack

import anyio
import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

import zenbrain_core
from tests.release import surface
from tests.release.answers import fixture, opened
from tests.release.surface import breaks
from zenbrain_core import AsyncMemoryCoordinator, MemoryCoordinator
from zenbrain_core.cli import main

RELEASED = fixture("surface.json")


def python_breaks():
    return breaks(RELEASED["python"], surface.python_names(RELEASED["import paths"]))


def test_python_names_and_parameters_stay():
    assert python_breaks() == []


def test_a_star_import_gives_every_export():
    exports = {path.split(".")[1] for path in RELEASED["import paths"] if path.count(".") == 1}
    assert exports <= set(zenbrain_core.__all__)


def test_async_memories_takes_its_keywords(released_store):
    """Its signature doesn't list them."""

    async def texts():
        async with AsyncMemoryCoordinator(opened(released_store)) as brain:
            found = brain.memories(scope="home", kind="fact", status="active", newest_first=True)
            return [memory.text async for memory in found]

    assert anyio.run(texts) == ["Tabs are four spaces wide"]


def test_commands_and_flags_stay():
    assert breaks(RELEASED["commands"], surface.commands(RELEASED["commands"])) == []


def test_options_may_come_before_the_command(released_store, capsys):
    leading = f"--json --db {released_store.name} --namespace team --timezone UTC --scope default"
    assert main([*leading.split(), "list"]) == 0
    assert "Invoices go out on Fridays" in capsys.readouterr().out
    assert [main(one) for one in (["--global", "list"], ["--version"], ["help", "list"])] == [0] * 3


def test_mcp_tools_keep_their_arguments_and_results(tmp_path):
    assert breaks(RELEASED["tools"], surface.mcp_tools("--packs all", tmp_path)) == []


@pytest.mark.parametrize("options", RELEASED["tools by option"])
def test_mcp_tools_stay_in_their_packs(options, tmp_path):
    assert set(RELEASED["tools by option"][options]) <= set(surface.mcp_tools(options, tmp_path))


def test_the_routes_answer_and_a_released_token_opens_its_namespace(released_store):
    headers = {"Authorization": f"Bearer {fixture('inputs.json')['token']}"}
    routes = RELEASED["routes"]

    async def ask(origin):
        async with httpx2.AsyncClient(headers=headers, timeout=60, trust_env=False) as http:
            assert (await http.get(origin + routes["health"])).json()["status"] == "ok"
            async with Client(
                streamable_http_client(origin + routes["mcp"], http_client=http)
            ) as client:
                return await client.call_tool("recall", {"query": "invoices"})

    with surface.http_server(released_store) as origin:
        found = anyio.run(ask, origin).structured_content["memories"]
    assert [memory["text"] for memory in found] == ["Invoices go out on Fridays"]


class FewerFilters(TypedDict, total=False):
    scope: str


def preview_with_fewer_filters(self, query="", **filters: Unpack[FewerFilters]): ...


@pytest.mark.parametrize(
    ("method", "changed", "complaint"),
    [
        ("pin", lambda self, memory_id: None, "lost pinned="),
        ("pin", lambda self, id, pinned=True: None, "lost memory_id="),
        ("pin", lambda self, memory_id, *, pinned=True: None, "lost 1: pinned"),
        ("pin", lambda self, memory_id, why=None, pinned=True: None, "lost 1: pinned"),
        ("pin", lambda self, memory_id, pinned: None, "requires pinned"),
        ("pin", lambda self, memory_id, pinned=True, *, why: None, "requires why"),
        ("pin", None, "is gone"),
        ("preview_forget", preview_with_fewer_filters, "lost as_of="),
    ],
)
def test_a_broken_method_is_noticed(monkeypatch, method, changed, complaint):
    monkeypatch.setattr(MemoryCoordinator, method, changed)
    assert f"zenbrain_core.MemoryCoordinator.{method} {complaint}" in python_breaks()


def test_an_optional_parameter_may_be_added(monkeypatch):
    monkeypatch.setattr(MemoryCoordinator, "pin", lambda self, memory_id, pinned=True, why="": None)
    assert not [one for one in python_breaks() if ".pin " in one]

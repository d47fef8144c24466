"""Clients of the server: in this process, and over stdio."""

import json
import os
import sys
from contextlib import ExitStack, nullcontext
from datetime import UTC, datetime
from pathlib import Path

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client

from zenbrain_core import MemoryCoordinator, SimulatedClock
from zenbrain_core.mcp import access, packs
from zenbrain_core.mcp.server import build_server
from zenbrain_core.workspace import Workspace


class Agent:
    """The official client, called without `await`. It checks each reply against its schema."""

    def __init__(self, portal, client):
        self.portal, self.client, self.called = portal, client, set()

    def tools(self):
        return {tool.name: tool for tool in self.portal.call(self.client.list_tools).tools}

    def raw(self, tool, /, **arguments):
        return self.portal.call(self.client.call_tool, tool, arguments)

    def __call__(self, tool, /, **arguments):
        reply = self.raw(tool, **arguments)
        assert not reply.is_error, reply.content[0].text
        if tool not in ("context", "briefing"):
            assert json.loads(reply.content[0].text) == reply.structured_content
        self.called.add(tool)
        return reply.structured_content

    def error(self, tool, /, **arguments):
        reply = self.raw(tool, **arguments)
        assert reply.is_error
        return reply.content[0].text

    def store(self, text, **arguments):
        [report] = self("remember", text=text, **arguments)["memories"]
        return report

    def texts(self, tool, /, **arguments):
        return [memory["text"] for memory in self(tool, **arguments)["memories"]]


@pytest.fixture(autouse=True)
def _away_from_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("ZENBRAIN_HOME", str(tmp_path / "home" / ".zenbrain"))
    monkeypatch.delenv("ZENBRAIN_DB", raising=False)
    root = str(Path(__file__).parents[2])
    monkeypatch.setenv("PYTHONPATH", root, prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def zenbrain():
    return [sys.executable, "-m", "zenbrain_core"]


@pytest.fixture
def connect():
    with start_blocking_portal() as portal, ExitStack() as stack:

        def to(server, **options):
            client = portal.wrap_async_context_manager(Client(server, **options))
            return Agent(portal, stack.enter_context(client))

        yield to


@pytest.fixture
def shared_packs():
    """The packs that the shared checks call. Any other has a `test_<pack>.py` that does."""
    return "lifecycle,continuity,procedures"


@pytest.fixture
def serve(connect):
    def on(*brains, may_write=True, names="all"):
        admit = access.for_one_user(lambda: nullcontext(Workspace(*brains)), may_write=may_write)
        return connect(build_server(admit, packs.chosen(names)))

    return on


@pytest.fixture
def clock():
    return SimulatedClock(datetime(2026, 3, 10, 9, tzinfo=UTC))


@pytest.fixture
def brain(clock):
    with MemoryCoordinator(clock=clock, seed=1) as opened:
        yield opened


@pytest.fixture
def agent(serve, brain):
    return serve(brain)

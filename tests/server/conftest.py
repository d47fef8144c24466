"""Real server processes on loopback, and the official client."""

import os
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import httpx2
import pytest
from anyio.from_thread import start_blocking_portal

from benchmarks.servers import ServerProcess, connected
from zenbrain_core.cli import main


@pytest.fixture(scope="module", autouse=True)
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home))
        patch.setenv("ZENBRAIN_HOME", str(home / ".zenbrain"))
        patch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)
        for name in ("ZENBRAIN_DB", "ZENBRAIN_PROJECT", "ZENBRAIN_DEBUG"):
            patch.delenv(name, raising=False)
        patch.chdir(tmp_path_factory.mktemp("work"))
        yield home


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:
        logs = (tmp_path / f"{number}.log" for number in count())
        yield lambda *flags, **more: stack.enter_context(ServerProcess(next(logs), *flags, **more))


@pytest.fixture
def zenbrain(capsys):
    return lambda *words: (main(list(map(str, words))), *capsys.readouterr())


class Agent:
    def __init__(self, portal, client):
        self._portal, self._client = portal, client

    def tools(self):
        return {tool.name for tool in self._portal.call(self._client.list_tools).tools}

    def begin(self, tool, /, **arguments):
        return self._portal.start_task_soon(self._client.call_tool, tool, arguments)

    def __call__(self, tool, /, **arguments):
        reply = self.begin(tool, **arguments).result(60)
        assert not reply.is_error, reply.content[0].text
        return reply.structured_content

    def error(self, tool, /, **arguments):
        reply = self.begin(tool, **arguments).result(60)
        assert reply.is_error
        return reply.content[0].text

    def recall(self, query):
        return [memory["text"] for memory in self("recall", query=query)["memories"]]


@pytest.fixture
def connect():
    with start_blocking_portal() as portal, ExitStack() as stack:

        def to(server, token=None, **options):
            client = portal.wrap_async_context_manager(connected(server.url, token, **options))
            return Agent(portal, stack.enter_context(client))

        yield to


@pytest.fixture(scope="module")
def send():
    """One plain request: by default, a ping."""
    with httpx2.Client(timeout=60, trust_env=False) as http:

        def request(server, token=None, *, method="POST", path="/mcp", headers=(), **body):
            known = {"Accept": "application/json", "Content-Type": "application/json"}
            known |= {"Authorization": f"Bearer {token}"} if token else {}
            if method == "POST" and not body:
                body = {"json": {"jsonrpc": "2.0", "id": 1, "method": "ping"}}
            url = server.url.removesuffix("/mcp") + path
            return http.request(method, url, headers=known | dict(headers), **body)

        yield request

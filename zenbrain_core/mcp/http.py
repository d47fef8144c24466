"""Serving on streamable HTTP. No session is kept, so any server on a store can take any request."""

import asyncio
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any

import uvicorn
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

from zenbrain_core.mcp.addresses import Address
from zenbrain_core.mcp.gate import MCP_PATH, Gate, HealthRoute
from zenbrain_core.mcp.limits import Limits
from zenbrain_core.mcp.logins import Logins
from zenbrain_core.storage.protocol import WAIT_SECONDS

_IDLE_SECONDS = 75  # longer than clients and proxies keep a connection, so that they close it
_STOP_SECONDS = WAIT_SECONDS + 30
_OPEN_FILES = 8192


class _Uvicorn(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """uvicorn's own would raise the signal again at the end, and not exit with 0."""
        self.should_exit = True
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a write cut short is rolled back


def serve(
    server: Server[Any],
    address: Address,
    logins: Logins,
    health: HealthRoute,
    limits: Limits,
    on_ready: Callable[[str], None],
) -> None:
    """Tell `on_ready` the URL. Return after SIGTERM or Ctrl-C, once running calls are answered."""
    manager = StreamableHTTPSessionManager(
        server, json_response=True, stateless=True, max_request_body_size=limits.body_bytes
    )
    config = uvicorn.Config(
        Gate(manager.handle_request, address, logins, health, limits),
        interface="asgi3",
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,  # it has the query string
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=_IDLE_SECONDS,
        timeout_graceful_shutdown=_STOP_SECONDS,
    )

    async def run(listener: socket.socket) -> None:
        async with manager.run():
            await _Uvicorn(config, lambda: on_ready(address.url + MCP_PATH)).serve([listener])

    _allow_more_files()
    with address.listen() as listener:
        asyncio.run(run(listener))


def _allow_more_files() -> None:
    """On SQLite each open tenant takes two, and macOS starts a process with 256."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))

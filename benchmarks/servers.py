"""`zenbrain mcp --http` as a process on loopback, for the load trial and the tests."""

import os
import re
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client


class ServerProcess:
    """It starts at once, on a free port. `url` waits until it is ready."""

    def __init__(self, log: Path, *flags: object, module: str = "zenbrain_core") -> None:
        self.log = log
        command = [sys.executable, "-m", module, "mcp", "--http", "--port", "0"]
        with log.open("wb") as errors:
            self.process = subprocess.Popen(
                [*command, *map(str, flags)], stdout=subprocess.PIPE, stderr=errors
            )

    @cached_property
    def url(self) -> str:
        assert self.process.stdout is not None
        if not (found := re.search(rb"http://\S+", self.process.stdout.readline())):
            raise RuntimeError(f"the server didn't start: {self.log.read_text('utf-8')}")
        return os.fsdecode(found[0])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with self.process:
            self.process.terminate()
            try:
                self.process.wait(60)
            finally:
                self.process.kill()


@asynccontextmanager
async def connected(url: str, token: str | None = None, **options: Any) -> AsyncIterator[Client]:
    """The official client."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=120, trust_env=False) as http,
        Client(streamable_http_client(url, http_client=http), **options) as client,
    ):
        yield client

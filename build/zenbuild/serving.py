"""Serve a folder on loopback."""

import contextlib
import functools
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from zenbuild.project import BuildError


class _Handler(SimpleHTTPRequestHandler):
    # Browsers insist on these types, and the system's own table may lack them.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def handle(self) -> None:
        # A tab that closes in the middle of a download is no error.
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal for the address."""


def make_server(folder: Path, port: int) -> ThreadingHTTPServer:
    """A server that is listening but not yet answering. Port 0 takes any free one."""
    try:
        return ThreadingHTTPServer(
            ("127.0.0.1", port), functools.partial(_Handler, directory=str(folder))
        )
    except (OSError, OverflowError) as error:
        raise BuildError(
            f"could not listen on port {port}: {error}. Choose another with --port."
        ) from error

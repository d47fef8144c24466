"""Serve the app on loopback from this Python, without Pyodide."""

import contextlib
import socket
import threading
import webbrowser
from pathlib import Path
from typing import Any
from urllib.parse import quote

from bokeh.io import curdoc
from panel.io.server import get_server

from zenbrain_core import ZenBrainError
from zenbrain_playground import databases
from zenbrain_playground.app import Playground
from zenbrain_playground.markup import static
from zenbrain_playground.session import Session
from zenbrain_playground.world import Live

ADDRESS = "127.0.0.1"
PAGE = """
{% block preamble %}
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:image/svg+xml,{{ icon }}">
{% endblock %}
{% block postamble %}<style>{{ css }}</style>{% endblock %}
"""


def serve(
    port: int,
    *,
    open_browser: bool,
    store: Path | str | None = None,
    namespace: str = "default",
    settings: dict[str, Any] | None = None,
) -> None:
    """Serve until interrupted. Port 0 takes any free one. With a store, it is a dashboard."""
    if store is not None:
        Live(store, namespace, settings).close()  # a wrong path is reported here, not in each tab
    try:
        # The port must be known first, since the server accepts sockets only from its own pages.
        with socket.create_server((ADDRESS, port)) as probe:
            port = probe.getsockname()[1]
        server = get_server(
            {"/": lambda: _new_tab(Session(store, namespace, course=False, settings=settings))},
            title="ZenBrain playground",
            location=False,
            address=ADDRESS,
            port=port,
            websocket_origin=[f"{ADDRESS}:{port}", f"localhost:{port}"],
            websocket_max_message_size=2 * databases.MOST_BYTES,
        )
    except OSError as error:
        raise ZenBrainError(
            f"could not listen on port {port}: {error.strerror}. Choose another with --port."
        ) from error
    server.start()
    url = f"http://{ADDRESS}:{port}/"
    with contextlib.suppress(KeyboardInterrupt):
        print(f"The playground is at {url} (Ctrl+C stops it)", flush=True)
        if open_browser:
            # A text-mode browser blocks until it exits.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        server.io_loop.start()


def _new_tab(session: Session) -> Playground:
    """Each tab has a session of its own."""
    document = curdoc()
    document.on_session_destroyed(lambda _context: session.close())
    document.template = PAGE  # type: ignore[assignment]  # Bokeh takes text too.
    document.template_variables.update(css=static("base.css"), icon=quote(static("icon.svg")))
    return Playground(session)

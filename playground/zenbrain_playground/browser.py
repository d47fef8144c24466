"""Run the app inside Pyodide. The other half of this bridge is shell/worker.js."""

from collections.abc import Callable
from typing import Any

# Panel has no public way to link a document from a module worker, which is why it is pinned.
from panel.io.pyodide import _convert_json_patch, _doc_json, _link_docs_worker, init_doc
from panel.io.state import state

from zenbrain_playground.app import Playground
from zenbrain_playground.session import Session


class Bridge:
    """A document whose changes go to `send`, and which takes the page's through `receive`."""

    def __init__(self, send: Callable[..., None]) -> None:
        init_doc()
        self._document: Any = Playground(Session()).server_doc(state.curdoc, location=False)
        self.documents_json = _doc_json(self._document)[0]
        # With a session, Panel would wait for a server's event loop to deliver each event.
        self._document._session_context = None
        _link_docs_worker(self._document, send, setter="js")

    def receive(self, patch: Any) -> None:
        self._document.apply_json_patch(_convert_json_patch(patch), setter="js")

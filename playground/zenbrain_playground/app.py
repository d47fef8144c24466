"""The Panel component that joins a session and the page."""

import json
from typing import TYPE_CHECKING, Any

import param
from panel.custom import JSComponent
from panel.layout import Column
from panel.viewable import Child

from zenbrain_playground import markup
from zenbrain_playground.answers import Answers
from zenbrain_playground.session import Session

if TYPE_CHECKING:
    from zenbrain_playground.explorer import Explorer
    from zenbrain_playground.memory_map import MemoryMap

# A component has one module, so the scripts are joined, and share their names.
SCRIPTS = (
    "morph.js",
    "storage.js",
    "shelf.js",
    "files.js",
    "readout.js",
    "night.js",
    "line.js",
    "page.js",
)


class Playground(JSComponent):
    """The whole page.

    Each action is one message that carries its own input, and gets one in answer. Widgets' values
    would be debounced and merged on the way, which loses quick clicks and the last letters typed.
    """

    skeleton = param.String()
    opening = param.String(doc="The first screen, as JSON.")
    history = Child(doc="Holds a Bokeh plot. Replacing a child would draw the page afresh.")
    map = Child(doc="Holds the other.")

    _esm = "\n".join([markup.static(name) for name in SCRIPTS])

    def __init__(self, session: Session) -> None:
        self._session = session
        self._plots: dict[str, Explorer | MemoryMap] = {}
        self._answers = Answers(session, self._plot)
        super().__init__(  # type: ignore[no-untyped-call]
            skeleton=markup.skeleton(session),
            opening=json.dumps(self._answers.screen()),
            stylesheets=[markup.static(name) for name in markup.STYLES],
            history=Column(sizing_mode="stretch_width", margin=0),
            map=Column(sizing_mode="stretch_width", margin=0),
            sizing_mode="stretch_width",
            margin=0,
        )

    def _plot(self, view: str) -> None:
        if view not in self._plots:
            # Importing Bokeh's plotting takes long, so it waits until a plot is wanted.
            from panel.pane import Bokeh

            from zenbrain_playground import explorer, memory_map

            made = memory_map.MemoryMap() if view == "map" else explorer.Explorer()
            self._plots[view] = made
            made.show(self._session)
            getattr(self, view).append(Bokeh(made.plot, sizing_mode="stretch_width", margin=0))
        else:
            self._plots[view].show(self._session)

    def _handle_msg(self, data: Any) -> None:
        self._send_msg(json.dumps(self._answers.to(data)))

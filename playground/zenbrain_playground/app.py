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

# A component has one module, so the scripts are joined, and share their names.
SCRIPTS = ("morph.js", "storage.js", "saving.js", "files.js", "readout.js", "page.js")


class Playground(JSComponent):
    """The whole page.

    Each action is one message that carries its own input, and gets one in answer. Widgets' values
    would be debounced and merged on the way, which loses quick clicks and the last letters typed.
    """

    skeleton = param.String()
    opening = param.String(doc="The first screen, as JSON.")
    explorer = Child(doc="Holds the Bokeh plot. Replacing a child would draw the page afresh.")

    _esm = "\n".join(map(markup.static, SCRIPTS))

    def __init__(self, session: Session) -> None:
        self._explorer: Explorer | None = None
        self._holder = Column(sizing_mode="stretch_width", margin=0)
        self._answers = Answers(session, self._explore)
        super().__init__(  # type: ignore[no-untyped-call]
            skeleton=markup.skeleton(session),
            opening=json.dumps(self._answers.screen()),
            stylesheets=[markup.static(name) for name in markup.STYLES],
            explorer=self._holder,
            sizing_mode="stretch_width",
            margin=0,
        )

    def _explore(self, session: Session) -> None:
        if self._explorer is None:
            # Importing Bokeh's plotting takes long, so it waits until the plot is wanted.
            from panel.pane import Bokeh

            from zenbrain_playground import explorer

            self._explorer = explorer.Explorer()
            self._holder.append(Bokeh(self._explorer.plot, sizing_mode="stretch_width", margin=0))
        self._explorer.show(session)

    def _handle_msg(self, data: Any) -> None:
        self._send_msg(json.dumps(self._answers.to(data)))

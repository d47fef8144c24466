"""The Panel component that joins a session and the page."""

import json
from typing import Any

import param
from panel.custom import JSComponent

from zenbrain_playground import markup
from zenbrain_playground.answers import Answers
from zenbrain_playground.session import Session

# A component has one module, so the scripts are joined, and share their names.
SCRIPTS = ("morph.js", "storage.js", "saving.js", "files.js", "readout.js", "page.js")


class Playground(JSComponent):
    """The whole page.

    Each action is one message that carries its own input, and gets one in answer. Widgets' values
    would be debounced and merged on the way, which loses quick clicks and the last letters typed.
    """

    skeleton = param.String()
    opening = param.String(doc="The first screen, as JSON.")

    _esm = "\n".join(map(markup.static, SCRIPTS))

    def __init__(self, session: Session) -> None:
        self._answers = Answers(session)
        super().__init__(  # type: ignore[no-untyped-call]
            skeleton=markup.skeleton(session),
            opening=json.dumps(self._answers.screen()),
            stylesheets=[markup.static(name) for name in markup.STYLES],
            sizing_mode="stretch_width",
            margin=0,
        )

    def _handle_msg(self, data: Any) -> None:
        self._send_msg(json.dumps(self._answers.to(data)))

"""Anyone's text, made fit for HTML, SVG and a line of output."""

import html
import re

# XML forbids the first, and the direction marks would reorder the text around them.
_UNFIT = "[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u202a-\u202e\u2066-\u2069]"


def escaped(text: object) -> str:
    return html.escape(re.sub(_UNFIT, "\ufffd", str(text)))


def shortened(text: object, longest: int) -> str:
    line = " ".join(str(text).split())
    return line if len(line) <= longest else line[: longest - 1] + "…"

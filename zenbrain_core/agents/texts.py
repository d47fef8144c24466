"""Outside text on its way into a memory."""

import hashlib
import re

from zenbrain_core.text.credentials import redact

_ESCAPE = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)?|[ -/]*[0-~])"
_CONTROL = "[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]"


def decoded(data: bytes) -> str:
    """UTF-8, or for a line that isn't, the encoding that older Western tools wrote."""
    lines = []
    for line in data.split(b"\n"):
        try:
            lines.append(line.decode())
        except UnicodeDecodeError:
            lines.append(line.decode("cp1252", "replace"))
    return "\n".join(lines)


def cleaned(text: str) -> str:
    """As a terminal would leave it, without credentials. Cut it only after this."""
    lines = re.sub(_ESCAPE, "", text).split("\n")
    shown = "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines)
    return redact(re.sub(_CONTROL, "", shown))


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"


def digest(*parts: object) -> str:
    """A key that knows a text again, and can't give it back."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]

"""What was said in an OpenAI-style message, in a form that the engine takes.

A message is a dict or an SDK's object, in the shape of Chat Completions or of Responses.
"""

import re
from collections.abc import Mapping
from typing import Any

from zenbrain_core._support.inputs import MAX_TEXT
from zenbrain_core.text.capture import without_context

_TEXT_PARTS = (None, "text", "input_text", "output_text")
_SURROGATE = re.compile("[\ud800-\udfff]")
_VISIBLE = re.compile(r"[^\s\u200b-\u200d\u2060\ufeff]")


def field(item: object, name: str) -> Any:
    """A dict's value or an object's attribute; None if it has none."""
    return item.get(name) if isinstance(item, Mapping) else getattr(item, name, None)


def text_of(content: object) -> str:
    """The text of a string or of a list of parts. Images, files and reasoning have none."""
    if isinstance(content, str):
        return content
    parts = content if isinstance(content, list | tuple) else [content]
    texts = (
        part if isinstance(part, str) else field(part, "text")
        for part in parts
        if field(part, "type") in _TEXT_PARTS
    )
    return "\n".join(text for text in texts if isinstance(text, str) and text)


def storable(text: str) -> str:
    """The text without NUL or half a surrogate pair, and cut to the limit; "" if it is blank."""
    if _SURROGATE.search(text):
        # A stream may split a pair between two chunks; this joins the halves again.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = text.replace("\x00", "").strip()[:MAX_TEXT]
    return text if _VISIBLE.search(text) else ""


def said(content: object) -> str:
    """What to remember of a message's content: its text, less injected context. May be ""."""
    return storable(without_context(storable(text_of(content))))

"""The words in a model's reply: an SDK's object, a chunk of a stream, or an HTTP response."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from zenbrain_core.integrations._turns import field, said, text_of

_LAST_EVENTS = ("response.completed", "message_stop")
_EVENT_STREAM = re.compile(r"\s*(?:event: ?[\w.]+\s*)?data: ?\{")
_EVENT = re.compile(r"data: ?(?=\{)")


def words(reply: object) -> str:
    """The words in a reply or in a chunk of one."""
    if reply is None or isinstance(reply, str):
        return reply or ""
    if isinstance(reply, list | tuple):
        # Messages end with the reply; anything else is its pieces.
        return words(reply[-1]) if reply and field(reply[-1], "role") else text_of(reply)
    if isinstance(kind := field(reply, "type"), str) and kind.startswith("response."):
        return words(field(reply, "delta")) if kind == "response.output_text.delta" else ""
    if kind == "text_delta":
        return words(field(reply, "text"))
    if field(reply, "role") not in (None, "assistant"):
        return ""
    if isinstance(items := field(reply, "output"), list):
        messages = (item for item in items if field(item, "role") == "assistant")
        return "\n".join(text_of(field(item, "content")) for item in messages)
    for inner in (_first_choice(reply), field(reply, "message"), field(reply, "delta")):
        if inner is not None:
            return words(inner)
    return text_of(field(reply, "content")) or text_of(reply)


def is_last(chunk: object) -> bool:
    """Whether a chunk, or the reply so far, says that the model has finished."""
    return bool(
        field(_first_choice(chunk), "finish_reason")
        or field(chunk, "stop_reason")
        or field(chunk, "type") in _LAST_EVENTS
    )


def to_remember(text: str) -> str:
    """A whole reply's text. Of a server's body, that is only the model's words."""
    if _EVENT_STREAM.match(text):
        return said("".join(map(words, _events(text))))
    if text.lstrip().startswith("{"):
        with suppress(ValueError, RecursionError):
            if _is_body(body := json.loads(text)):
                return said(words(body))
    return said(text)


def is_http(reply: object) -> bool:
    return isinstance(getattr(reply, "status_code", None), int) and hasattr(reply, "headers")


def of_http(reply: Any) -> str | None:
    """None if the body isn't there to read, as when it is the caller's to stream."""
    response = getattr(reply, "http_response", reply)
    if "json" in (kind := response.headers.get("content-type", "")) and "ndjson" not in kind:
        with suppress(ValueError, RuntimeError):
            return said(words(response.json()))
    return None


def _first_choice(reply: object) -> object:
    return next((one for one in field(reply, "choices") or () if not field(one, "index")), None)


def _is_body(value: dict[str, Any]) -> bool:
    """A model may answer in JSON too, but not with a message of its own inside."""
    holders = [value, value.get("message")]
    if isinstance(choices := value.get("choices"), list):
        holders += [field(one, "message") for one in choices]
    if isinstance(items := value.get("output"), list):
        holders += items
    return any(field(one, "role") == "assistant" for one in holders)


def _events(text: str) -> Iterator[object]:
    """Line breaks may be gone, as `iter_lines` drops them."""
    decoder, end = json.JSONDecoder(), 0
    while found := _EVENT.search(text, end):
        end = found.end()
        with suppress(ValueError, RecursionError):
            event, end = decoder.raw_decode(text, end)
            yield event

"""A caller's JSON value on its way in: checked, and with its credentials taken out."""

import json
import math
import re
from collections.abc import Mapping
from typing import Any

from zenbrain_core.errors import InvalidInputError
from zenbrain_core.text.credentials import redact

DEEPEST = 100
_SURROGATE = "[\ud800-\udfff]"
# An image, or a model's encrypted reasoning. A stretch of it can look like a key by chance.
_OPAQUE = r"(?:data:[\w/+.;=-]+,)?[A-Za-z0-9+/=_-]{512,}"


def checked(value: object, place: str = "value", depth: int = 0) -> Any:
    """A copy in JSON's types. A tuple becomes a list; what would lose more is refused."""
    if depth > DEEPEST:
        raise InvalidInputError(f"the value is over {DEEPEST} levels deep, or contains itself")
    if isinstance(value, float) and not math.isfinite(value):
        raise InvalidInputError(f"{place} is {value}, which JSON can't hold")
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list | tuple):
        return [checked(one, f"{place}[{at}]", depth + 1) for at, one in enumerate(value)]
    if not isinstance(value, Mapping):
        raise InvalidInputError(f"{place} is of the type {type(value).__name__}, which JSON lacks")
    for name in value:
        if not isinstance(name, str):
            raise InvalidInputError(f"{place} has the key {name!r:.60}: JSON's keys are strings")
    return {name: checked(one, f"{place}[{name!r:.60}]", depth + 1) for name, one in value.items()}


def encoded(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return re.sub(_SURROGATE, lambda half: f"\\u{ord(half[0]):04x}", text)


def redacted(value: Any, name: str = "") -> Any:
    """A value is judged alone, and beside the name that it stands under: "password"."""
    if isinstance(value, dict):
        clean: dict[str, Any] = {}
        for key, one in value.items():
            if (shown := redact(key)) != key:
                shown = f"{shown} {len(clean)}"  # or two such keys would become one
            clean[shown] = redacted(one, key)
        return clean
    if isinstance(value, list):
        return [redacted(one, name) for one in value]
    if isinstance(value, str) and (text := _redacted_text(value)) != value:
        return text
    if name and isinstance(value, str | int) and not isinstance(value, bool):
        lead, shown = f'"{redact(name)}": ', encoded(value[:200] if type(value) is str else value)
        judged = redact(lead + shown).removeprefix(lead)
        if judged != shown and (mark := re.match(r'"?(\[redacted [^]]+])', judged)):
            return mark[1]
    return value


def _redacted_text(text: str) -> str:
    if re.fullmatch(_OPAQUE, text) or (clean := redact(text)) == text:
        return text
    if text.lstrip()[:1] in "[{":  # a tool call's arguments, which must still parse
        try:
            inner = checked(json.loads(text))
        except (ValueError, RecursionError):
            return clean
        if (clean_inner := redacted(inner)) != inner:
            return encoded(clean_inner)
    return clean

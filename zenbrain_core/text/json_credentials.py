"""Takes the credentials out of a JSON value."""

import json
import re
from typing import Any

from zenbrain_core._support.json_values import checked, encoded
from zenbrain_core.text.credentials import redact

# An image, or a model's encrypted reasoning. A stretch of it can look like a key by chance.
_OPAQUE = r"(?:data:[\w/+.;=-]+,)?[A-Za-z0-9+/=_-]{512,}"


def redacted(value: Any, name: str = "") -> Any:
    """A value is judged alone, and beside the name that it stands under: "password"."""
    if isinstance(value, dict):
        clean: dict[str, Any] = {}
        for key, one in value.items():
            if (shown := redact(key)) != key:
                shown = f"{shown} {len(clean)}"  # or two such keys would become one
            clean[shown] = redacted(one, f"{value.get('name')!s:.200}" if key == "value" else key)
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

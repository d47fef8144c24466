"""A caller's JSON value on its way in: checked, and written compactly."""

import json
import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

from zenbrain_core._support.inputs import MAX_METADATA
from zenbrain_core.errors import InvalidInputError

DEEPEST = 100
_SURROGATE = "[\ud800-\udfff]"


def checked(value: object, place: str = "value", depth: int = 0) -> Any:
    """A copy in JSON's types. A tuple becomes a list; what would lose more is refused."""
    if depth > DEEPEST:
        raise InvalidInputError(f"the value is over {DEEPEST} levels deep, or contains itself")
    if isinstance(value, float) and not math.isfinite(value):
        raise InvalidInputError(f"{place} is {value}, which JSON can't hold")
    if isinstance(value, int) and value.bit_length() > 10_000:  # Python refuses to write it
        raise InvalidInputError(f"{place} is a number with too many digits")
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


def strings(value: object) -> Iterator[str]:
    """Every key and every string in it, and every whole number, which may be a phone's."""
    if isinstance(value, str | int) and not isinstance(value, bool):
        yield str(value)
    elif isinstance(value, list | tuple | dict):
        for one in value.items() if isinstance(value, dict) else value:
            yield from strings(one)


def encoded(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return re.sub(_SURROGATE, lambda half: f"\\u{ord(half[0]):04x}", text)


def as_metadata(value: object) -> str | None:
    """As it is stored, which is None for an empty dict."""
    if not isinstance(value, Mapping):
        raise InvalidInputError(f"metadata must be a dict, not {type(value).__name__}")
    if len(text := encoded(checked(value, "metadata"))) > MAX_METADATA:
        raise InvalidInputError(
            f"metadata has {len(text):,} characters as JSON; the limit is {MAX_METADATA:,}"
        )
    return text if value else None

"""Results as the values that JSON has."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any


def plain(value: object) -> Any:
    """A result as dicts, lists, strings and numbers. Times are ISO 8601."""
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, str):
        return str(value)  # a StrEnum's own text
    if isinstance(value, Mapping):
        return {str(name): plain(item) for name, item in value.items()}
    if names := getattr(value, "__match_args__", None):  # a dataclass or a named tuple
        return {name: plain(getattr(value, name)) for name in names}
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    return value

"""A record's metadata, and whose it is if the record is mem0's."""

import ast
import json
from collections.abc import Mapping
from contextlib import suppress

from zenbrain_core.exchange.importing import fields

_OWNERS = ("userid", "agentid", "appid", "runid")  # in mem0, a memory has at least one


def owners(values: Mapping[str, object]) -> list[str]:
    """The names of the fields that say whose a record of mem0's is. The first is its scope."""
    names = {fields.plain(name): name for name in values}
    if "memory" not in names:
        return []
    return [
        names[one] for one in _OWNERS if one in names and not fields.is_missing(values[names[one]])
    ]


def of(values: Mapping[str, object]) -> tuple[dict[str, object], list[str]]:
    """The metadata, and the names of the fields that went into it."""
    names = owners(values)[1:]
    metadata = {name: values[name] for name in names}
    for name, value in values.items():
        if fields.plain(name) == "metadata":
            own = _from_cell(value) if isinstance(value, str) else value
            if isinstance(own, dict):
                kept = {key: None if one != one else one for key, one in own.items()}  # NaN
                return metadata | kept, [*names, name]
    return metadata, names


def _from_cell(text: str) -> object:
    """JSON, or a dict as Python writes it, which is what pandas saves."""
    for read in (json.loads, ast.literal_eval) if text.lstrip().startswith("{") else ():
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return read(text)
    return None

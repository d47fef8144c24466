"""Changes one value in a JSON text, and leaves every other character as it was.

A path is the keys and indexes that lead to a value. The text must be valid JSON.
"""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

Path = Sequence[str | int]

_SPACE = re.compile(r"[\s\ufeff]*")
_SEPARATOR = re.compile(r"[\s,:]*")


class _Item(NamedTuple):
    key: str | int
    start: int  # of its key, if it has one
    value: int
    end: int


def parse(text: str) -> Any:
    return json.loads(text.removeprefix("\ufeff"))


def get(text: str, path: Path) -> Any:
    """The value, or None if there is none."""
    value = parse(text)
    try:
        for key in path:
            value = value[key]
    except (LookupError, TypeError):
        return None
    return value


def newline_of(text: str) -> str:
    return "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"


def put(text: str, path: Path, value: object) -> str:
    """Set a value, making the objects above it. An index past a list's end appends."""
    *above, key = path
    if get(text, above) is None:
        return put(text, above, [value] if isinstance(key, int) else {key: value})
    parent = _find(text, above)
    items = _items(text, parent)
    if old := _named(items, key):
        return text[: old.value] + _dumped(text, value, _margin(text, old.start)) + text[old.end :]
    lead = "" if isinstance(key, int) else f"{json.dumps(key)}: "
    if items:
        last = items[-1]
        gap = text[len(text[: last.start].rstrip()) : last.start]
        dumped = _dumped(text, value, _margin(text, last.start) if "\n" in gap else None)
        return f"{text[: last.end]},{gap or ' '}{lead}{dumped}{text[last.end :]}"
    outer, newline = _margin(text, parent.start), newline_of(text)
    inner = outer + _step(text)
    inside = f"{newline}{inner}{lead}{_dumped(text, value, inner)}{newline}{outer}"
    return text[: parent.value + 1] + inside + text[parent.end - 1 :]


def remove(text: str, path: Path) -> str:
    parent, item = _find(text, path[:-1]), _find(text, path)
    items = _items(text, parent)
    if place := items.index(item):
        return text[: items[place - 1].end] + text[item.end :]
    if len(items) > 1:
        return text[: item.start] + text[items[1].start :]
    return text[: parent.value + 1] + text[parent.end - 1 :]


def _find(text: str, path: Path) -> _Item:
    start = _past(_SPACE, text, 0)
    item = _Item("", start, start, len(text.rstrip()))
    for key in path:
        found = _named(_items(text, item), key)
        assert found is not None
        item = found
    return item


def _named(items: list[_Item], key: str | int) -> _Item | None:
    """Of two with one key, parsers take the last."""
    return next((item for item in reversed(items) if item.key == key), None)


def _items(text: str, parent: _Item) -> list[_Item]:
    decode, at = json.JSONDecoder().raw_decode, parent.value + 1
    items: list[_Item] = []
    while (start := _past(_SEPARATOR, text, at)) < parent.end - 1:
        key, at = decode(text, start) if text[parent.value] == "{" else (len(items), start)
        value = _past(_SEPARATOR, text, at)
        _, at = decode(text, value)
        items.append(_Item(key, start, value, at))
    return items


def _past(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at


def _margin(text: str, at: int) -> str:
    line = text[text.rfind("\n", 0, at) + 1 : at]
    return line[: len(line) - len(line.lstrip(" \t"))]


def _step(text: str) -> str:
    indented = re.search(r'\n([ \t]+)"', text)
    return indented[1] if indented else "  "


def _dumped(text: str, value: object, margin: str | None) -> str:
    """In the text's own style. With no margin, on one line."""
    if margin is None:
        return json.dumps(value)
    return json.dumps(value, indent=_step(text)).replace("\n", newline_of(text) + margin)

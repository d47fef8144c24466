"""Reads back the Markdown and CSV that ZenBrain writes for people, without their escapes."""

import re
from collections.abc import Iterator

from zenbrain_core.exchange.importing.items import Problem
from zenbrain_core.exchange.importing.row_items import FieldRow

COLUMNS = frozenset({"id", "text", "kind", "status", "created_at", "superseded_by"})
CELL_GUARD = re.compile(r"""\A'|(?<=[;\t\n])'(?=[ "]*[-+=@－＋＝＠])""")

_HEADING = r"## (Fact|Episode|Procedure|Core) \S+"
_ESCAPE = re.compile(r"\\([^\w\s]|_)|&(amp|lt|gt|#\d{1,5});")
_ENTITIES = {"amp": "&", "lt": "<", "gt": ">"}


def is_markdown(text: str) -> bool:
    return bool(re.match(rf"# Memories of .*\n+{_HEADING}\n+>", text))


def markdown_records(text: str) -> Iterator[FieldRow | Problem]:
    """Each memory is a heading, its text as a quotation, and a list of its fields."""
    place, values, quoted = "", dict[str, str](), list[str]()
    for number, line in enumerate(text.split("\n")[1:], 2):
        if heading := re.fullmatch(_HEADING, line):
            if values:
                yield FieldRow(place, values | {"text": "\n".join(quoted)})
            place, values, quoted = f"line {number}", {"kind": heading[1]}, []
        elif line.startswith(">"):
            quoted.append(_unescaped(line[2:].removesuffix("  ")))
        elif field := re.fullmatch(r"- ([a-z ]+): (.*)", line):
            values[field[1]] = _unescaped(field[2])
        elif line.strip():
            yield Problem(f"line {number}", "it is not part of a memory, as ZenBrain writes them")
    yield FieldRow(place, values | {"text": "\n".join(quoted)})


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda one: one[1] or _ENTITIES.get(one[2]) or chr(int(one[2][1:])), text)

"""The memories as Markdown and CSV, for reading. Stored text stays text in both."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any

from zenbrain_core._support import times
from zenbrain_core.engine.operation import Operation
from zenbrain_core.exchange.export.export_format import spelled_out
from zenbrain_core.storage.records import Record
from zenbrain_core.storage.whole import WINDOW

COLUMNS = (
    *("id", "text", "kind", "status", "scope", "tags", "created_at", "speaker", "session"),
    *("label", "source", "confidence", "importance", "pinned", "uses", "used_at"),
    *("superseded_by", "superseded_at", "owner", "due_at", "done_at", "metadata"),
)
_USUAL = {("importance", "0.5"), ("pinned", "false"), ("uses", "0"), ("source", "user")}

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f]")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_MARKUP = re.compile(
    r"[&<>\\`*\[\]#|~${}^@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<!\d):(?=\w+:)|(?<=www)\.|=(?==)|^[-+=:]",
    re.IGNORECASE,
)
_FORMULA_SIGNS = tuple("=+-@−")
# Where lists are split at semicolons, a spreadsheet overlooks the quotes and starts a cell here.
_LATER_FORMULA = re.compile(r'(?<=[;\t\n])(?=[ "]*(?:[=@＝＠]|[-+－＋](?:\S|[^;\t\n(|!]*[(|!])))')


def markdown(op: Operation, counts: dict[str, int]) -> Iterator[str]:
    yield f"# Memories of {_inline(op.namespace)}\n"
    for row in _rows(op, counts):
        lines = [_inline(line) for line in _printable(row.pop("text")).split("\n")]
        quoted = "  \n".join(f"> {line}" for line in lines)
        title = f"{row.pop('kind').capitalize()} {row.pop('id')}"
        facts = [
            f"- {name.replace('_', ' ')}: {_inline(value)}\n"
            for name, value in row.items()
            if value and (name, value) not in _USUAL
        ]
        yield f"\n## {title}\n\n{quoted}\n\n{''.join(facts)}"


def spreadsheet(op: Operation, counts: dict[str, int]) -> Iterator[str]:
    yield "\ufeff" + ",".join(COLUMNS) + "\r\n"  # without the mark, Excel doesn't read UTF-8
    for row in _rows(op, counts):
        line = io.StringIO()
        csv.writer(line, quoting=csv.QUOTE_ALL).writerow(map(_cell, row.values()))
        yield line.getvalue()


def _rows(op: Operation, counts: dict[str, int]) -> Iterator[dict[str, str]]:
    last = -1
    while page := op.memories.page(last, WINDOW):
        successors = {one.seq: one.superseded_by for one in page if one.superseded_by is not None}
        ids = op.memories.ids(successors.values())
        for record in page:
            successor = ids[successors[record.seq]] if record.seq in successors else None
            values = _values(op, record, successor)
            yield {name: "" if one is None else str(one) for name, one in values}
        counts["memory"] = counts.get("memory", 0) + len(page)
        last = page[-1].seq


def _values(op: Operation, record: Record, successor: str | None) -> Iterable[tuple[str, object]]:
    known = record._asdict() | {
        "tags": ", ".join(record.tag_list),
        "pinned": "true" if record.pinned else "false",
        "superseded_by": successor,
    }
    for name in COLUMNS:
        value: Any = known[name] if name in known else record.notes.get(name)
        if name.endswith("_at") and value is not None:
            value = times.moment(value, op.zone).isoformat(timespec="seconds")
        yield name, value


def _printable(text: str) -> str:
    text = _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text.replace("\r\n", "\n"))
    return spelled_out(text)


def _inline(text: str) -> str:
    text = _printable(text).replace("\n", "\\n")
    text = _MARKUP.sub(lambda found: _ENTITIES.get(found[0], "\\" + found[0]), text)
    text = re.sub(r"^(\d+)([.)])(?!\S)", r"\1\\\2", text)
    # An indent would start a block of code, or hide a list's dash from the pattern above.
    return f"&#{ord(text[0])};{text[1:]}" if text[:1].isspace() else text


def _cell(text: str) -> str:
    """A leading apostrophe gets one too, so that taking one off always gives the text back."""
    visible = (one for one in text if unicodedata.category(one)[0] not in "CZ")
    first = unicodedata.normalize("NFKC", next(visible, ""))
    is_risky = first.startswith(_FORMULA_SIGNS) or text.startswith(("\t", "\r", "\n", "'"))
    return "'" * is_risky + _LATER_FORMULA.sub("'", _printable(text))

"""The block that an agent gets: core memory, working memory and hits, within a token budget."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from zenbrain_core._support import times
from zenbrain_core.engine.operation import Operation
from zenbrain_core.layers import core, working
from zenbrain_core.model import Framing, Kind
from zenbrain_core.model.document import is_chunk
from zenbrain_core.storage.records import Record
from zenbrain_core.strength import ageing
from zenbrain_core.text.quoting import NOTICE, quote
from zenbrain_core.truth import beliefs

OPEN, CLOSE = "<memory>", "</memory>"
HEADINGS = {
    Framing.OBSERVE: "Observed earlier:",
    Framing.SUGGEST: "Consider whether these apply:",
    Framing.ASSERT: "Known:",
}
_CORE = "Core:"
_SHORTEST_EXCERPT = 40  # characters


class Block(NamedTuple):
    text: str
    records: list[Record]


class _Entry(NamedTuple):
    heading: str
    lead: str
    text: str
    record: Record | None

    def line(self, length: int | None = None) -> str:
        return f"- {self.lead}{quote(self.text if length is None else self.text[:length] + '…')}"


def hits_for(budget: int) -> int:
    """More hits than this can't fit."""
    return min(100, budget // 20 + 1)


def compose(
    op: Operation,
    sections: Mapping[str, Sequence[Record]],
    scopes: Sequence[str],
    budget: int,
    count_tokens: Callable[[str], int],
) -> Block:
    """Entries go in by priority. One too long is cut if it is core or leads a section."""
    blocks = list(core.blocks(op, scopes))
    seqs = {record.seq for listed in (blocks, *sections.values()) for record in listed}
    disputed = beliefs.disputed_among(op, seqs)
    entries = [_entry(op, _CORE, record, disputed) for record in blocks]
    entries += [_Entry("In focus:", "", item.text, None) for item in working.items(op, scopes)]
    for name, listed in sections.items():
        entries += [_entry(op, name, one, disputed) for one in listed if one.kind != Kind.CORE]
    lines, records, heading = [OPEN, NOTICE], [], ""

    def fits(line: str) -> bool:
        # No token is this long, so a huge text is turned away without being counted.
        return len(line) <= 50 * budget and count_tokens("\n".join([*lines, line, CLOSE])) <= budget

    for entry in entries:
        above = "" if entry.heading == heading else f"{entry.heading}\n"
        line: str | None = entry.line()
        if not fits(f"{above}{line}"):
            line = _excerpt(entry, above, fits) if above or entry.heading == _CORE else None
        if line is not None:
            lines.append(above + line)
            heading = entry.heading
            records += [entry.record] if entry.record else []
    return Block("\n".join([*lines, CLOSE]) if heading else "", records)


def _excerpt(entry: _Entry, above: str, fits: Callable[[str], bool]) -> str | None:
    fitting, too_long = 0, len(entry.text)
    while too_long - fitting > 1:
        middle = (fitting + too_long) // 2
        if fits(above + entry.line(middle)):
            fitting = middle
        else:
            too_long = middle
    return entry.line(fitting) if fitting >= _SHORTEST_EXCERPT else None


def _entry(op: Operation, heading: str, record: Record, disputed: set[int]) -> _Entry:
    def day(at: int) -> str:
        return times.moment(at, op.zone).date().isoformat()

    marks = [day(record.created_at), ageing.confidence(record, op.now)]
    if record.seq in disputed:
        marks.append("disputed")
    if record.superseded_at is not None:
        marks.append(f"until {day(record.superseded_at)}")
    if (due_at := record.noted("due_at")) is not None:
        marks.append(f"due {day(due_at)}")
    if record.noted("done_at") is not None:
        marks.append("done")
    lead = "" if record.speaker is None else f"{quote(record.speaker)} said "
    if name := record.label if record.kind == Kind.CORE else record.noted("owner"):
        lead = f"{quote(name)}: "
    if is_chunk(record.kind, record.label):
        lead = f"{quote(record.source)} says "
    return _Entry(heading, f"[{', '.join(marks)}] {lead}", record.text, record)

"""The block that an agent gets: core memory, working memory and hits, within a token budget."""

from collections.abc import Callable, Iterable, Mapping, Sequence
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

CountTokens = Callable[[str], int]


class BlockLine(NamedTuple):
    """One thing that a block may say, under its heading."""

    heading: str
    lead: str
    text: str
    record: Record | None

    def written(self) -> str:
        return f"- {self.lead}{quote(self.text)}"

    def cut(self, length: int) -> "BlockLine":
        return self if len(self.text) <= length else self._replace(text=self.text[:length] + "…")

    @property
    def content(self) -> tuple[str | None, str | None, str]:
        """Equal for lines that say the same, whichever store and day they are from."""
        record = self.record
        return (record.label, record.speaker, record.text) if record else (None, None, self.text)


class PromptBlock(NamedTuple):
    text: str
    lines: list[BlockLine]

    @property
    def records(self) -> list[Record]:
        return [line.record for line in self.lines if line.record]


def hits_for(budget: int) -> int:
    """More hits than this can't fit."""
    return min(100, budget // 20 + 1)


def gather(
    op: Operation, sections: Mapping[str, Sequence[Record]], scopes: Sequence[str]
) -> list[BlockLine]:
    """All that a block could say, by priority: core memory, working memory, then the sections."""
    lines = lines_of(op, _CORE, core.blocks(op, scopes))
    lines += [BlockLine("In focus:", "", item.text, None) for item in working.items(op, scopes)]
    for heading, records in sections.items():
        lines += lines_of(op, heading, [one for one in records if one.kind != Kind.CORE])
    return lines


def lines_of(op: Operation, heading: str, records: Sequence[Record]) -> list[BlockLine]:
    disputed = beliefs.disputed_among(op, {record.seq for record in records})
    return [_line(op, heading, record, disputed) for record in records]


def render(offered: Iterable[BlockLine], budget: int, count_tokens: CountTokens) -> PromptBlock:
    """Lines go in while they fit. One too long is cut if it is core or leads a section."""
    written, shown, heading = [OPEN, NOTICE], [], ""

    def fits(text: str) -> bool:
        # No token is this long, so a huge text is turned away without being counted.
        return (
            len(text) <= 50 * budget and count_tokens("\n".join([*written, text, CLOSE])) <= budget
        )

    for line in offered:
        above = "" if line.heading == heading else f"{line.heading}\n"
        fitting: BlockLine | None = line
        if not fits(above + line.written()):
            fitting = _excerpt(line, above, fits) if above or line.heading == _CORE else None
        if fitting is not None:
            written.append(above + fitting.written())
            shown.append(fitting)
            heading = line.heading
    return PromptBlock("\n".join([*written, CLOSE]) if heading else "", shown)


def render_each(
    stores: Sequence[Sequence[BlockLine]], budget: int, count_tokens: CountTokens
) -> list[PromptBlock]:
    """A block for each store, less what an earlier block says. The first leaves a third free."""
    if len(stores) == 1:
        return [render(stores[0], budget, count_tokens)]

    def left_by(blocks: Sequence[PromptBlock]) -> int:
        return budget - sum(count_tokens(one.text) + 1 for one in blocks if one.text)

    own = render(
        stores[0], left_by(render_each(stores[1:], budget // 3, count_tokens)), count_tokens
    )
    told = {line.content for line in own.lines}
    rest = [[line for line in lines if line.content not in told] for lines in stores[1:]]
    return [own, *render_each(rest, left_by([own]), count_tokens)]


def joined(blocks: Iterable[PromptBlock]) -> str:
    return "\n".join(block.text for block in blocks if block.text)


def _excerpt(line: BlockLine, above: str, fits: Callable[[str], bool]) -> BlockLine | None:
    fitting, too_long = 0, len(line.text)
    while too_long - fitting > 1:
        middle = (fitting + too_long) // 2
        if fits(above + line.cut(middle).written()):
            fitting = middle
        else:
            too_long = middle
    return line.cut(fitting) if fitting >= _SHORTEST_EXCERPT else None


def _line(op: Operation, heading: str, record: Record, disputed: set[int]) -> BlockLine:
    def day(at: int) -> str:
        return times.moment(at, op.zone).date().isoformat()

    marks = [day(record.created_at), ageing.confidence(record, op.now)]
    if record.seq in disputed:
        marks.append("disputed")
    if record.superseded_at is not None:
        marks.append(f"until {day(record.superseded_at)}")
    if (due_at := record.notes.get("due_at")) is not None:
        marks.append(f"due {day(due_at)}")
    if record.notes.get("done_at") is not None:
        marks.append("done")
    lead = "" if record.speaker is None else f"{quote(record.speaker)} said "
    if name := record.label if record.kind == Kind.CORE else record.notes.get("owner"):
        lead = f"{quote(name)}: "
    if is_chunk(record.kind, record.label):
        lead = f"{quote(record.source)} says "
    return BlockLine(heading, f"[{', '.join(marks)}] {lead}", record.text, record)

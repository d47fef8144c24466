"""The block that an agent gets: core memory, working memory and hits, within a token budget."""

from bisect import bisect
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from zenbrain_core._support import times
from zenbrain_core.engine.operation import Operation
from zenbrain_core.layers import core, episodic, semantic, working
from zenbrain_core.model import Confidence, Framing, Kind
from zenbrain_core.model.document import is_chunk
from zenbrain_core.storage.records import Record
from zenbrain_core.text.quoting import NOTICE, quote
from zenbrain_core.truth import beliefs

OPEN, CLOSE = "<memory>", "</memory>"
HEADINGS = {
    Framing.OBSERVE: "Observed earlier:",
    Framing.SUGGEST: "Consider whether these apply:",
    Framing.ASSERT: "Known:",
}
_CORE, _FOCUS, _USER = "Core:", "In focus:", "The user said, newest first:"
_SHORTEST_EXCERPT = 40  # characters

CountTokens = Callable[[str], int]


class BlockLine(NamedTuple):
    """One thing that a block may say, under its heading."""

    heading: str
    marks: str
    lead: str  # whose words they are
    text: str
    record: Record | None
    quoted_turns: tuple[Record, ...] = ()  # hits that need no line, as this one has their words

    def written(self) -> str:
        return f"- {self.marks}{self.lead}{quote(self.text)}"

    def cut(self, length: int) -> "BlockLine":
        return self if len(self.text) <= length else self._replace(text=self.text[:length] + "…")

    @property
    def content(self) -> tuple[str, str]:
        """Equal for lines that say the same, whichever store and day they are from."""
        return self.lead, self.text


class PromptBlock(NamedTuple):
    text: str
    lines: list[BlockLine]
    tokens: int

    @property
    def records(self) -> list[Record]:
        shown = (one for line in self.lines for one in (line.record, *line.quoted_turns) if one)
        return list({one.seq: one for one in shown}.values())


def hits_for(budget: int) -> int:
    """More hits than this can't fit."""
    return min(100, budget // 20 + 1)


def gather(
    op: Operation, sections: Mapping[str, Sequence[Record]], scopes: Sequence[str]
) -> list[BlockLine]:
    """All that a block could say, by priority: core memory, working memory, then the sections."""
    lines = lines_of(op, _CORE, core.blocks(op, scopes))
    lines += [BlockLine(_FOCUS, "", "", item.text, None) for item in working.items(op, scopes)]
    for heading, records in sections.items():
        lines += lines_of(op, heading, [one for one in records if one.kind != Kind.CORE])
    return lines


def lines_of(
    op: Operation,
    heading: str,
    records: Sequence[Record],
    *,
    earlier: Container[int] = (),
    by_user_apart: bool = False,
) -> list[BlockLine]:
    disputed = beliefs.disputed_among(op, {record.seq for record in records})
    return [
        _line(
            op,
            _USER if by_user_apart and _is_from_user(record) else heading,
            record,
            "earlier" if record.seq in earlier else "disputed" * (record.seq in disputed),
        )
        for record in records
    ]


def fitting(
    offered: Iterable[BlockLine], room: int, count_tokens: CountTokens, *, may_cut: bool = True
) -> list[BlockLine]:
    """Those with room, no two alike. One too long is cut if it is core or leads a section."""
    chosen: dict[object, BlockLine] = {}
    headings = set()

    def cost(line: BlockLine) -> int:
        text = (
            f"{line.written()}\n"
            if line.heading in headings
            else f"{line.heading}\n{line.written()}\n"
        )
        # No token is this long, so a huge text is turned away without being counted.
        return count_tokens(text) if len(text) <= 50 * room else room + 1

    for line in offered:
        if line.content in chosen:
            continue
        is_first = line.heading == _CORE or line.heading not in headings
        if (tokens := cost(line)) > room and may_cut and is_first:
            tokens = cost(line := _excerpt(line, cost, room))
        if tokens <= room:
            chosen[line.content], room = line, room - tokens
            headings.add(line.heading)
    return list(chosen.values())


class Share:
    """A part of the budget, which the stores draw on in turn."""

    def __init__(self, room: int, count_tokens: CountTokens) -> None:
        self._room, self._count_tokens = room, count_tokens

    def take(self, offered: Iterable[BlockLine]) -> list[BlockLine]:
        kept = fitting(offered, self._room, self._count_tokens, may_cut=False)
        self._room -= sum(self._count_tokens(line.written()) for line in kept)
        return kept


def render(offered: Iterable[BlockLine], budget: int, count_tokens: CountTokens) -> PromptBlock:
    """Lines go in by priority. Each is counted once, then the whole, which may count as more."""
    lines = fitting(offered, budget - count_tokens(_text([])), count_tokens)
    while lines:
        text = _text(arranged := _arranged(lines))
        if (tokens := count_tokens(text)) <= budget:
            return PromptBlock(text, arranged, tokens)
        lines.pop()
    return PromptBlock("", [], 0)


def render_each(
    stores: Sequence[Sequence[BlockLine]], budget: int, count_tokens: CountTokens
) -> list[PromptBlock]:
    """A block for each store, less what an earlier block says. The first leaves a third free."""
    if len(stores) == 1:
        return [render(stores[0], budget, count_tokens)]

    def left_by(blocks: Sequence[PromptBlock]) -> int:
        return budget - sum(one.tokens + 1 for one in blocks if one.text)

    own = render(
        stores[0], left_by(render_each(stores[1:], budget // 3, count_tokens)), count_tokens
    )
    told = {line.content for line in own.lines}
    rest = [[line for line in lines if line.content not in told] for lines in stores[1:]]
    return [own, *render_each(rest, left_by([own]), count_tokens)]


def joined(blocks: Iterable[PromptBlock]) -> str:
    return "\n".join(block.text for block in blocks if block.text)


def _arranged(lines: Sequence[BlockLine]) -> list[BlockLine]:
    """By heading. What the user said goes newest first, so an outdated word follows the new."""
    sections: dict[str, list[BlockLine]] = {_CORE: [], _FOCUS: [], _USER: []}
    for line in lines:
        sections.setdefault(line.heading, []).append(line)
    sections[_USER].sort(
        key=lambda line: line.record.statement if line.record else (), reverse=True
    )
    return list(chain.from_iterable(sections.values()))


def _text(lines: Sequence[BlockLine]) -> str:
    written = [OPEN, NOTICE]
    for heading, section in groupby(lines, key=lambda line: line.heading):
        written += [heading, *(line.written() for line in section)]
    return "\n".join([*written, CLOSE])


def _excerpt(line: BlockLine, cost: Callable[[BlockLine], int], room: int) -> BlockLine:
    """The longest start that has room, or the whole line if no useful one has."""
    lengths = range(_SHORTEST_EXCERPT, min(len(line.text), 50 * room))
    fit = bisect(lengths, room, key=lambda length: cost(line.cut(length)))
    return line.cut(lengths[fit - 1]) if fit else line


def _is_from_user(record: Record) -> bool:
    return semantic.is_profile(record) or episodic.is_users_turn(record)


def _line(op: Operation, heading: str, record: Record, doubt: str) -> BlockLine:
    def day(at: int) -> str:
        return times.moment(at, op.zone).date().isoformat()

    marks = [day(record.statement.stated_at if heading == _USER else record.created_at)]
    if record.confidence != Confidence.OBSERVED:
        marks.append(record.confidence)
    if record.label in semantic.STANDING and heading == _USER:
        marks.append("standing")
    if doubt:
        marks.append(doubt)
    if record.superseded_at is not None:
        marks.append(f"until {day(record.superseded_at)}")
    if (due_at := record.notes.get("due_at")) is not None:
        marks.append(f"due {day(due_at)}")
    if record.notes.get("done_at") is not None:
        marks.append("done")
    lead = "" if record.speaker is None or heading == _USER else f"{quote(record.speaker)} said "
    if name := record.label if record.kind == Kind.CORE else record.notes.get("owner"):
        lead = f"{quote(name)}: "
    if is_chunk(record.kind, record.label):
        lead = f"{quote(record.source)} says "
    return BlockLine(heading, f"[{', '.join(marks)}] ", lead, record.text, record)

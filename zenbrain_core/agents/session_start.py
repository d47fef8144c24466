"""What an agent is told as its session starts."""

import heapq
from collections.abc import Iterator

from zenbrain_core._support import times
from zenbrain_core.agents import reminders
from zenbrain_core.engine import Engine
from zenbrain_core.engine.operation import Operation
from zenbrain_core.meaning import lesson_kinds
from zenbrain_core.meaning.lesson_kinds import DECISION, ERROR, PREFERENCE, RULE
from zenbrain_core.model import Briefing, Confidence, Status
from zenbrain_core.recall import prompt
from zenbrain_core.recall.prompt import BlockLine, CountTokens, PromptBlock
from zenbrain_core.reports import briefing
from zenbrain_core.storage import facets
from zenbrain_core.storage.records import Record
from zenbrain_core.text.quoting import estimate_tokens
from zenbrain_core.workspace import Workspace

_SCANNED, _WEIGHED, _LONGEST_TEXT = 500, 60, 400
_LATEST = 6  # memories besides the rules, where a prompt's hook brings the others
_OWN_SOURCES = (
    "user",
    "agent",
    "capture",
    "shared",
    "claude-code:",
)  # unlike an import's, which is a file
_NEVER = times.LATEST  # with this as `since`, the briefing has no heading for what is new


def opening(workspace: Workspace, scope: str, room: int) -> list[PromptBlock]:
    """For a hook, whose room is in characters."""
    return _blocks(workspace, scope, room, reminders.length, _NEVER, _LATEST)


def resuming(workspace: Workspace, briefed: Briefing, scope: str, budget: int) -> str:
    """For an agent without hooks. What is new since a handoff has a heading of its own."""
    since = None if briefed.handoff else _NEVER
    return prompt.joined(_blocks(workspace, scope, budget, estimate_tokens, since, _WEIGHED))


def _blocks(
    workspace: Workspace, scope: str, room: int, count: CountTokens, since: int | None, most: int
) -> list[PromptBlock]:
    own, *others = workspace.engines
    shared = [_offered(one, scope, room // 3, count, _NEVER, most) for one in others]
    left = room - sum(prompt.render(lines, room // 3, count).tokens for lines in shared)
    return prompt.render_each(
        [_offered(own, scope, left, count, since, most), *shared], room, count
    )


def _offered(
    engine: Engine, scope: str, room: int, count: CountTokens, since: int | None, most: int
) -> list[BlockLine]:
    """By priority. Neither the briefing nor the rules can take all the room from what follows."""

    def lines(heading: str, records: list[Record]) -> list[BlockLine]:
        return [line.cut(_LONGEST_TEXT) for line in prompt.lines_of(op, heading, records)]

    with engine.reading() as op:
        notes = prompt.gather(op, briefing.sections(op, scope, since), [scope])
        briefed = prompt.render(notes, room * 2 // 3, count)
        rules: list[Record] = []
        latest: list[Record] = []
        for record in _candidates(op, scope):
            (rules if _is_standing(record) else latest).append(record)
        standing = lines("Standing rules:", rules)
        first = prompt.fitting(standing, (room - briefed.tokens) * 3 // 4, count)
        return [*briefed.lines, *first, *lines("Worth knowing:", latest[:most]), *standing]


def _candidates(op: Operation, scope: str) -> Iterator[Record]:
    """Pinned and important ones first, and then the newest. Being shown reinforces none."""
    members = reminders.written_down(op, scope) & op.index.read_one(facets.status(Status.ACTIVE))
    pinned = members & op.index.read_one(facets.PINNED)
    members &= ~pinned & ~op.index.read_one(facets.tag(ERROR))
    rules = members & op.index.read_any(map(facets.tag, (RULE, PREFERENCE)))
    marked = members & ~rules & op.index.read_any([facets.tag(DECISION), facets.IMPORTANT])
    rest = op.memories.of(members & ~rules & ~marked, _SCANNED)
    for records in (
        op.memories.of(pinned, _SCANNED),
        op.memories.of(rules, _SCANNED),
        [
            *op.memories.of(marked, _SCANNED),
            *(one for one in rest if one.source.startswith(_OWN_SOURCES)),
        ],
    ):
        stated = (one for one in records if one.pinned or one.confidence != Confidence.INFERRED)
        yield from heapq.nlargest(
            _WEIGHED, stated, key=lambda one: (one.importance, one.created_at, one.seq)
        )


def _is_standing(record: Record) -> bool:
    if record.pinned or not {RULE, PREFERENCE}.isdisjoint(record.tag_list):
        return True
    return lesson_kinds.kind_of(record.text) in (RULE, PREFERENCE)

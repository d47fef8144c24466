"""What an agent is told as its session starts."""

import heapq
from collections.abc import Container

from zenbrain_core._support import times
from zenbrain_core.content import continuity
from zenbrain_core.engine import Engine
from zenbrain_core.engine.operation import Operation
from zenbrain_core.layers import episodic
from zenbrain_core.model import Briefing, Kind, Status
from zenbrain_core.recall import prompt
from zenbrain_core.recall.prompt import BlockLine, CountTokens
from zenbrain_core.reports import briefing
from zenbrain_core.storage import facets
from zenbrain_core.storage.records import Record
from zenbrain_core.strength import ageing
from zenbrain_core.text.quoting import estimate_tokens
from zenbrain_core.workspace import Workspace

LONGEST = 9_900  # Claude Code takes 10,000 characters
_SCANNED, _WEIGHED, _LONGEST_TEXT = 20_000, 150, 500
_LESSONS = {"decision", "rule", "error", "preference"}
_NEVER = times.LATEST  # with this as `since`, what is new competes with what is important
_NEWS_HALVES = 3 * times.DAY


def opening(workspace: Workspace, scope: str) -> str:
    """For a hook, whose room is in characters."""
    return _text(workspace, scope, LONGEST, _length, _NEVER)


def resuming(workspace: Workspace, briefed: Briefing, scope: str, budget: int) -> str:
    """For an agent without hooks. What is new since a handoff has a heading of its own."""
    return _text(workspace, scope, budget, estimate_tokens, None if briefed.handoff else _NEVER)


def _text(
    workspace: Workspace, scope: str, room: int, count: CountTokens, since: int | None
) -> str:
    own, *others = workspace.engines
    shared = [_offered(one, scope, room // 3, count, _NEVER) for one in others]
    left = room - sum(count(prompt.render(lines, room // 3, count).text) for lines in shared)
    return prompt.joined(
        prompt.render_each([_offered(own, scope, left, count, since), *shared], room, count)
    )


def _offered(
    engine: Engine, scope: str, room: int, count: CountTokens, since: int | None
) -> list[BlockLine]:
    """The briefing, in at most four fifths of the room, and then what else is worth knowing."""
    with engine.reading() as op:
        lines = prompt.gather(op, briefing.sections(op, scope, since), [scope])
        briefed = prompt.render(lines, room * 4 // 5, count)
        worth = _what_matters(op, scope, {record.seq for record in briefed.records})
        return briefed.lines + [
            line.cut(_LONGEST_TEXT) for line in prompt.lines_of(op, "Worth knowing:", worth)
        ]


def _what_matters(op: Operation, scope: str, told: Container[int]) -> list[Record]:
    """Being shown unasked is no use, so none is reinforced."""
    # Turns are told by their summaries, and the briefing has the core and the notes.
    apart = op.index.read_any([facets.TURN, facets.kind(Kind.CORE)])
    active = op.memories.of(op.everything(scope, status=Status.ACTIVE) & ~apart, _SCANNED)
    eligible = [one for one in active if one.label in (None, episodic.SUMMARY)][::-1]
    # Not from now: after a month away, the last day's work is still the news.
    latest = max((one.created_at for one in eligible), default=_NEVER)
    handoff = continuity.latest(op, episodic.HANDOFF, scope)

    def weight(one: Record) -> float:
        is_new = handoff is not None and one.created_at >= handoff.created_at
        news = max(0.3 * is_new, 0.5 * 0.5 ** ((latest - one.created_at) / _NEWS_HALVES))
        is_lesson = not _LESSONS.isdisjoint(one.tag_list)
        lasting = 0.2 * (one.kind != Kind.EPISODE) + 0.2 * is_lesson
        return 3 * one.pinned + 2 * one.importance + lasting + news + 0.05 * min(one.uses, 6)

    best = heapq.nlargest(_WEIGHED, (one for one in eligible if one.seq not in told), key=weight)
    best.sort(key=lambda one: -weight(one) - round(ageing.retention(one, op.config, op.now), 2) / 2)
    return list({one.text: one for one in best}.values())


def _length(text: str) -> int:
    """As JavaScript counts it."""
    return len(text.encode("utf-16-le")) // 2

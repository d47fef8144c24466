"""What an agent is told as its session starts."""

import heapq
from collections.abc import Callable, Container
from datetime import UTC, datetime, timedelta

from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.engine import views
from zenbrain_core.model import Briefing, Kind, Memory, Status
from zenbrain_core.recall import prompt
from zenbrain_core.storage import facets
from zenbrain_core.text.quoting import NOTICE, estimate_tokens, quote
from zenbrain_core.workspace import Workspace, without_repeats

LONGEST = 9_900  # Claude Code takes 10,000 characters
_SCANNED, _WEIGHED, _LONGEST_TEXT = 20_000, 150, 500
_LESSONS = {"decision", "rule", "error", "preference"}
_NEVER = datetime(9000, 1, 1, tzinfo=UTC)
_NEWS_HALVES = timedelta(days=3)

Count = Callable[[str], int]


def opening(workspace: Workspace, scope: str) -> str:
    """For a hook, whose room is in characters."""
    return _both(workspace, scope, LONGEST, _length, _NEVER)


def resuming(workspace: Workspace, briefing: Briefing, scope: str, budget: int) -> str:
    """For an agent without hooks. What is new since a handoff has a heading of its own."""
    return _both(workspace, scope, budget, estimate_tokens, None if briefing.handoff else _NEVER)


def _both(workspace: Workspace, scope: str, room: int, count: Count, since: datetime | None) -> str:
    """The project's block, then the global one, which gets at most a third of the room."""
    beside = workspace.beside
    shared = "" if beside is None else _block(beside, scope, room // 3, count, _NEVER)
    left = room - count(shared) - 1 if shared else room
    own = _block(workspace.brain, scope, left, count, since)
    return "\n".join(filter(None, [own, without_repeats(shared, own)]))


def _block(
    brain: MemoryCoordinator, scope: str, room: int, count: Count, since: datetime | None
) -> str:
    # With a `since` of never, what is new competes with what is important, below.
    briefing = brain.briefing(since=since, budget=room * 4 // 5, count_tokens=count, scope=scope)
    block = briefing.text.removesuffix(prompt.CLOSE) or f"{prompt.OPEN}\n{NOTICE}\n"
    block = head = f"{block}Worth knowing:\n"
    disputed = {memory.id for one in briefing.conflicts for memory in (one.older, one.newer)}
    told = {one.id for one in briefing.new if quote(one.text[:40])[:-1] in briefing.text}
    with brain._reading() as op:
        zone = op.zone
    for memory, confidence in _what_matters(brain, scope, briefing.handoff, told):
        day = memory.created_at.astimezone(zone).date()
        marks = f"{day}, {confidence}" + ", disputed" * (memory.id in disputed)
        text = memory.text[:_LONGEST_TEXT] + "…" * (len(memory.text) > _LONGEST_TEXT)
        lead = "" if memory.speaker is None else f"{quote(memory.speaker)} said "
        longer = f"{block}- [{marks}] {lead}{quote(text)}\n"
        if count(longer + prompt.CLOSE) <= room:
            block = longer
    return briefing.text if block == head else block + prompt.CLOSE


def _what_matters(
    brain: MemoryCoordinator, scope: str, handoff: Memory | None, told: Container[str]
) -> list[tuple[Memory, str]]:
    """With their confidence now. Being shown unasked is no use, so none is reinforced."""
    with brain._reading() as op:
        # Turns are told by their summaries, and the briefing has the core and the notes.
        apart = op.index.read_any([facets.TURN, facets.kind(Kind.CORE)])
        active = op.memories.of(op.everything(scope, status=Status.ACTIVE) & ~apart, _SCANNED)
        eligible = [views.memory(one) for one in active if one.label in (None, "summary")][::-1]
    # Not from now: after a month away, the last day's work is still the news.
    latest = max((one.created_at for one in eligible), default=_NEVER)

    def weight(memory: Memory) -> float:
        is_new = handoff is not None and memory.created_at >= handoff.created_at
        news = max(0.3 * is_new, 0.5 * 0.5 ** ((latest - memory.created_at) / _NEWS_HALVES))
        is_lesson = not _LESSONS.isdisjoint(memory.tags)
        lasting = 0.2 * (memory.kind != Kind.EPISODE) + 0.2 * is_lesson
        return (
            3 * memory.pinned + 2 * memory.importance + lasting + news + 0.05 * min(memory.uses, 6)
        )

    best = heapq.nlargest(_WEIGHED, (one for one in eligible if one.id not in told), key=weight)
    seen = [brain.inspect(one.id) for one in best]
    seen.sort(key=lambda one: -weight(one.memory) - round(one.retention, 2) / 2)
    return list({one.memory.text: (one.memory, str(one.confidence)) for one in seen}.values())


def _length(text: str) -> int:
    """As JavaScript counts it."""
    return len(text.encode("utf-16-le")) // 2

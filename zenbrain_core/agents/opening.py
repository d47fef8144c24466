"""What an agent is told as its session starts."""

import heapq
from datetime import UTC, datetime
from itertools import islice

from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.model import Kind, Memory
from zenbrain_core.recall import prompt
from zenbrain_core.text.quoting import quote
from zenbrain_core.workspace import Workspace

LONGEST = 9_900  # Claude Code takes 10,000 characters
_SCANNED, _WEIGHED, _LONGEST_TEXT = 20_000, 150, 500
_LESSONS = {"decision", "rule", "error", "preference"}
_NEVER = datetime(9000, 1, 1, tzinfo=UTC)


def opening(workspace: Workspace, scope: str) -> str:
    """The project's block, then the global one, which gets at most a third of the room."""
    shared = "" if workspace.beside is None else _block(workspace.beside, scope, LONGEST // 3)
    own = _block(workspace.brain, scope, LONGEST - _length(shared) - 1)
    return "\n".join(filter(None, [own, shared]))


def _block(brain: MemoryCoordinator, scope: str, room: int) -> str:
    # What is new competes with what is important, below, and so is left out of the briefing.
    briefing = brain.briefing(since=_NEVER, budget=room * 4 // 5, count_tokens=_length, scope=scope)
    head = briefing.text.removesuffix(prompt.CLOSE) or f"{prompt.OPEN}\n{prompt.NOTICE}\n"
    head += "Worth knowing:\n"
    room -= _length(head + prompt.CLOSE)
    disputed = {memory.id for one in briefing.conflicts for memory in (one.older, one.newer)}
    lines = []
    for memory, confidence in _what_matters(brain, scope, briefing.handoff):
        marks = f"{memory.created_at.date()}, {confidence}" + ", disputed" * (memory.id in disputed)
        text = memory.text[:_LONGEST_TEXT] + "…" * (len(memory.text) > _LONGEST_TEXT)
        lead = "" if memory.speaker is None else f"{quote(memory.speaker)} said "
        if _length(line := f"- [{marks}] {lead}{quote(text)}\n") <= room:
            lines.append(line)
            room -= _length(line)
    return head + "".join(lines) + prompt.CLOSE if lines else briefing.text


def _what_matters(
    brain: MemoryCoordinator, scope: str, handoff: Memory | None
) -> list[tuple[Memory, str]]:
    """With their confidence now. Being shown unasked is no use, so none is reinforced."""

    def weight(memory: Memory) -> float:
        is_new = handoff is not None and memory.created_at >= handoff.created_at
        is_lesson = not _LESSONS.isdisjoint(memory.tags)
        lasting = 0.2 * (memory.kind != Kind.EPISODE) + 0.2 * is_lesson + 0.3 * is_new
        return 3 * memory.pinned + 2 * memory.importance + lasting + 0.05 * min(memory.uses, 6)

    active = islice(brain.memories(scope=scope, status="active", newest_first=True), _SCANNED)
    # Turns are told by their summaries, and the briefing has the core and the notes.
    eligible = (
        one
        for one in active
        if one.source != "turn" and one.kind != Kind.CORE and one.label in (None, "summary")
    )
    seen = [brain.inspect(one.id) for one in heapq.nlargest(_WEIGHED, eligible, key=weight)]
    seen.sort(key=lambda one: -weight(one.memory) - round(one.retention, 2) / 2)
    return list({one.memory.text: (one.memory, str(one.confidence)) for one in seen}.values())


def _length(text: str) -> int:
    """As JavaScript counts it."""
    return len(text.encode("utf-16-le")) // 2

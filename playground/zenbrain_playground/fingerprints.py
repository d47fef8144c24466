"""Ties a step to the memory that it meant.

Ids come from a seeded sequence. Under other rules the same steps may make more memories or fewer,
and an id then names another one. So a step also notes a fingerprint of each memory that it names.
"""

import zlib
from contextlib import suppress

from zenbrain_core import Conflict, Memory, MemoryCoordinator, NotFoundError
from zenbrain_playground.scenario import Step

NOBODY = "?"
_MEMORY_IDS = ("memory_id", "source_id", "target_id", "target")
_GONE = "it names a memory that no longer arises, or can’t be told from another"


def of(memory: Memory) -> str:
    known_by = memory.text, str(memory.kind), memory.scope, memory.created_at.isoformat()
    return f"{zlib.crc32(ascii(known_by).encode()):08x}"


def find(brain: MemoryCoordinator, fingerprint: str, likely_id: str) -> Memory | None:
    with suppress(NotFoundError):
        if of(likely := brain.get(likely_id)) == fingerprint:
            return likely
    return next((one for one in brain.memories() if of(one) == fingerprint), None)


def named(brain: MemoryCoordinator, step: Step) -> list[Memory]:
    """The memories that a step's ids name here."""
    if step.verb == "resolve":
        for conflict in brain.conflicts():
            if conflict.id == step.values[0]:
                return [conflict.older, conflict.newer]
        raise NotFoundError("that conflict is no longer open")
    return [brain.get(str(value)) for name, value in step.keywords.items() if name in _MEMORY_IDS]


def noted(step: Step, memories: list[Memory]) -> Step:
    return step._replace(about=tuple(map(of, memories)))


def aimed(brain: MemoryCoordinator, step: Step) -> Step:
    """The step, with the ids that its memories have here."""
    if step.verb == "resolve":
        conflict = next((one for one in brain.conflicts() if _sides(one) == step.about), None)
        if conflict is None:
            raise NotFoundError("it resolves a conflict that no longer arises")
        return step._replace(values=(conflict.id, *step.values[1:]))
    values, fingerprints = step.keywords, iter(step.about)
    for name in _MEMORY_IDS:
        if name in values:
            memory = find(brain, next(fingerprints, NOBODY), str(values[name]))
            if memory is None:
                raise NotFoundError(_GONE)
            values[name] = memory.id
    return step._replace(values=tuple(values.values()))


def _sides(conflict: Conflict) -> tuple[str, str]:
    return of(conflict.older), of(conflict.newer)

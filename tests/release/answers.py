"""What a store says through the public API, as JSON values.

Recall's scores, a prompt's wording and a graph's entities are left out: they are worked out
afresh, and may improve.
"""

import dataclasses
import json
import math
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

from zenbrain_core import LinkKind, Memory, MemoryCoordinator, SimulatedClock

FIXTURES = Path(__file__).with_name("ff74e82")
NOW = datetime(2026, 4, 20, 12, tzinfo=UTC)
NAMESPACES = ("default", "team", "vectors")
COLLECTIONS = ("settings", "log")
_SUBJECTS = (("car", "vehicle"), ("dog", "puppy"), ("soup", "meal"))


def fixture(name):
    return json.loads((FIXTURES / name).read_text(encoding="utf-8"))


def embed(texts):
    """An axis for each pair of synonyms, and one for all else."""
    rows = [[float(any(w in text.split() for w in pair)) for pair in _SUBJECTS] for text in texts]
    return [[*row, float(not any(row))] for row in rows]


def opened(place, namespace="default", **options):
    defaults = {"clock": SimulatedClock(NOW), "embedder": embed if namespace == "vectors" else None}
    return MemoryCoordinator(place, namespace=namespace, **defaults | options)


def answers(brain):
    memories, health = list(brain.memories()), brain.health()
    said = {
        "memories": [_fields(memory) for memory in memories],
        "inspect": {one.id: brain.inspect(one.id) for one in memories},
        "history": {one.id: brain.history(one.id) for one in memories},
        "associations": {one.id: brain.associations(one.id) for one in memories},
        "conflicts": brain.conflicts(),
        "quarantined": brain.quarantined(),
        "review_queue": brain.review_queue(),
        "scopes": brain.scopes(),
        "health": {name: getattr(health, name) for name in ("layers", "statuses", "multiplier")},
        "documents": [
            [one, brain.outline(one.id), brain.read_document(one.id)] for one in brain.documents()
        ],
        "entries": {name: brain.entries(name).items() for name in COLLECTIONS},
        "by scope": {scope: _scope(brain, scope) for scope in brain.scopes()},
    }
    return _plain(said)


def _scope(brain, scope):
    briefing, conversations = brain.briefing(scope=scope), brain.conversations(scope=scope)
    return {
        "core_blocks": brain.core_blocks(scope=scope),
        "working_memory": brain.working_memory(scope=scope),
        "conversations": conversations,
        "short_term": [brain.short_term(one.session, scope=scope) for one in conversations],
        "tasks": brain.tasks(scope=scope) + brain.tasks(scope=scope, done=True),
        "snapshot": briefing.snapshot,
        "handoff": briefing.handoff,
        "meetings": [
            [one, brain.meeting(one.id, scope=scope)] for one in brain.meetings(scope=scope)
        ],
        "links": [one for one in brain.graph(scope=scope).edges if one.kind in list(LinkKind)],
    }


def replayed(brain):
    """What a link's steps lead to. The rules run afresh, so the figures are left out."""
    names = ("id", "text", "kind", "status", "scope", "pinned", "created_at", "speaker")
    return _plain(
        {
            "memories": [{name: getattr(one, name) for name in names} for one in brain.memories()],
            "conflicts": [[one.id, one.older, one.newer] for one in brain.conflicts()],
            "working_memory": [one.text for one in brain.working_memory()],
            "links": _scope(brain, "default")["links"],
        }
    )


def _fields(value):
    return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}


def _plain(value):
    if isinstance(value, Memory):
        return value.id  # "memories" has the rest
    if dataclasses.is_dataclass(value):
        return _plain(_fields(value))
    if hasattr(value, "_asdict"):
        return _plain(value._asdict())
    if isinstance(value, Mapping):
        return {str(name): _plain(one) for name, one in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(one) for one in value]
    return value.isoformat() if isinstance(value, datetime) else value


def differences(then, now, path=""):
    """Where `now` departs from `then`. A new field is no difference."""
    if isinstance(then, dict) and isinstance(now, dict):
        for name, one in then.items():
            yield from differences(one, now.get(name, "(missing)"), f"{path}/{name}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for place, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{path}/{place}")
    elif isinstance(then, float) and isinstance(now, int | float):
        if not math.isclose(then, now, rel_tol=1e-9, abs_tol=1e-12):
            yield f"{path}: {then} became {now}"
    elif then != now:
        yield f"{path}: {then!r} became {now!r}"

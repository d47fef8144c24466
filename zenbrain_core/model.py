"""The frozen values that the public API takes and returns. Times are aware and in UTC."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from zenbrain_core.algorithms.emotional import Emotion


class Kind(StrEnum):
    FACT = "fact"
    EPISODE = "episode"
    PROCEDURE = "procedure"
    CORE = "core"


class Status(StrEnum):
    ACTIVE = "active"
    DORMANT = "dormant"
    SUPERSEDED = "superseded"
    QUARANTINED = "quarantined"


class Grade(StrEnum):
    AGAIN = "again"
    HARD = "hard"
    GOOD = "good"
    EASY = "easy"


class Confidence(StrEnum):
    """How a memory is known. It shows as stale after 30 days unused, unless it is verified."""

    VERIFIED = "verified"
    OBSERVED = "observed"
    INFERRED = "inferred"
    STALE = "stale"


class Framing(StrEnum):
    """How `context` presents what it recalled."""

    OBSERVE = "observe"
    SUGGEST = "suggest"
    ASSERT = "assert"


class EventKind(StrEnum):
    STORED = "stored"
    REPEATED = "repeated"
    RECALLED = "recalled"
    REVIEWED = "reviewed"
    REPLAYED = "replayed"
    DORMANT = "dormant"
    REVIVED = "revived"


class Action(StrEnum):
    """What a sleep did."""

    REPLAYED = "replayed"
    DORMANT = "dormant"
    LINK_STRENGTHENED = "link_strengthened"
    LINK_PRUNED = "link_pruned"
    LINK_SCALED = "link_scaled"
    PROFILE_REFITTED = "profile_refitted"


_LAYERS = {
    Kind.FACT: "semantic",
    Kind.EPISODE: "episodic",
    Kind.PROCEDURE: "procedural",
    Kind.CORE: "core",
}


@dataclass(frozen=True, slots=True)
class Memory:
    """A memory as it was when read. `inspect` gives what changes with time."""

    id: str
    text: str
    kind: Kind
    status: Status
    scope: str
    tags: tuple[str, ...]
    created_at: datetime
    emotion: Emotion
    importance: float
    pinned: bool
    confidence: Confidence
    source: str
    uses: int
    speaker: str | None
    session: str | None

    @property
    def layer(self) -> str:
        return _LAYERS[self.kind]


@dataclass(frozen=True, slots=True)
class Hit:
    memory: Memory
    score: float
    why: Mapping[str, float]
    """The parts of the score, by signal. They sum to it."""


@dataclass(frozen=True, slots=True)
class Inspection:
    """A memory's schedule now. Durations are days; a core memory has none."""

    memory: Memory
    model: str | None
    retention: float
    retention_interval: tuple[float, float]
    stability: float | None
    difficulty: float | None
    half_life: float | None
    due_at: datetime | None
    confidence: Confidence


@dataclass(frozen=True, slots=True)
class Context:
    """A block for a prompt, and the memories in it. `text` is empty if there is nothing to say."""

    text: str
    tokens: int
    memories: tuple[Memory, ...]


@dataclass(frozen=True, slots=True)
class FocusItem:
    """An item of working memory. Its activation, from 0 to 1, falls by the minute."""

    text: str
    activation: float
    focused_at: datetime


@dataclass(frozen=True, slots=True)
class Event:
    """A step in a memory's history, with the schedule that it left."""

    at: datetime
    kind: EventKind
    grade: Grade | None
    stability: float
    difficulty: float | None


@dataclass(frozen=True, slots=True)
class CurvePoint:
    at: datetime
    retention: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class CurveMark:
    """An event on a curve, at the retention just after it."""

    at: datetime
    kind: EventKind
    retention: float


@dataclass(frozen=True, slots=True)
class Curve:
    model: str | None
    past: tuple[CurvePoint, ...]
    forecast: tuple[CurvePoint, ...]
    marks: tuple[CurveMark, ...]
    due_at: datetime | None


@dataclass(frozen=True, slots=True)
class Association:
    """A memory linked to another by use, and the link's weight now."""

    memory: Memory
    weight: float


@dataclass(frozen=True, slots=True)
class Change:
    """One thing that a sleep changed: in a memory, a link between two, or the whole store."""

    action: Action
    memory_ids: tuple[str, ...]
    field: str
    before: float | str | None
    after: float | str | None
    reason: str


@dataclass(frozen=True, slots=True)
class SleepReport:
    at: datetime
    dry_run: bool
    changes: tuple[Change, ...]

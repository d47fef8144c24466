"""The frozen values that the public API takes and returns. Times are aware and in UTC."""

from collections.abc import Mapping
from datetime import datetime
from enum import StrEnum
from typing import Any, Literal

from zenbrain_core._support.frozen import frozen
from zenbrain_core.algorithms.emotional import Emotion
from zenbrain_core.model import showing
from zenbrain_core.model.metadata import NO_METADATA

NEWEST_IN_GRAPH = 500  # memories, by default: the Fiedler value's cost grows with the square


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


class LinkKind(StrEnum):
    """What one memory is to another."""

    SUPPORTS = "supports"
    CONTRADICTS = "contradicts"
    CAUSES = "causes"
    REQUIRES = "requires"
    PART_OF = "part_of"
    SIMILAR_TO = "similar_to"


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
    EDITED = "edited"
    OUTCOME = "outcome"
    SELECTED = "selected"
    SUPERSEDED = "superseded"
    REINSTATED = "reinstated"
    QUARANTINED = "quarantined"
    RELEASED = "released"


class Action(StrEnum):
    """What a sleep did."""

    REPLAYED = "replayed"
    DORMANT = "dormant"
    LINK_STRENGTHENED = "link_strengthened"
    LINK_PRUNED = "link_pruned"
    LINK_SCALED = "link_scaled"
    LINK_WEAKENED = "link_weakened"
    STRENGTHENED = "strengthened"
    WEAKENED = "weakened"
    CONSOLIDATED = "consolidated"
    MERGED = "merged"
    SUPERSEDED = "superseded"
    CONFLICT_OPENED = "conflict_opened"
    BELIEF_MOVED = "belief_moved"
    PROFILE_REFITTED = "profile_refitted"
    EVICTED = "evicted"


_LAYERS = {
    Kind.FACT: "semantic",
    Kind.EPISODE: "episodic",
    Kind.PROCEDURE: "procedural",
    Kind.CORE: "core",
}


@frozen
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
    label: str | None
    """A core block's name, or what an episode is for: task, snapshot, handoff, summary."""
    metadata: Mapping[str, Any] = NO_METADATA
    """The application's own JSON, which `where=` tests. It is never searched as text."""

    __repr__ = showing.brief
    _repr_html_ = showing.as_html
    records = showing.as_rows

    @property
    def layer(self) -> str:
        return _LAYERS[self.kind]


@frozen
class Hit:
    memory: Memory
    score: float
    why: Mapping[str, float]
    """The parts of the score, by signal. They sum to it."""

    __repr__ = showing.brief
    _repr_html_ = showing.as_html
    records = showing.as_rows


class Hits(list[Hit]):
    """What `recall` returns: a list, which a notebook shows as a table."""

    _repr_html_ = showing.as_html
    records = showing.as_rows


@frozen
class Procedure:
    trigger: str
    steps: tuple[str, ...]
    tools: tuple[str, ...]


@frozen
class Inspection:
    """All that is known of a memory now. Durations are days; what never fades has none."""

    memory: Memory
    model: str | None
    retention: float
    retention_interval: tuple[float, float]
    stability: float | None
    difficulty: float | None
    half_life: float | None
    due_at: datetime | None
    confidence: Confidence
    belief: float
    """From 0 to 1: its confidence tier, moved by the links that lead to it."""
    belief_interval: tuple[float, float]
    outcomes: tuple[int, int]
    """How many were good, and how many bad."""
    success_rate: float | None
    procedure: Procedure | None
    sources: tuple[str, ...]
    """The ids of the memories that it was drawn from, or shared from."""
    supersedes: tuple[str, ...]
    superseded_by: str | None
    superseded_at: datetime | None
    reason: str | None
    """Why it is superseded or quarantined."""


@frozen
class Conflict:
    """Two memories that may not both be true. Both stay current until it is resolved."""

    id: str
    older: Memory
    newer: Memory
    reason: str
    opened_at: datetime


@frozen
class Receipt:
    """What a write did."""

    memory: Memory
    known: bool
    """The memory was there already, so it was reinforced and nothing was added."""
    superseded: tuple[Memory, ...]
    superseded_by: Memory | None
    """What was stated later, if the text was out of date as it came in."""
    conflicts: tuple[Conflict, ...]
    """The open ones that the memory is a side of."""
    redacted: bool
    """A credential was taken out."""
    held: bool
    """It waits in quarantine."""
    reason: str | None
    """Why it is held or superseded."""


@frozen
class Remnant:
    """Words outside a memory's own, which `forget` removes with it or instead of it."""

    kind: Literal["focus", "entry", "note"]
    place: str
    """A focus item's scope, an entry's collection, or the id of the memory that has the note."""
    key: str
    """An entry's key, or a note's name."""
    text: str


@frozen
class ForgetPreview:
    """What `forget` will destroy if it is given this: the matches and all drawn from them."""

    memories: tuple[Memory, ...]
    remnants: tuple[Remnant, ...] = ()

    @property
    def token(self) -> str:
        """Equal for previews of the same texts, so that another process can confirm one."""
        import hashlib

        shown = sorted((memory.id, memory.text) for memory in self.memories)
        shown += sorted((f"{one.kind} {one.place} {one.key}", one.text) for one in self.remnants)
        return hashlib.sha256(ascii(shown).encode()).hexdigest()[:12]


@frozen
class Conversation:
    session: str
    scope: str
    turns: int
    started_at: datetime
    last_at: datetime
    ended: bool
    summary: str | None


@frozen
class Task:
    memory: Memory
    owner: str | None
    due_at: datetime | None
    done_at: datetime | None


@frozen
class Briefing:
    """Where work stands. `text` is as much of it as fits the budget, as a block for a prompt."""

    text: str
    snapshot: Memory | None
    handoff: Memory | None
    tasks: tuple[Task, ...]
    conflicts: tuple[Conflict, ...]
    new: tuple[Memory, ...]


@frozen
class Edge:
    """`kind` is a `LinkKind`, or association, mentions, cites, copies or conflict."""

    source: str
    target: str
    kind: str
    weight: float


@frozen
class GraphHealth:
    nodes: int
    components: int
    fiedler: float
    """Of the largest component."""
    fragmented: bool


@frozen
class Graph:
    """An edge's ends are memories' ids, but for the entity that one `mentions`."""

    memories: tuple[Memory, ...]
    entities: tuple[str, ...]
    edges: tuple[Edge, ...]
    health: GraphHealth | None

    __repr__ = showing.brief
    _repr_svg_ = showing.as_svg
    records = showing.as_rows


@frozen
class Health:
    layers: Mapping[str, int]
    """How many items each of the seven layers holds."""
    statuses: Mapping[Status, int]
    due: int
    conflicts: int
    multiplier: float
    """The personal profile's factor on a new episode's half-life."""
    graph: GraphHealth | None

    __repr__ = showing.brief
    _repr_html_ = showing.as_html
    records = showing.as_rows


@frozen
class Context:
    """A block for a prompt, and the memories in it. `text` is empty if there is nothing to say."""

    text: str
    tokens: int
    memories: tuple[Memory, ...]


@frozen
class FocusItem:
    """An item of working memory. Its activation, from 0 to 1, falls by the minute."""

    text: str
    activation: float
    focused_at: datetime


@frozen
class Event:
    """A step in a memory's history, with the schedule that it left."""

    at: datetime
    kind: EventKind
    grade: Grade | None
    stability: float
    difficulty: float | None


@frozen
class CurvePoint:
    at: datetime
    retention: float
    low: float
    high: float


@frozen
class CurveMark:
    """An event on a curve, at the retention just after it."""

    at: datetime
    kind: EventKind
    retention: float


@frozen
class Curve:
    model: str | None
    past: tuple[CurvePoint, ...]
    forecast: tuple[CurvePoint, ...]
    marks: tuple[CurveMark, ...]
    due_at: datetime | None

    __repr__ = showing.brief
    _repr_svg_ = showing.as_svg
    records = showing.as_rows


@frozen
class Association:
    """A memory linked to another by use, and the link's weight now."""

    memory: Memory
    weight: float


@frozen
class Change:
    """One thing that a sleep changed: in a memory, a link between two, or the whole store."""

    action: Action
    memory_ids: tuple[str, ...]
    field: str
    before: float | str | None
    after: float | str | None
    reason: str


@frozen
class SleepReport:
    at: datetime
    dry_run: bool
    changes: tuple[Change, ...]
    graph: GraphHealth | None
    """Of the memories stored or used since the last sleep, if there were any."""

    __repr__ = showing.brief
    _repr_html_ = showing.as_html
    records = showing.as_rows


@frozen
class ImportProblem:
    """A record that was not imported, or with no `place`, a whole file."""

    file: str
    place: str
    reason: str


@frozen
class ImportReport:
    added: int
    known: int
    skipped: int
    """Those that `failed`, and those `left_out`."""
    quarantined: int
    """Of those added."""
    removed: int
    """Documents whose files have gone from a folder that was imported again."""
    failed: int
    problems: tuple[ImportProblem, ...]
    """The first 1,000 that failed."""
    left_out: Mapping[str, int]
    """What is never imported, such as tool messages, by kind."""
    notes: tuple[str, ...]
    """What was assumed in reading."""
    formats: Mapping[str, int]
    """How many files were read in each."""
    dry_run: bool
    superseded: int = 0
    """Memories that it retired. The notes name each."""
    conflicts: int = 0
    """Conflicts that it opened."""

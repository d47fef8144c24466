"""Rows as they are stored. Field names are column names, and times are instants."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, NamedTuple, TypedDict, Unpack

from zenbrain_core._support.inputs import MAX_TAGS
from zenbrain_core.model import Confidence, EventKind, Grade, Kind, Status
from zenbrain_core.model.document import is_chunk
from zenbrain_core.storage.protocol import DamageError
from zenbrain_core.storage.row_checks import from_json

# A row is checked against its record's annotations when it is read.
Seq = Annotated[int, 0, 10**8]  # a set takes a bit for every number below its highest
Count = Annotated[int, 0, 2**53]
Unit = Annotated[float, 0.0, 1.0]
Signed = Annotated[float, -1.0, 1.0]
Positive = Annotated[float, 1e-300, 1e100]
Difficulty = Annotated[float | None, 1.0, 10.0]


class DocumentNote(TypedDict):
    name: str
    title: str | None
    path: str | None
    format: str
    unit: str  # what its places count: lines, pages or paragraphs


class ChunkNote(TypedDict):
    key: str
    position: int
    first: int
    last: int
    section: Sequence[int]
    headings: Sequence[str]
    tags: Sequence[str]  # those that came from its headings, and not from the user


class Notes(TypedDict, total=False):
    """What few memories have. They are stored as JSON in `Record.extra`; None removes one."""

    stated_at: int | None  # when it was last said to hold
    dated: bool | None  # the caller gave its time
    about: str | None  # a digest of the file, headings and list that it was imported from
    reason: str | None  # why it is superseded
    by_rule: bool | None  # that reason is the rules' verdict on it and its successor
    suspicion: str | None  # why it is, or was, in quarantine
    supersedes: list[int] | None  # what it will replace if it is released
    consolidated: bool | None
    outcome: list[float] | None  # the surprise and the result, until sleep has used them
    review_context: str | None
    ended: bool | None  # a turn that has left short-term memory
    session: str | None  # the conversation that it was drawn from
    owner: str | None
    due_at: int | None
    done_at: int | None
    meeting: str
    started_at: int
    document: DocumentNote
    chunk: ChunkNote


def as_extra(values: Mapping[str, object]) -> str:
    """A value of None is left out."""
    kept = {name: value for name, value in values.items() if value is not None}
    return json.dumps(kept, ensure_ascii=False, sort_keys=True) if kept else ""


def lacks_place(kind: str, label: str | None, notes: Mapping[str, object]) -> bool:
    """Whether it is a document's chunk that doesn't say where it stands."""
    return is_chunk(kind, label) and not ("document" in notes and "chunk" in notes)


def lacks_start(notes: Mapping[str, object]) -> bool:
    return "meeting" in notes and "started_at" not in notes


def fields_in(metadata: str | None) -> dict[str, Any]:
    return {} if metadata is None else from_json(metadata, dict, "metadata")


def as_tags(tags: Iterable[str]) -> str:
    return json.dumps(list(tags), ensure_ascii=False) if tags else "[]"


def digest(text: str) -> int:
    import hashlib  # slow to import, and a recall needs none

    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8], "big", signed=True)


def part_digest(scope: str, whole: str | None, *content: str | None) -> int:
    """Of a chunk in its document, or a turn in its meeting."""
    return digest(ascii((scope, whole, content)))


def claim_key(key: int, *, is_episode: bool) -> int:
    """Episodes are keyed apart, so that much talk doesn't push a fact out of sight."""
    return key & ~1 | is_episode


class Trace(NamedTuple):
    """All that a forgetting curve needs to know of a memory."""

    stability: float
    difficulty: float | None
    reviewed_at: int
    rehearsals: int


class Record(NamedTuple):
    seq: Seq
    id: str
    kind: Annotated[str, Kind]
    status: Annotated[str, Status]
    scope: str
    tags: str  # a JSON list
    speaker: str | None
    session: str | None
    created_at: int
    valence: Signed
    arousal: Unit
    significance: Unit
    importance: Unit
    pinned: int
    confidence: Annotated[str, (Confidence.VERIFIED, Confidence.OBSERVED, Confidence.INFERRED)]
    source: str
    task: str | None
    dates: str  # the days that the text speaks of, as local ordinals: "first-last first-last"
    stability: Positive
    difficulty: Difficulty
    reviewed_at: int
    rehearsals: Count
    pace: Positive  # the personal multiplier that it was stored with
    uses: Count
    used_at: int | None
    fades_at: int | None  # when it is next worth a look by sleep; None if it can't go dormant
    night: int  # the number of the sleep that follows its last use
    fingerprint: int | None  # equal for repeats of one statement
    text: str
    length: int
    terms: str
    label: str | None
    topic: int | None  # equal for facts that may replace each other
    subject: int | None  # a finer key of the same sort
    belief: Unit
    extra: str  # its `Notes` as JSON, or ""
    good: Count = 0
    bad: Count = 0
    surprise: Signed = 0.0
    stretch: Positive = 1.0  # the modulators' factor on the interval to the next review
    superseded_by: Annotated[int | None, 0, 10**8] = None
    superseded_at: int | None = None
    metadata: str | None = None  # a JSON object with at least one member

    @property
    def notes(self) -> Notes:
        notes: Notes = from_json(self.extra, Notes, "extra") if self.extra else {}
        if lacks_place(self.kind, self.label, notes) or lacks_start(notes):
            raise DamageError.bad("extra")
        return notes

    def noting(self, **changes: Unpack[Notes]) -> "Record":
        return self._replace(extra=as_extra(self.notes | changes))

    @property
    def statement(self) -> "Statement":
        return Statement.of(
            self.seq, self.text, self.speaker, self.created_at, self.superseded_at, self.extra
        )

    @property
    def trace(self) -> Trace:
        return Trace(self.stability, self.difficulty, self.reviewed_at, self.rehearsals)

    @property
    def metadata_fields(self) -> dict[str, Any]:
        return fields_in(self.metadata)

    @property
    def tag_list(self) -> list[str]:
        return [] if self.tags == "[]" else from_json(self.tags, list[str], "tags")


class Statement(NamedTuple):
    """As much of a memory as is needed to judge it against another. They sort by time."""

    stated_at: int
    seq: int
    text: str
    speaker: str | None
    is_dated: bool
    superseded_at: int | None
    about: str | None

    @classmethod
    def of(
        cls, seq: int, text: str, speaker: str | None, at: int, until: int | None, extra: str
    ) -> "Statement":
        is_noted = '"dated"' in extra or '"stated_at"' in extra or '"about"' in extra
        notes = from_json(extra, Notes, "extra") if is_noted else {}
        at = notes.get("stated_at") or at
        return cls(at, seq, text, speaker, "dated" in notes, until, notes.get("about"))


class EventRecord(NamedTuple):
    seq: int
    number: int  # rises through the namespace
    at: int
    kind: Annotated[str, EventKind]
    grade: Annotated[str | None, (*Grade, None)]
    # Of a graded episode: days elapsed / stability at the usual pace.
    exposure: Annotated[float | None, 0.0, 1e100]
    stability: Positive
    difficulty: Difficulty
    reviewed_at: int
    rehearsals: Count

    @property
    def trace(self) -> Trace:
        return Trace(self.stability, self.difficulty, self.reviewed_at, self.rehearsals)


class RelationRecord(NamedTuple):
    source: Seq
    target: Seq
    kind: str
    weight: Unit
    at: int
    reason: str = ""


class FocusRecord(NamedTuple):
    scope: str
    number: int
    text: str
    importance: Unit
    focused_at: int


class VectorRecord(NamedTuple):
    number: int
    seq: Seq
    vector: bytes


def holds_vectors(stored: bytes, dimensions: int) -> bool:
    """An embedder's, in 32-bit floats: one for the text, then any for its passages."""
    return bool(stored and dimensions) and len(stored) % (4 * dimensions) == 0


class ScopeRecord(NamedTuple):
    scope: str
    memories: Annotated[int, 1, 2**53]
    length: Count


class Link(NamedTuple):
    low: Seq
    high: Seq
    weight: Annotated[float, 0.0, 1e100]  # as it was at `changed_at`
    changed_at: int
    used_at: int
    weak_at: int  # when it will have decayed enough for sleep to prune it
    variance: Positive = 1.0
    activations: Count = 0

    def other(self, seq: int) -> int:
        return self.low if seq == self.high else self.high


def with_tags(record: Record, more: Iterable[str]) -> str:
    """Its tags, and as many of the others as the limit has room for."""
    own = record.tag_list
    return as_tags(list(dict.fromkeys([*own, *more]))[: max(MAX_TAGS, len(own))])

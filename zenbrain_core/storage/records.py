"""Rows as they are stored. Field names are column names, and times are instants."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypedDict, Unpack, cast

from zenbrain_core._support.inputs import MAX_TAGS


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


def as_tags(tags: Iterable[str]) -> str:
    return json.dumps(list(tags), ensure_ascii=False) if tags else "[]"


def digest(text: str) -> int:
    import hashlib  # slow to import, and a recall needs none

    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8], "big", signed=True)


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
    seq: int
    id: str
    kind: str
    status: str
    scope: str
    tags: str  # a JSON list
    speaker: str | None
    session: str | None
    created_at: int
    valence: float
    arousal: float
    significance: float
    importance: float
    pinned: int
    confidence: str
    source: str
    task: str | None
    dates: str  # the days that the text speaks of, as local ordinals: "first-last first-last"
    stability: float
    difficulty: float | None
    reviewed_at: int
    rehearsals: int
    pace: float  # the personal multiplier that it was stored with
    uses: int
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
    belief: float
    extra: str  # its `Notes` as JSON, or ""
    good: int = 0
    bad: int = 0
    surprise: float = 0.0
    stretch: float = 1.0  # the modulators' factor on the interval to the next review
    superseded_by: int | None = None
    superseded_at: int | None = None

    @property
    def notes(self) -> Notes:
        return cast("Notes", json.loads(self.extra) if self.extra else {})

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
    def tag_list(self) -> list[str]:
        return [] if self.tags == "[]" else list(json.loads(self.tags))


class Statement(NamedTuple):
    """As much of a memory as is needed to judge it against another. They sort by time."""

    stated_at: int
    seq: int
    text: str
    speaker: str | None
    is_dated: bool
    superseded_at: int | None

    @classmethod
    def of(
        cls, seq: int, text: str, speaker: str | None, at: int, until: int | None, extra: str
    ) -> "Statement":
        notes = json.loads(extra) if '"dated"' in extra or '"stated_at"' in extra else {}
        return cls(notes.get("stated_at") or at, seq, text, speaker, "dated" in notes, until)


class EventRecord(NamedTuple):
    seq: int
    number: int  # rises through the namespace
    at: int
    kind: str
    grade: str | None
    exposure: float | None  # of a graded episode: days elapsed / stability at the usual pace
    stability: float
    difficulty: float | None
    reviewed_at: int
    rehearsals: int

    @property
    def trace(self) -> Trace:
        return Trace(self.stability, self.difficulty, self.reviewed_at, self.rehearsals)


class RelationRecord(NamedTuple):
    source: int
    target: int
    kind: str
    weight: float
    at: int
    reason: str = ""


class FocusRecord(NamedTuple):
    scope: str
    number: int
    text: str
    importance: float
    focused_at: int


class Link(NamedTuple):
    low: int
    high: int
    weight: float  # as it was at `changed_at`
    changed_at: int
    used_at: int
    weak_at: int  # when it will have decayed enough for sleep to prune it
    variance: float = 1.0
    activations: int = 0

    def other(self, seq: int) -> int:
        return self.low if seq == self.high else self.high


def with_tags(record: Record, more: Iterable[str]) -> str:
    """Its tags, and as many of the others as the limit has room for."""
    own = record.tag_list
    return as_tags(list(dict.fromkeys([*own, *more]))[: max(MAX_TAGS, len(own))])

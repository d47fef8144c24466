"""Rows as they are stored. Field names are column names, and times are instants."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple


def as_extra(values: Mapping[str, object]) -> str:
    """A value of None is left out."""
    kept = {name: value for name, value in values.items() if value is not None}
    return json.dumps(kept, ensure_ascii=False, sort_keys=True) if kept else ""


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
    extra: str  # a JSON object of what few memories have, or ""
    good: int = 0
    bad: int = 0
    surprise: float = 0.0
    stretch: float = 1.0  # the modulators' factor on the interval to the next review
    superseded_by: int | None = None
    superseded_at: int | None = None

    def noted(self, name: str) -> Any:
        return json.loads(self.extra).get(name) if self.extra else None

    def noting(self, **values: object) -> "Record":
        return self._replace(extra=as_extra(json.loads(self.extra or "{}") | values))

    @property
    def trace(self) -> Trace:
        return Trace(self.stability, self.difficulty, self.reviewed_at, self.rehearsals)

    @property
    def tag_list(self) -> list[str]:
        return [] if self.tags == "[]" else list(json.loads(self.tags))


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


class Relation(NamedTuple):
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

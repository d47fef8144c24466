"""Rows as they are stored. Field names are column names, and times are instants."""

import json
from typing import NamedTuple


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

    def other(self, seq: int) -> int:
        return self.low if seq == self.high else self.high

"""Storing: a text is given a layer, an emotion and a first schedule."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from datetime import tzinfo
from typing import NamedTuple

from zenbrain_core import times
from zenbrain_core.algorithms import emotional
from zenbrain_core.layers import ageing, associations, lifecycle
from zenbrain_core.layers.operation import Operation
from zenbrain_core.layers.routing import route
from zenbrain_core.model import Confidence, EventKind, Kind, Status
from zenbrain_core.storage.memories import analysis_of
from zenbrain_core.storage.protocol import batches
from zenbrain_core.storage.records import Record
from zenbrain_core.text.analyser import Analysis
from zenbrain_core.text.dates import find_dates

_BATCH = 256
LINKED_BATCH = 50  # more at once are an import, and their order says little
DATES_READ = 20_000  # characters; a longer text isn't about any one date


class Draft(NamedTuple):
    """A checked request to store one text."""

    text: str
    kind: Kind | None
    scope: str
    tags: tuple[str, ...]
    at: int | None
    importance: float = 0.5
    pinned: bool = False
    speaker: str | None = None
    session: str | None = None
    confidence: Confidence = Confidence.OBSERVED
    source: str = "user"
    task: str | None = None


class _Reading(NamedTuple):
    """All that is worked out from a text alone."""

    draft: Draft
    at: int
    kind: Kind
    emotion: emotional.Emotion
    dates: str
    fingerprint: int | None
    analysis: Analysis


def store(op: Operation, drafts: Sequence[Draft]) -> Iterator[Record]:
    last_seq = op.state.get("memories", 0) - 1
    is_linked = len(drafts) <= LINKED_BATCH
    previous = op.memories.by_seq([last_seq]).get(last_seq) if is_linked else None
    for batch in batches(drafts, _BATCH):
        readings = _read(op, batch)
        known = op.memories.with_fingerprints(filter(None, (one.fingerprint for one in readings)))
        for reading in readings:
            if (seq := known.get(reading.fingerprint)) is not None:
                yield _repeat(op, op.memories.by_seq([seq])[seq], reading.draft, reading.at)
                continue
            record = _new_record(op, reading)
            op.memories.add(record, reading.analysis)
            lifecycle.log(op, record, EventKind.STORED, reading.at)
            if reading.fingerprint is not None:
                known[reading.fingerprint] = record.seq
            if previous is not None:
                associations.link_stored(op, previous, record)
            previous = record if is_linked else None
            yield record


def _read(op: Operation, drafts: Sequence[Draft]) -> list[_Reading]:
    """One step at a time for all the texts, which keeps each step's tables in the CPU's cache."""
    ats = [op.now if draft.at is None else draft.at for draft in drafts]
    kinds = [draft.kind or route(draft.text) for draft in drafts]
    columns = zip(
        drafts,
        ats,
        kinds,
        [emotional.analyse(draft.text, op.config.emotion_parameters) for draft in drafts],
        [days_spoken_of(draft.text, at, op.zone) for draft, at in zip(drafts, ats, strict=True)],
        list(map(_fingerprint, drafts, kinds)),
        [analysis_of(draft.text, draft.tags) for draft in drafts],
        strict=True,
    )
    return list(map(_Reading._make, columns))


def _new_record(op: Operation, reading: _Reading) -> Record:
    draft, at, kind, emotion, dates, fingerprint, analysis = reading
    config, seq = op.config, op.state.take("memories")
    is_personal = kind is Kind.EPISODE and config.personal_profile
    pace = op.state.get("pace", 1.0) if is_personal else 1.0
    model = ageing.model_for(kind, config)
    trace = model.learn(at, pace * ageing.emotion_multiplier(emotion, config))
    return Record(
        seq=seq,
        id=_new_id(op, seq),
        kind=str(kind),
        status=str(Status.ACTIVE),
        scope=draft.scope,
        tags=_tags(draft.tags),
        speaker=draft.speaker,
        session=draft.session,
        created_at=at,
        valence=emotion.valence,
        arousal=emotion.arousal,
        significance=emotion.significance,
        importance=draft.importance,
        pinned=int(draft.pinned),
        confidence=str(draft.confidence),
        source=draft.source,
        task=draft.task,
        dates=dates,
        stability=trace.stability,
        difficulty=trace.difficulty,
        reviewed_at=at,
        rehearsals=0,
        pace=pace,
        uses=0,
        used_at=None,
        fades_at=None if draft.pinned or kind is Kind.CORE else ageing.fades_at(trace, model),
        night=op.night,
        fingerprint=fingerprint,
        text=draft.text,
        length=analysis.length,
        terms=" ".join(analysis.terms),
    )


def days_spoken_of(text: str, at: int, zone: tzinfo) -> str:
    """The dates in a text, resolved against the day on which it was said."""
    mentions = find_dates(text[:DATES_READ], times.moment(at, zone).date())
    if not mentions:
        return ""
    spans = (f"{one.first.toordinal():07}-{one.last.toordinal():07}" for one in mentions)
    return " ".join(dict.fromkeys(spans))


def _repeat(op: Operation, record: Record, draft: Draft, at: int) -> Record:
    """The known memory, reinforced, with whatever the repeat adds to it."""
    tiers = (record.confidence, draft.confidence)
    merged = record._replace(
        tags=_tags(dict.fromkeys([*record.tag_list, *draft.tags])),
        importance=max(record.importance, draft.importance),
        pinned=record.pinned | draft.pinned,
        confidence=next(tier.value for tier in Confidence if tier in tiers),
    )
    merged = op.memories.update(record, ageing.with_trace(merged, record.trace, op.config))
    return lifecycle.use(op, merged, EventKind.REPEATED, at)


def _tags(tags: Iterable[str]) -> str:
    return json.dumps(list(tags), ensure_ascii=False) if tags else "[]"


def _new_id(op: Operation, seq: int) -> str:
    if op.seed is None:
        return os.urandom(8).hex()
    return hashlib.sha256(f"{op.seed}:{seq}:{op.namespace}".encode()).hexdigest()[:16]


def _fingerprint(draft: Draft, kind: Kind) -> int | None:
    """Blind to spacing, a final stop and initial capitals. Other capitals may be the point."""
    if kind is Kind.EPISODE:  # things happen more than once; a statement made twice is still one
        return None
    words = draft.text.rstrip().rstrip(".!").split()
    plain = " ".join([word.lower() if word.istitle() or len(word) == 1 else word for word in words])
    digest = hashlib.sha256(f"{kind}\0{draft.scope}\0{plain}".encode()).digest()
    return int.from_bytes(digest[:8], "big", signed=True)

"""Makes a memory of a text: screens it, and gives it a layer, an emotion and a first schedule."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from datetime import tzinfo
from typing import NamedTuple

from zenbrain_core._support import times
from zenbrain_core.algorithms import emotional
from zenbrain_core.config import Config
from zenbrain_core.engine.operation import Operation
from zenbrain_core.layers.routing import route
from zenbrain_core.model import Confidence, EventKind, Kind, Status
from zenbrain_core.storage.memories import analysis_of
from zenbrain_core.storage.records import Record, as_extra, claim_key
from zenbrain_core.strength import ageing, lifecycle
from zenbrain_core.text import claims
from zenbrain_core.text.analyser import Analysis
from zenbrain_core.text.dates import find_dates
from zenbrain_core.truth import beliefs
from zenbrain_core.writing import screening

ENTRY = "entry"  # the label of the memory that finds an entry
DATES_READ = 20_000  # characters; a longer text isn't about any one date


class Draft(NamedTuple):
    """A checked request to store one text."""

    text: str
    kind: Kind | None
    scope: str
    tags: tuple[str, ...] = ()
    at: int | None = None
    importance: float = 0.5
    pinned: bool = False
    speaker: str | None = None
    session: str | None = None
    confidence: Confidence = Confidence.OBSERVED
    source: str = "user"
    task: str | None = None
    label: str | None = None
    extra: Mapping[str, object] | None = None
    once: bool = False  # an episode that is the same however often it is told


class Reading(NamedTuple):
    """All that is worked out from a text alone."""

    draft: Draft
    text: str
    suspicion: str | None
    at: int
    kind: Kind
    emotion: emotional.Emotion
    dates: str
    fingerprint: int | None
    keys: tuple[int, int] | tuple[None, None]  # of its topic and its subject
    analysis: Analysis


def read(op: Operation, drafts: Sequence[Draft]) -> list[Reading]:
    """One step at a time for all the texts, which keeps each step's tables in the CPU's cache."""
    config = op.config
    texts = [screening.without_credentials(config, draft.text) for draft in drafts]
    drafts = [_without_credentials(config, one) if _beside(one) else one for one in drafts]
    shown = [" . ".join([text, *_beside(one)]) for one, text in zip(drafts, texts, strict=True)]
    ats = [op.now if draft.at is None else draft.at for draft in drafts]
    kinds = [draft.kind or route(text) for draft, text in zip(drafts, texts, strict=True)]
    columns = zip(
        drafts,
        texts,
        [screening.suspicion(config, text) for text in shown],
        ats,
        kinds,
        [emotional.analyse(text, config.emotion_parameters) for text in texts],
        [_days_spoken_of(text, at, op.zone) for text, at in zip(texts, ats, strict=True)],
        list(map(_fingerprint, drafts, texts, kinds)),
        list(map(_keys, drafts, texts, kinds)),
        [analysis_of(text, draft.tags) for draft, text in zip(drafts, texts, strict=True)],
        strict=True,
    )
    return list(map(Reading._make, columns))


def create(op: Operation, reading: Reading, learned_at: int | None = None) -> Record:
    """Store a new memory. It fades from its own time, unless it was learned at another."""
    record = _new_record(op, reading, reading.at if learned_at is None else learned_at)
    op.memories.add(record, reading.analysis)
    lifecycle.log(op, record, EventKind.STORED, record.reviewed_at)
    if reading.suspicion:
        return quarantine(op, record, reading.suspicion)
    return record


def quarantine(op: Operation, record: Record, suspicion: str) -> Record:
    record = op.memories.update(record, record.noting(suspicion=suspicion))
    return lifecycle.set_status(op, record, Status.QUARANTINED, EventKind.QUARANTINED, op.now)


def redraft(record: Record) -> Draft:
    """The request that would store this memory again."""
    return Draft(
        text=record.text,
        kind=Kind(record.kind),
        scope=record.scope,
        tags=tuple(record.tag_list),
        at=record.created_at,
        importance=record.importance,
        speaker=record.speaker,
        confidence=Confidence(record.confidence),
        source=record.source,
        label=record.label,
        once=record.fingerprint is not None,
    )


def reworded(record: Record, reading: Reading) -> Record:
    """The record with all that follows from its text and tags taken from a new reading."""
    return record._replace(
        text=reading.text,
        tags=as_tags(reading.draft.tags),
        valence=reading.emotion.valence,
        arousal=reading.emotion.arousal,
        significance=reading.emotion.significance,
        dates=reading.dates,
        fingerprint=reading.fingerprint,
        topic=reading.keys[0],
        subject=reading.keys[1],
    )


def with_current_topic(record: Record) -> Record:
    topic, subject = _keys(redraft(record), record.text, Kind(record.kind))
    return record._replace(topic=topic, subject=subject)


def as_tags(tags: Iterable[str]) -> str:
    return json.dumps(list(tags), ensure_ascii=False) if tags else "[]"


def _new_record(op: Operation, reading: Reading, learned_at: int) -> Record:
    draft, text, _, at, kind, emotion, dates, fingerprint, (topic, subject), analysis = reading
    config, seq = op.config, op.state.take("memories")
    model = ageing.model_for(kind, config)
    is_personal = config.personal_profile and isinstance(model, ageing.Ebbinghaus)
    pace = op.state.get("pace", 1.0) if is_personal else 1.0
    trace = model.learn(learned_at, pace * ageing.first_multiplier(emotion, draft.tags, config))
    extra = draft.extra
    if topic is not None and draft.at is not None:
        extra = {**(extra or {}), "dated": True}
    fades_at = None if draft.pinned or kind is Kind.CORE else ageing.fades_at(trace, model)
    # In the fields' order: with this many, keywords cost as much as all the rest of the function.
    return Record(
        seq,
        _new_id(op, seq),
        str(kind),
        str(Status.ACTIVE),
        draft.scope,
        as_tags(draft.tags),
        draft.speaker,
        draft.session,
        at,
        emotion.valence,
        emotion.arousal,
        emotion.significance,
        draft.importance,
        int(draft.pinned),
        str(draft.confidence),
        draft.source,
        draft.task,
        dates,
        *trace,
        pace,
        0,  # uses
        None,  # used_at
        fades_at,
        op.night,
        fingerprint,
        text,
        analysis.length,
        " ".join(analysis.terms),
        draft.label,
        topic,
        subject,
        beliefs.PRIORS[draft.confidence],
        as_extra(extra) if extra else "",
    )


def _beside(draft: Draft) -> list[str]:
    """A draft's other words, which a model may come to read as well."""
    if draft.source == "user" and not (
        draft.tags or draft.speaker or draft.label or draft.task or draft.extra
    ):
        return []
    noted = [value for value in (draft.extra or {}).values() if isinstance(value, str)]
    return [
        *draft.tags,
        draft.source,
        *filter(None, [draft.speaker, draft.label, draft.task]),
        *noted,
    ]


def _without_credentials(config: Config, draft: Draft) -> Draft:
    def clean(text: str) -> str:
        return screening.without_credentials(config, text)

    if all(clean(text) == text for text in _beside(draft)):
        return draft
    noted = (draft.extra or {}).items()
    return draft._replace(
        tags=tuple(map(clean, draft.tags)),
        source=clean(draft.source),
        speaker=draft.speaker and clean(draft.speaker),
        label=draft.label and clean(draft.label),
        task=draft.task and clean(draft.task),
        extra={name: clean(value) if isinstance(value, str) else value for name, value in noted},
    )


def _days_spoken_of(text: str, at: int, zone: tzinfo) -> str:
    """The dates in a text, resolved against the day on which it was said."""
    mentions = find_dates(text[:DATES_READ], times.moment(at, zone).date())
    if not mentions:
        return ""
    spans = (f"{one.first.toordinal():07}-{one.last.toordinal():07}" for one in mentions)
    return " ".join(dict.fromkeys(spans))


def _new_id(op: Operation, seq: int) -> str:
    """Not drawn afresh each time, so that a dry run gives the ids that the real one will."""
    if op.seed is None and not op.state.get("salt", ""):
        op.state.set("salt", os.urandom(16).hex())
    salt = op.state.get("salt", "") if op.seed is None else op.seed
    return hashlib.sha256(f"{salt}:{seq}:{op.namespace}".encode()).hexdigest()[:16]


def _fingerprint(draft: Draft, text: str, kind: Kind) -> int | None:
    """Blind to spacing, a final stop and initial capitals. Other capitals may be the point."""
    # Things happen more than once; a statement made twice is still one.
    if draft.label is not None or (kind is Kind.EPISODE and not draft.once):
        return None
    words = text.rstrip().rstrip(".!").split()
    plain = " ".join([word.lower() if word.istitle() or len(word) == 1 else word for word in words])
    return _digest(f"{kind}\0{draft.scope}\0{draft.speaker}\0{plain}")


def _keys(draft: Draft, text: str, kind: Kind) -> tuple[int, int] | tuple[None, None]:
    may_claim = draft.label is None or (kind, draft.label) == (Kind.EPISODE, ENTRY)
    topic = claims.topic(text) if may_claim and kind is not Kind.PROCEDURE else None
    if topic is None:
        return None, None
    coarse, fine = (
        claim_key(_digest(f"{draft.scope}\0{key}"), is_episode=kind is Kind.EPISODE)
        for key in (topic, claims.subject(text))
    )
    return coarse, fine


def _digest(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8], "big", signed=True)

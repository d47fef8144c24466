"""The third step of a write: an analysed draft becomes a row, with an id and a first schedule."""

import hashlib
import os

from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.layers import routing
from zenbrain_core.model import EventKind, Kind, Status
from zenbrain_core.storage.records import Record, as_extra, as_tags
from zenbrain_core.strength import ageing, lifecycle
from zenbrain_core.truth import beliefs
from zenbrain_core.writing import screening
from zenbrain_core.writing.analysing import AnalysedDraft

USUAL_IMPORTANCE = 0.5


def create(op: Operation, analysed: AnalysedDraft, learned_at: int | None = None) -> Record:
    """Store a new memory. It fades from its own time, unless it was learned at another."""
    screening.check_names(op, analysed.draft.scope, analysed.draft.session)
    record = _new_record(op, analysed, analysed.at if learned_at is None else learned_at)
    op.memories.add(record, analysed.analysis)
    lifecycle.log(op, record, EventKind.STORED, record.reviewed_at, analysed.draft.grade)
    if analysed.suspicion:
        return quarantine(op, record, analysed.suspicion)
    return record


def quarantine(op: Operation, record: Record, suspicion: str) -> Record:
    record = op.memories.update(record, record.noting(suspicion=suspicion))
    return lifecycle.set_status(op, record, Status.QUARANTINED, EventKind.QUARANTINED, op.now)


def _new_record(op: Operation, analysed: AnalysedDraft, learned_at: int) -> Record:
    draft, text, _, _, at, kind, emotion, dates, fingerprint, (topic, subject), analysis = analysed
    config, seq = op.config, op.state.take("memories")
    model = routing.forgetting_model(kind, config)
    is_personal = config.personal_profile and isinstance(model, ageing.Ebbinghaus)
    pace = op.state.get("pace", 1.0) if is_personal else 1.0
    trace = model.learn(learned_at, pace * ageing.first_multiplier(emotion, draft.tags, config))
    if draft.grade is not None:
        if not isinstance(model, ageing.Fsrs):
            raise InvalidInputError("a first grade needs FSRS, which Config(fsrs=False) turns off")
        trace = model.learn_graded(learned_at, draft.grade)
    notes = draft.notes or {}
    if topic is not None and draft.at is not None:
        notes = notes | {"dated": True}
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
        USUAL_IMPORTANCE if draft.importance is None else draft.importance,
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
        as_extra(notes) if notes else "",
        metadata=draft.metadata,
    )


def _new_id(op: Operation, seq: int) -> str:
    """Not drawn afresh each time, so that a dry run gives the ids that the real one will."""
    if op.seed is None and not op.state.get("salt", ""):
        op.state.set("salt", os.urandom(16).hex())
    salt = op.state.get("salt", "") if op.seed is None else op.seed
    return hashlib.sha256(f"{salt}:{seq}:{op.namespace}".encode()).hexdigest()[:16]

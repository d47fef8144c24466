"""The second step of a write: a text's layer, emotion, dates, claim and index terms."""

from collections.abc import Sequence
from datetime import tzinfo
from typing import NamedTuple

from zenbrain_core._support import times
from zenbrain_core.algorithms import emotional
from zenbrain_core.engine.operation import Operation
from zenbrain_core.layers import episodic, semantic
from zenbrain_core.layers.routing import route
from zenbrain_core.model import Kind
from zenbrain_core.storage.memories import analysis_of
from zenbrain_core.storage.records import Record, as_tags, digest
from zenbrain_core.text.analyser import Analysis
from zenbrain_core.text.dates import find_dates
from zenbrain_core.writing import screening
from zenbrain_core.writing.draft import Draft, redraft

DATES_READ = 20_000  # characters; a longer text isn't about any one date


class AnalysedDraft(NamedTuple):
    """All that is worked out from a text alone."""

    draft: Draft
    text: str
    suspicion: str | None
    redacted: bool
    at: int
    kind: Kind
    emotion: emotional.Emotion
    dates: str
    fingerprint: int | None
    keys: tuple[int, int] | tuple[None, None]  # of its topic and its subject
    analysis: Analysis


def analyse(op: Operation, drafts: Sequence[Draft]) -> list[AnalysedDraft]:
    """One step at a time for all the texts, which keeps each step's tables in the CPU's cache."""
    config = op.config
    screened = [screening.screen(config, draft) for draft in drafts]
    drafts, texts = [one.draft for one in screened], [one.draft.text for one in screened]
    ats = [op.now if draft.at is None else draft.at for draft in drafts]
    kinds = [draft.kind or route(text) for draft, text in zip(drafts, texts, strict=True)]
    columns = zip(
        drafts,
        texts,
        [one.suspicion for one in screened],
        [one.redacted for one in screened],
        ats,
        kinds,
        [emotional.analyse(text, config.emotion_parameters) for text in texts],
        [_days_spoken_of(text, at, op.zone) for text, at in zip(texts, ats, strict=True)],
        list(map(_fingerprint, drafts, texts, kinds)),
        list(map(_keys, drafts, texts, kinds)),
        [analysis_of(text, draft.tags) for draft, text in zip(drafts, texts, strict=True)],
        strict=True,
    )
    return list(map(AnalysedDraft._make, columns))


def reworded(record: Record, analysed: AnalysedDraft) -> Record:
    """The record with all that follows from its text and tags taken from a new reading."""
    return record._replace(
        text=analysed.text,
        tags=as_tags(analysed.draft.tags),
        metadata=analysed.draft.metadata,
        valence=analysed.emotion.valence,
        arousal=analysed.emotion.arousal,
        significance=analysed.emotion.significance,
        dates=analysed.dates,
        fingerprint=analysed.fingerprint,
        topic=analysed.keys[0],
        subject=analysed.keys[1],
    )


def with_current_topic(record: Record) -> Record:
    topic, subject = _keys(redraft(record), record.text, Kind(record.kind))
    return record._replace(topic=topic, subject=subject)


def _days_spoken_of(text: str, at: int, zone: tzinfo) -> str:
    """The dates in a text, resolved against the day on which it was said."""
    mentions = find_dates(text[:DATES_READ], times.moment(at, zone).date())
    if not mentions:
        return ""
    spans = (f"{one.first.toordinal():07}-{one.last.toordinal():07}" for one in mentions)
    return " ".join(dict.fromkeys(spans))


def _is_statement(draft: Draft) -> bool:
    """What has a label is replaced by that label, unless it only names a part of the profile."""
    return draft.label is None or (
        draft.kind is Kind.FACT and draft.label.startswith(semantic.PROFILE)
    )


def _fingerprint(draft: Draft, text: str, kind: Kind) -> int | None:
    """Blind to spacing, a final stop and initial capitals. Other capitals may be the point."""
    # Things happen more than once; a statement made twice is still one.
    if not _is_statement(draft) or (kind is Kind.EPISODE and not draft.once):
        return None
    words = text.rstrip().rstrip(".!").split()
    plain = " ".join([word.lower() if word.istitle() or len(word) == 1 else word for word in words])
    return digest(f"{kind}\0{draft.scope}\0{draft.speaker}\0{plain}")


def _keys(draft: Draft, text: str, kind: Kind) -> tuple[int, int] | tuple[None, None]:
    may_claim = _is_statement(draft) or (kind, draft.label) == (Kind.EPISODE, episodic.ENTRY)
    if not may_claim or kind is Kind.PROCEDURE:
        return None, None
    return semantic.claim_keys(text, draft.scope, is_episode=kind is Kind.EPISODE)

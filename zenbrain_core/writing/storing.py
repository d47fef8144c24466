"""The last step of a write: a text is new, or repeats what is known, or changes it."""

from collections.abc import Iterator, Sequence

from zenbrain_core._support.inputs import MAX_TAGS
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.layers import core, semantic
from zenbrain_core.model import Confidence, EventKind
from zenbrain_core.storage.protocol import batches
from zenbrain_core.storage.records import Record, with_tags
from zenbrain_core.strength import ageing, associations, lifecycle
from zenbrain_core.truth import beliefs, settling, supersession
from zenbrain_core.writing import analysing, copying, creating, metadata_merging
from zenbrain_core.writing.analysing import AnalysedDraft
from zenbrain_core.writing.draft import Draft, Written

_BATCH = 256
_FEW_TELLINGS = 8  # of one text; more are narrowed by the index before their rows are read
LINKED_BATCH = 50  # more at once are an import, and their order says little


def store(
    op: Operation, drafts: Sequence[Draft], *, check_bounds: bool = True
) -> Iterator[Written]:
    """Each memory as it is once its text has been taken in."""
    last_seq = op.state.get("memories", 0) - 1
    is_linked = len(drafts) <= LINKED_BATCH
    for batch in batches(drafts, _BATCH):
        analysed_drafts = analysing.analyse(op, batch)
        known = op.memories.with_fingerprints(
            filter(None, (one.fingerprint for one in analysed_drafts))
        )
        for analysed in analysed_drafts:
            seqs = known.get(analysed.fingerprint)
            if seqs and (earlier := _repeated(op, seqs, analysed)):
                yield Written(_repeat(op, earlier, analysed), True, analysed.redacted)
                continue
            record = settling.settle(op, creating.create(op, analysed), analysed.draft.beside)
            if check_bounds:
                core.check_bounds(op, record)
            if analysed.fingerprint is not None:
                known.setdefault(analysed.fingerprint, []).append(record.seq)
            if is_linked and (previous := _stored_before(op, last_seq)):
                associations.link_stored(op, previous, record)
            last_seq = record.seq
            yield Written(record, False, analysed.redacted)


def store_all(op: Operation, drafts: Sequence[Draft]) -> list[Written]:
    """Each as it is at the end, when a later text may have superseded it."""
    written = list(store(op, drafts))
    may_change = [place for place, one in enumerate(written) if one.record.topic is not None]
    for places in batches(may_change, _BATCH):
        latest = op.memories.by_seq(written[place].record.seq for place in places)
        for place in places:
            written[place] = written[place]._replace(record=latest[written[place].record.seq])
    return written


def store_one(op: Operation, draft: Draft, *, check_bounds: bool = True) -> Written:
    [written] = store(op, [draft], check_bounds=check_bounds)
    return written


def store_copy(op: Operation, record: Record, scope: str) -> Written:
    first_new = op.state.get("memories", 0)
    copy = settling.settle(op, copying.copy(op, record, scope))
    return Written(copy, known=copy.seq < first_new)


def absorb(op: Operation, record: Record, draft: Draft) -> Record:
    """The known memory, with whatever another telling of it adds."""
    tiers = (record.confidence, draft.confidence)
    merged = record._replace(
        tags=with_tags(record, draft.tags),
        metadata=metadata_merging.merged(record.metadata, draft.metadata),
        importance=max(record.importance, draft.importance or 0.0),
        pinned=record.pinned | draft.pinned,
        confidence=next(tier.value for tier in Confidence if tier in tiers),
    )
    merged = op.memories.update(record, ageing.with_trace(merged, record.trace, op.config))
    if merged.confidence == record.confidence:
        return merged
    beliefs.refresh(op, [record.seq])
    return op.memories.one(record.seq)


def _stored_before(op: Operation, seq: int) -> Record | None:
    """The last memory up to this one that somebody stored, passing over the profile's facts."""
    while (record := op.memories.by_seq([seq]).get(seq)) and semantic.is_profile(record):
        seq -= 1
    return record


def _standing_for(op: Operation, seq: int) -> Record:
    """The memory, or the one that sleep merged it into."""
    record = op.memories.one(seq)
    while record.notes.get("reason") == supersession.DUPLICATE and record.superseded_by is not None:
        record = op.memories.one(record.superseded_by)
    return record


def _repeated(op: Operation, seqs: Sequence[int], analysed: AnalysedDraft) -> Record | None:
    """Of the memories in these words, the one that held at the reading's time.

    Saying again what has since been superseded is news: things have changed back.
    With metadata that disagrees it is another memory, so that each filter finds its own.
    """
    is_dated = analysed.draft.at is not None
    if len(seqs) > _FEW_TELLINGS:
        at = analysed.at if is_dated else None
        seqs = op.memories.not_outdated(analysed.fingerprint, at, supersession.DUPLICATE)
    if len(seqs) > _FEW_TELLINGS and analysed.draft.metadata is not None:
        seqs = metadata_merging.may_agree(op, seqs, analysed.draft.metadata)
    for seq in seqs if is_dated else seqs[::-1]:
        earlier = _standing_for(op, seq)
        if bool(analysed.suspicion) != bool(earlier.notes.get("suspicion")):
            continue
        if not metadata_merging.can_merge(earlier.metadata, analysed.draft.metadata):
            continue
        if earlier.superseded_at is not None and not (
            is_dated and analysed.at < earlier.superseded_at
        ):
            continue
        between = op.memories.predecessors(earlier.seq) if analysed.at < earlier.created_at else []
        if not (is_dated and any(other.created_at > analysed.at for other in between)):
            return earlier
    return None


def _repeat(op: Operation, record: Record, analysed: AnalysedDraft) -> Record:
    if not ageing.is_current(record):
        return record
    if (tags := len({*record.tag_list, *analysed.draft.tags})) > max(
        MAX_TAGS, len(record.tag_list)
    ):
        raise InvalidInputError(
            f"the text is known as {record.id}, which would then have {tags} tags; "
            f"the limit is {MAX_TAGS}"
        )
    record = absorb(op, record, analysed.draft)
    record = supersession.restate(op, record, analysed.at)
    if analysed.draft.grade is not None:
        return lifecycle.review(op, record, analysed.draft.grade, None, analysed.draft.at)
    return lifecycle.use(op, record, EventKind.REPEATED, analysed.at)

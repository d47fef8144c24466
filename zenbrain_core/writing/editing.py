"""The user's own corrections: editing, replacing, invalidating, and releasing from quarantine."""

import re
from collections.abc import Sequence

from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.layers import core, working
from zenbrain_core.model import Confidence, EventKind, Kind, Status
from zenbrain_core.model.document import is_chunk
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.storage.records import Record
from zenbrain_core.strength import ageing, lifecycle
from zenbrain_core.text import analyser
from zenbrain_core.text.tokens import fold_text, is_unspaced
from zenbrain_core.text.words import FILLER
from zenbrain_core.truth import beliefs, settling, supersession, verdicts
from zenbrain_core.writing import analysing, creating, erasing, metadata_merging, screening, storing
from zenbrain_core.writing.draft import Draft, Written, redraft


def store_replacing(op: Operation, draft: Draft, replaced: Sequence[Record]) -> Written:
    """Store a text in place of some memories. Its layer is theirs unless the draft names one."""
    for old in replaced:
        lifecycle.require_current(old, "superseded")
    if replaced and draft.kind is None:
        draft = draft._replace(kind=Kind(replaced[0].kind))
    written = storing.store_one(op, draft, check_bounds=False)
    record = written.record
    for old in replaced:
        supersession.replace(op, op.memories.one(old.seq), op.memories.one(record.seq))
    core.check_bounds(op, record)
    return written._replace(record=op.memories.one(record.seq))


def store_labelled(op: Operation, draft: Draft) -> Written:
    """Store a text in place of the one in its scope and layer that has its label."""
    assert draft.kind is not None
    assert draft.label is not None
    replaced = op.labelled(draft.scope, draft.kind, draft.label)
    is_same = [old.text for old in replaced] == [draft.text]
    if is_same and draft.metadata in (None, replaced[0].metadata):
        return Written(replaced[0], known=True)
    return store_replacing(op, draft, replaced)


def edit(
    op: Operation,
    record: Record,
    text: str | None,
    tags: tuple[str, ...] | None,
    importance: float | None,
    confidence: Confidence | None,
    metadata: str | None = None,
) -> Written:
    """Change a memory in place. It keeps its id and schedule, but not its old words.

    None leaves a field as it is, and "" removes the metadata.
    """
    draft = redraft(record)
    if metadata is not None:
        draft = draft._replace(metadata=metadata or None)
    draft = draft._replace(text=text or draft.text, tags=draft.tags if tags is None else tags)
    [analysed] = analysing.analyse(op, [draft])
    is_reworded = analysed.text != record.text
    if is_reworded and record.superseded_at is not None:
        raise InvalidInputError(
            f"{record.id} is superseded, and history can't be reworded: reinstate or forget it"
        )
    edited = analysing.reworded(record, analysed)._replace(
        importance=record.importance if importance is None else importance,
        confidence=record.confidence if confidence is None else confidence.value,
        night=op.night,
    )
    if is_reworded:
        edited = edited.noting(stated_at=op.now, dated=None, consolidated=None)
    edited = op.memories.update(record, edited)
    lifecycle.log(op, edited, EventKind.EDITED, op.now)
    is_relabelled = (edited.tags, edited.metadata) != (record.tags, record.metadata)
    if analysed.suspicion and (is_reworded or is_relabelled):
        creating.quarantine(op, edited, analysed.suspicion)
        op.links.delete(op.links.touching([record.seq]))
    if is_reworded or analysed.suspicion:
        supersession.close_conflicts(op, record)
    if is_reworded:
        op.vectors.delete(record.seq)
        working.reword(op, record.scope, record.text, analysed.text)
        _follow_edit(op, record, analysed.text)
        settling.settle(op, op.memories.one(record.seq))
    if edited.metadata != record.metadata:
        _follow_metadata(op, edited)
    beliefs.refresh(op, [record.seq])
    core.check_bounds(op, edited := op.memories.one(record.seq))
    return Written(edited, redacted=analysed.redacted)


def release(op: Operation, record: Record) -> Record:
    if record.status != Status.QUARANTINED:
        raise InvalidInputError(f"{record.id} is {record.status}, not quarantined")
    replaced = record.notes.get("supersedes") or []
    cleared = record._replace(night=op.night).noting(supersedes=None)
    status = Status.ACTIVE if record.superseded_at is None else Status.SUPERSEDED
    cleared = op.memories.update(record, cleared)
    settling.settle(op, lifecycle.set_status(op, cleared, status, EventKind.RELEASED, op.now))
    for seq in replaced:
        for old in op.memories.each([seq]):
            if ageing.is_current(new := op.memories.one(record.seq)):
                supersession.replace(op, old, new)
    beliefs.refresh(op, [record.seq])
    core.check_bounds(op, record := op.memories.one(record.seq))
    return record


def with_phrase(op: Operation, pattern: str, scope: str) -> list[Record]:
    """The current memories that have a phrase, or have it as a tag.

    Turns are history, and a document says what it says until it is changed.
    """
    phrase = _plain(pattern).split()
    if not any(map(str.isalnum, "".join(phrase))):
        raise InvalidInputError(f"the pattern {pattern!r:.60} has no word to look for")
    # Where a script has no spaces, a phrase may start and end anywhere.
    before = "" if is_unspaced(phrase[0][0]) else r"(?<!\w)"
    after = "" if is_unspaced(phrase[-1][-1]) else r"(?![\w+#]|\.\d)"
    finder = re.compile(before + r"\s+".join(map(re.escape, phrase)) + after)
    members = op.current(scope) & ~op.index.read_one(facets.TURN)
    for word in re.findall(r"(?<![\w’])[a-z]{2,30}(?![\w’+#])", " ".join(phrase))[:4]:
        members &= -1 if word in FILLER else _may_have(op, word)
    return [
        record
        for record in op.memories.of(members)
        if not is_chunk(record.kind, record.label)
        if finder.search(_plain(record.text))
        or phrase in (_plain(tag).split() for tag in record.tag_list)
    ]


def _may_have(op: Operation, word: str) -> int:
    """The memories with a word, whole or in the pieces that the index makes of "app.webPack"."""
    ends = range(1, len(word) + 1)
    terms = {(start, end): analyser.term(word[start:end]) for end in ends for start in range(end)}
    sets, up_to = op.index.read(set(terms.values())), [-1]
    for end in ends:
        up_to.append(bitmaps.any_of(up_to[at] & sets[terms[at, end]] for at in range(end)))
    return up_to[-1]


def retire(op: Operation, records: Sequence[Record], reason: str) -> list[Record]:
    """Supersede each, with no successor."""
    reason = screening.without_credentials(op.config, reason)
    found = [record.seq for record in records]
    for seq in found:
        if ageing.is_current(record := op.memories.one(seq)):
            supersession.supersede(op, record, None, op.now, reason)
    return list(op.memories.each(found))


def _plain(text: str) -> str:
    """Apostrophes end a word here, so that "webpack" finds "webpack's"."""
    return fold_text(text.replace("'", "’"))


def _follow_metadata(op: Operation, origin: Record) -> None:
    """What was copied or drawn from a memory goes on passing the same filters."""
    for relation in op.relations.into([origin.seq]):
        if relation.kind in beliefs.DRAWN_FROM:
            derived = op.memories.one(relation.source)
            cited = [
                one.target
                for one in op.relations.out_of([derived.seq])
                if one.kind in beliefs.DRAWN_FROM
            ]
            if (shared := metadata_merging.shared_by(op.memories.each(cited))) != derived.metadata:
                edit(op, derived, None, None, None, None, shared or "")


def _follow_edit(op: Operation, before: Record, text: str) -> None:
    """Copies take the new text, and what followed from the old words is undone."""
    for relation in op.relations.into([before.seq]):
        for derived in op.memories.each([relation.source]):
            if relation.kind == beliefs.COPIES and derived.superseded_at is None:
                edit(op, derived, text, None, None, None)
            elif relation.kind == beliefs.REPEATS:  # it stays in history, and leads nowhere
                op.relations.delete([relation])
                op.memories.update(derived, derived._replace(superseded_by=None))
            elif relation.kind == beliefs.CITES:
                cited = op.relations.out_of([derived.seq])
                erasing.reconsider(op, [one.target for one in cited if one.kind == beliefs.CITES])
                erasing.forget(op, [derived.seq])
    for older in op.memories.predecessors(before.seq):
        was_judged = older.notes.get("by_rule") and older.status == Status.SUPERSEDED
        if was_judged and not verdicts.are_related(older.text, text):
            supersession.reinstate(op, older)

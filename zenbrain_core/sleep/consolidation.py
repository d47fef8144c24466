"""Episodes become facts: several that tell of one thing, or one that was strongly felt."""

from collections.abc import Iterator, Sequence
from itertools import chain

from zenbrain_core.algorithms import similarity
from zenbrain_core.engine.operation import Operation
from zenbrain_core.layers import episodic, semantic
from zenbrain_core.meaning import utterances
from zenbrain_core.model import Action, Change, Kind
from zenbrain_core.sleep.night import Night
from zenbrain_core.storage.records import Record
from zenbrain_core.strength import ageing
from zenbrain_core.text import claims
from zenbrain_core.truth import beliefs, settling
from zenbrain_core.writing import analysing, authoring, creating, metadata_merging

RELATED = 0.45  # the cosine of two episodes' stems
ENOUGH = 3
_CHECKED = 4
_SHOWN = 20  # of a large group, the latest stand for all
STRONGLY_FELT = 0.75
_SHORTEST_TURN = 4  # words; "thanks, that's great" is said often and teaches nothing
_TEACHES_FROM = 0.5
_INSTRUCTION = "State in one sentence the fact that these observations have in common."


def consolidate(op: Operation, night: Night) -> Iterator[Change]:
    related = {
        episode.seq: [one.seq for one in alike if one.cosine >= RELATED]
        for episode, alike in night.compared()
        if _has_substance(episode) and not episode.notes.get("consolidated")
    }
    records = op.memories.by_seq({*related, *chain.from_iterable(related.values())})
    for group in _groups(records, related):
        new = [one for one in group if not one.notes.get("consolidated")]
        if fact := _fact_from(op, [one for one in group if one.notes.get("consolidated")]):
            yield _add_sources(op, fact, new, "more episodes tell of it")
        elif not any(_teaches(op, one) for one in new[-_SHOWN:]):
            continue
        elif len(new) >= ENOUGH:
            yield _make_fact(op, night, new, f"{len(new)} episodes tell of it")
        elif felt := [
            one
            for one in new
            if one.seq in related and _is_strongly_felt(op, one) and _teaches(op, one)
        ]:
            yield _make_fact(op, night, felt, "it was strongly felt")


def _groups(records: dict[int, Record], related: dict[int, list[int]]) -> list[list[Record]]:
    """Episodes joined by a chain of likeness, where none contradicts the group's first few."""
    groups = {seq: [record] for seq, record in records.items() if _has_substance(record)}
    for seq, others in related.items():
        for other in others:
            if other in groups and (one := groups[seq]) is not (two := groups[other]):  # noqa: SIM102
                if all(_may_join(a, b) for a in one[:_CHECKED] for b in two[:_CHECKED]):
                    larger, smaller = sorted((one, two), key=len, reverse=True)
                    larger += smaller
                    groups.update(dict.fromkeys((record.seq for record in smaller), larger))
    distinct = {groups[seq][0].seq: groups[seq] for seq in related}
    return sorted(map(sorted, distinct.values()))


def _is_strongly_felt(op: Operation, record: Record) -> bool:
    return ageing.emotion_weight(record, op.config) >= STRONGLY_FELT


def _has_substance(record: Record) -> bool:
    if record.kind != Kind.EPISODE or not ageing.is_current(record):
        return False
    return record.session is None or (record.length >= _SHORTEST_TURN and "?" not in record.text)


def _teaches(op: Operation, episode: Record) -> bool:
    """Whether its words could stand as a fact: not an order, a status line or a compliment."""
    if not op.config.junk_filter:
        return True
    if episodic.is_assistant(episode.speaker) or episodic.is_tied_to_its_day(episode.text):
        return False
    judged = utterances.judge(episode.text)
    return judged.lasting + judged.chance_of(utterances.STATEMENT) >= _TEACHES_FROM


def _may_join(one: Record, other: Record) -> bool:
    return one.speaker == other.speaker and claims.may_group(one.text, other.text)


def _fact_from(op: Operation, episodes: Sequence[Record]) -> Record | None:
    """A fact that an earlier sleep drew from one of these."""
    citing = op.relations.into([episode.seq for episode in episodes])
    facts = op.memories.each([one.source for one in citing if one.kind == beliefs.CITES])
    return next(
        (
            one
            for one in facts
            if one.kind == Kind.FACT and ageing.is_current(one) and not semantic.is_profile(one)
        ),
        None,
    )


def _make_fact(op: Operation, night: Night, group: Sequence[Record], reason: str) -> Change:
    shown = group[-_SHOWN:]
    typical = _most_typical([one for one in shown if _teaches(op, one)])
    text = (
        authoring.answer(night.ask, _INSTRUCTION, [one.text for one in shown])
        if len(group) > 1
        else None
    )
    draft = authoring.draft(text or typical.text, Kind.FACT, typical, "sleep")._replace(
        tags=tuple(tag for tag in typical.tag_list if all(tag in one.tag_list for one in group)),
        importance=max(one.importance for one in group),
        speaker=typical.speaker,
        metadata=metadata_merging.shared_by(group),
    )
    # It is the engine's own, so it has no fingerprint: the user's fact in these words is another.
    [analysed] = analysing.analyse(op, [draft])
    fact = creating.create(op, analysed._replace(fingerprint=None, suspicion=None), op.now)
    change = _add_sources(op, fact, group, reason)
    settling.settle(op, op.memories.one(fact.seq))  # what the episodes told may since have changed
    return change


def _add_sources(op: Operation, fact: Record, episodes: Sequence[Record], reason: str) -> Change:
    before = sum(one.kind == beliefs.CITES for one in op.relations.out_of([fact.seq]))
    for episode in episodes:
        op.memories.update(episode, episode.noting(consolidated=True))
    authoring.cite(op, fact, episodes)
    ids = (fact.id, *(episode.id for episode in episodes))
    return Change(Action.CONSOLIDATED, ids, "sources", before, before + len(episodes), reason)


def _most_typical(group: Sequence[Record]) -> Record:
    words = {one.seq: set(one.terms.split()) for one in group}

    def closeness(one: Record) -> float:
        return round(sum(similarity.jaccard(words[one.seq], other) for other in words.values()), 9)

    return max(group, key=lambda one: (closeness(one), one.seq))

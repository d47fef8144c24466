"""Episodes become facts: several that tell of one thing, or one that was strongly felt."""

from collections.abc import Iterator, Sequence

from zenbrain_core.algorithms import similarity
from zenbrain_core.layers import ageing, authoring, beliefs, encoding
from zenbrain_core.layers.operation import Operation
from zenbrain_core.model import Action, Change, Kind
from zenbrain_core.sleep.night import Night
from zenbrain_core.storage.records import Record
from zenbrain_core.text import claims

RELATED = 0.55  # the cosine of two episodes' stems
ENOUGH = 3
STRONGLY_FELT = 0.75
_SHORTEST_TURN = 4  # words; "thanks, that's great" is said often and teaches nothing
_INSTRUCTION = "State in one sentence the fact that these observations have in common."


def consolidate(op: Operation, night: Night) -> Iterator[Change]:
    for episode, alike in night.compared():
        if not _has_substance(episode) or episode.noted("consolidated"):
            continue
        related = [
            other
            for other in op.memories.each([one.seq for one in alike if one.cosine >= RELATED])
            if _has_substance(other) and _may_join(episode, other)
        ]
        if fact := _fact_from(op, related):
            yield _add_sources(op, fact, [episode], "one more episode tells of it")
            continue
        group = [episode]
        for other in related:
            if not other.noted("consolidated") and all(_may_join(one, other) for one in group[1:]):
                group.append(other)
        if len(group) >= ENOUGH:
            yield _make_fact(op, night, sorted(group), f"{len(group)} episodes tell of it")
        elif ageing.emotion_weight(episode, op.config) >= STRONGLY_FELT:
            yield _make_fact(op, night, [episode], "it was strongly felt")


def _has_substance(record: Record) -> bool:
    if record.kind != Kind.EPISODE or not ageing.is_current(record):
        return False
    return record.session is None or (record.length >= _SHORTEST_TURN and "?" not in record.text)


def _may_join(one: Record, other: Record) -> bool:
    return one.speaker == other.speaker and claims.may_merge(one.text, other.text)


def _fact_from(op: Operation, episodes: Sequence[Record]) -> Record | None:
    """A fact that an earlier sleep drew from one of these."""
    citing = op.relations.into([episode.seq for episode in episodes])
    facts = op.memories.each([one.source for one in citing if one.kind == beliefs.CITES])
    return next((one for one in facts if one.kind == Kind.FACT and ageing.is_current(one)), None)


def _make_fact(op: Operation, night: Night, group: Sequence[Record], reason: str) -> Change:
    typical = _most_typical(group)
    text = (
        authoring.answer(night.ask, _INSTRUCTION, [one.text for one in group])
        if len(group) > 1
        else None
    )
    draft = authoring.draft(text or typical.text, Kind.FACT, typical, "sleep")._replace(
        tags=tuple(tag for tag in typical.tag_list if all(tag in one.tag_list for one in group)),
        importance=max(one.importance for one in group),
        speaker=typical.speaker,
    )
    # It is the engine's own, so it has no fingerprint: the user's fact in these words is another.
    [reading] = encoding.read(op, [draft])
    fact = encoding.create(op, reading._replace(fingerprint=None, suspicion=None), op.now)
    return _add_sources(op, fact, group, reason)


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

"""Orders a profile's facts for a request. A later word on one thing goes ahead of an earlier."""

from collections.abc import Sequence
from typing import NamedTuple

from zenbrain_core.engine.operation import Operation
from zenbrain_core.layers import semantic
from zenbrain_core.meaning import builtin, utterances
from zenbrain_core.recall.request import Found, Request, field
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.storage.records import Record
from zenbrain_core.truth import beliefs

_READ = 100  # of the newest facts, of the standing ones, and of those on the request's topics
_TOPIC = 0.6  # what a shared topic adds to a cosine
_HIT = 0.3  # and what it adds that recall found the fact's turn first
_NEAR_FROM = 0.2
_SAME_THING_FROM = 0.55  # the likeness of two facts
_ONE_AT_A_TIME = ("home", "work", "partner", "transport")  # topics whose news tends to replace
_FOLLOWED = 20  # of the nearest facts, for a later word


class RankedFact(NamedTuple):
    record: Record
    turns: list[int]  # that it cites
    nearness: float
    is_earlier: bool  # than another fact about the same thing

    @property
    def is_near(self) -> bool:
        return self.nearness >= _NEAR_FROM

    def quotes(self, turn: Record) -> bool:
        return turn.seq in self.turns and self.record.text in turn.text


def facts_for(op: Operation, request: Request) -> int:
    """The set of the profile's facts that pass the request's filters."""
    members = semantic.profile(op) if op.config.user_profile else 0
    return members and members & field(op, request, None).heirs


def overview(op: Operation, request: Request) -> list[Found]:
    """The profile, if that is what the query asks for. What always applies comes first."""
    members = facts_for(op, request)
    if not members or not asks_for_all(request.query):
        return []
    standing = members & op.index.read_any(map(facets.label, semantic.STANDING))
    seqs = bitmaps.members(standing, request.limit) + bitmaps.members(
        members ^ standing, request.limit
    )
    return [Found(one, 1.0, {"profile": 1.0}) for one in op.memories.each(seqs[: request.limit])]


def asks_for_all(query: str) -> bool:
    return utterances.judge(query).chance_of(utterances.OVERVIEW) > 0.5


def rank(op: Operation, request: Request, hits: Sequence[Record]) -> list[RankedFact]:
    """By nearness to the query, with a lead for what surely always applies."""
    if not (members := facts_for(op, request)):
        return []
    query = request.query
    facts = op.memories.by_seq(_worth_reading(op, query, members))
    relations = op.relations.out_of(facts)
    turns: dict[int, list[int]] = {seq: [] for seq in facts}
    for one in relations:
        if one.kind == beliefs.CITES:
            turns[one.source].append(one.target)
    texts = {seq: _Judged.of(fact.text) for seq, fact in facts.items()}
    asked, found = _Judged.of(query), {hit.seq: _HIT / (1 + at / 3) for at, hit in enumerate(hits)}
    scores = {
        seq: asked.likeness(texts[seq]) + max((found.get(one, 0) for one in turns[seq]), default=0)
        for seq in facts
    }
    times = {seq: fact.statement for seq, fact in facts.items()}

    def best_first() -> list[int]:
        return sorted(facts, key=lambda seq: (scores[seq], times[seq]), reverse=True)

    updates = [
        (seq, later)
        for seq in best_first()[:_FOLLOWED]
        for later in facts
        if times[later] > times[seq] and texts[seq].is_about_the_same(texts[later])
    ]
    disputes = [(one.source, one.target) for one in relations if one.kind == beliefs.CONFLICT]
    disputes += [(one.target, one.source) for one in relations if one.kind == beliefs.CORRECTS]
    own, earlier = dict(scores), set()
    for seq, later in updates + disputes:
        if seq in facts and later in facts:
            scores[later] = max(scores[later], own[seq])
            # A second allergy is much like the first, which must not look outdated.
            if facts[seq].label != semantic.HEALTH or (seq, later) in disputes:
                earlier.add(seq)
    nearness = dict(scores) if query.strip() else dict.fromkeys(facts, 0.0)
    for seq, fact in facts.items():
        if fact.label in semantic.STANDING:
            scores[seq] += texts[seq].utterance.standing[0]
    return [
        RankedFact(facts[seq], turns[seq], nearness[seq], seq in earlier) for seq in best_first()
    ]


class _Judged(NamedTuple):
    vector: builtin.Vector | None
    utterance: utterances.Utterance

    @classmethod
    def of(cls, text: str) -> "_Judged":
        return cls(builtin.vector(text), utterances.judge(text))

    def likeness(self, other: "_Judged") -> float:
        cosine = builtin.cosine(self.vector, other.vector) if self.vector and other.vector else 0.0
        return cosine + _TOPIC * self.utterance.shared_topic(other.utterance)

    def is_about_the_same(self, other: "_Judged") -> bool:
        own, others = self.utterance.topics, other.utterance.topics
        is_one_of_a_kind = any(min(own[topic], others[topic]) > 0.5 for topic in _ONE_AT_A_TIME)
        return is_one_of_a_kind or self.likeness(other) >= _SAME_THING_FROM


def _worth_reading(op: Operation, query: str, members: int) -> set[int]:
    topics = utterances.judge(query).topics
    likely = [semantic.PROFILE + topic for topic, chance in topics.items() if chance >= 0.1]
    parts = [
        -1,
        *(op.index.read_any(map(facets.label, one)) for one in (semantic.STANDING, likely)),
    ]
    return {seq for part in parts for seq in bitmaps.members(members & part, _READ)}

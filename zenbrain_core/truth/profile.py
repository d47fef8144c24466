"""What is known of a scope's user: facts in their own words, each citing the turn it is from."""

from collections.abc import Iterable, Iterator, Sequence

from zenbrain_core._support import times
from zenbrain_core.engine.operation import Operation
from zenbrain_core.layers import episodic, semantic
from zenbrain_core.meaning import utterances
from zenbrain_core.meaning.utterances import (
    PASSING,
    REQUEST,
    UNREAL,
    Utterance,
)
from zenbrain_core.model import Confidence, Kind
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.storage.records import Record, RelationRecord
from zenbrain_core.strength import ageing
from zenbrain_core.text.own_words import clauses, lead_in, own_sentences
from zenbrain_core.text.words import FIRST_PERSON, plain_words
from zenbrain_core.truth import beliefs
from zenbrain_core.writing import authoring, metadata_merging, storing
from zenbrain_core.writing.draft import Draft, Written

_LASTING_FROM = 0.5  # the chance that a sentence says something lasting about its speaker
_CLAUSE_LASTING_FROM = 0.75  # higher, as a clause is judged without the rest
_PLAUSIBLE = 0.25
_STANDING_FROM = 0.4
_ASKING_FROM = 0.85
_MOST_FACTS = 12  # from one turn
_CORRECTED_WITHIN = times.HOUR
_LONGEST_CORRECTION = 200  # characters


def store_turn(op: Operation, draft: Draft) -> Written:
    written = storing.store_one(op, draft)
    learn_from(op, written.record)
    return written


def learn_from(op: Operation, turn: Record) -> list[Record]:
    """Keep what a user's turn says about them, and tie a correction to what it corrects."""
    is_new = ageing.is_current(turn) and not turn.notes.get("consolidated")
    if not (op.config.user_profile and episodic.is_users_turn(turn) and is_new):
        return []
    if corrected := _corrected_by(op, turn):
        return _correct(op, turn, corrected)
    found = list(statements(turn.text))[:_MOST_FACTS]
    return [keep(op, _draft(turn, sentence, label), [turn]) for sentence, label in found]


def users_turns(op: Operation) -> int:
    """The set of the current ones."""
    turns = op.index.read_all([facets.USER, facets.TURN])
    return turns and turns & op.current()


def statements(message: str) -> Iterator[tuple[str, str]]:
    """The parts of a message that say something lasting about its writer, each with its label."""
    for sentence in own_sentences(message):
        whole, lead = utterances.judge(sentence), lead_in(sentence)
        if lead and utterances.judge(lead).chance_of(REQUEST, UNREAL) > 0.5:
            return  # "Proofread this:", and all that follows is somebody else's
        if whole.chance_of(UNREAL, PASSING) > 0.6 or len(plain_words(sentence.lower())) < 2:
            continue
        spans = clauses(sentence)
        parts = [utterances.judge(sentence[start:end]) for start, end in spans]
        # Alone, a clause such as "how they handle rain" looks like anything. One with "I" doesn't.
        sure = [
            part
            for (start, end), part in zip(spans, parts, strict=True)
            if part.lasting >= _CLAUSE_LASTING_FROM
            if whole.lasting >= _PLAUSIBLE
            or not FIRST_PERSON.isdisjoint(plain_words(sentence[start:end].lower()))
        ]
        if whole.lasting >= _LASTING_FROM or sure:
            # A question before or after it is no part of the fact.
            kept = [
                span
                for span, part in zip(spans, parts, strict=True)
                if part.chance_of(REQUEST) < _ASKING_FROM
            ] or spans
            yield sentence[kept[0][0] : kept[-1][1]], _label([whole, *sure])


def _label(judged: Sequence[Utterance]) -> str:
    """From a sentence and its clauses. An allergy that is missed costs more than a false alarm."""
    chance, kind = max(one.standing for one in judged)
    surest = max(judged, key=lambda one: one.lasting)
    return semantic.PROFILE + (kind if chance >= _STANDING_FROM else surest.topic)


def keep(op: Operation, draft: Draft, turns: Iterable[Record]) -> Record:
    """Store a fact, or strengthen the one in the same words, and have it cite these turns."""
    sources = list(op.memories.each([turn.seq for turn in turns]))
    draft = draft._replace(metadata=metadata_merging.shared_by(sources))
    for turn in sources:
        op.memories.update(turn, turn.noting(consolidated=True))
    return authoring.cite(op, storing.store_one(op, draft).record, sources)


def _draft(turn: Record, text: str, label: str) -> Draft:
    return authoring.draft(text, Kind.FACT, turn, facets.QUOTED_TURN)._replace(
        tags=tuple(turn.tag_list), speaker=turn.speaker, confidence=Confidence.OBSERVED, label=label
    )


def _corrected_by(op: Operation, turn: Record) -> Record | None:
    """The user's turn before this one, if this one only amends it."""
    assert turn.session is not None
    if len(turn.text) > _LONGEST_CORRECTION:
        return None
    if utterances.judge(turn.text).chance_of(utterances.CORRECTION) < 0.5:
        return None
    before = op.index.read_one(facets.session(turn.scope, turn.session)) & ((1 << turn.seq) - 1)
    recent = op.memories.each(bitmaps.members(before & op.current(), 4))
    earlier = next(filter(episodic.is_users_turn, recent), None)
    is_recent = earlier and turn.created_at - earlier.created_at <= _CORRECTED_WITHIN
    return earlier if is_recent else None


def _correct(op: Operation, turn: Record, corrected: Record) -> list[Record]:
    """If the corrected turn gave a fact, the profile needs the correction beside that too."""
    op.relations.put(RelationRecord(turn.seq, corrected.seq, beliefs.CORRECTS, 1.0, op.now))
    citing = (one.source for one in op.relations.into([corrected.seq]) if one.kind == beliefs.CITES)
    facts = [one for one in op.memories.each(sorted(citing)) if semantic.is_profile(one)]
    if not facts:
        return []
    fact = keep(op, _draft(turn, turn.text, facts[-1].label or ""), [turn])
    for old in facts:
        if old.seq != fact.seq:
            op.relations.put(RelationRecord(fact.seq, old.seq, beliefs.CORRECTS, 1.0, op.now))
    return [fact]

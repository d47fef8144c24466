"""Signals that reorder relevant memories. Each scales a score, so none can make one of nothing."""

from collections import Counter
from collections.abc import Sequence

from zenbrain_core._support import times
from zenbrain_core.algorithms import context, surprise
from zenbrain_core.engine.operation import Operation
from zenbrain_core.layers import procedural
from zenbrain_core.model import Confidence, Kind, Status
from zenbrain_core.recall.candidates import Pool, ScoredMemory
from zenbrain_core.recall.clues import Clue
from zenbrain_core.recall.conversation import Conversations
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.strength import ageing, associations
from zenbrain_core.text import analyser
from zenbrain_core.truth import beliefs

_USUAL_BELIEF = beliefs.PRIORS[Confidence.OBSERVED]
_OTHER_SPEAKERS = 0.3  # the first speaker named is usually the one asked about


def by_speaker(op: Operation, pool: Pool, clues: Sequence[Clue]) -> None:
    """What a named speaker said, and what a memory that is no turn says of them."""
    shares: dict[int, float] = {}
    for place, clue in enumerate(clue for clue in clues if clue.is_speaker):
        spoken = op.index.read_one(facets.speaker(clue.forms[0][0]))
        members = clue.members & (spoken | ~op.index.read_one(facets.TURN))
        for seq in bitmaps.having(bitmaps.to_bytes(members), pool):
            shares.setdefault(seq, _OTHER_SPEAKERS if place else 1.0)
    for seq, share in shares.items():
        pool[seq].boost("speaker", op.config.ranking.speaker * share)


def by_names(op: Operation, pool: Pool, clues: Sequence[Clue]) -> None:
    """A fact about someone else is no answer, however many of the other words it has."""
    names = [clue for clue in clues if clue.is_name and clue.is_subject]
    stated = [seq for seq, candidate in pool.items() if candidate.record.session is None]
    had = Counter(seq for clue in names for seq in clue.held_by(stated))
    for seq, count in had.items():
        pool[seq].boost("names", op.config.ranking.names * count / len(names))


def by_opening(op: Operation, pool: Pool, conversations: Conversations) -> None:
    """News tends to open a conversation."""
    for candidate in pool.values():
        if candidate.record.speaker and conversations.is_opening(candidate.record):
            candidate.boost("opening_turn", op.config.ranking.opening_turn)


def by_specifics(op: Operation, pool: Pool) -> None:
    """News tends to have names and dates in it."""
    ranking = op.config.ranking
    turns = [one for one in pool.values() if one.record.speaker and one.score]
    speakers = {
        term
        for speaker in {turn.record.speaker for turn in turns}
        for term in analyser.speaker_terms(speaker or "")
    }
    for turn in turns:
        # Calling someone by their name, or the start of it, names nothing new.
        has_name = any(
            not any(speaker.startswith(term[1:]) for speaker in speakers)
            for term in turn.record.terms.split()
            if term[0] == analyser.NAME_MARK
        )
        turn.boost("specifics", ranking.specifics * (has_name + bool(turn.record.dates)))


def by_trigger(op: Operation, pool: Pool, clues: Sequence[Clue]) -> None:
    """A procedure is found by its trigger more than by its steps, and weighed by its success."""
    ranking, words = op.config.ranking, [clue.forms[0][0] for clue in clues if clue.is_subject]
    for candidate in pool.values():
        record = candidate.record
        if record.kind == Kind.PROCEDURE:
            trigger = analyser.analyse(procedural.read(record.text).trigger).terms
            share = sum(word in trigger for word in words) / max(1, len(words))
            candidate.boost("trigger", ranking.trigger * share)
            if op.config.outcomes:
                balance = (record.good - record.bad) / (record.good + record.bad + 1)
                candidate.boost("success", ranking.success * balance / 2)


def by_state(op: Operation, candidate: ScoredMemory, task: str | None) -> None:
    config, ranking, record = op.config, op.config.ranking, candidate.record
    candidate.boost("retention", ranking.retention * ageing.retention(record, config, op.now))
    if ranking.emotion:
        candidate.boost("emotion", ranking.emotion * ageing.emotion_weight(record, config))
    candidate.boost("importance", ranking.importance * (record.importance - 0.5))
    candidate.boost("belief", ranking.belief * (record.belief - _USUAL_BELIEF))
    if record.surprise and config.surprise:
        candidate.boost(
            "surprise", surprise.score_factor(record.surprise, config.surprise_parameters) - 1
        )
    if record.pinned:
        candidate.boost("pinned", ranking.pinned)
    if record.status == Status.DORMANT:
        candidate.boost("dormant", -ranking.dormant)
    if task is not None and config.context:
        then, now = _setting(op, record.created_at, record.task), _setting(op, op.now, task)
        candidate.boost("encoding_context", context.boost(then, now, config.context_parameters) - 1)


def by_association(op: Operation, ranked: Sequence[ScoredMemory]) -> None:
    """The best hit lifts those that are linked to it."""
    if len(ranked) < 3 or not (op.config.hebbian and op.config.ranking.association):
        return
    best, *others = ranked
    links = {link.other(best.record.seq): link for link in op.links.touching([best.record.seq])}
    for candidate in others:
        if link := links.get(candidate.record.seq):
            weight = associations.weight(link, op.config, op.now)
            share = op.config.ranking.association * weight / op.config.hebbian_parameters.max_weight
            candidate.add(
                "association", min(share * candidate.score, (best.score - candidate.score) / 2)
            )


def _setting(op: Operation, at: int, task: str | None) -> context.Setting:
    local = times.moment(at, op.zone)
    return context.Setting(local.hour + local.minute / 60, local.weekday(), task)

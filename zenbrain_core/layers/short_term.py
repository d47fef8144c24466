"""Short-term memory: the running conversation. Its turns are episodes, and outlive it as those."""

from collections.abc import Iterator

from zenbrain_core._support import times
from zenbrain_core.algorithms import hopfield, similarity
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import NotFoundError
from zenbrain_core.model import Conversation, Kind
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.storage.records import Record
from zenbrain_core.text.summary import summarise
from zenbrain_core.writing import authoring
from zenbrain_core.writing.authoring import Ask

TURNS = 50
SUMMARY = "summary"
_LEAST_OVERLAP = 0.15  # a cue's cosine with a turn; under this it is the hash's noise


def running(op: Operation, scope: str, session: str, most: int | None = TURNS) -> list[Record]:
    """The turns since the conversation last ended, oldest first."""
    members = op.index.read_one(facets.session(scope, session)) & op.current()
    return [turn for turn in op.memories.of(members, most) if not turn.noted("ended")]


def complete(op: Operation, scope: str, session: str, cue: str) -> Record | None:
    """The turn that a fragment belongs to. Without the network, the fragment must be exact."""
    turns = running(op, scope, session)[::-1]
    quoted = next((turn for turn in turns if cue.casefold() in turn.text.casefold()), None)
    if quoted or not op.config.hopfield:
        return quoted
    fragment, words = similarity.hashed_vector(cue), similarity.words(cue)
    near = [
        (turn, pattern)
        for turn in turns
        if any(word[:4] in turn.text.casefold() for word in words)
        if similarity.cosine(fragment, pattern := similarity.hashed_vector(turn.text))
        >= _LEAST_OVERLAP
    ]
    if not near:
        return None
    settled = hopfield.complete(
        [pattern for _, pattern in near], fragment, op.config.hopfield_parameters
    )
    return near[settled.attention.index(max(settled.attention))][0]


def end(op: Operation, ask: Ask, scope: str, session: str) -> Record | None:
    """Close the conversation, and return its summary if anything was said that makes one."""
    if not op.index.read_one(facets.session(scope, session)):
        raise NotFoundError(f"the scope {scope!r} has no conversation {session!r}")
    turns = running(op, scope, session, most=None)
    for turn in turns:
        op.memories.update(turn, turn.noting(ended=True))
    picked = summarise([turn.text for turn in turns])
    if not picked:
        return None
    lines = [f"{turn.speaker}: {turn.text}" for turn in turns]
    if text := authoring.answer(ask, "Summarise this conversation in three sentences.", lines):
        cited = turns
    else:
        text = " ".join(f"{turns[at].speaker}: {sentence}" for at, sentence in picked)
        cited = [turns[at] for at, _ in picked]
    draft = authoring.draft(text, Kind.EPISODE, turns[-1], "summary")
    return authoring.create(op, draft._replace(label=SUMMARY, extra={"session": session}), cited)


def conversations(op: Operation, scope: str) -> Iterator[Conversation]:
    summarised = op.index.read_all([facets.label(SUMMARY), facets.kind(Kind.EPISODE)]) & op.current(
        scope
    )
    summaries = {one.noted("session"): one.text for one in op.memories.of(summarised)}
    prefix = facets.session(scope, "")
    for term in op.index.terms_between(prefix, prefix + "\U0010ffff"):
        seqs = bitmaps.members(op.index.read_one(term))
        first, last = op.memories.one(seqs[-1]), op.memories.one(seqs[0])
        session = term.removeprefix(prefix)
        span = times.moment(first.created_at), times.moment(last.created_at)
        ended = not running(op, scope, session, most=1)
        yield Conversation(session, scope, len(seqs), *span, ended, summaries.get(session))

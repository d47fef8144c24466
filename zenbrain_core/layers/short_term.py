"""Short-term memory: the running conversation.

Keeps: the last 50 turns of each session. They are episodes too, and outlive it as those.
Ages: all at once, when the conversation ends and is summarised.
Found: by its session, or by a half-remembered fragment of a turn.
"""

from collections.abc import Iterator

from zenbrain_core._support import times
from zenbrain_core.algorithms import hopfield, similarity
from zenbrain_core.engine.operation import Operation
from zenbrain_core.layers.episodic import SUMMARY
from zenbrain_core.model import Conversation, Kind
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.storage.protocol import batches
from zenbrain_core.storage.records import Record

TURNS = 50
_LEAST_OVERLAP = 0.15  # a cue's cosine with a turn; under this it is the hash's noise


def running(op: Operation, scope: str, session: str, most: int | None = TURNS) -> list[Record]:
    """The turns since the conversation last ended, oldest first."""
    members = op.index.read_one(facets.session(scope, session)) & op.current()
    return [turn for turn in op.memories.of(members, most) if not turn.notes.get("ended")]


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


def conversations(op: Operation, scope: str) -> Iterator[Conversation]:
    summarised = op.index.read_all([facets.label(SUMMARY), facets.kind(Kind.EPISODE)]) & op.current(
        scope
    )
    summaries = {one.notes.get("session"): one.text for one in op.memories.of(summarised)}
    prefix = facets.session(scope, "")
    current = bitmaps.to_bytes(op.current())
    for terms in batches(op.index.terms_between(prefix, prefix + "\U0010ffff"), 200):
        clusters = op.index.read_clusters(terms)
        turns = {term: clusters[term].members() for term in terms}
        held = {term: bitmaps.having(current, turns[term])[:1] for term in terms}
        ends = op.memories.by_seq(
            {seq for term in terms for seq in (turns[term][0], turns[term][-1], *held[term])}
        )
        for term, seqs in turns.items():
            session = term.removeprefix(prefix)
            span = times.moment(ends[seqs[-1]].created_at), times.moment(ends[seqs[0]].created_at)
            ended = all(ends[seq].notes.get("ended") for seq in held[term])
            yield Conversation(session, scope, len(seqs), *span, ended, summaries.get(session))

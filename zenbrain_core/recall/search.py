"""One recall, from the query to the ranked hits."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_

from zenbrain_core.algorithms.dopamine_routing import Effort
from zenbrain_core.algorithms.temporal_routes import Route
from zenbrain_core.layers import associations, lifecycle
from zenbrain_core.layers.operation import Operation
from zenbrain_core.model import EventKind
from zenbrain_core.recall import boosts, candidates, clues, evidence, graph, periods, question
from zenbrain_core.recall.candidates import Candidate, Pool
from zenbrain_core.recall.conversation import Conversations
from zenbrain_core.recall.meaning import Meaning
from zenbrain_core.recall.request import Found, Request, field
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.storage.records import Record


def search(op: Operation, request: Request, meaning: Meaning | None = None) -> list[Found]:
    visible, allowed = field(op, request)
    if not allowed or not request.limit:
        return []
    asked = question.read(op, request.query)
    found = clues.find(op, asked, visible)
    dated = [periods.find(op, dates, allowed) for dates in asked.routes.values() if dates]

    matching = _any(clue.members for clue in found if clue.admits)
    inside, near = _any(one.inside for one in dated), _any(one.near for one in dated)
    if dated and not any(clue.is_subject for clue in found):  # "what happened yesterday?"
        matching = (inside or near) & (_any(one.members for one in found if one.is_speaker) or -1)
    has_turns = bool(matching & allowed & op.index.read_one(facets.TURN))
    size = candidates.pool_size(request.limit, asked.effort, has_turns=has_turns)
    favoured = [inside, near, _any(clue.members for clue in found if clue.is_speaker)]
    seqs = candidates.select(op, found, matching & allowed, favoured, size)
    if meaning is not None:
        seqs += meaning.nearest(op, allowed, size // 2)
    pool = _load(op, seqs)
    if not pool:
        return []

    evidence.score_words(op, pool, found, request.scopes)
    conversations = Conversations(op, (candidate.record for candidate in pool.values()))
    if around := conversations.neighbours_of(one.record.seq for one in _ranked(pool)[: size // 2]):
        fresh = bitmaps.having(bitmaps.to_bytes(allowed), set(around) - pool.keys())
        neighbours = _load(op, fresh)
        evidence.score_words(op, neighbours, found, request.scopes)
        pool |= neighbours
    conversations.score(pool, found)
    if meaning is not None:
        meaning.score(op, pool)
    if asked.routes:
        evidence.score_time(op, pool, dated, Route.DURATION in asked.routes)
    seeds = _ranked(pool)[: graph.SEEDS]
    may_hop = seeds and op.config.ranking.graph and asked.effort is not Effort.FAST
    if may_hop and graph.is_needed(seeds[0], found):
        graph.spread(op, pool, seeds, found, allowed)

    boosts.by_speaker(op, pool, found)
    pool = {one.record.seq: one for one in _ranked(pool)[:size]}
    boosts.by_content(op, pool, conversations)
    for candidate in pool.values():
        boosts.by_state(op, candidate, request.task)
    boosts.by_association(op, _ranked(pool))
    return [Found(one.record, one.score, one.why) for one in _ranked(pool)[: request.limit]]


def reinforce(op: Operation, records: Sequence[Record]) -> dict[int, Record]:
    """Count memories as used. Rows are read again, as another writer may have come between."""
    used = {
        record.seq: lifecycle.use(op, record, EventKind.RECALLED, op.now)
        for record in op.memories.each([record.seq for record in records])
    }
    associations.link_recalled(op, list(used))
    return used


def _any(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def _load(op: Operation, seqs: Iterable[int]) -> Pool:
    return {seq: Candidate(record) for seq, record in sorted(op.memories.by_seq(seqs).items())}


def _ranked(pool: Pool) -> list[Candidate]:
    """Those with a score, best first. Of equals, the newest."""
    scored = [candidate for candidate in pool.values() if candidate.score > 0]
    return sorted(scored, key=lambda one: (-one.score, -one.record.created_at, -one.record.seq))

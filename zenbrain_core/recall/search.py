"""One recall, from the query to the ranked hits."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter

from zenbrain_core.algorithms.dopamine_routing import Effort
from zenbrain_core.algorithms.temporal_routes import Route
from zenbrain_core.engine.operation import Operation
from zenbrain_core.meaning.similarities import Similarities
from zenbrain_core.recall import (
    boosts,
    candidates,
    clues,
    evidence,
    graph,
    periods,
    succession,
)
from zenbrain_core.recall.candidates import Pool, ScoredMemory
from zenbrain_core.recall.clues import Clue
from zenbrain_core.recall.conversation import Conversations
from zenbrain_core.recall.meaning import Fusion
from zenbrain_core.recall.periods import Period
from zenbrain_core.recall.question import Question
from zenbrain_core.recall.request import Field, Found, Request, field
from zenbrain_core.recall.roles import Roles
from zenbrain_core.storage import bitmaps, facets

_RANK = attrgetter("score", "recency")
_CHECKED = 5  # of the best hits, for a later correction

Compare = Callable[[int], Similarities | None]
"""Given the visible memories, the query's similarities to them, if it has a vector."""


def search(op: Operation, request: Request, asked: Question, compare: Compare) -> list[Found]:
    within = field(op, request, periods.last_instant(op, asked.routes.get(Route.ABSOLUTE, [])))
    if not within.allowed or not request.limit:
        return []
    found = clues.find(op, asked, within.visible)
    dated = [periods.find(op, dates, within.allowed) for dates in asked.routes.values() if dates]
    dated = [one._replace(inside=one.inside | within.former) for one in dated]
    if asked.asks_for_newest:
        dated = [Period(bitmaps.of(bitmaps.members(within.allowed, request.limit)), 0)]
    then = _time_asked_for(asked, found, dated)
    matching = (
        bitmaps.any_of(clue.members for clue in found if clue.admits) if then is None else then
    )
    has_turns = bool(op.index.read_one(facets.TURN) & matching & within.allowed)
    size = candidates.pool_size(request.limit, asked.effort, has_turns=has_turns)
    roles = Roles(op, asks_for_reply=asked.asks_for_reply)

    seqs = candidates.select(op, found, _groups(found, dated, matching, within, roles), size)
    fusion = unit = None
    has_topic = not dated or any(clue.is_subject for clue in found)
    if has_topic and (similarities := compare(within.visible)) is not None:
        fusion = Fusion(op, similarities, roles, found, seqs)
        among = (within.allowed | within.retired) & (-1 if then is None else then)
        seqs += fusion.candidates(among, max(size // 2, request.limit))
    pool = _load(op, seqs)
    evidence.score_words(op, pool, found, request.scopes)
    roles.apply(pool)
    conversations = Conversations(op, (candidate.record for candidate in pool.values()), roles)
    if around := conversations.neighbours_of(one.record.seq for one in _ranked(pool)[: size // 2]):
        fresh = bitmaps.having(bitmaps.to_bytes(within.allowed), set(around) - pool.keys())
        neighbours = _load(op, fresh)
        evidence.score_words(op, neighbours, found, request.scopes)
        roles.apply(neighbours)
        pool |= neighbours
    conversations.score(pool, found)
    boosts.by_specifics(op, pool)
    if fusion is not None:
        unit = fusion.score(pool, op.config.ranking.meaning)
    if within.retired:
        succession.follow(op, pool, within)
    if (asked.routes or dated) and pool:
        evidence.score_time(op, pool, dated, Route.DURATION in asked.routes)
    if op.config.pagerank and op.config.ranking.graph and asked.effort is not Effort.FAST:
        seeds = _ranked(pool)[: graph.SEEDS]
        if seeds and graph.is_needed(seeds[0], found):
            graph.spread(op, pool, seeds, found, within.allowed)

    boosts.by_speaker(op, pool, found)
    boosts.by_names(op, pool, found)
    pool = {one.record.seq: one for one in _ranked(pool)[:size]}
    boosts.by_opening(op, pool, conversations)
    boosts.by_trigger(op, pool, found)
    for candidate in pool.values():
        boosts.by_state(op, candidate, request.task)
    boosts.by_association(op, _ranked(pool))
    succession.add_disputes(op, pool, _ranked(pool)[:_CHECKED], within.allowed)
    if op.config.supersession and op.config.ranking.outdated:
        succession.note_corrections(op, pool, _ranked(pool)[:_CHECKED], within.allowed)
        succession.put_later_first(op, _ranked(pool)[:_CHECKED], found)
    best = _without_echoes(_ranked(pool))[: request.limit]
    return [Found(one.record, one.score, one.why, unit) for one in best]


def _time_asked_for(asked: Question, found: Sequence[Clue], dated: Sequence[Period]) -> int | None:
    """For a question that is only about a time, that time's memories."""
    inside = bitmaps.any_of(period.inside for period in dated)
    if not dated or (any(clue.is_subject for clue in found) and not (asked.only_time and inside)):
        return None
    # "What did Ann do yesterday?"
    then = inside or bitmaps.any_of(period.near for period in dated)
    return then & (bitmaps.any_of(clue.members for clue in found if clue.is_speaker) or -1)


def _groups(
    found: Sequence[Clue], dated: Sequence[Period], matching: int, within: Field, roles: Roles
) -> list[tuple[int, float]]:
    """The sets to pick candidates from, with their shares."""
    current = matching & within.allowed
    favoured = [
        current & bitmaps.any_of(period.inside for period in dated),
        current & bitmaps.any_of(period.near for period in dated),
        current & bitmaps.any_of(clue.members for clue in found if clue.is_speaker),
        matching & within.retired,
    ]
    return roles.groups(current) + [(part, 0.5) for part in favoured]


def _without_echoes(ranked: list[ScoredMemory]) -> list[ScoredMemory]:
    """A fact that sleep drew word for word from an episode needn't be shown beside it."""
    told = {one.record.text for one in ranked if one.record.source != "sleep"}
    return [one for one in ranked if one.record.source != "sleep" or one.record.text not in told]


def _load(op: Operation, seqs: Iterable[int]) -> Pool:
    return {seq: ScoredMemory(record) for seq, record in sorted(op.memories.by_seq(seqs).items())}


def _ranked(pool: Pool) -> list[ScoredMemory]:
    """Those with a score, best first. Of equals, the newest."""
    scored = [candidate for candidate in pool.values() if candidate.score > 0]
    return sorted(scored, key=_RANK, reverse=True)

"""Signals that say a memory is about what was asked: its words, and its time."""

from collections.abc import Sequence

from zenbrain_core.algorithms import temporal_routes
from zenbrain_core.engine.operation import Operation
from zenbrain_core.recall.candidates import Pool
from zenbrain_core.recall.clues import Clue
from zenbrain_core.recall.periods import Period
from zenbrain_core.storage import bitmaps

NEAR = 0.4  # the share of a date's boost that goes to a memory near the date


def score_words(op: Operation, pool: Pool, clues: Sequence[Clue], scopes: Sequence[str]) -> None:
    """BM25."""
    k1, b = op.config.ranking.k1, op.config.ranking.b
    memories, length = op.index.remembered(("totals", *scopes), lambda: op.scopes.totals(scopes))
    per_word = b * memories / max(1, length)
    # Two spaces between terms, so that a term with a space on each side finds its repeats.
    terms = {seq: f" {one.record.terms.replace(' ', '  ')} " for seq, one in pool.items()}
    dampings = {seq: k1 * (1 - b + per_word * one.record.length) for seq, one in pool.items()}
    for clue in clues:
        weight, term = clue.weight * (k1 + 1), f" {clue.forms[0][0]} "
        for seq in clue.held_by(pool):
            # A speaker's name and a word's other spellings count once.
            count = terms[seq].count(term) or 1
            pool[seq].add(clue.signal, weight * count / (count + dampings[seq]))


def score_time(op: Operation, pool: Pool, periods: Sequence[Period], wants_time: bool) -> None:
    """Each route ranks the candidates that fit it, and the rankings are fused."""
    ranked = sorted(pool, key=lambda seq: (-pool[seq].score, -seq))
    rankings = []
    closeness: dict[int, float] = {}
    for period in periods:
        inside = bitmaps.having(bitmaps.to_bytes(period.inside), ranked)
        near = bitmaps.having(bitmaps.to_bytes(period.near), ranked)
        closeness = dict.fromkeys(near, NEAR) | closeness | dict.fromkeys(inside, 1.0)
        rankings.append(inside + near)
    if wants_time:
        rankings.append([seq for seq in ranked if pool[seq].record.dates and pool[seq].score])
    ranking, fusion = op.config.ranking, op.config.fusion_parameters
    # The first of one route gets the signal's whole weight, as a share of the best score.
    scale = ranking.time_routes * (fusion.k + 1) * (pool[ranked[0]].score or 1.0)
    for seq, fused in temporal_routes.fuse(rankings, fusion).items():
        pool[seq].add("time_routes", scale * fused)
    for seq, share in closeness.items():
        pool[seq].boost("date", ranking.date * share)

"""The one path of a recall, through one engine or several: search, choose, and count as used.

The first engine is the one that takes the writes, and a text that it has is shown from there.
"""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any

from zenbrain_core._support import log
from zenbrain_core.engine import Engine, views
from zenbrain_core.engine.operation import Operation
from zenbrain_core.layers import semantic
from zenbrain_core.meaning import backlog, builtin
from zenbrain_core.meaning.builtin_search import BuiltinSimilarities
from zenbrain_core.model import Context, Framing, Hit, Kind, Memory, Status
from zenbrain_core.recall import meaning, question, search
from zenbrain_core.recall.request import Found, Request
from zenbrain_core.storage import facets
from zenbrain_core.storage.records import Record
from zenbrain_core.strength import outcomes, uses
from zenbrain_core.text.quoting import estimate_tokens
from zenbrain_core.text.words import plain_words, word_set

if TYPE_CHECKING:
    from zenbrain_core.meaning.embedder import Embeddings
    from zenbrain_core.recall.prompt import CountTokens

_ONESELF = word_set("me myself profile mich mir")
_ALWAYS_READ = (  # by one part of a search or another; one statement fetches them for all
    *map(facets.status, Status),
    *(facets.TURN, facets.ASSISTANT, facets.QUOTE, facets.PINNED, facets.IMPORTANT),
    *(facets.ENCODED, facets.SEVERAL_PASSAGES),
)
_SPARE = 5  # hits beyond the limit, as the common scale may change a store's order


def recall(
    engines: Sequence[Engine], request: Request, *, reinforce: bool, budget: int | None = None
) -> list[Hit]:
    """With a `budget`, the hits whose texts fit so many tokens."""
    best = []
    for engine, one in _overview(engines, request) or find(engines, request):
        if budget is None:
            best.append((engine, one))
        elif (tokens := estimate_tokens(one.record.text)) <= budget:
            best.append((engine, one))
            budget -= tokens
    shown = [(engine, one.record) for engine, one in best]
    memories = use(engines, shown, reinforce=reinforce, scopes=request.scopes)
    return [
        Hit(memory, one.score, one.why) for memory, (_, one) in zip(memories, best, strict=True)
    ]


def context(
    engines: Sequence[Engine],
    request: Request,
    budget: int,
    framing: Framing,
    count_tokens: "CountTokens",
    *,
    reinforce: bool,
    known: Collection[str] = (),
    spare: int = 0,
) -> Context:
    """`known` are texts that the prompt has already, and `spare` more hits are read for repeats."""
    from zenbrain_core.recall import block_contents, prompt

    best = find(engines, request._replace(limit=prompt.hits_for(budget) + len(known) + spare))
    profile_share, offered = prompt.Share(budget // 3, count_tokens), []
    for engine in engines:
        hits = [one for owner, one in best if owner is engine and one.record.text not in known]
        with engine.reading() as op:
            contents = block_contents.BlockContents(op, request, hits, framing, known)
            offered.append(contents.offer(budget, profile_share))
    blocks = prompt.render_each(offered, budget, count_tokens)
    shown = [
        (engine, one)
        for engine, block in zip(engines, blocks, strict=True)
        for one in block.records
    ]
    core = [views.memory(record) for _, record in shown if record.kind == Kind.CORE]
    used = use(
        engines,
        [pair for pair in shown if pair[1].kind != Kind.CORE],
        reinforce=reinforce,
        scopes=request.scopes,
    )
    text, counts = prompt.joined(blocks), [block.tokens for block in blocks if block.text]
    return Context(text, count_tokens(text) if len(counts) > 1 else sum(counts), (*core, *used))


def find(engines: Sequence[Engine], request: Request) -> list[tuple[Engine, Found]]:
    """The best hits of all the engines, best first, and each text from only one of them."""
    if len(engines) == 1:
        return [(engines[0], one) for one in _search(engines[0], request)]
    from zenbrain_core.recall import pooling

    searches = []
    for engine in engines:
        found = _search(engine, request._replace(limit=request.limit + _SPARE))
        with engine.reading() as op:
            searches.append(pooling.describe(op, request, found))
    best: list[tuple[Engine, Found]] = []
    for engine, found in zip(engines, pooling.on_one_scale(searches), strict=True):
        told = {one.record.text for _, one in best}
        best += [(engine, one) for one in found if one.record.text not in told]
    return sorted(best, key=lambda pair: -pair[1].score)[: request.limit]


def use(
    engines: Sequence[Engine],
    shown: Sequence[tuple[Engine, Record]],
    *,
    reinforce: bool,
    scopes: Sequence[str] = (),
) -> list[Memory]:
    """The memories as they are after this use. A busy or unwritable store gives them as found."""
    log.write(log.DEBUG, "recalled %d: %s", len(shown), ", ".join(one.id for _, one in shown))
    used: dict[Engine, dict[int, Record]] = {engine: {} for engine in engines}
    first, *others = engines
    for engine in [*others, first] if reinforce else ():
        own = [record for owner, record in shown if owner is engine]
        if own or engine is first:
            beside = [one.id for owner, one in shown if owner is not first]
            used[engine] = uses.count(engine, own, scopes, beside if engine is first else None)
    return [views.memory(used[engine].get(one.seq, one)) for engine, one in shown]


def last_shown(engines: Sequence[Engine], scope: str | None = None) -> list[str]:
    """The ids of what the last reinforcing recall through these engines showed."""
    with engines[0].writing() as op:  # which first counts a recall that found the store busy
        seqs = outcomes.last_seqs(op, scope)
        ids = [record.id for record in op.memories.each(seqs)]
        noted_with, beside = op.state.get(uses.SHOWN_BESIDE, list[Any]()) or (None, [])
    for engine in engines[1:] if noted_with == seqs else ():
        with engine.reading() as op:
            shown = op.memories.by_ids(beside).values()
            if seqs or scope is None or any(one.scope == scope for one in shown):
                ids += [one.id for one in shown]
    return ids


def _overview(engines: Sequence[Engine], request: Request) -> list[tuple[Engine, Found]]:
    """For "what do you know about me?". Only a query that names its asker is put to the judge."""
    if _ONESELF.isdisjoint(plain_words(request.query[:200].lower())):
        return []
    found = []
    for engine in engines:
        with engine.reading() as op:
            if semantic.profile(op):
                from zenbrain_core.recall import profile_ranking

                found += [(engine, one) for one in profile_ranking.overview(op, request)]
    return found[: request.limit]


def _search(engine: Engine, request: Request) -> list[Found]:
    by_meaning = bool(engine.config.ranking.meaning and request.query.strip())
    if by_meaning and engine.embeddings is not None:
        return _search_with_embedder(engine, engine.embeddings, request)
    by_table = by_meaning and engine.encode is not None
    with engine.reading() as op:
        op.index.read([*map(facets.scope, request.scopes), *_ALWAYS_READ])
        if not (
            by_table and backlog.waiting(op, op.index.read_any(map(facets.scope, request.scopes)))
        ):
            return _search_with_table(op, request, by_table=by_table)
    backlog.take_step(engine, wait=False)
    with engine.reading() as op:
        return _search_with_table(op, request, by_table=True)


def _search_with_table(op: Operation, request: Request, *, by_table: bool) -> list[Found]:
    asked = question.read(op, request.query)
    vector = builtin.vector(meaning.wording(op, asked, request.scopes)) if by_table else None
    return search.search(
        op,
        request,
        asked,
        lambda visible: None if vector is None else BuiltinSimilarities(op, vector, visible),
    )


def _search_with_embedder(
    engine: Engine, embeddings: "Embeddings", request: Request
) -> list[Found]:
    with engine.reading() as op:
        asked = question.read(op, request.query)
        wording = meaning.wording(op, asked, request.scopes)
    vector = embeddings.embed_query(wording if wording.strip() else request.query)
    with engine.reading() as op:
        return search.search(
            op,
            request,
            asked,
            lambda visible: (
                None if vector is None else embeddings.similarities(op, vector, visible)
            ),
        )

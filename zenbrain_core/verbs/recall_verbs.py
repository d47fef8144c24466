"""Getting things back."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Unpack

from zenbrain_core._support import inputs
from zenbrain_core._support.ranges import whole
from zenbrain_core.engine import views
from zenbrain_core.layers import core, semantic, working
from zenbrain_core.model import Context, FocusItem, Framing, Hits, Memory
from zenbrain_core.recall import retrieval
from zenbrain_core.storage import bitmaps
from zenbrain_core.storage.protocol import batches
from zenbrain_core.text.quoting import estimate_tokens
from zenbrain_core.verbs import arguments
from zenbrain_core.verbs.arguments import DEFAULT, Filters
from zenbrain_core.verbs.base import Verbs


class RecallVerbs(Verbs):
    def recall(
        self, query: str, *, limit: int = 5, reinforce: bool = True, **filters: Unpack[Filters]
    ) -> Hits:
        """The best matches, best first. They count as used unless `reinforce` is False."""
        request = arguments.request(query, limit, filters)
        counts = inputs.flag(reinforce, "reinforce")
        return Hits(retrieval.recall([self.engine], request, reinforce=counts))

    def context(
        self,
        query: str = "",
        *,
        budget: int = 1500,
        framing: str = "observe",
        count_tokens: Callable[[str], int] = estimate_tokens,
        reinforce: bool = True,
        **filters: Unpack[Filters],
    ) -> Context:
        """A block for a prompt: core memory, working memory and the best hits that fit."""
        return retrieval.context(
            [self.engine],
            arguments.request(query, 0, filters),
            whole("budget", budget),
            inputs.choice(framing, Framing, "framing"),
            inputs.counter(count_tokens),
            reinforce=inputs.flag(reinforce, "reinforce"),
        )

    def get(self, memory_id: str) -> Memory:
        with self.engine.reading() as op:
            return views.memory(op.record(memory_id))

    def memories(
        self,
        *,
        scope: str | None = None,
        kind: str | None = None,
        status: str | None = None,
        newest_first: bool = False,
        tags: Iterable[str] | None = None,
        where: Mapping[str, Any] | None = None,
        limit: int | None = None,
    ) -> Iterator[Memory]:
        """Every memory in the order stored, or those with these fields. Read a page at a time."""
        most = None if limit is None else whole("limit", limit)
        with self.engine.reading() as op:
            members = arguments.listed(op, scope, kind, status, tags, where)
        if inputs.flag(newest_first, "newest_first"):
            return self._paged(bitmaps.members(members, most))
        return self._paged(bitmaps.members(members)[::-1][:most])

    def profile(self, *, scope: str = DEFAULT) -> list[Memory]:
        """What is known of the scope's user, from their own turns. The newest comes first."""
        with self.engine.reading() as op:
            facts = op.memories.of(semantic.profile(op) & op.current(arguments.scope(scope)))
            # The same words with other metadata are another memory, but no news.
            latest = {one.text: one for one in sorted(facts, key=lambda one: one.statement)}
        newest_first = sorted(latest.values(), key=lambda one: one.statement, reverse=True)
        return list(map(views.memory, newest_first))

    def scopes(self) -> list[str]:
        """The scopes that hold a memory. Pass them as `scope=` to recall across all."""
        with self.engine.reading() as op:
            return op.scopes.names()

    def working_memory(self, *, scope: str = DEFAULT) -> list[FocusItem]:
        """Strongest first."""
        with self.engine.reading() as op:
            return working.items(op, [arguments.scope(scope)])

    def core_blocks(self, *, scope: str = DEFAULT) -> list[Memory]:
        with self.engine.reading() as op:
            return list(map(views.memory, core.blocks(op, [arguments.scope(scope)])))

    def _paged(self, seqs: list[int]) -> Iterator[Memory]:
        for batch in batches(seqs, 100):
            with self.engine.reading() as op:
                page = list(op.memories.each(batch))
            yield from map(views.memory, page)

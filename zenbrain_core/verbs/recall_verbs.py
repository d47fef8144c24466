"""Getting things back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Unpack

from zenbrain_core._support import inputs
from zenbrain_core._support.ranges import whole
from zenbrain_core.engine import views
from zenbrain_core.engine.operation import Operation
from zenbrain_core.layers import core, working
from zenbrain_core.model import (
    Context,
    FocusItem,
    Framing,
    Hit,
    Kind,
    Memory,
    Status,
)
from zenbrain_core.recall import prompt, search
from zenbrain_core.recall.meaning import Meaning, to_embed
from zenbrain_core.recall.request import Found, Request
from zenbrain_core.storage import bitmaps
from zenbrain_core.storage.protocol import batches
from zenbrain_core.storage.records import Record
from zenbrain_core.text.quoting import estimate_tokens
from zenbrain_core.verbs import arguments
from zenbrain_core.verbs.arguments import DEFAULT, Filters
from zenbrain_core.verbs.base import Verbs, record_of


class Recalling(Verbs):
    def recall(
        self, query: str, *, limit: int = 5, reinforce: bool = True, **filters: Unpack[Filters]
    ) -> list[Hit]:
        """The best matches, best first. They count as used unless `reinforce` is False."""
        inputs.flag(reinforce, "reinforce")
        with self._searching(arguments.request(query, limit, filters)) as (_, found):
            records = [one.record for one in found]
        memories = self._used(records, reinforce)
        return [
            Hit(memory, one.score, one.why) for memory, one in zip(memories, found, strict=True)
        ]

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
        inputs.flag(reinforce, "reinforce")
        heading = prompt.HEADINGS[inputs.choice(framing, Framing, "framing")]
        count = inputs.counter(count_tokens)
        request = arguments.request(query, prompt.hits_for(whole("budget", budget)), filters)
        with self._searching(request) as (op, found):
            sections = {heading: [one.record for one in found]}
            text, records = prompt.compose(op, sections, request.scopes, budget, count)
        blocks = [views.memory(record) for record in records if record.kind == Kind.CORE]
        hits = self._used([record for record in records if record.kind != Kind.CORE], reinforce)
        return Context(text, count(text) if text else 0, (*blocks, *hits))

    def get(self, memory_id: str) -> Memory:
        with self._reading() as op:
            return views.memory(record_of(op, memory_id))

    def memories(
        self,
        *,
        scope: str | None = None,
        kind: str | None = None,
        status: str | None = None,
        newest_first: bool = False,
    ) -> Iterator[Memory]:
        """Every memory in the order stored, or those with these fields. Read a page at a time."""
        chosen = None if status is None else inputs.choice(status, Status, "status")
        with self._reading() as op:
            members = op.everything(
                inputs.optional_label(scope, "scope"), arguments.kind(kind), chosen
            )
        seqs = bitmaps.members(members)
        return self._paged(seqs if inputs.flag(newest_first, "newest_first") else seqs[::-1])

    def scopes(self) -> list[str]:
        """The scopes that hold a memory. Pass them as `scope=` to recall across all."""
        with self._reading() as op:
            return op.scopes.names()

    def working_memory(self, *, scope: str = DEFAULT) -> list[FocusItem]:
        """Strongest first."""
        with self._reading() as op:
            return working.items(op, [arguments.scope(scope)])

    def core_blocks(self, *, scope: str = DEFAULT) -> list[Memory]:
        with self._reading() as op:
            return list(map(views.memory, core.blocks(op, [arguments.scope(scope)])))

    def _paged(self, seqs: list[int]) -> Iterator[Memory]:
        for batch in batches(seqs, 100):
            with self._reading() as op:
                page = list(op.memories.each(batch))
            yield from map(views.memory, page)

    @contextmanager
    def _searching(self, request: Request) -> Iterator[tuple[Operation, list[Found]]]:
        embeddings, vector = self._embeddings, None
        if embeddings is not None and self._brain.config.ranking.meaning and request.query.strip():
            with self._reading() as op:
                wording = to_embed(op, request)
            vector = embeddings.embed_query(wording)
        with self._reading() as op:
            meaning = None
            if embeddings is not None and vector is not None:
                meaning = Meaning(embeddings.similarities(op, vector))
            yield op, search.search(op, request, meaning)

    def _used(self, records: list[Record], reinforce: bool) -> list[Memory]:
        used: dict[int, Record] = {}
        if reinforce:
            with self._writing() as op:
                used = search.reinforce(op, records)
        return [views.memory(used.get(record.seq, record)) for record in records]

"""A LangGraph `BaseStore` whose `query` is ranked by recall."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import timedelta
from functools import partial
from typing import Any

from zenbrain_core._support import inputs, json_filters
from zenbrain_core._support.awaiting import in_thread
from zenbrain_core._support.ranges import whole, within
from zenbrain_core.content.entries import Entry
from zenbrain_core.errors import InvalidInputError, missing_extra
from zenbrain_core.integrations import _python_values
from zenbrain_core.integrations._labels import as_label
from zenbrain_core.integrations._prompting import AnyCoordinator, checked_brain
from zenbrain_core.verbs.collection import Batch

try:
    from langgraph.store.base import (
        BaseStore,
        GetOp,
        Item,
        ListNamespacesOp,
        MatchCondition,
        Op,
        PutOp,
        Result,
        SearchItem,
        SearchOp,
        TTLConfig,
        get_text_at_path,
        validate_op_namespace,
    )
except ImportError as error:
    raise missing_extra("langgraph", error) from error

__all__ = ["ZenBrainStore"]

Namespace = tuple[str, ...]

# Names of fields that say nothing about what they hold, and so must not match a query.
_PLAIN_FIELDS = ("", "content", "data", "fact", "memory", "text", "value")
_LONGEST_TTL = 1e10  # minutes; past the last year that a datetime can hold


class ZenBrainStore(BaseStore):
    """`builder.compile(store=ZenBrainStore(brain))`.

    `fields` are the paths that a query looks at, where a put names none; by default, everything.
    Each namespace's texts are in a scope of their own, "users.ann", unless `scope` names one for
    all. With `pad`, items that a query doesn't match follow those that it does.
    """

    supports_ttl = True

    def __init__(
        self,
        brain: AnyCoordinator,
        *,
        fields: Iterable[str] = ("$",),
        ttl: TTLConfig | None = None,
        scope: str | None = None,
        pad: bool = False,
    ) -> None:
        self._entries = checked_brain(brain).entries("langgraph")
        self._fields = _paths(fields, "fields")
        self._scope = inputs.optional_label(scope, "scope")
        self._pad = inputs.flag(pad, "pad")
        if ttl is not None and not isinstance(ttl, Mapping):
            raise InvalidInputError("ttl must be a dict, as in {'default_ttl': minutes}")
        self.ttl_config = ttl

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        """As in LangGraph's own stores, reads don't see the batch's puts, and the last put wins."""
        results: list[Result] = []
        puts: dict[str, PutOp] = {}
        with self._entries.batch() as writes:
            for op in ops:
                validate_op_namespace(op)
                if isinstance(op, PutOp):
                    puts[_key(op.namespace, op.key)] = op
                    results.append(None)
                elif isinstance(op, GetOp):
                    results.append(self._get(op, writes))
                elif isinstance(op, SearchOp):
                    results.append(self._search(op, writes))
                elif isinstance(op, ListNamespacesOp):
                    results.append(self._namespaces(op))
                else:
                    raise InvalidInputError(f"unknown operation {type(op).__name__}")
            for key, put in puts.items():
                self._put(key, put, writes)
        return results

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        return await in_thread(self.batch, list(ops))

    def _put(self, key: str, op: PutOp, writes: Batch) -> None:
        if op.value is None:
            writes.delete(key)
            return
        if not isinstance(value := _python_values.encoded(op.value), dict):
            raise InvalidInputError(f"value must be a dict, not {type(op.value).__name__}")
        paths = self._fields if op.index is None else _paths(op.index or (), "index")
        minutes = None if op.ttl is None else within("ttl", op.ttl, 0, _LONGEST_TTL)
        writes.put(
            key,
            value,
            text=partial(_text, paths),
            ttl=None if minutes is None else timedelta(minutes=minutes),
            scope=self._scope or as_label(".".join(op.namespace)),
        )

    def _get(self, op: GetOp, writes: Batch) -> Item | None:
        entry = self._entries.get(_key(op.namespace, op.key))
        if entry is None:
            return None
        if op.refresh_ttl and entry.expires_at:
            writes.touch(entry.key)
        return Item(**_fields(entry))

    def _search(self, op: SearchOp, writes: Batch) -> list[SearchItem]:
        prefix, page = _prefix(op.namespace_prefix), _page(op)
        where = _test(op.filter) if op.filter else None
        has_query = op.query is not None and bool(inputs.string(op.query, "query").strip())
        hits: list[tuple[Entry, float | None]] = []
        if has_query:
            # Counting later pages as used would reorder them under a caller who is paging.
            hits += self._entries.search(
                op.query or "", prefix, where=where, limit=page.stop, reinforce=not page.start
            )
        if not has_query or (self._pad and len(hits) < page.stop):
            ranked = {entry.key for entry, _ in hits}
            rest = self._listed(prefix, where, page.stop)
            hits += [(entry, None) for entry in rest if entry.key not in ranked]
        for entry, _ in hits[page]:
            if op.refresh_ttl and entry.expires_at:
                writes.touch(entry.key)
        return [SearchItem(**_fields(entry), score=score) for entry, score in hits[page]]

    def _listed(self, prefix: str, where: json_filters.Test | None, most: int) -> list[Entry]:
        if where is None:
            return self._entries.items(prefix, limit=most)
        return [entry for entry in self._entries.items(prefix) if where(entry.value)]

    def _namespaces(self, op: ListNamespacesOp) -> list[Namespace]:
        depth = None if op.max_depth is None else whole("max_depth", op.max_depth)
        conditions = op.match_conditions or ()
        for kind, _ in conditions:
            if kind not in ("prefix", "suffix"):
                raise InvalidInputError(f"unknown match type {kind!r:.60}: use prefix or suffix")
        used = {_split(key)[0] for key in self._entries.keys()}  # noqa: SIM118
        matching = (one for one in used if all(_matches(each, one) for each in conditions))
        return sorted({namespace[:depth] for namespace in matching})[_page(op)]


def _prefix(namespace: Namespace) -> str:
    if isinstance(namespace, str):  # ("users") for ("users",) would be read letter by letter
        raise InvalidInputError(f"a namespace must be a tuple, as in ({namespace!r:.60},)")
    return "".join(f"{label}." for label in namespace)


def _key(namespace: Namespace, key: str) -> str:
    """A label is never empty and has no full stop, so two in a row end the namespace."""
    return f"{_prefix(namespace)}.{key}"


def _split(stored: str) -> tuple[Namespace, str]:
    labels, _, key = f".{stored}".partition("..")
    return tuple(labels.split(".")[1:]), key


def _fields(entry: Entry) -> dict[str, Any]:
    namespace, key = _split(entry.key)
    times = {"created_at": entry.created_at, "updated_at": entry.updated_at}
    return {
        "namespace": namespace,
        "key": key,
        "value": _python_values.decoded(entry.value),
        **times,
    }


def _test(wanted: Mapping[str, Any]) -> json_filters.Test:
    test = json_filters.by_fields(wanted, loose=True)
    return lambda stored: test(_python_values.decoded(stored))


def _page(op: SearchOp | ListNamespacesOp) -> "slice[int, int, None]":
    offset = whole("offset", op.offset)
    return slice(offset, offset + whole("limit", op.limit))


def _matches(condition: MatchCondition, namespace: Namespace) -> bool:
    step = 1 if condition.match_type == "prefix" else -1
    pairs = zip(condition.path[::step], namespace[::step], strict=False)
    return len(namespace) >= len(condition.path) and all(one in ("*", its) for one, its in pairs)


def _paths(paths: Iterable[str], name: str) -> list[str]:
    return [inputs.string(path, f"a path in {name}") for path in inputs.several(paths, name)]


def _text(paths: Sequence[str], value: Any) -> str:
    value = _python_values.readable(value)
    parts = (_lines(value) if path == "$" else get_text_at_path(value, path) for path in paths)
    return "\n".join(line for part in parts for line in part)


def _lines(value: Any, name: str = "") -> Iterator[str]:
    """A whole value as words, with the names that help to find it: "food: pizza"."""
    if isinstance(value, dict):
        for field, one in value.items():
            yield from _lines(one, name if field in _PLAIN_FIELDS else f"{name} {field}".strip())
    elif isinstance(value, list):
        for one in value:
            yield from _lines(one, name)
    elif value is not None:
        yield f"{name}: {value}" if name else str(value)

"""The reference MCP memory server's graph: a fact for each observation and each relation."""

import re
from collections.abc import Iterator

from zenbrain_core.exchange.importing import chats
from zenbrain_core.exchange.importing.chats import Fields
from zenbrain_core.exchange.importing.items import Found, ImportItem, ImportOptions, Problem
from zenbrain_core.exchange.importing.sources import Source

_PARTS = {"entities": "entity", "relations": "relation"}  # of what `read_graph` returns


def read(source: Source, options: ImportOptions) -> Iterator[Found]:
    return chats.each_record(source, _record)


def _record(record: Fields, place: str) -> Iterator[Found]:
    if record.get("type") == "relation" or "relationType" in record:
        yield _relation(record, place)
    elif record.get("type") == "entity" or "entityType" in record:
        yield from _entity(record, place)
    elif parts := [part for part in _PARTS if isinstance(record.get(part), list)]:
        for part in parts:
            for number, one in enumerate(record[part], 1):
                where = f"{_PARTS[part]} {number}"
                try:
                    yield from _record({**chats.as_object(one), "type": _PARTS[part]}, where)
                except chats.UnfitError as error:
                    yield Problem(where, str(error))
    else:
        raise chats.UnfitError("it is neither an entity nor a relation")


def _entity(record: Fields, place: str) -> Iterator[Found]:
    if (name := _spoken(record.get("name"))) is None:
        raise chats.UnfitError("the entity has no `name`")
    kind, observations = _spoken(record.get("entityType")), record.get("observations") or []
    tags = (name, kind) if kind else (name,)
    if not observations:
        yield ImportItem(f"{name} ({kind})" if kind else name, place, kind="fact", tags=tags)
    for number, one in enumerate(observations if type(observations) is list else [observations], 1):
        where = f"{place}, observation {number}"
        if not isinstance(one, str) or not one.strip():
            yield Problem(where, "it has no text")
            continue
        is_named = re.match(rf"(?i){re.escape(name)}(?!\w)", one.strip())
        yield ImportItem(
            one.strip() if is_named else f"{name}: {one.strip()}", where, None, "fact", tags
        )


def _relation(record: Fields, place: str) -> ImportItem:
    """Its ends need not be entities of the file."""
    start, verb, end = (_spoken(record.get(key)) for key in ("from", "relationType", "to"))
    if start is None or verb is None or end is None:
        raise chats.UnfitError("a relation needs `from`, `to` and `relationType`")
    verb = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", verb.replace("_", " ")).lower()
    return ImportItem(f"{start} {verb} {end}", place, kind="fact", tags=(start, end))


def _spoken(value: object) -> str | None:
    """The server's examples write John_Smith. An identifier such as user_id stays as it is."""
    name = chats.first_label(value)
    return name.replace("_", " ") if name and name.istitle() else name

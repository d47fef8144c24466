"""The keywords that several of the coordinator's methods share, and their checks."""

from collections.abc import Iterable, Mapping, Set
from datetime import datetime
from typing import Any, SupportsIndex, TypedDict

from zenbrain_core._support import inputs, times
from zenbrain_core._support.ranges import whole, within
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.layers import procedural
from zenbrain_core.model import Confidence, Grade, Kind, Status
from zenbrain_core.recall.request import Request
from zenbrain_core.storage import facets
from zenbrain_core.storage.protocol import Mode
from zenbrain_core.writing.draft import Draft

DEFAULT = "default"


class Details(TypedDict, total=False):
    """What can be said about a text when it is stored."""

    kind: str
    tags: Iterable[str] | None
    scope: str
    at: datetime | None
    importance: float
    pinned: bool
    confidence: str
    source: str
    task: str | None
    metadata: Mapping[str, Any] | None
    grade: str | int | None


class Filters(TypedDict, total=False):
    """Where a search looks."""

    scope: str | Iterable[str]
    kind: str | None
    tags: Iterable[str] | None
    since: datetime | None
    until: datetime | None
    as_of: datetime | None
    task: str | None
    where: Mapping[str, Any] | None
    session: str | None
    speaker: str | None


def draft(details: Details) -> Draft:
    refuse_unknown(details, Details.__optional_keys__)
    layer, first_grade = kind(details.get("kind")), None
    if (given := details.get("grade")) is not None:
        layer, first_grade = layer or Kind.FACT, grade(given)
        if layer not in (Kind.FACT, Kind.PROCEDURE):
            raise InvalidInputError(f"a first grade is for a fact or a procedure, not kind={layer}")
    return Draft(
        text="",
        kind=layer,
        grade=first_grade,
        scope=scope(details.get("scope")),
        tags=inputs.tags(details.get("tags")),
        at=instant(details.get("at"), "at"),
        importance=importance(details["importance"]) if "importance" in details else None,
        pinned=inputs.flag(details.get("pinned", False), "pinned"),
        confidence=confidence(details.get("confidence", "observed")),
        source=inputs.text(details.get("source", "user"), "source", inputs.MAX_SOURCE),
        task=inputs.optional_label(details.get("task"), "task"),
        metadata=metadata(details.get("metadata")),
    )


def request(query: str, limit: int, filters: Filters) -> Request:
    refuse_unknown(filters, Filters.__optional_keys__)
    scopes = filters.get("scope")
    listed = [scopes] if scopes is None or isinstance(scopes, str) else scopes
    since, until = instant(filters.get("since"), "since"), instant(filters.get("until"), "until")
    if since is not None and until is not None and since > until:
        raise InvalidInputError("since is later than until")
    return Request(
        query=inputs.string(query, "query"),
        limit=whole("limit", limit),
        scopes=tuple(sorted(set(map(scope, inputs.several(listed, "scope"))))),
        kind=kind(filters.get("kind")),
        tags=inputs.tags(filters.get("tags")),
        since=since,
        until=until,
        as_of=instant(filters.get("as_of"), "as_of"),
        task=inputs.optional_label(filters.get("task"), "task"),
        where=where(filters.get("where")),
        session=inputs.optional_label(filters.get("session"), "session"),
        speaker=inputs.optional_label(filters.get("speaker"), "speaker"),
    )


def metadata(value: Mapping[str, Any] | None) -> str | None:
    if value is None:
        return None
    from zenbrain_core._support import json_values

    return json_values.as_metadata(value)


def where(value: Mapping[str, Any] | None) -> Mapping[str, Any] | None:
    """A copy of the filter, or None if it tests nothing."""
    if value is None:
        return None
    from zenbrain_core._support import json_filters, json_values

    json_filters.by_fields(wanted := json_values.checked(value, "where"))
    return wanted or None


def kind(value: str | None) -> Kind | None:
    is_auto = value is None or (isinstance(value, str) and value == "auto")
    return None if is_auto else inputs.choice(value, Kind, "kind", also="auto")


def grade(value: object) -> Grade:
    """A word, or FSRS's number for it. That may be NumPy's, or a CSV cell's text."""
    number = int(value) if isinstance(value, SupportsIndex) and value is not True else value
    by_number = {str(number): grade for number, grade in enumerate(Grade, 1)}
    return by_number.get(str(number)) or inputs.choice(value, Grade, "grade", also="1 to 4")


def procedure(trigger: str, steps: Iterable[str], tools: Iterable[str]) -> str:
    listed = [inputs.text(step, "a step") for step in inputs.several(steps, "steps")]
    names = [inputs.label(tool, "a tool") for tool in inputs.several(tools, "tools")]
    if not listed:
        raise InvalidInputError("a procedure needs at least one step")
    if any("," in name or "\n" in name for name in names):
        raise InvalidInputError("a tool's name can't have a comma or a line break")
    return procedural.write(inputs.text(trigger, "trigger"), listed, names)


def importance(value: float) -> float:
    return float(within("importance", value, 0, 1))


def confidence(value: str) -> Confidence:
    tier = inputs.choice(value, Confidence, "confidence")
    if tier is Confidence.STALE:
        raise InvalidInputError("a memory goes stale by disuse: call it observed or inferred")
    return tier


def ids(value: str | Iterable[str], name: str) -> list[str]:
    listed = [value] if isinstance(value, str) else inputs.several(value, name)
    return list(dict.fromkeys(inputs.label(one, "the memory's id") for one in listed))


def scope(value: str | None) -> str:
    return DEFAULT if value is None else inputs.label(value, "scope")


def instant(value: datetime | None, name: str) -> int | None:
    return None if value is None else times.instant(value, name)


def mode(dry_run: bool) -> Mode:
    return Mode.REHEARSE if inputs.flag(dry_run, "dry_run") else Mode.WRITE


def refuse_unknown(given: Mapping[str, object], known: Set[str]) -> None:
    if unknown := given.keys() - known:
        raise InvalidInputError(f"unknown keyword {min(unknown)!r}: use {', '.join(sorted(known))}")


def listed(
    op: Operation,
    in_scope: str | None = None,
    of_kind: str | None = None,
    status: str | None = None,
    tags: Iterable[str] | None = None,
    having: Mapping[str, Any] | None = None,
) -> int:
    """The set of memories that pass the filters of a listing."""
    chosen = None if status is None else inputs.choice(status, Status, "status")
    members = op.index.read_all(map(facets.tag, inputs.tags(tags))) & op.everything(
        inputs.optional_label(in_scope, "scope"), kind(of_kind), chosen
    )
    if (wanted := where(having)) is None:
        return members
    from zenbrain_core.recall.where import passing

    return passing(op, wanted, members)

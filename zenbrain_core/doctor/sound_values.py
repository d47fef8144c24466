"""Which stored values are sound, and what stands in for one that isn't.

A value is sound if it would survive an export and a restore.
"""

import json
import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import Any

from zenbrain_core.exchange.export import export_format, field_types
from zenbrain_core.exchange.export.export_format import MEMORIES, LineType
from zenbrain_core.exchange.export.field_types import FieldType
from zenbrain_core.model import Kind, Status
from zenbrain_core.storage.protocol import DamageError
from zenbrain_core.storage.records import Notes, as_extra, lacks_place, lacks_start
from zenbrain_core.storage.row_checks import from_json
from zenbrain_core.truth import beliefs

Values = dict[str, Any]  # a row, by column

SEQ = MEMORIES.fields["seq"]
_UNREADABLE = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)
_STATE = export_format.STATE_VALUES | dict.fromkeys(export_format.LOCAL_STATE, field_types.COUNT)
_STAND_INS: Values = {
    **dict.fromkeys(("valence", "arousal", "significance", "surprise"), 0.0),
    **dict.fromkeys(("importance", "belief", "weight"), 0.5),
    **dict.fromkeys(("stability", "pace", "stretch", "variance"), 1.0),
    **dict.fromkeys(("pinned", "rehearsals", "uses", "good", "bad", "night", "activations"), 0),
    **dict.fromkeys(("dates", "reason"), ""),
    "tags": "[]",
}


def is_sound(field: FieldType, value: Any) -> bool:
    if value is None:
        return field.is_optional
    if field.is_reference:
        return is_sound(SEQ, value)
    if field is MEMORIES.fields["fingerprint"]:
        return type(value) is int
    try:
        again = field.read(field.write(value), "it")
        if field is MEMORIES.fields["extra"]:
            from_json(value or "{}", Notes, "extra")
    except (*_UNREADABLE, DamageError):
        return False
    is_json = isinstance(value, str) and field is not field_types.DAYS  # spacing may differ
    return type(again) is type(value) and (is_json or again == value)


def is_sound_state(name: Any, stored: Any) -> bool:
    if not is_sound(field_types.TEXT, name) or not is_sound(field_types.JSON, stored):
        return False
    field, value = _STATE.get(name), json.loads(stored)
    try:
        if field and (value is not None or not field.is_optional):
            field.read(value, name)
    except _UNREADABLE:
        return False
    return True


def mended(kind: LineType, row: Values, now: int) -> Values | None:
    """The row with a stand-in for each bad value. None if it means nothing without that value."""
    changes: Values = {}
    for column, field in kind.fields.items():
        if is_sound(field, row[column]):
            continue
        if field.is_optional:
            changes[column] = None
        elif field is field_types.TIME:
            changes[column] = now
        elif column in _STAND_INS:
            changes[column] = _STAND_INS[column]
        elif (kind.table, column) in _RESCUES:
            changes[column] = _RESCUES[kind.table, column](row[column])
        else:
            return None
    return _consistent(row | changes, now) if kind is MEMORIES else row | changes


def _consistent(memory: Values, now: int) -> Values:
    """A memory whose fields agree with each other."""
    notes = json.loads(memory["extra"] or "{}")
    if lacks_place(memory["kind"], memory["label"], notes):
        memory["label"] = None
    if lacks_start(notes):
        memory["extra"] = as_extra(notes | {"started_at": memory["created_at"]})
    if memory["status"] == Status.SUPERSEDED and memory["superseded_at"] is None:
        memory["superseded_at"] = now
    if memory["status"] in (Status.ACTIVE, Status.DORMANT) or memory["superseded_at"] is None:
        memory["superseded_at"] = memory["superseded_by"] = None
    return memory


def legible(value: Any, otherwise: str = "(unreadable)") -> str:
    text = value.decode(errors="replace") if isinstance(value, bytes) else str(value or "")
    text = re.sub("[\x00\ud800-\udfff]", "\ufffd", text)
    return text if is_sound(field_types.TEXT, text) else otherwise


def _nearest(options: Iterable[str], otherwise: str) -> Callable[[Any], str]:
    return lambda value: str([*get_close_matches(legible(value), options, 1), otherwise][0])


def _sound_notes(stored: Any) -> str:
    try:
        notes = dict(json.loads(stored))
    except _UNREADABLE:
        return ""
    field = MEMORIES.fields["extra"]
    return as_extra({k: v for k, v in notes.items() if is_sound(field, as_extra({k: v}))})


_RESCUES: dict[tuple[str, str], Callable[[Any], Any]] = {
    ("memories", "id"): lambda _: None,  # the caller gives these two afresh
    ("memories", "seq"): lambda _: None,
    ("memories", "text"): legible,
    ("memories", "source"): legible,
    ("memories", "scope"): lambda value: legible(value, "default"),
    ("memories", "kind"): _nearest(Kind, Kind.FACT),
    # It may have been held back, so it waits for a release.
    ("memories", "status"): _nearest(Status, Status.QUARANTINED),
    ("memories", "confidence"): _nearest(beliefs.PRIORS, "inferred"),
    ("memories", "extra"): _sound_notes,
    ("entries", "value"): lambda value: json.dumps(legible(value)),
    ("entries", "collection"): legible,
    ("entries", "key"): legible,
    ("entries", "number"): lambda _: None,
}

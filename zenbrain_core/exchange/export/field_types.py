"""How a stored value is written in an export, and checked on its way back."""

import base64
import json
import re
import struct
from collections.abc import Callable, Iterable, Mapping
from datetime import date, datetime
from typing import Any, NamedTuple

from zenbrain_core._support import inputs, json_values, times
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.storage.records import as_extra, as_tags

Check = Callable[[Any, str], Any]  # takes a value and its name
_ID = re.compile("[0-9a-f]{16}")


class FieldType(NamedTuple):
    read: Check
    write: Callable[[Any], Any] = lambda value: value
    is_optional: bool = False
    is_reference: bool = False  # stored as a memory's seq, and written as its id


def wrong(name: str, wanted: str, value: object) -> InvalidInputError:
    return InvalidInputError(f"{name} must be {wanted}, not {json.dumps(value):.60}")


def optional(field: FieldType) -> FieldType:
    return field._replace(is_optional=True)


def checked(is_fit: Callable[[Any], object], wanted: str) -> FieldType:
    def read(value: Any, name: str) -> Any:
        if not is_fit(value):
            raise wrong(name, wanted, value)
        return value

    return FieldType(read)


def whole(highest: int = 2**53) -> FieldType:
    wanted = f"a whole number from 0 to {highest:,}"
    return checked(lambda value: type(value) is int and 0 <= value <= highest, wanted)


def one_of(options: Iterable[str]) -> FieldType:
    known = list(map(str, options))
    return checked(lambda value: value in known, f"one of {', '.join(known)}")


def real(lowest: float, highest: float) -> FieldType:
    def read(value: Any, name: str) -> float:
        if type(value) not in (int, float) or not lowest <= value <= highest:
            raise wrong(name, f"a number from {lowest:g} to {highest:g}", value)
        return float(value) + 0.0

    return FieldType(read, lambda value: value + 0.0)  # databases differ on keeping -0.0


def list_of(field: FieldType, length: int | None = None) -> FieldType:
    def read(value: Any, name: str) -> list[Any]:
        if not isinstance(value, list) or length not in (None, len(value)):
            raise wrong(name, "a list" if length is None else f"a list of {length}", value)
        return [field.read(one, f"an item of {name}") for one in value]

    return FieldType(read)


def object_of(**members: FieldType) -> FieldType:
    """An object that has at least these members."""

    def read(value: Any, name: str) -> Any:
        if not isinstance(value, dict) or not members.keys() <= value.keys():
            raise wrong(name, f"an object with {', '.join(members)}", value)
        for key, field in members.items():
            if value[key] is not None or not field.is_optional:
                field.read(value[key], f"{name}.{key}")
        return value

    return FieldType(read)


def json_object(known: Mapping[str, FieldType]) -> FieldType:
    """A column that holds a JSON object. Members that aren't `known` pass as they are."""

    def read(value: Any, name: str) -> str:
        if not isinstance(value, dict):
            raise wrong(name, "an object", value)
        members = {
            key: known[key].read(one, f"{name}.{key}") if key in known else one
            for key, one in json_values.checked(value, name).items()
            if one is not None
        }
        return str(STRING.read(as_extra(members), name))

    def write(stored: str) -> dict[str, Any]:
        members = json.loads(stored or "{}").items()
        return {key: known[key].write(one) if key in known else one for key, one in members}

    return FieldType(read, write)


def _text(value: Any, name: str) -> str:
    # No limit of length: redaction and summaries can make more than a caller may give.
    return inputs.text(value, name, 2**31)


def _string(value: Any, name: str) -> str:
    _text(inputs.string(value, name, 2**31) + ".", name)  # as a text, but it may be blank
    return str(value)


def _instant(value: Any, name: str) -> int:
    try:
        return times.instant(datetime.fromisoformat(value), name)
    except (TypeError, ValueError) as error:
        raise wrong(name, "a time such as 2026-03-01T09:30:00Z", value) from error


def _iso(at: int) -> str:
    return times.moment(at).isoformat(timespec="microseconds").replace("+00:00", "Z")


def _read_days(value: Any, name: str) -> str:
    spans = []
    for span in list_of(TEXT).read(value, name):
        try:
            first, last = (date.fromisoformat(day).toordinal() for day in span.split("/"))
        except ValueError as error:
            raise wrong(name, "spans of days such as 2026-03-01/2026-03-07", span) from error
        spans.append(f"{first:07}-{last:07}")
    return " ".join(spans)


def _write_days(stored: str) -> list[str]:
    spans = (span.split("-") for span in stored.split())
    return ["/".join(date.fromordinal(int(day)).isoformat() for day in span) for span in spans]


def _read_vector(value: Any, name: str) -> bytes:
    try:
        vector = base64.b64decode(value, validate=True)
        numbers = struct.unpack(f"<{len(vector) // 4}f", vector)
    except (TypeError, ValueError, struct.error) as error:
        raise wrong(name, "32-bit numbers in base64", value) from error
    if not all(abs(one) < 2 for one in numbers):  # nor is NaN
        raise wrong(name, "of unit length", value)
    return vector


def _read_metadata(value: Any, name: str) -> str:
    if not isinstance(value, dict) or not value:
        raise wrong(name, "an object with at least one member", value)
    return json_values.encoded(json_values.checked(value, name))


def _read_digest(value: Any, name: str) -> int:
    return int.from_bytes(bytes.fromhex(ID.read(value, name)), "big", signed=True)


TEXT, STRING = FieldType(_text), FieldType(_string)
FLAG = checked(lambda value: isinstance(value, bool), "true or false")._replace(write=bool)
COUNT = whole()
UNIT = real(0, 1)
POSITIVE = real(1e-12, 1e100)
TIME = FieldType(_instant, _iso)
DAYS = FieldType(_read_days, _write_days)
ID = checked(lambda value: isinstance(value, str) and _ID.fullmatch(value), "16 hexadecimal digits")
MEMORY = ID._replace(is_reference=True)
# As text, since many JSON tools round a number of 64 bits.
DIGEST = FieldType(_read_digest, lambda stored: stored.to_bytes(8, "big", signed=True).hex())
TAGS = FieldType(lambda value, name: as_tags(list_of(TEXT).read(value, name)), json.loads)
JSON = FieldType(
    lambda value, name: json_values.encoded(json_values.checked(value, name)), json.loads
)
METADATA = FieldType(_read_metadata, json.loads)
VECTOR = FieldType(_read_vector, lambda stored: base64.b64encode(stored).decode())

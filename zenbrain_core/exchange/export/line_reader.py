"""An export's lines as JSON objects, each with its place."""

import io
import json
import re
from collections.abc import Generator
from typing import IO, Any, NamedTuple

from zenbrain_core.errors import InvalidInputError
from zenbrain_core.exchange.export import export_format, field_types
from zenbrain_core.exchange.importing import decoding, import_limits

_UNDECODED = re.compile("[\ud800-\udfff]")
NOT_AN_EXPORT = (
    "this is not a ZenBrain export in JSON Lines, which starts with "
    '{"format": "zenbrain", "version": for other files, use import'
)


class ExportLine(NamedTuple):
    place: str
    record: dict[str, Any]


def lines(
    stream: IO[bytes], name: str, *, is_first: bool = True
) -> Generator[ExportLine, None, None]:
    """The stream must be at its start, and able to seek. It is closed at the end."""
    if (head := stream.read(4096)).startswith((b"\x1f\x8b", b"PK\x03\x04")):
        raise InvalidInputError(
            f"{name} is an archive: unpack it if it holds a ZenBrain export, or else use import"
        )
    encoding = decoding.declared_encoding(head) or "utf-8"
    stream.seek(0)
    number = 0
    with io.TextIOWrapper(stream, encoding, "surrogateescape") as text:
        while True:
            number += 1
            try:
                if not (line := text.readline(import_limits.TEXT_BYTES)):
                    return
                if not line.strip():
                    continue
                record = _parsed(line)
            except (InvalidInputError, UnicodeError) as error:
                cause = f"it is not {encoding} text" if isinstance(error, UnicodeError) else error
                if is_first:
                    cause = f"{NOT_AN_EXPORT} ({cause})"
                raise InvalidInputError(f"{name}, line {number}: {cause}") from error
            is_first = False
            yield ExportLine(f"{name}, line {number}", record)


def namespace_of(header: dict[str, Any]) -> str:
    """Refuses a first line that this version can't vouch for."""
    version, namespace = header.get("version"), header.get("namespace", "default")
    if header.get("format") != export_format.FORMAT or type(version) is not int or version < 1:
        raise InvalidInputError(NOT_AN_EXPORT)
    if version > export_format.VERSION:
        raise InvalidInputError(
            f"the export has version {version}, but this ZenBrain reads up to "
            f"{export_format.VERSION}: upgrade zenbrain-core"
        )
    return str(field_types.TEXT.read(namespace, "namespace"))


def _parsed(line: str) -> dict[str, Any]:
    if _UNDECODED.search(line):
        raise InvalidInputError("it is not UTF-8 text: was it saved in another encoding?")
    try:
        record = _DECODER.decode(line)
    except json.JSONDecodeError as error:
        cause = "" if line.endswith("\n") else "; the file seems to be cut short"
        raise InvalidInputError(
            f"it is not JSON ({error.msg}, column {error.pos + 1}){cause}"
        ) from error
    except InvalidInputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InvalidInputError("it is nested too deeply, or a number is too long") from error
    if not isinstance(record, dict):
        raise InvalidInputError("it is not a JSON object")
    return record


def _members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for name, value in pairs:
        if name in members:
            raise InvalidInputError(f"{name!r:.60} is given twice")
        members[name] = value
    return members


_DECODER = json.JSONDecoder(object_pairs_hook=_members)

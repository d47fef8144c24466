"""A scenario as one line of text, for a link's fragment and for the browser's storage.

The line is `VERSION.DATA`, where DATA is JSON, compressed with zlib, in URL-safe base64.
"""

import base64
import json
import re
import zlib
from datetime import datetime
from typing import Any

from zenbrain_core import ZenBrainError
from zenbrain_playground.scenario import DEFAULT_SCOPE, Database, Scenario, Step
from zenbrain_playground.trail import Trail

VERSION = 2
# Above what the largest scenario takes, with every character escaped.
MOST_BYTES = 1_600_000
DAMAGED = "It is damaged or incomplete."
TOO_LARGE = "It is too large."


def pack(scenario: Scenario, trail: Trail | None = None) -> str:
    """A database's content is not in the line. A link has no trail."""
    start: Any = scenario.start
    if isinstance(start, Database):
        start = {
            "database": start.at.isoformat(),
            "namespace": start.namespace,
            "retired": start.retired,
        }
    document = {
        "start": start,
        "steps": list(map(_written, scenario.steps)),
        "nightly": scenario.nightly,
        "what_if": scenario.what_if,
        "released_rules": scenario.released_rules,
    }
    if trail:
        undone = [list(map(_written, steps)) for steps in trail.undone]
        document |= {"marks": trail.marks, "undone": undone}
    data = zlib.compress(json.dumps(document, separators=(",", ":")).encode())
    return f"{VERSION}.{base64.urlsafe_b64encode(data).decode().rstrip('=')}"


def unpack(line: str, database: bytes = b"") -> Scenario:
    return unpack_with_trail(line, database)[0]


def unpack_with_trail(line: str, database: bytes = b"") -> tuple[Scenario, Trail]:
    if len(line) > MOST_BYTES:
        raise ZenBrainError(TOO_LARGE)
    parts = re.fullmatch(r"([1-9][0-9]{0,5})\.(.*)", line)
    if not parts:
        raise ZenBrainError(DAMAGED)
    if int(parts[1]) > VERSION:
        raise ZenBrainError(
            f"It has format {parts[1]}, from a newer ZenBrain; this one reads up to {VERSION}."
        )
    try:
        document = json.loads(_inflated(parts[2]))
        if parts[1] == "1":  # each of its steps could be undone
            document |= {"released_rules": True, "marks": range(len(document["steps"]))}
        scenario = _scenario(document, database)
        return scenario, _trail(document, scenario)
    except (ValueError, TypeError, KeyError, RecursionError, zlib.error) as error:
        raise ZenBrainError(DAMAGED) from error


def _inflated(data: str) -> bytes:
    inflater = zlib.decompressobj()
    text = inflater.decompress(base64.urlsafe_b64decode(data + "=="), MOST_BYTES)
    if not inflater.eof:
        raise ZenBrainError(TOO_LARGE if len(text) == MOST_BYTES else DAMAGED)
    return text


def _scenario(document: Any, database: bytes) -> Scenario:
    start = document["start"]
    if isinstance(start, dict):
        if not database:
            raise ZenBrainError("It builds on a database that is not here.")
        at, retired = datetime.fromisoformat(start["database"]), start.get("retired", ())
        start = Database(database, at, start.get("namespace", "default"), tuple(retired))
    name, value = document["what_if"]
    steps, nightly = tuple(map(_step, document["steps"])), document["nightly"] is True
    return Scenario(start, steps, nightly, (name, value), document["released_rules"] is True)


def _trail(document: Any, scenario: Scenario) -> Trail:
    marks = tuple(document.get("marks", ()))
    if list(marks) != [count for count in range(len(scenario.steps)) if count in marks]:
        raise ZenBrainError(DAMAGED)
    return Trail(marks, tuple(tuple(map(_step, steps)) for steps in document.get("undone", ())))


def _written(step: Step) -> list[object]:
    is_plain = step.scope == DEFAULT_SCOPE and not step.about
    return [step.verb, *step.values, *([] if is_plain else [[step.scope, *step.about]])]


def _step(written: Any) -> Step:
    if not written or not isinstance(written[-1], list):
        return Step.of(*written)
    scope, *about = map(str, written[-1])
    return Step.of(*written[:-1], scope=scope)._replace(about=tuple(about))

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
from zenbrain_playground.scenario import Database, Scenario, Step

VERSION = 1
# Above what the largest scenario takes, with every character escaped.
MOST_BYTES = 1_400_000
DAMAGED = "It is damaged or incomplete."
TOO_LARGE = "It is too large."


def pack(scenario: Scenario) -> str:
    """A database is not in the line, only the time at which it starts."""
    start = scenario.start
    document = {
        "start": {"database": start.at.isoformat()} if isinstance(start, Database) else start,
        "steps": [[step.verb, *step.values] for step in scenario.steps],
        "nightly": scenario.nightly,
        "what_if": scenario.what_if,
    }
    data = zlib.compress(json.dumps(document, separators=(",", ":")).encode())
    return f"{VERSION}.{base64.urlsafe_b64encode(data).decode().rstrip('=')}"


def unpack(line: str, database: bytes = b"") -> Scenario:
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
        return _scenario(json.loads(_inflated(parts[2])), database)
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
        start = Database(database, datetime.fromisoformat(start["database"]))
    name, value = document["what_if"]
    steps = tuple(Step.of(*step) for step in document["steps"])
    return Scenario(start, steps, document["nightly"] is True, (name, value))

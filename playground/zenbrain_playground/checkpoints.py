"""A simulation as it stood after some of its steps, so that a replay needn't start from nothing.

A checkpoint only saves time. Without it, the same steps give the same state.
"""

import base64
import json
import zlib
from datetime import datetime
from typing import NamedTuple

from zenbrain_playground.journal import Journal
from zenbrain_playground.scenario import Scenario, Step

EVERY = 10  # steps or nights
MOST_BYTES = 48_000_000
MOST_SAVED_BYTES = 8_000_000
_VERSION = 1


class Checkpoint(NamedTuple):
    steps: tuple[Step, ...]
    at: datetime
    content: bytes
    journal: Journal

    def leads_to(self, scenario: Scenario) -> bool:
        return scenario.steps[: len(self.steps)] == self.steps


def thinned(kept: list[Checkpoint]) -> list[Checkpoint]:
    """Within the budget. The newest matter most, for Undo; the rest stay spread out."""
    while len(kept) > 1 and sum(len(one.content) for one in kept) > MOST_BYTES:
        kept = kept[::-2][::-1]
    return kept


def as_text(checkpoint: Checkpoint) -> str:
    if len(checkpoint.content) > MOST_SAVED_BYTES:
        return ""
    steps, at, content, journal = checkpoint
    head = [_VERSION, len(steps), _digest(steps), at.isoformat(), journal.as_json()]
    return base64.b64encode(zlib.compress(f"{json.dumps(head)}\n".encode() + content, 1)).decode()


def from_text(text: str, scenario: Scenario) -> list[Checkpoint]:
    """Nothing, if it is damaged, of another version or of other steps."""
    try:
        head, _, content = zlib.decompress(base64.b64decode(text)).partition(b"\n")
        version, count, digest, at, journal = json.loads(head)
        steps = scenario.steps[:count]
        if (version, digest) != (_VERSION, _digest(steps)):
            return []
        return [Checkpoint(steps, datetime.fromisoformat(at), content, Journal.from_json(journal))]
    except (ValueError, TypeError, KeyError, zlib.error):
        return []


def _digest(steps: tuple[Step, ...]) -> int:
    return zlib.crc32(json.dumps(steps).encode())

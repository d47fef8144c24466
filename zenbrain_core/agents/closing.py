"""What is kept of a session as it ends."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress

from zenbrain_core.agents.texts import digest
from zenbrain_core.clock import SystemClock
from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.model import Memory
from zenbrain_core.text.capture import find_lessons
from zenbrain_core.text.transcripts import read_turns

_SEEN = "zenbrain/turns"
_LONGEST_LINE = 32 << 20  # bytes; a turn may come with pictures
_LONGEST_TURN = 40_000  # characters; the middle of a longer one is a paste
_QUIET, _MOST_LAG = 0.5, 3.0  # seconds


def wait_for(transcript: str) -> None:
    """The agent may still be writing its last turns."""
    deadline = time.monotonic() + _MOST_LAG
    while time.monotonic() < deadline:
        with suppress(OSError):
            if abs(time.time() - os.path.getmtime(transcript)) >= _QUIET:
                return
        if not os.path.exists(transcript) and deadline - time.monotonic() < _MOST_LAG - 1:
            return
        time.sleep(0.05)


def capture(brain: MemoryCoordinator, transcript: str, scope: str, seconds: float) -> list[Memory]:
    """The lessons of turns not seen before, so that one the user forgot doesn't come back."""
    seen, deadline = brain.entries(_SEEN), time.monotonic() + seconds
    kept: dict[str, Memory] = {}
    now = SystemClock().now()
    for turn in read_turns(_lines(transcript, deadline)):
        text = f"{turn.speaker}: {_without_middle(turn.text)}"
        key = digest(scope, turn.uuid or turn.session, turn.at, text)
        if not find_lessons(text) or seen.get(key) is not None:
            continue
        at = turn.at if turn.at and turn.at.year > 1970 and turn.at < now else None
        source = f"claude-code:{(turn.session or 'session')[:100]}"
        kept |= {one.id: one for one in brain.capture(text, scope=scope, at=at, source=source)}
        seen.put(key, True)
    return list(kept.values())


def _lines(transcript: str, deadline: float) -> Iterator[bytes]:
    with open(transcript, "rb") as file:
        # The pieces of a longer line are no JSON, and so are passed over.
        while (line := file.readline(_LONGEST_LINE)) and time.monotonic() < deadline:
            yield line


def _without_middle(text: str) -> str:
    """Whole lines from both ends. A code block that was cut is closed and opened again."""
    if len(text) <= _LONGEST_TURN:
        return text
    start = text[: _LONGEST_TURN // 2].rpartition("\n")[0]
    end = text[-_LONGEST_TURN // 2 :].partition("\n")[2]
    closing, reopening = ("```" * (part.count("```") % 2) for part in (start, end))
    return "\n".join([start, closing, "", reopening, end])

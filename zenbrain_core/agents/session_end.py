"""What is kept of a session as it ends."""

import os
import time
from contextlib import suppress

from zenbrain_core.agents.texts import digest
from zenbrain_core.clock import SystemClock
from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.model import Memory
from zenbrain_core.text.capture import find_lessons
from zenbrain_core.text.transcripts import TranscriptTurn, read_turns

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


def capture(
    brain: MemoryCoordinator, transcript: str, scope: str, offset: int, deadline: float
) -> tuple[list[Memory], int | None]:
    """The lessons from this byte on, and the byte at which time ran out, if it did."""
    kept: dict[str, Memory] = {}
    with open(transcript, "rb") as file:
        file.seek(offset)
        while time.monotonic() < deadline:
            # The pieces of a longer line are no JSON, and so are passed over.
            if not (line := file.readline(_LONGEST_LINE)):
                return list(kept.values()), None
            for turn in read_turns([line]):
                kept |= {one.id: one for one in _lessons(brain, turn, scope)}
        return list(kept.values()), file.tell()


def _lessons(brain: MemoryCoordinator, turn: TranscriptTurn, scope: str) -> list[Memory]:
    """None of a turn seen before, so that a lesson the user forgot doesn't come back."""
    text = f"{turn.speaker}: {_without_middle(turn.text)}"
    seen, key = brain.entries(_SEEN), digest(scope, turn.uuid or turn.session, turn.at, text)
    if not find_lessons(text) or seen.get(key) is not None:
        return []
    at = turn.at if turn.at and turn.at.year > 1970 and turn.at < SystemClock().now() else None
    source = f"claude-code:{(turn.session or 'session')[:100]}"
    lessons = brain.capture(text, scope=scope, at=at, source=source)
    seen.put(key, True)
    return lessons


def _without_middle(text: str) -> str:
    """Whole lines from both ends. A code block that was cut is closed and opened again."""
    if len(text) <= _LONGEST_TURN:
        return text
    start = text[: _LONGEST_TURN // 2].rpartition("\n")[0]
    end = text[-_LONGEST_TURN // 2 :].partition("\n")[2]
    closing, reopening = ("```" * (part.count("```") % 2) for part in (start, end))
    return "\n".join([start, closing, "", reopening, end])

"""What is kept of a session as it ends."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import BinaryIO, NamedTuple

from zenbrain_core.agents import command_failures, texts
from zenbrain_core.agents.patience import hurried
from zenbrain_core.clock import SystemClock
from zenbrain_core.content import continuity, lessons
from zenbrain_core.content.lessons import Lesson
from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.engine import views
from zenbrain_core.layers import episodic
from zenbrain_core.meaning.lesson_kinds import ERROR, FIX, TODO
from zenbrain_core.model import Kind, Memory
from zenbrain_core.text import transcripts
from zenbrain_core.text.transcripts import TranscriptTurn
from zenbrain_core.verbs import arguments
from zenbrain_core.writing import editing

_SEEN = "zenbrain/turns"
_LONGEST_LINE = 32 << 20  # bytes; a turn may come with pictures
_LONGEST_TURN = 40_000  # characters; the middle of a longer one is a paste
_BATCH = 30  # turns that are judged together, and then as many as the assistant goes on for
_QUIET, _MOST_LAG = 0.5, 3.0  # seconds


class _Heard(NamedTuple):
    turn: TranscriptTurn
    text: str
    key: str
    failure: str | None  # what the last tool call that failed before it printed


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
    seconds = deadline - time.monotonic()
    with open(transcript, "rb") as file, hurried(brain.engine.llm, seconds * 2 / 3):
        file.seek(offset)
        while time.monotonic() < deadline:
            if not (batch := list(_batch(file, scope))):
                return list(kept.values()), None
            kept |= {one.id: one for one in _lessons(brain, batch, scope)}
        return list(kept.values()), file.tell()


def _batch(file: BinaryIO, scope: str) -> Iterator[_Heard]:
    """It ends before a turn of the user's, so that an error stays with its fix."""
    count, failure = 0, None
    # The pieces of a longer line are no JSON, and so are passed over.
    while count < 5 * _BATCH and (line := file.readline(_LONGEST_LINE)):
        record = transcripts.read_record(line)
        failure = transcripts.failed_output(record) or failure
        if (turn := transcripts.read_turn(record)) is None:
            continue
        if turn.speaker == "user":
            if count >= _BATCH:
                file.seek(-len(line), os.SEEK_CUR)
                return
            failure = None
        text = f"{turn.speaker}: {_without_middle(turn.text)}"
        key = texts.digest(scope, turn.uuid or turn.session, turn.at, text)
        yield _Heard(turn, text, key, failure)
        count += 1


def _lessons(brain: MemoryCoordinator, batch: list[_Heard], scope: str) -> Iterator[Memory]:
    """None of a turn seen before, so that a lesson the user forgot doesn't come back."""
    seen = brain.entries(_SEEN)
    batch = [heard for heard in batch if seen.get(heard.key) is None]
    found = lessons.read(brain.engine, [heard.text for heard in batch])
    telling = [heard for heard, some in zip(batch, found, strict=True) if some]
    for heard, some in zip(telling, _with_fixes(telling, list(filter(None, found))), strict=True):
        at, session = heard.turn.at, heard.turn.session
        like = arguments.draft(
            {
                "scope": scope,
                "at": at if at and at.year > 1970 and at < SystemClock().now() else None,
                "source": f"claude-code:{session[:100]}" if session else "agent",
            }
        )
        with brain.engine.storing() as op:
            written = lessons.keep(op, some, like)
            left = " ".join(one.text for one in some if one.kind == TODO)
            last = continuity.latest(op, episodic.HANDOFF, scope)
            if left and not (last and last.created_at > (like.at or op.now)):
                note = like._replace(text=left, kind=Kind.EPISODE, label=episodic.HANDOFF)
                written.append(editing.store_labelled(op, note._replace(pinned=True)))
        seen.put(heard.key, True)
        yield from (views.memory(one.record) for one in written)


def _with_fixes(turns: list[_Heard], found: list[list[Lesson]]) -> list[list[Lesson]]:
    """An error joins the fix that a later turn reports, and the words of the tool that failed."""
    for earlier, later in pairwise(found):
        if earlier[-1].kind == ERROR and not earlier[-1].is_mended and later[0].kind == FIX:
            later[0] = earlier.pop().mended_by(later[0])
    quoted = None
    for heard, some in zip(turns, found, strict=True):
        for place, lesson in enumerate(some):
            if lesson.kind in (ERROR, FIX) and heard.failure and heard.failure is not quoted:
                quoted = heard.failure
                if (line := command_failures.gist(quoted)) and line not in lesson.text:
                    some[place] = lesson._replace(text=f"{lesson.text} The error was: {line}")
    return found


def _without_middle(text: str) -> str:
    """Whole lines from both ends. A code block that was cut is closed and opened again."""
    if len(text) <= _LONGEST_TURN:
        return text
    start = text[: _LONGEST_TURN // 2].rpartition("\n")[0]
    end = text[-_LONGEST_TURN // 2 :].partition("\n")[2]
    closing, reopening = ("```" * (part.count("```") % 2) for part in (start, end))
    return "\n".join([start, closing, "", reopening, end])

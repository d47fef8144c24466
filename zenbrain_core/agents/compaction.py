"""A snapshot of the task in hand, for the agent whose context is about to be summarised."""

import os

from zenbrain_core.agents import texts
from zenbrain_core.content import continuity
from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.layers import episodic
from zenbrain_core.model import Kind
from zenbrain_core.text.transcripts import read_turns
from zenbrain_core.writing import editing
from zenbrain_core.writing.draft import Draft

_TAILS = (1 << 18, 1 << 23)  # bytes; tool results may lie between the request and the end
_LONGEST = 400  # characters of each speaker
_FEWEST_WORDS = 5  # "ok, go on" doesn't say what the task is


def save_snapshot(brain: MemoryCoordinator, transcript: str, scope: str) -> str | None:
    """The id of the snapshot, if anything was said."""
    said: dict[str, str] = {}
    with open(transcript, "rb") as file:
        for tail in _TAILS:
            file.seek(max(0, os.path.getsize(transcript) - tail))
            for turn in read_turns(reversed(file.readlines())):
                if len(turn.text.split(maxsplit=_FEWEST_WORDS)) >= _FEWEST_WORDS:
                    said.setdefault(turn.speaker, turn.text)
                if "user" in said:
                    break
            if "user" in said:
                break
    parts = [
        f"{lead}: {texts.shortened(' '.join(texts.cleaned(said[who][:20_000]).split()), _LONGEST)}"
        for who, lead in (("user", "Request"), ("assistant", "Progress"))
        if who in said
    ]
    if not parts:
        return None
    draft = Draft("\n".join(parts), Kind.EPISODE, scope, pinned=True, label=episodic.SNAPSHOT)
    with brain.engine.storing() as op:
        return editing.store_labelled(op, draft._replace(source=_source(transcript))).record.id


def drop_snapshot(brain: MemoryCoordinator, transcript: str, scope: str) -> None:
    """Once its conversation has ended, it would tell the next one of a finished task."""
    with brain.engine.reading() as op:
        snapshot = continuity.latest(op, episodic.SNAPSHOT, scope)
    if snapshot and snapshot.source == _source(transcript):
        brain.forget(snapshot.id)


def _source(transcript: str) -> str:
    return f"compaction:{texts.digest(transcript)[:16]}"

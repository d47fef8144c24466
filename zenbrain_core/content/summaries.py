"""The end of a conversation, and its summary."""

from zenbrain_core.engine.language_model import Ask
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import NotFoundError
from zenbrain_core.layers.episodic import SUMMARY
from zenbrain_core.layers.short_term import running
from zenbrain_core.model import Kind
from zenbrain_core.storage import facets
from zenbrain_core.storage.records import Record
from zenbrain_core.text.summary import summarise
from zenbrain_core.writing import authoring


def end(op: Operation, ask: Ask, scope: str, session: str) -> Record | None:
    """Close the conversation, and return its summary if anything was said that makes one."""
    if not op.index.read_one(facets.session(scope, session)):
        raise NotFoundError(f"the scope {scope!r} has no conversation {session!r}")
    turns = running(op, scope, session, most=None)
    for turn in turns:
        op.memories.update(turn, turn.noting(ended=True))
    picked = summarise([turn.text for turn in turns])
    if not picked:
        return None
    lines = [f"{turn.speaker}: {turn.text}" for turn in turns]
    if text := authoring.answer(ask, "Summarise this conversation in three sentences.", lines):
        cited = turns
    else:
        text = " ".join(f"{turns[at].speaker}: {sentence}" for at, sentence in picked)
        cited = [turns[at] for at, _ in picked]
    draft = authoring.draft(text, Kind.EPISODE, turns[-1], "summary")
    return authoring.create(op, draft._replace(label=SUMMARY, notes={"session": session}), cited)

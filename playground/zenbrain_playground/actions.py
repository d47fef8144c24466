"""What a visitor can do to the memories and the clock. Each returns the sentence that says so."""

import math
from dataclasses import replace

from zenbrain_core import Memory, ZenBrainError
from zenbrain_playground import samples, wording
from zenbrain_playground.scenario import DAY
from zenbrain_playground.session import Session

STEPS = {"day": 1, "week": 7, "month": 30}
SPEAKER = "User"
OTHER_SCOPE = "shared"


def remember(session: Session, text: str, kind: str) -> str:
    text = _typed(text, "Type something to remember first.")
    if kind == "working":
        session.world.do("focus", text)
        return "In working memory, for the next two hours."
    step = ("add_turn", SPEAKER, text) if kind == "turn" else ("store", text, kind)
    memory: Memory = session.world.do(*step)
    session.catalogue.search("", "")
    session.catalogue.page = 0
    number = _select(session, memory.id)
    stored = f"Stored as no. {number} in the {memory.layer} layer. Emotion: {memory.emotion.label}."
    return _what_it_did(session, stored)


def advance(session: Session, step: str) -> str:
    if step not in STEPS:
        raise ZenBrainError(f"Time moves by a day, a week or a month, not by {step!r:.40}.")
    return f"A {step} passed.{_pass(session, STEPS[step] * DAY)}"


def tick(session: Session, more: str) -> str:
    """A day of playing. All the days of one run are one step."""
    _pass(session, DAY)
    world = session.simulation()
    if more and len(world.scenario.steps) > 1:
        world.join_last_advances()
    return ""


def next_review(session: Session) -> str:
    now = session.world.clock.now()
    coming = next((entry for entry in session.schedule() if entry[0] > now), None)
    if coming is None:
        raise ZenBrainError("No review lies ahead. Grade one that is due, or add a memory.")
    due_at, memory_id = coming
    slept = _pass(session, math.ceil((due_at - session.simulation().clock.now()).total_seconds()))
    number, state = _select(session, memory_id), session.brain.inspect(memory_id)
    if state.due_at and state.due_at > session.world.clock.now():
        return f"No. {number} would be due now, but sleep put its review off."
    return f"No. {number} is now due for review.{slept}"


def nightly(session: Session, on: str) -> str:
    world = session.simulation()
    world.scenario = replace(world.scenario, nightly=bool(on))
    return "From now on, each day ends with a sleep." if on else "It sleeps only when you say so."


def sleep(session: Session) -> str:
    report = session.simulation().do("sleep")
    session.catalogue.catch_up()
    session.view = "night"
    return wording.sleep_summary(change.action for change in report.changes)


def review(session: Session, id: str, grade: str) -> str:
    before, number = session.brain.inspect(id), session.catalogue.number(id)
    # The second half of a double click must not count as another review.
    if before.due_at is None or before.due_at > session.world.clock.now():
        return f"No. {number} is graded, and no longer due."
    session.world.do("record_review", id, grade)
    session.selected = id
    after = session.brain.inspect(id)
    change = f"{wording.days(before.stability)} → {wording.days(after.stability)}"
    return f"No. {number} graded “{grade}”. Stability {change}."


def recall(session: Session, text: str) -> str:
    hits = session.world.do("recall", _typed(text, "Type a question first."))
    session.view = "ranking"
    if not hits:
        return "No memory matches those words."
    _select(session, hits[0].memory.id)
    found = wording.counted(len(hits), "memory", "memories")
    return f"Found {found}. Best match: “{wording.shortened(hits[0].memory.text)}”"


def edit(session: Session, id: str, text: str) -> str:
    session.world.do("edit", id, _typed(text, "A memory can’t be empty. Forget it instead."))
    session.reread()
    return _what_it_did(session, f"No. {_select(session, id)} is changed.")


def pin(session: Session, id: str, on: str) -> str:
    session.world.do("pin", id, bool(on))
    return f"No. {_select(session, id)} {'is pinned, and will not fade' if on else 'fades again'}."


def restore(session: Session, id: str) -> str:
    held = session.brain.get(id).status == "quarantined"
    session.world.do("release" if held else "reinstate", id)
    return f"No. {_select(session, id)} is current."


def share(session: Session, id: str) -> str:
    copy = session.world.do("share", id, OTHER_SCOPE)
    number = _select(session, copy.id)
    return _what_it_did(session, f"Copied into the scope “{OTHER_SCOPE}” as no. {number}.")


def forget(session: Session, id: str) -> str:
    count = session.world.do("forget", id)
    session.reread()
    session.view = "memories"
    kept = " The scenario’s steps still hold what you typed, for Undo." if session.scenario else ""
    return f"Forgot {wording.counted(count, 'memory', 'memories')}.{kept}"


def connect(session: Session, source: str, kind: str, target: str) -> str:
    ends = session.catalogue.id_of(source), session.catalogue.id_of(target)
    before = session.brain.inspect(ends[1]).belief
    session.world.do("link", *ends, kind)
    after = session.brain.inspect(ends[1]).belief
    return f"Linked. Confidence in no. {target}: {before:.0%} → {after:.0%}."


def resolve(session: Session, id: str, keep: str) -> str:
    session.world.do("resolve", id, keep)
    return "Both stay." if keep == "both" else f"The {keep} one stays. The other is history."


def sample(session: Session, name: str) -> str:
    if name not in samples.SAMPLES:
        raise ZenBrainError(f"There is no sample {name!r:.40}.")
    try:
        samples.SAMPLES[name](session.simulation())
    finally:
        session.catalogue.catch_up()
    return "Added. Undo takes it out again."


def undo(session: Session) -> str:
    session.undo()
    return "Undone."


def _what_it_did(session: Session, usual: str) -> str:
    """The last write's receipt in words."""
    receipt, number = session.world.receipt, session.catalogue.number
    own = receipt.memory.id
    if receipt.held:
        return f"No. {number(own)} is held in quarantine: {receipt.reason}."
    said = [
        f"Already known as no. {number(own)}, so this counts as a repetition."
        if receipt.known
        else usual
    ]
    said += [f"It replaces no. {number(older.id)}." for older in receipt.superseded]
    if receipt.superseded_by:
        said.append(f"The later no. {number(receipt.superseded_by.id)} replaces it.")
    sides = (side.id for one in receipt.conflicts for side in (one.older, one.newer))
    said += [f"It may contradict no. {number(other)}." for other in sides if other != own]
    if receipt.redacted:
        said.append("A credential was taken out.")
    return " ".join(said)


def _pass(session: Session, seconds: int) -> str:
    world = session.simulation()
    reports = world.do("advance", max(seconds, 0), world.scenario.nightly)
    if not reports:
        return ""
    session.catalogue.catch_up()
    changes = wording.counted(sum(len(report.changes) for report in reports), "change")
    return f" {wording.counted(len(reports), 'night')} of sleep made {changes}."


def _select(session: Session, memory_id: str) -> int:
    session.catalogue.catch_up()
    session.selected = memory_id
    return session.catalogue.number(memory_id)


def _typed(text: str, if_empty: str) -> str:
    if not text.strip():
        raise ZenBrainError(if_empty)
    return text.strip()

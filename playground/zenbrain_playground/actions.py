"""What a visitor can do to the memories and the clock. Each returns the sentence that says so."""

import math
from dataclasses import replace

from zenbrain_core import Memory, ZenBrainError
from zenbrain_playground import fingerprints, samples, sleep_scenes, talk, wording
from zenbrain_playground.scenario import DAY, DEFAULT_SCOPE
from zenbrain_playground.session import Session
from zenbrain_playground.trail import Trail

STEPS = {"day": 1, "week": 7, "month": 30}
JUST_NOW = 5  # seconds
OTHER_SCOPE = "shared"


def remember(session: Session, text: str, kind: str) -> str:
    text, world, scope = (
        _typed(text, "Type something to remember first."),
        session.world,
        session.scope,
    )
    if kind == "working":
        world.do("focus", text, scope=scope)
        return "In working memory, for the next two hours."
    step = ("add_turn", talk.SPEAKER, text) if kind == "turn" else ("store", text, kind)
    memory: Memory = world.do(*step, scope=scope)
    session.catalogue.search("", "")
    session.catalogue.page = 0
    number = _select(session, memory.id)
    place = f"the {memory.layer} layer" + f" of “{scope}”" * (scope != DEFAULT_SCOPE)
    said = _what_it_did(
        session, f"Stored as no. {number} in {place}. Emotion: {memory.emotion.label}."
    )
    return said + _awakening(session, memory.id)


def say(session: Session, text: str) -> str:
    session.world.do("say", _typed(text, "Type a message first."), scope=session.scope)
    session.catalogue.catch_up()
    session.selected = session.world.journal.touched
    session.view, session.message = "talk", None
    return ""


def advance(session: Session, step: str) -> str:
    if step not in STEPS:
        raise ZenBrainError(f"Time moves by a day, a week or a month, not by {step!r:.40}.")
    return f"A {step} passed.{_pass(session, STEPS[step] * DAY)}"


def tick(session: Session, more: str) -> str:
    """A day of playing. All the days of one run are one step."""
    if more and session.trail.marks and not session.trail.undone:
        session.simulation().go_on(DAY)
        session.trail = Trail(session.trail.marks)
        session.catalogue.catch_up()
    else:
        _pass(session, DAY)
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
    night = session.simulation().do("sleep")
    session.catalogue.catch_up()
    session.view, session.night = "night", len(session.world.journal.nights) - 1
    session.outbox["slept"] = sleep_scenes.scenes(session.world, night)
    return wording.sleep_summary(change.action for change in night.changes)


def review(session: Session, id: str, grade: str) -> str:
    before = session.brain.inspect(id)
    session.world.do("record_review", id, grade)
    session.selected, after = id, session.brain.inspect(id)
    said = f"No. {session.world.number(id)} graded “{grade}”."
    if after.due_at:
        wait = wording.interval(after.due_at - session.world.clock.now())
        change = f"{wording.days(before.stability)} → {wording.days(after.stability)}"
        said += f" Stability {change}; next review in {wait}."
    return said + _awakening(session, id)


def recall(session: Session, text: str) -> str:
    world, query = session.world, _typed(text, "Type a question first.")
    hits = (world.ask(query) if session.is_past else world.do("recall", query)).hits
    if session.view != "map":
        session.view = "ranking"
    then = f"As of {wording.date(world.clock.now())}: " * session.is_past
    if not hits:
        return f"{then}No memory matches that."
    session.selected = best = hits[0][0]
    found = wording.counted(len(hits), "memory", "memories")
    said = f"{then}Found {found}. Best match: “{wording.shortened(world.brain.get(best).text)}”"
    return said + "".join(_awakening(session, id) for id, _ in hits)


def edit(session: Session, id: str, text: str, was: str) -> str:
    """`was` is the fingerprint of the memory as the form showed it."""
    current, before = session.brain.get(id), list(session.catalogue.ids)
    if was and was != fingerprints.of(current):
        raise ZenBrainError(
            f"Another program has changed it to “{wording.shortened(current.text)}”. "
            "Your text is still in the box: save again to replace that."
        )
    session.world.do("edit", id, _typed(text, "A memory can’t be empty. Forget it instead."))
    session.reread()
    said = _what_it_did(session, f"No. {_select(session, id)} is changed.")
    gone = sorted(map(session.world.number, {*before} - {*session.catalogue.ids}))
    return said + "".join(
        f" No. {one} was drawn from the old words, so it is gone." for one in gone
    )


def pin(session: Session, id: str, on: str) -> str:
    session.world.do("pin", id, bool(on))
    now = f"fades again, and is at {wording.percent(session.brain.retention(id))}"
    return f"No. {_select(session, id)} {'is pinned, and will not fade' if on else now}."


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


def redo(session: Session) -> str:
    session.redo()
    return "Done again."


def _what_it_did(session: Session, usual: str) -> str:
    """The last write's receipt in words."""
    receipt, number = session.world.receipt, session.world.number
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


def _awakening(session: Session, memory_id: str) -> str:
    last = session.brain.history(memory_id)[-1]
    if last.kind != "revived" or (session.world.clock.now() - last.at).total_seconds() > JUST_NOW:
        return ""
    return f" No. {session.world.number(memory_id)} was dormant, and is awake again."


def _pass(session: Session, seconds: int) -> str:
    world = session.simulation()
    reports = world.do("advance", max(seconds, 0), world.scenario.nightly)
    if not reports:
        return ""
    session.catalogue.catch_up()
    session.night = None
    changes = wording.counted(sum(len(report.changes) for report in reports), "change")
    return f" {wording.counted(len(reports), 'night')} of sleep made {changes}."


def _select(session: Session, memory_id: str) -> int:
    session.catalogue.catch_up()
    session.selected = memory_id
    return session.world.number(memory_id)


def _typed(text: str, if_empty: str) -> str:
    if not text.strip():
        raise ZenBrainError(if_empty)
    return text.strip()

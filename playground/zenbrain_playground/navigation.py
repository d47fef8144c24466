"""Actions that only change what is shown."""

from dataclasses import replace

from zenbrain_core import ZenBrainError
from zenbrain_playground import knobs, wording
from zenbrain_playground.lessons import LESSONS
from zenbrain_playground.session import Session


def show(session: Session, view: str) -> str:
    if view not in wording.VIEWS:
        raise ZenBrainError(f"There is no view {view!r:.40}.")
    if view == "what_if":
        session.return_to_present()
    session.view, session.lesson = view, None
    return ""


def select(session: Session, id: str, view: str) -> str:
    session.selected = session.brain.get(id).id
    return show(session, view) if view else ""


def search(session: Session, text: str, status: str) -> str:
    session.catalogue.search(text.strip(), status)
    session.catalogue.page = 0
    return ""


def turn(session: Session, to: str) -> str:
    session.catalogue.turn(1 if to == "next" else -1)
    return ""


def look_back(session: Session, day: str) -> str:
    if not day.isdecimal() or len(day) > 6:
        raise ZenBrainError(f"There is no day {day!r:.40}.")
    session.look_back(int(day))
    if session.view == "what_if":  # it compares whole histories
        session.view = "memories"
    return ""


def open_night(session: Session, night: str) -> str:
    if night not in map(str, range(len(session.world.journal.nights))):
        raise ZenBrainError(f"There is no night {night!r:.40}.")
    session.view, session.night = "night", int(night)
    return ""


def open_message(session: Session, id: str) -> str:
    session.view, session.message = "talk", id
    return ""


def open_day(session: Session, day: str) -> str:
    session.view, session.day = "calendar", day
    return ""


def refresh(session: Session) -> str:
    """Every answer has what other processes have changed, so there is nothing more to do."""
    return ""


def scope(session: Session, name: str) -> str:
    session.scope = name
    return ""


def what_if(session: Session, name: str, value: str) -> str:
    suggested = knobs.PARAMETERS[name].suggested if name in knobs.PARAMETERS else 0
    try:
        amount = float(value) if value else suggested
    except ValueError:
        raise ZenBrainError(f"{value!r:.40} is not a number.") from None
    world = session.simulation()
    world.scenario = replace(world.scenario, what_if=(name, amount))
    # Two curves that lie on each other show nothing, so turn to a memory that is affected.
    twin = session.twin()
    for memory_id in filter(None, (session.selected, *session.catalogue.shown())):
        other = twin.counterpart(world.brain.get(memory_id))
        if other and twin.world.brain.curve(other) != world.brain.curve(memory_id):
            session.selected = memory_id
            break
    return ""


def lesson(session: Session, name: str, guess: str) -> str:
    if name not in LESSONS:
        raise ZenBrainError(f"There is no lesson {name!r:.40}.")
    session.view, session.lesson = "lessons", name
    _note_guess(session, name, guess)
    return ""


def recall_guesses(session: Session, guesses: str) -> str:
    """Those that the browser kept, as `name=guess`, with commas between them."""
    for name, _, guess in (one.partition("=") for one in guesses.split(",")):
        if name in LESSONS:
            _note_guess(session, name, guess)
    return ""


def _note_guess(session: Session, name: str, guess: str) -> None:
    """The first guess stands."""
    if guess in map(str, range(len(LESSONS[name].choices))):
        session.guesses.setdefault(name, int(guess))
        session.outbox["guesses"] = ",".join(f"{one}={n}" for one, n in session.guesses.items())

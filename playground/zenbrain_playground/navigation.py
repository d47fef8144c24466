"""Actions that only change what is shown."""

from dataclasses import replace

from zenbrain_core import ZenBrainError
from zenbrain_playground import knobs, wording
from zenbrain_playground.lessons import LESSONS
from zenbrain_playground.session import Session


def show(session: Session, view: str) -> str:
    if view not in wording.VIEWS:
        raise ZenBrainError(f"There is no view {view!r:.40}.")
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
    twin = session.twin(world)
    for memory_id in filter(None, (session.selected, *session.catalogue.shown())):
        other = twin.counterpart(memory_id, world.brain.get(memory_id).text)
        if other and twin.world.brain.curve(other) != world.brain.curve(memory_id):
            session.selected = memory_id
            break
    return ""


def lesson(session: Session, name: str, guess: str) -> str:
    if name not in LESSONS:
        raise ZenBrainError(f"There is no lesson {name!r:.40}.")
    session.view, session.lesson = "lessons", name
    session.guesses.pop(name, None)
    if guess in map(str, range(len(LESSONS[name].choices))):
        session.guesses[name] = int(guess)
    return ""

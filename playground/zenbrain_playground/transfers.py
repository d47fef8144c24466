"""Actions that bring a whole scenario in, or hand one out."""

import base64
from collections.abc import Iterator
from contextlib import contextmanager

from zenbrain_core import ZenBrainError
from zenbrain_playground import (
    checkpoints,
    databases,
    imports,
    lessons,
    packing,
    script,
    stories,
    wording,
)
from zenbrain_playground.scenario import Database, Scenario
from zenbrain_playground.session import Session

LONGEST_COPIED = 200_000  # characters; a longer script is saved as a file


def reset(session: Session) -> str:
    if session.live:
        session.back_to_store()
        return "Back at your store. The copy is gone."
    return "Back at the example." + _shelve(session, Scenario(), "The example")


def clear(session: Session) -> str:
    with _opening(session, "An empty store"):
        return "Nothing is remembered." + _shelve(session, Scenario("empty"), "From nothing")


def open_saved(session: Session, line: str, database: str, checkpoint: str) -> str:
    with _opening(session, "Your saved work"):
        scenario, trail = packing.unpack_with_trail(line, _decoded(database))
        kept = checkpoints.from_text(checkpoint, scenario)
        try:
            session.open(scenario, trail, kept)
        except ZenBrainError:
            if not kept:
                raise
            session.open(scenario, trail)
    session.outbox["resumed"] = True
    return "Your work is as you left it." + _skipped(session)


def open_link(session: Session, line: str) -> str:
    with _opening(session, "The link"):
        _shelve(session, packing.unpack(line), "From a link", is_visitors=True)
    return "Opened the link’s scenario, and put it on your shelf." + _skipped(session)


def open_lesson(session: Session, name: str) -> str:
    with _opening(session, "The lesson"):
        if name not in lessons.LESSONS:
            raise ZenBrainError("There is none of that name.")
        title = f"Lesson: {lessons.LESSONS[name].title}"
        return "This is the lesson’s history." + _shelve(
            session, lessons.result(name).scenario, title
        )


def open_story(session: Session, name: str) -> str:
    with _opening(session, "The story"):
        if name not in stories.STORIES:
            raise ZenBrainError("There is none of that name.")
        story = stories.STORIES[name]
        kept = _shelve(session, stories.scenario(name), story.title)
    session.view, session.story = story.view, story
    newest = session.brain.memories(newest_first=True)
    session.selected = next(one.id for one in newest if story.selected in one.text)
    return f"This is the story of {story.title.lower()}.{kept}"


def upload(session: Session, name: str, content: str, size: str) -> str:
    with _opening(session, "The file"):
        # The page doesn't read a file that is too large. It sends only its size.
        if size.isdecimal() and int(size) > databases.MOST_BYTES:
            raise ZenBrainError(databases.TOO_LARGE)
        start, note = databases.uploaded(_decoded(content), name)
        kept = _shelve(session, Scenario(start), name, is_visitors=True)
    count = wording.counted(len(session.catalogue.ids), "memory", "memories")
    return f"Opened a copy of the file, with {count}." + (f" {note}" if note else kept)


def import_file(session: Session, name: str, content: str, size: str) -> str:
    with _opening(session, "The file"):
        data = _decoded(content)
        if max(len(data), int(size[:20]) if size.isdecimal() else 0) > imports.MOST_BYTES:
            raise ZenBrainError(imports.TOO_LARGE)
        _import(session, imports.Upload(name, data, _scenario(session)))
    return ""


def import_again(session: Session, date_order: str, text_field: str, encoding: str) -> str:
    """With the visitor's answer, in place of the last attempt."""
    last = session.imported
    if last is None or not last.questions(session.scenario):
        raise ZenBrainError("Choose the file again.")
    given = {"date_order": date_order, "text_field": text_field, "encoding": encoding}
    answers = last.upload.answers | {name: one for name in given if (one := given[name].strip())}
    _import(session, last.upload._replace(answers=answers))
    return ""


def dismiss_import(session: Session) -> str:
    session.imported = None
    return ""


def _import(session: Session, upload: imports.Upload) -> None:
    done, is_retry = imports.run(upload), upload.into != session.scenario
    if done.after != session.scenario:
        _shelve(session, done.after, f"With {upload.name}", is_visitors=True)
        session.outbox["shelve"]["retry"] = is_retry
    session.imported = done


def _shelve(session: Session, scenario: Scenario, name: str, *, is_visitors: bool = False) -> str:
    """Open it as a new entry of the shelf, and say where the earlier work is, if there was any.

    An entry that the page can't make again is always listed.
    """
    earlier = session.scenario
    had_work = any(session.trail) or (earlier is not None and isinstance(earlier.start, Database))
    session.open(scenario)
    session.view = "memories"
    session.outbox["shelve"] = {"name": wording.shortened(name, 60), "listed": is_visitors}
    return " Your earlier work is on the shelf." * had_work


def _skipped(session: Session) -> str:
    skipped = session.world.journal.skipped
    if not skipped:
        return ""
    place, reason = skipped[0]
    count = wording.counted(len(skipped), "step was", "steps were")
    return f" {count} skipped. The first is step {place + 1}: {reason}."


def copy_link(session: Session) -> str:
    scenario = session.scenario
    if scenario is None or isinstance(scenario.start, Database):
        raise ZenBrainError(
            "A link can’t carry a database or an import. Download the database and share the file."
        )
    session.outbox["handout"] = {"kind": "link", "text": packing.pack(scenario)}
    return ""


def copy_python(session: Session) -> str:
    _scenario(session)
    text = script.python(session.simulation())
    if len(text) <= LONGEST_COPIED:
        session.outbox["handout"] = {"kind": "python", "text": text}
        return ""
    session.outbox["file"] = {"name": "scenario.py", "content": _encoded(text.encode())}
    return "The script holds the whole database, so it was saved as scenario.py."


def download(session: Session) -> str:
    _scenario(session)
    world = session.simulation()
    name = databases.file_name(world.clock.now())
    session.outbox["file"] = {"name": name, "content": _encoded(world.content())}
    session.outbox["handout"] = {"kind": "opening", "text": script.opening(world, name)}
    return ""


def _scenario(session: Session) -> Scenario:
    if session.scenario is None:
        raise ZenBrainError("This is your own store. Let some time pass to simulate on a copy.")
    return session.scenario


@contextmanager
def _opening(session: Session, what: str) -> Iterator[None]:
    if session.live:
        raise ZenBrainError("The dashboard shows only its store. Start it without --db for that.")
    try:
        yield
    except ZenBrainError as error:
        cause = str(error).rstrip(".")
        cause = cause[:1].upper() + cause[1:]
        raise ZenBrainError(f"{what} could not be opened. {cause}. Nothing was changed.") from error


def _decoded(content: str) -> bytes:
    try:
        return base64.b64decode(content, validate=True)
    except ValueError as error:
        raise ZenBrainError(packing.DAMAGED) from error


def _encoded(content: bytes) -> str:
    return base64.b64encode(content).decode()

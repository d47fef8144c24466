"""Actions that bring a whole scenario in, or hand one out."""

import base64
from collections.abc import Iterator
from contextlib import contextmanager

from zenbrain_core import ZenBrainError
from zenbrain_playground import databases, imports, lessons, packing, script, wording
from zenbrain_playground.scenario import Database, Scenario
from zenbrain_playground.session import Session


def reset(session: Session) -> str:
    if session.live:
        session.back_to_store()
        return "Back at your store. The copy is gone."
    session.open(Scenario())
    session.view = "memories"
    return "Back at the example. Undo brings your work back."


def clear(session: Session) -> str:
    with _opening(session, "An empty store"):
        session.open(Scenario("empty"))
    return "Nothing is remembered. Undo brings your work back."


def open_saved(session: Session, line: str, database: str) -> str:
    with _opening(session, "Your saved work"):
        session.open(packing.unpack(line, _decoded(database)))
    return "Your work is as you left it."


def open_link(session: Session, line: str) -> str:
    with _opening(session, "The link"):
        session.open(packing.unpack(line))
    return "Opened the link’s scenario."


def open_lesson(session: Session, name: str) -> str:
    with _opening(session, "The lesson"):
        if name not in lessons.LESSONS:
            raise ZenBrainError("There is none of that name.")
        session.open(lessons.result(name).scenario)
    session.view = "memories"
    return "This is the lesson’s history. Undo brings your work back."


def upload(session: Session, name: str, content: str, size: str) -> str:
    with _opening(session, "The file"):
        # The page doesn't read a file that is too large. It sends only its size.
        if size.isdecimal() and int(size) > databases.MOST_BYTES:
            raise ZenBrainError(databases.TOO_LARGE)
        session.open(Scenario(databases.uploaded(_decoded(content), name)))
    session.view = "memories"
    count = wording.counted(len(session.catalogue.ids), "memory", "memories")
    return f"Opened a copy of the file, with {count}. Undo brings your work back."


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
    done = imports.run(upload)
    if done.after != session.scenario:
        session.open(done.after)
        session.view = "memories"
    session.imported = done


def copy_link(session: Session) -> str:
    scenario = session.scenario
    if scenario is None or isinstance(scenario.start, Database):
        raise ZenBrainError(
            "A link can’t carry a database or an import. Download the database and share the file."
        )
    session.handout = {"kind": "link", "text": packing.pack(scenario)}
    return ""


def copy_python(session: Session) -> str:
    session.handout = {"kind": "python", "text": script.python(_scenario(session))}
    return ""


def download(session: Session) -> str:
    name = databases.file_name(session.world.clock.now())
    content = base64.b64encode(databases.exported(_scenario(session))).decode()
    session.handout = {"kind": "file", "name": name, "text": content}
    return f"Open it in Python with MemoryCoordinator({name!r})."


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

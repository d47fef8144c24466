"""`zenbrain meeting`."""

import argparse
import os
import sys
from collections.abc import Iterator
from datetime import time

from zenbrain_core.cli import common, declare, output
from zenbrain_core.cli.listing import Listing
from zenbrain_core.cli.output import YELLOW, Line, one_line, paint
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.exchange.importing import decoding, walking
from zenbrain_core.model.meeting import Meeting, MeetingHeading
from zenbrain_core.workspace import moments

_ADDING = ("title", "at", "date_order", "encoding", "tags", "dry_run")
_PROBLEMS_SHOWN = 20


@declare.argument(
    "action", nargs="?", default="list", metavar="list|add|show|forget", help="default: list"
)
@declare.argument("target", nargs="?", metavar="file|id", help="- reads standard input")
@declare.argument("--title", help="default: its heading, or the file's name")
@declare.argument(
    "--at", "--date", metavar="TIME", help="when it began; default: from its heading or name"
)
@declare.date_order
@declare.argument("--encoding", help="as cp1251; default: detected")
@declare.tags("tag all of it")
@declare.flag("--dry-run", help="show it, and store nothing")
@declare.flag("--turns", help="print what was said too")
@declare.scope
def run_meeting(options: argparse.Namespace) -> None:
    """A transcript is WebVTT, SRT or lines of "Name: text". Its action items join `zenbrain task`.

    Examples:
    zenbrain meeting add standup.vtt --at 2026-03-02
    zenbrain meeting
    zenbrain meeting show 3f2a9c1d5e7b --turns
    zenbrain meeting forget 3f2a9c1d5e7b
    """
    actions = {"list": _list, "add": _add, "show": _show, "forget": _forget}
    if options.action not in actions:
        if options.target or not (options.action == "-" or os.path.exists(options.action)):
            raise InvalidInputError(f"{options.action!r:.60} is no file, nor {', '.join(actions)}")
        options.action, options.target = "add", options.action
    given = [name for name in _ADDING if getattr(options, name)]
    if given and options.action != "add":
        raise InvalidInputError(f"--{given[0].replace('_', '-')} goes with: zenbrain meeting add")
    if options.action in ("show", "forget") and options.target is None:
        raise InvalidInputError("give a meeting's id: zenbrain meeting lists them")
    actions[options.action](options)


def _add(options: argparse.Namespace) -> None:
    zone = common.zone(options)
    start = moments.first(options.at, zone, "--at")
    local = start and start.astimezone(zone)
    name, text = _read(options)
    with (
        common.leaving_no_empty_store(options),
        common.open_workspace(options, create=not options.dry_run) as workspace,
    ):
        report = workspace.brain.add_meeting(
            text,
            title=options.title,
            at=local.date() if local and local.time() == time() else local,
            name=name,
            date_order=options.date_order,
            tags=options.tags,
            scope=options.scope,
            dry_run=options.dry_run,
        )
        verb = "Known" if not report.added else "Would add" if report.dry_run else "Added"
        lines = _lines(options, Listing(options, workspace), report.meeting, f"{verb} ")
        output.show(options, report, lines)
    for problem in report.problems[:_PROBLEMS_SHOWN]:
        output.warn(f"{problem.place}: {problem.reason}")
    if report.problems[_PROBLEMS_SHOWN:]:
        output.warn(f"{len(report.problems):,} problems in all: --json lists them")
    for note in report.notes:
        output.warn(note)


def _read(options: argparse.Namespace) -> tuple[str | None, str]:
    """The file's name, if it has one, and its text."""
    path = options.target
    if path is None and common.is_interactive():
        raise InvalidInputError("give a file, or - to read standard input")
    name = None if path in (None, "-") else walking.printable(os.path.basename(path))
    encoding = options.encoding and decoding.codec(options.encoding)
    try:
        if name is None:
            source = walking.read_whole(sys.stdin.buffer, "standard input", encoding)
        else:
            source = walking.file(os.path.expanduser(path), name, encoding)
        text = decoding.text_of(source)
        for note in text.notes:
            output.warn(note.text)
        return name, text.read()
    except InvalidInputError as error:
        raise InvalidInputError(f"{walking.printable(path or '-')}: {error}") from error


def _list(options: argparse.Namespace) -> None:
    if options.target is not None:
        raise InvalidInputError("meeting list takes no file or id")
    with common.open_workspace(options, create=False) as workspace:
        listing, found = Listing(options, workspace), workspace.brain.meetings(scope=options.scope)
    lines = (Line(_heading(listing, one, one.turns)) for one in found)
    output.show(options, found, lines, if_empty="no meetings")


def _show(options: argparse.Namespace) -> None:
    with common.open_workspace(options, create=False) as workspace:
        meeting = workspace.brain.meeting(options.target, scope=options.scope)
        output.show(options, meeting, _lines(options, Listing(options, workspace), meeting))


def _forget(options: argparse.Namespace) -> None:
    with common.open_workspace(options, create=False) as workspace:
        count = workspace.brain.forget_meeting(options.target, scope=options.scope)
    output.show(options, {"forgotten": count}, [f"Forgot {output.count(count)}"])


def _heading(listing: Listing, meeting: Meeting | MeetingHeading, turns: int) -> str:
    start = listing.time(meeting.started_at).removesuffix(" 00:00")
    marks = f"{start}, {output.count(turns, 'turn', 'turns')}"
    return f"{paint(meeting.id, YELLOW)} [{marks}] {one_line(meeting.title)}"


def _lines(
    options: argparse.Namespace, listing: Listing, meeting: Meeting, verb: str = ""
) -> Iterator[str]:
    yield Line(verb + _heading(listing, meeting, len(meeting.turns)))
    if meeting.speakers:
        yield f"Speakers: {one_line(', '.join(meeting.speakers))}"
    if meeting.summary:
        yield f"Summary: {one_line(meeting.summary.text)}"
    yield "Decisions:" if meeting.decisions else "Decisions: none"
    yield from (f"  {one.id} {one_line(one.text)}" for one in meeting.decisions)
    yield "Action items:" if meeting.tasks else "Action items: none"
    for task in meeting.tasks:
        marks = [
            f"for {task.owner}" if task.owner else "no owner",
            f"due {listing.time(task.due_at)[:10]}" if task.due_at else "",
            "done" if task.done_at else "",
        ]
        yield one_line(f"  {task.memory.id} [{', '.join(filter(None, marks))}] {task.memory.text}")
    if options.turns:
        yield "Turns:"
        for turn in meeting.turns:
            marks = [listing.time(turn.created_at)[11:], turn.speaker or ""]
            yield one_line(f"  {turn.id} [{', '.join(filter(None, marks))}] {turn.text}")
    if meeting.quarantined:
        yield f"In quarantine: {meeting.quarantined}; see zenbrain list --status quarantined"

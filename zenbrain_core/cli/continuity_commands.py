"""`zenbrain focus`, `task`, `snapshot`, `handoff` and `resume`."""

import argparse
from collections.abc import Callable
from typing import Any

from zenbrain_core._support import inputs
from zenbrain_core._support.plain import plain
from zenbrain_core.agents import session_start
from zenbrain_core.cli import common, declare, output, receipt_lines
from zenbrain_core.cli.listing import Listing
from zenbrain_core.cli.output import Line
from zenbrain_core.errors import InvalidInputError, NotFoundError
from zenbrain_core.model import Receipt, Status, Task
from zenbrain_core.verbs.write_verbs import ReceiptVerbs
from zenbrain_core.workspace import moments


@declare.text
@declare.argument("--importance", type=float, default=0.5, metavar="0..1", help="default: 0.5")
@declare.either(
    declare.flag("--drop", help="drop this text"), declare.flag("--clear", help="drop everything")
)
@declare.scope
def run_focus(options: argparse.Namespace) -> None:
    """Working memory holds seven items, which are in every context for two hours.

    Examples:
    zenbrain focus "the login test is flaky"
    zenbrain focus
    zenbrain focus --clear
    """
    text, scope = inputs.text(common.text_of(options.text)) if options.text else None, options.scope
    if (options.drop and text is None) or (options.clear and text is not None):
        raise InvalidInputError("--drop takes a text, and --clear takes none")
    is_adding = text is not None and not options.drop
    with (common.open_workspace if is_adding else common.open_or_empty)(options) as workspace:
        brain = workspace.brain
        if options.drop and text not in [item.text for item in brain.working_memory(scope=scope)]:
            raise NotFoundError(f"{text!r:.60} is not in working memory")
        if options.drop or options.clear:
            brain.unfocus(text, scope=scope)
        elif text is not None:
            brain.focus(text, importance=options.importance, scope=scope)
        items = brain.working_memory(scope=scope)
    lines = [f"{item.activation:4.0%} {output.one_line(item.text)}" for item in items]
    output.show(options, items, lines or ["Working memory is empty"])


@declare.argument(
    "action", nargs="?", choices=("list", "add", "done"), default="list", help="default: list"
)
@declare.argument("words", nargs="*", metavar="text|id", help="what to add, or to finish")
@declare.argument("--owner", help="who is to do it")
@declare.argument("--due", metavar="TIME", help="as 2026-03-01, or 'next Friday'")
@declare.flag("--done", help="list the finished tasks")
@declare.scope
def run_task(options: argparse.Namespace) -> None:
    """An open task doesn't fade, and is in every `zenbrain resume`.

    Examples:
    zenbrain task add "Rotate the staging keys" --owner Ann --due tomorrow
    zenbrain task
    zenbrain task done 3f2a9c1d5e7b8a60
    """
    if options.action != "add" and (options.owner, options.due) != (None, None):
        raise InvalidInputError("--owner and --due go with: zenbrain task add")
    {"add": _add_task, "done": _finish_task, "list": _list_tasks}[options.action](options)


def _add_task(options: argparse.Namespace) -> None:
    text = inputs.text(common.text_of(options.words))
    due = moments.last(options.due, common.zone(options), "--due")
    with common.open_workspace(options) as workspace:
        task = workspace.brain.add_task(text, owner=options.owner, due=due, scope=options.scope)
        _show_task(options, Listing(options, workspace), "Added", task)
    if task.memory.status == Status.QUARANTINED:
        output.warn(f"it is quarantined; if it is harmless: zenbrain release {task.memory.id}")


def _finish_task(options: argparse.Namespace) -> None:
    if len(options.words) != 1:
        raise InvalidInputError("give the id of one task: zenbrain task lists them")
    with common.open_or_empty(options) as workspace:
        task = workspace.owner(options.words[0]).finish_task(options.words[0])
        _show_task(options, Listing(options, workspace), "Finished", task)


def _list_tasks(options: argparse.Namespace) -> None:
    if options.words:
        raise InvalidInputError("task list takes no text")
    with common.open_or_empty(options) as workspace:
        listing = Listing(options, workspace)
        tasks = workspace.brain.tasks(done=options.done, scope=options.scope)
        result = [_fields(listing, task) for task in tasks]
        none = f"no {'finished' if options.done else 'open'} tasks"
        output.show(options, result, (_line(listing, task) for task in tasks), if_empty=none)


def _show_task(options: argparse.Namespace, listing: Listing, verb: str, task: Task) -> None:
    output.show(options, _fields(listing, task), [Line(f"{verb} {_line(listing, task)}")])


def _fields(listing: Listing, task: Task) -> dict[str, Any]:
    own = {"owner": task.owner, "due_at": task.due_at, "done_at": task.done_at}
    return listing.fields(task.memory) | own


def _line(listing: Listing, task: Task) -> Line:
    marks = [
        f"for {task.owner}" if task.owner else "",
        f"due {listing.time(task.due_at).removesuffix(' 23:59')}" if task.due_at else "",
        f"done {listing.time(task.done_at)}" if task.done_at else "",
    ]
    return listing.line(task.memory, *marks)


@declare.text
@declare.scope
def run_snapshot(options: argparse.Namespace) -> None:
    """It takes the place of the last snapshot.

    Examples:
    zenbrain snapshot "Two of five endpoints are migrated"
    """
    _leave(options, ReceiptVerbs.snapshot)


@declare.text
@declare.scope
def run_handoff(options: argparse.Namespace) -> None:
    """It takes the place of the last handoff, and `zenbrain resume` shows what is new since.

    Examples:
    zenbrain handoff "The migration is written; run it on staging next"
    """
    _leave(options, ReceiptVerbs.handoff)


def _leave(options: argparse.Namespace, note: Callable[..., Receipt]) -> None:
    text = inputs.text(common.text_of(options.text))
    with common.open_workspace(options) as workspace:
        receipt = note(workspace.brain.with_receipts, text, scope=options.scope)
        receipt_lines.show(options, workspace, receipt, "Noted")


@declare.argument("--since", metavar="TIME", help="what is new; default: the last handoff")
@declare.number("--budget", default=1500, metavar="TOKENS")
@declare.scope
def run_resume(options: argparse.Namespace) -> None:
    """The snapshot, the handoff, open tasks, what is new and what is worth knowing, for a prompt.

    Examples:
    zenbrain resume
    zenbrain resume --since yesterday --budget 800
    """
    since = moments.first(options.since, common.zone(options), "--since")
    with common.open_or_empty(options) as workspace:
        briefing = workspace.brain.briefing(since=since, budget=options.budget, scope=options.scope)
        text = briefing.text
        if since is None:
            text = session_start.resuming(workspace, briefing, options.scope, options.budget)
    output.show(options, plain(briefing) | {"text": text}, filter(None, [text]))
    if briefing.conflicts and not options.json:
        count = output.count(len(briefing.conflicts), "conflict is", "conflicts are")
        output.warn(f"{count} open: see zenbrain conflicts")
    elif not text and not options.json:
        output.warn("nothing to resume")

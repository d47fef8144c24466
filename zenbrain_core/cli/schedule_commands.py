"""`zenbrain review`, `outcome` and `sleep`."""

import argparse
from collections import Counter
from collections.abc import Iterator

from zenbrain_core._support.plain import plain
from zenbrain_core.cli import common, declare, output
from zenbrain_core.cli.listing import Listing
from zenbrain_core.cli.output import Line
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.model import Grade, SleepReport
from zenbrain_core.workspace import Workspace, moments

_CHANGES_SHOWN = 20


@declare.argument("id", nargs="?", help="the memory to grade")
@declare.argument(
    "grade", nargs="?", choices=[*map(str, Grade), *"1234"], help="how well it was remembered"
)
@declare.argument("--at", metavar="TIME", help="when, for a past review")
@declare.argument("--context", help="a few words on the setting of this review")
@declare.number("-n", "--limit", default=20)
@declare.argument("--scope", help="list this scope alone")
@declare.argument("--kind", choices=common.KINDS, help="list this kind alone")
def run_review(options: argparse.Namespace) -> None:
    """The weakest come first.

    Examples:
    zenbrain review
    zenbrain review 3f2a9c1d5e7b8a60 good
    """
    if options.id is not None and options.grade is None:
        raise InvalidInputError(f"give a grade after the id: {', '.join(Grade)}")
    with common.open_or_empty(options) as workspace:
        listing = Listing(options, workspace)
        if options.id is None:
            _show_queue(options, workspace, listing)
            return
        brain = workspace.owner(options.id)
        at = moments.happened(options.at, common.zone(options), "--at")
        memory = brain.record_review(options.id, options.grade, context=options.context, at=at)
        due_at = brain.inspect(memory.id).due_at
        marks = [f"next due {listing.time(due_at)}"] if due_at else []
        line = Line(f"Reviewed {listing.line(memory, *marks)}")
        output.show(options, listing.fields(memory) | {"due_at": due_at}, [line])


def _show_queue(options: argparse.Namespace, workspace: Workspace, listing: Listing) -> None:
    due = [
        (brain.retention(memory.id), memory)
        for brain in workspace.brains
        for memory in brain.review_queue(
            limit=options.limit + 1, scope=options.scope, kind=options.kind
        )
    ]
    shown = sorted(due, key=lambda pair: pair[0])[: options.limit]
    output.show(
        options,
        [listing.fields(memory) | {"retention": retention} for retention, memory in shown],
        (listing.line(memory, f"retention {retention:.0%}") for retention, memory in shown),
        if_empty="" if due else "nothing is due",
    )
    if len(due) > len(shown):
        output.warn("more are due: raise --limit")


@declare.argument("result", choices=("good", "bad"), help="whether it helped")
@declare.argument(
    "ids", nargs="*", default=[], metavar="id", help="default: the last recall or context"
)
@declare.argument("--scope", help="whose last recall is meant, if several are in use")
def run_outcome(options: argparse.Namespace) -> None:
    """What helped fades more slowly, and what misled fades faster.

    Examples:
    zenbrain outcome good
    zenbrain outcome bad 3f2a9c1d5e7b8a60
    """
    with common.open_or_empty(options) as workspace:
        memories = workspace.outcome(options.result, ids=options.ids or None, scope=options.scope)
        heading = f"Noted a {options.result} outcome for {output.count(len(memories))}:"
        Listing(options, workspace).show_all(memories, heading)


@declare.flag("--dry-run", help="report, and change nothing")
@declare.flag("--all", help="list every change, not the first 20")
def run_sleep(options: argparse.Namespace) -> None:
    """In a project, the global store sleeps too. It is safe to repeat.

    Examples:
    zenbrain sleep --dry-run
    zenbrain sleep --all
    """
    reports = {}
    with common.open_or_empty(options) as workspace:
        for brain in workspace.brains:
            with output.working(f"The {workspace.role(brain)} store is sleeping"):
                reports[workspace.role(brain)] = workspace.sleep(brain, dry_run=options.dry_run)
    changes = [
        plain(change) | {"store": role} for role in reports for change in reports[role].changes
    ]
    first = next(iter(reports.values()))
    result = {"at": first.at, "dry_run": first.dry_run, "changes": changes, "graph": first.graph}
    most = None if options.all else _CHANGES_SHOWN
    output.show(
        options, result, (line for one in reports.items() for line in _sleep_lines(*one, most))
    )


def _sleep_lines(role: str, report: SleepReport, most: int | None) -> Iterator[str]:
    def value(one: float | str | None) -> str:
        return f"{one:.4g}" if isinstance(one, float) else "none" if one is None else f"{one!s:.80}"

    tally = Counter(change.action.replace("_", " ") for change in report.changes)
    summary = ", ".join(f"{number:,} {action}" for action, number in tally.items())
    verb = "would sleep (dry run)" if report.dry_run else "slept"
    yield f"The {role} store {verb}: {summary or 'no changes'}"
    for change in report.changes[:most]:
        what = " ".join([change.action.replace("_", " "), *change.memory_ids])
        moved = f"{change.field} {value(change.before)} -> {value(change.after)}"
        yield output.one_line(f"  {what}: {moved} ({change.reason})")
    if most is not None and len(report.changes) > most:
        yield f"  and {len(report.changes) - most:,} more, which --all or --json would list"

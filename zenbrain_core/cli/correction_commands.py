"""`zenbrain edit`, `pin`, `conflicts`, `resolve`, `invalidate`, `reinstate` and `release`."""

import argparse
from collections.abc import Iterator

from zenbrain_core.cli import common, declare, output, receipt_lines
from zenbrain_core.cli.listing import Listing
from zenbrain_core.cli.output import Line
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.model import Conflict, Status


@declare.argument("id", help="the memory")
@declare.argument("text", nargs="*", default=[], help="its new text; - reads standard input")
@declare.tags("a tag to add")
@declare.argument("--untag", action="append", metavar="TAG", help="a tag to remove")
@declare.metadata("a field of the metadata that replaces its own")
@declare.argument("--importance", type=float, metavar="0..1", help="its new importance")
@declare.argument("--confidence", choices=common.CONFIDENCES, help="how it is known")
def run_edit(options: argparse.Namespace) -> None:
    """The old words go. To keep them in history, use `zenbrain remember --supersedes`.

    Examples:
    zenbrain edit 3f2a9c1d5e7b8a60 "Staging runs PostgreSQL 17"
    zenbrain edit 3f2a9c1d5e7b8a60 --tag db --untag draft --confidence verified
    """
    text = common.text_of(options.text) if options.text else None
    if {text, options.importance, options.confidence} == {None} and not (
        options.tags or options.untag or options.metadata is not None
    ):
        raise InvalidInputError(
            "give a new text, --tag, --untag, --metadata, --importance or --confidence"
        )
    with common.open_workspace(options, create=False) as workspace:
        brain, listing = workspace.owner(options.id), Listing(options, workspace)
        before = brain.get(options.id)
        dropped = {tag.strip() for tag in options.untag or ()}
        if absent := dropped - set(before.tags):
            raise InvalidInputError(f"{before.id} has no tag {min(absent)!r}")
        tags = [tag for tag in before.tags if tag not in dropped] + (options.tags or [])
        receipt = brain.with_receipts.edit(
            before.id,
            text,
            tags=tags,
            importance=options.importance,
            confidence=options.confidence,
            metadata=options.metadata,
        )
        receipt_lines.show(options, workspace, receipt, "Edited")
        if receipt.memory.text != before.text:
            listing.warn_of_twins([before], brain)


@declare.argument("id", help="the memory")
@declare.flag("--off", help="let it fade again")
def run_pin(options: argparse.Namespace) -> None:
    """Examples:
    zenbrain pin 3f2a9c1d5e7b8a60
    zenbrain pin 3f2a9c1d5e7b8a60 --off
    """
    with common.open_workspace(options, create=False) as workspace:
        memory = workspace.owner(options.id).pin(options.id, not options.off)
        Listing(options, workspace).show_one("Unpinned" if options.off else "Pinned", memory)


@declare.argument("--scope", help="this scope alone")
def run_conflicts(options: argparse.Namespace) -> None:
    """Both sides stay current until `zenbrain resolve` settles it.

    Examples:
    zenbrain conflicts
    zenbrain conflicts --scope work --json
    """
    with common.open_or_empty(options) as workspace:
        listing = Listing(options, workspace)
        found = [one for brain in workspace.brains for one in brain.conflicts(scope=options.scope)]
        lines = (line for one in found for line in _conflict_lines(listing, one))
        output.show(options, found, lines, if_empty="no open conflicts")


def _conflict_lines(listing: Listing, conflict: Conflict) -> Iterator[str]:
    yield f"{conflict.id}: {output.one_line(conflict.reason)}"
    yield Line(f"  older {listing.line(conflict.older)}")
    yield Line(f"  newer {listing.line(conflict.newer)}")


@declare.argument("conflict", help="its id, from zenbrain conflicts")
@declare.argument("keep", help="newer, older, both, or the id of the memory to keep")
def run_resolve(options: argparse.Namespace) -> None:
    """The side that loses is superseded, and stays in history.

    Examples:
    zenbrain resolve 3f2a9c1d5e7b8a60-9b1e44c07d2f6a35 newer
    """
    sides = options.conflict.strip().split("-")
    with common.open_workspace(options, create=False) as workspace:
        brain, listing = workspace.owner(sides[0] or "-"), Listing(options, workspace)
        brain.resolve(options.conflict, options.keep)
        memories = list(map(brain.get, sides))
        listing.show_all(memories, "Resolved:")
        listing.warn_of_twins([one for one in memories if one.status == Status.SUPERSEDED], brain)


@declare.argument("phrase", nargs="+", help="plain words, or a tag")
@declare.argument("--reason", default="marked as out of date", help="kept in the history")
@declare.scope
def run_invalidate(options: argparse.Namespace) -> None:
    """In a project, the global store is left alone. `zenbrain reinstate` undoes it.

    Examples:
    zenbrain invalidate webpack --reason "we moved to vite"
    """
    with common.open_workspace(options, create=False) as workspace:
        brain, listing = workspace.brain, Listing(options, workspace)
        memories = brain.invalidate(" ".join(options.phrase), options.reason, scope=options.scope)
        listing.show_all(memories, f"Marked {output.count(len(memories))} as out of date")
        listing.warn_of_twins(memories, brain)


@declare.argument("id", help="the superseded memory")
def run_reinstate(options: argparse.Namespace) -> None:
    """Examples:
    zenbrain list --status superseded
    zenbrain reinstate 3f2a9c1d5e7b8a60
    """
    with common.open_workspace(options, create=False) as workspace:
        memory = workspace.owner(options.id).reinstate(options.id)
        Listing(options, workspace).show_one("Reinstated", memory)


@declare.argument("id", help="the quarantined memory")
def run_release(options: argparse.Namespace) -> None:
    """Examples:
    zenbrain list --status quarantined
    zenbrain release 3f2a9c1d5e7b8a60
    """
    with common.open_workspace(options, create=False) as workspace:
        memory = workspace.owner(options.id).release(options.id)
        Listing(options, workspace).show_one("Released", memory)

"""`zenbrain forget`."""

import argparse
import re
import sys

from zenbrain_core._support import inputs
from zenbrain_core.cli import common, declare, output
from zenbrain_core.cli.listing import BRIEF, Listing
from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.errors import InvalidInputError, NotFoundError
from zenbrain_core.model import ForgetPreview, Remnant
from zenbrain_core.workspace import Workspace

_Previews = dict[MemoryCoordinator, ForgetPreview]
_asking = declare.either(
    declare.flag("-y", "--yes", help="don't ask"),
    declare.flag("--dry-run", help="only show what would go"),
)


@declare.argument("targets", nargs="*", metavar="id|word", help="ids, or words to look for")
@declare.argument("--query", help="words to look for, even if they look like an id")
@_asking
@declare.filters
def run_forget(options: argparse.Namespace) -> None:
    """What was drawn from them goes too, and it can't be undone. Ids are forgotten at once.
    Words and filters show what they match, and ask. Words reach both stores, as in a recall;
    filters alone leave the global store alone.

    Examples:
    zenbrain forget 3f2a9c1d5e7b8a60
    zenbrain forget old address --dry-run
    zenbrain forget --tag scratch --until "30 days ago" --yes
    """
    ids = [one for one in options.targets if re.fullmatch("[0-9a-f]{16}", one)]
    with common.open_workspace(options, create=False) as workspace:
        previews = _by_ids(options, workspace, ids) if ids else _by_search(options, workspace)
        listing = Listing(options, workspace)
        doomed = [(memory, brain) for brain in previews for memory in previews[brain].memories]
        fields = [listing.fields(*pair) for pair in doomed]
        lines = [listing.line(memory) for memory, _ in doomed]
        remnants = [one for preview in previews.values() for one in preview.remnants]
        lines += map(_remnant_line, remnants)
        result = {"forgotten": 0, "dry_run": options.dry_run, "memories": fields}
        result |= {"remnants": remnants} if remnants else {}
        others = (
            f" and {output.count(len(remnants), 'other item', 'other items')}" if remnants else ""
        )
        what = output.count(len(doomed)) + others
        if options.dry_run:
            output.show(options, result, [*lines, f"Would forget {what}"])
            return
        if not lines:
            raise NotFoundError("no memory matches, so nothing was forgotten")
        if not ids and not options.yes:
            if not common.is_interactive():
                output.show(options, result, lines)
                raise InvalidInputError(f"nothing was forgotten: to destroy {what}, add --yes")
            _confirm(lines, what)
            lines = []
        with output.working("Forgetting"):
            count = workspace.forget(previews)
        result["forgotten"] = count
        output.show(options, result, [*lines, f"Forgot {output.count(count)}{others}"])
        for brain, preview in previews.items():
            listing.warn_of_twins(preview.memories, brain, in_history_too=True)


@declare.argument("scope", help="the user, project or domain")
@_asking
def run_forget_scope(options: argparse.Namespace) -> None:
    """Its memories and their copies go, with its focus and entries, and it can't be undone.
    In a project, the global store is left alone.

    Examples:
    zenbrain forget-scope ann --dry-run
    zenbrain forget-scope ann --yes
    """
    with common.open_workspace(options, create=False) as workspace:
        count = len(
            workspace.brain.preview_forget(scope=inputs.label(options.scope, "scope")).memories
        )
        what = f"the scope {options.scope!r}, with {output.count(count)}"
        if not (options.yes or options.dry_run):
            if not common.is_interactive():
                raise InvalidInputError(f"nothing was forgotten: to destroy {what}, add --yes")
            _confirm([], f"{what},")
        forgotten = 0 if options.dry_run else workspace.brain.forget_scope(options.scope)
    result = {"forgotten": forgotten, "dry_run": options.dry_run, "memories": count}
    output.show(options, result, [f"{'Would forget' if options.dry_run else 'Forgot'} {what}"])


def _remnant_line(remnant: Remnant) -> output.Line:
    place = output.one_line(" ".join(filter(None, [remnant.place, remnant.key])), BRIEF)
    lead = output.paint(f"[{remnant.kind}: {place}]", output.DIM)
    return output.Line(f"{lead} {output.one_line(remnant.text, BRIEF)}")


def _has_filters(options: argparse.Namespace) -> bool:
    given = (
        options.scopes,
        options.kind,
        options.tags,
        options.since,
        options.until,
        options.where or None,
    )
    return any(one is not None for one in given)


def _by_ids(options: argparse.Namespace, workspace: Workspace, ids: list[str]) -> _Previews:
    if ids != options.targets or options.query is not None or _has_filters(options):
        raise InvalidInputError("give either ids, or words and filters: nothing was forgotten")
    return workspace.preview_forget(ids)


def _by_search(options: argparse.Namespace, workspace: Workspace) -> _Previews:
    # An empty word is likely an unset variable, and must not widen the search.
    words = [*options.targets, *([] if options.query is None else [options.query])]
    query = " ".join(inputs.text(word, "a word to look for") for word in words)
    if not query and not _has_filters(options):
        raise InvalidInputError("give ids, words or a filter; to forget a whole scope, name it")
    filters = common.filters(options, workspace)
    if not query and workspace.beside is not None:
        spared = workspace.beside.preview_forget(query, **filters).memories
        if spared:
            output.warn(f"left alone without --global: {output.count(len(spared))} in that store")
    return workspace.preview_forget((), query, **filters)


def _confirm(lines: list[output.Line], what: str) -> None:
    question = f"Forget {what} for good? [y/N] "
    print(*lines, question, sep="\n", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise InvalidInputError("nothing was forgotten")

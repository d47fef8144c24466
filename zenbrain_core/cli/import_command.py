"""`zenbrain import`."""

import argparse
import io
import os
import sys
from collections.abc import Iterator
from typing import IO

from zenbrain_core.cli import common, declare, output
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.exchange.importing.formats import FORMATS
from zenbrain_core.model import ImportReport
from zenbrain_core.workspace import Workspace
from zenbrain_core.workspace.locations import is_missing

_MOST_LISTED = 20
_PARTLY, _NOT_AT_ALL = 1, 2


@declare.argument(
    "paths", nargs="+", metavar="PATH", help="a file, folder or archive; - for standard input"
)
@declare.argument(
    "--format", metavar="NAME", help=f"one of {', '.join(FORMATS)}; default: detect it"
)
@declare.flag("--dry-run", help="only say what would be imported")
@declare.tags("give every memory this tag")
@declare.argument("--scope", help="a project or domain within the store")
@declare.argument("--encoding", metavar="NAME", help="as cp1251; default: detect it")
@declare.date_order
@declare.argument("--text-field", metavar="NAME", help="the column or key with the text")
@declare.flag("--include-forgotten", help="bring back what you forgot since an earlier import")
def run_import(options: argparse.Namespace) -> int:
    """What was imported before is left alone, so an interrupted import can be run again.
    The exit status is 1 if some records or files could not be read, and 2 if none could.

    Examples:
    zenbrain import chatgpt-export.zip --dry-run
    zenbrain import notes/ CLAUDE.md --tag notes --scope work
    cat memories.csv | zenbrain import - --format csv --date-order dmy
    """
    given = list(map(_input, options.paths))
    with (
        common.leaving_no_empty_store(options) as take_back,
        output.Progress() as progress,
        _workspace(options) as workspace,
    ):
        progress("reading…")
        report = workspace.brain.import_file(
            given[0] if len(given) == 1 else given,
            name="standard input",
            format=options.format,
            tags=options.tags,
            scope=options.scope,
            dry_run=options.dry_run,
            encoding=options.encoding,
            date_order=options.date_order,
            text_field=options.text_field,
            include_forgotten=options.include_forgotten,
            progress=lambda so_far: progress(f"{_numbers(so_far)}…"),
        )
    output.show(options, report, _lines(report))
    if not report.failed:
        return 0
    if report.added or report.known:
        return _PARTLY
    take_back()
    return _NOT_AT_ALL


def _input(path: str) -> str | IO[bytes]:
    """A slip in one path is caught before a store is made or anything is imported."""
    if path == "-":
        return getattr(sys.stdin, "buffer", None) or io.BytesIO(common.read_stdin().encode())
    if not os.path.exists(os.path.expanduser(path)):
        raise InvalidInputError(f"there is no file or folder at {path!r}")
    return path


def _workspace(options: argparse.Namespace) -> Workspace:
    """A dry run makes no store: one that the import would make is empty."""
    named = common.named_store(options)
    if options.dry_run and named and is_missing(named):
        zone = common.zone(options)
        return Workspace.open(named, namespace=options.namespace, timezone=zone, create=False)
    return common.open_workspace(options, create=not options.dry_run)


def _numbers(report: ImportReport) -> str:
    return f"{report.added:,} added, {report.known:,} known, {report.skipped:,} skipped"


def _lines(report: ImportReport) -> Iterator[str]:
    formats = ", ".join(f"{name}: {number:,}" for name, number in report.formats.items())
    files = output.count(sum(report.formats.values()), "file", "files")
    yield f"{_numbers(report)}, from {files}" + (f" ({formats})." if formats else ".")
    if report.quarantined:
        yield f"{report.quarantined:,} in quarantine: see zenbrain list --status quarantined"
    if report.superseded:
        yield f"{report.superseded:,} superseded: see zenbrain list --status superseded"
    if report.conflicts:
        opened = output.count(report.conflicts, "conflict", "conflicts")
        yield f"{opened} opened: see zenbrain conflicts"
    if report.removed:
        documents = output.count(report.removed, "document", "documents")
        yield f"{documents} removed, as the folder no longer has the file."
    if report.left_out:
        yield "Left out:"
        yield from (f"  {number:>7,}  {reason}" for reason, number in report.left_out.items())
    if report.failed:
        yield f"Could not be read ({report.failed:,}):"
        for one in report.problems[:_MOST_LISTED]:
            where = ", ".join(filter(None, [one.file, one.place]))
            yield output.one_line(f"  {where}: {one.reason}")
        yield from _more(report.failed)
    if report.notes:
        yield "Notes:"
        yield from (output.one_line(f"  {note}") for note in report.notes[:_MOST_LISTED])
        yield from _more(len(report.notes))
    if report.dry_run:
        yield "This was a dry run: nothing was changed."


def _more(total: int) -> Iterator[str]:
    if total > _MOST_LISTED:
        yield f"  and {total - _MOST_LISTED:,} more; --json lists up to 1,000"

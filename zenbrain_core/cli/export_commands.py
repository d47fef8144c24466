"""`zenbrain export`, `restore` and `backup`."""

import argparse
import sys

from zenbrain_core.cli import common, declare, output
from zenbrain_core.errors import InvalidInputError, StorageError
from zenbrain_core.workspace import Workspace
from zenbrain_core.workspace.locations import is_missing


@declare.argument("file", nargs="?", help="default: standard output")
@declare.argument("-o", "--output", metavar="FILE", help="the same as naming the file")
@declare.argument(
    "--format", help="jsonl, markdown or csv; default: by the file's ending, or jsonl"
)
def run_export(options: argparse.Namespace) -> None:
    """JSON Lines hold everything, and restore reads them. Markdown and CSV are for reading.
    In a project this is the project's store; --global takes the other.

    Examples:
    zenbrain export memories.jsonl
    zenbrain export --global memories.csv
    zenbrain export --format markdown | less
    """
    if options.file is not None and options.output is not None:
        raise InvalidInputError("name one file, with or without --output")
    file = options.output if options.file is None else options.file
    with common.open_workspace(options, create=False) as workspace:
        if is_missing(_place(workspace)):
            output.warn(f"there is no store yet at {_place(workspace)!r}, so the export is empty")
        common.mention_other_namespaces(workspace)
        if file in (None, "-"):
            workspace.brain.export(sys.stdout.buffer, format=options.format)
            return
        with output.working("Exporting"):
            report = workspace.brain.export(file, format=options.format)
        done = f"Exported {output.count(report.memories)} to {output.one_line(file)}"
        output.show(options, report, [done])
        _mention_global(workspace)


@declare.argument("source", help="an export, a backup's folder, or - for standard input")
@declare.flag("--replace", help="destroy what the namespace holds now")
@declare.argument("--commit", help="of a backup, as git names it; default: the latest")
@declare.argument(
    "--from-namespace", metavar="NAME", help="of a backup; default: the one restored into"
)
def run_restore(options: argparse.Namespace) -> None:
    """It is all or nothing, and needs an empty namespace or --replace. To add to what is there,
    export as CSV and import that.

    Examples:
    zenbrain restore memories.jsonl --db new.db
    zenbrain restore ~/memory-backup --commit HEAD~3 --replace
    """
    if options.source == "-" and (sys.stdin is None or common.is_interactive()):
        raise InvalidInputError("pipe an export in, or name its file")
    with (
        common.leaving_no_empty_store(options),
        common.open_workspace(options) as workspace,
        output.working("Restoring"),
    ):
        report = workspace.brain.restore(
            sys.stdin.buffer if options.source == "-" else options.source,
            replace=options.replace,
            commit=options.commit,
            from_namespace=options.from_namespace,
        )
    origin = f" from the commit {report.commit[:12]}" if report.commit else ""
    output.show(options, report, [f"Restored {output.count(report.memories)}{origin}"])
    if report.quarantined:
        held = output.count(len(report.quarantined))
        output.warn(f"{held} went into quarantine: see zenbrain list --status quarantined")
    if report.redacted:
        output.warn(f"credentials were taken out of {output.count(len(report.redacted))}")


@declare.argument("folder", help="a git repository, made if it is missing")
@declare.flag("--push", help="push to the repository's remote")
@declare.argument("--remote", help="push to this remote, by its name or URL")
def run_backup(options: argparse.Namespace) -> None:
    """Only what changed is committed. A memory that you forget stays in the older commits.

    Examples:
    zenbrain backup ~/memory-backup
    zenbrain backup ~/memory-backup --push
    """
    with common.open_workspace(options, create=False) as workspace:
        if is_missing(_place(workspace)):  # on a new machine, restore is what was meant
            raise StorageError(f"there is no store at {_place(workspace)!r} to back up")
        # No progress line: git may ask for a password.
        report = workspace.brain.backup(options.folder, push=options.push, remote=options.remote)
        files = output.count(len(report.changed), "file", "files")
        lines = [
            f"Backed up {output.count(report.memories)} as {report.commit[:12]} ({files} changed)"
            if report.changed
            else f"Nothing has changed since {report.commit[:12]}"
        ]
        output.show(options, report, lines + ["Pushed"] * report.pushed)
        _mention_global(workspace)


def _place(workspace: Workspace) -> str:
    return workspace.places[workspace.role(workspace.brain)]


def _mention_global(workspace: Workspace) -> None:
    if workspace.beside is not None:
        output.warn("this is the project's store alone: --global takes the global one")

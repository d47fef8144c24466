"""`zenbrain document`."""

import argparse
from collections.abc import Iterator, Sequence

from zenbrain_core._support.plain import plain
from zenbrain_core.cli import common, declare, output
from zenbrain_core.cli.listing import Listing
from zenbrain_core.cli.output import DIM, YELLOW, Line, paint
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.model.document import Chunk, Document
from zenbrain_core.verbs.arguments import DEFAULT
from zenbrain_core.workspace import GLOBAL, Workspace

# action -> the fewest and the most arguments, and what they are
_TAKES = {
    "list": (0, 0, "nothing more"),
    "add": (1, 1, "one file or folder, or - with --name"),
    "outline": (1, 1, "one document's id, name or path"),
    "read": (1, 2, "a document, and a section's number or heading or a chunk's id if you like"),
    "remove": (1, 1, "one document's id, name or path"),
}


@declare.argument("action", nargs="?", choices=_TAKES, default="list", help="default: list")
@declare.argument(
    "words", nargs="*", metavar="path|document [part]", help="what to add, read or remove"
)
@declare.argument("--name", help="the name of a document that comes on standard input")
@declare.tags("a tag for every chunk")
@declare.argument("--scope", help="a project or domain; without it, reading looks in all")
def run_document(options: argparse.Namespace) -> None:
    """Text, Markdown, HTML, PDF or DOCX, in chunks that `zenbrain recall` finds and cites.

    Examples:
    zenbrain document add docs/handbook.md --tag ops
    zenbrain document
    zenbrain document outline handbook.md
    zenbrain document read handbook.md 1.2
    zenbrain document remove handbook.md
    """
    fewest, most, wanted = _TAKES[options.action]
    if not fewest <= len(options.words) <= most:
        raise InvalidInputError(f"document {options.action} takes {wanted}")
    if options.tags and options.action != "add":
        raise InvalidInputError("--tag goes with: zenbrain document add")
    if (options.name is not None) != ([options.action, *options.words] == ["add", "-"]):
        raise InvalidInputError("- and --name go together: zenbrain document add - --name NAME")
    run = {"list": _list, "add": _add, "outline": _outline, "read": _read, "remove": _remove}
    with common.open_workspace(options, create=options.action == "add") as workspace:
        run[options.action](options, workspace)


def _add(options: argparse.Namespace, workspace: Workspace) -> None:
    brain, scope, tags = workspace.brain, options.scope or DEFAULT, options.tags
    if options.name is not None:
        stored = brain.add_document(options.name, common.read_stdin(), tags=tags, scope=scope)
        output.show(options, stored, [_added(stored.added, stored.kept)])
        held = stored.document.quarantined
    else:
        with output.working("Reading"):
            report = brain.import_file(options.words[0], format="document", tags=tags, scope=scope)
        left_out = [f"Left out: {what} ({number:,})" for what, number in report.left_out.items()]
        lines = [_added(report.added, report.known), *left_out]
        if report.removed:
            gone = output.count(
                report.removed, "document whose file is", "documents whose files are"
            )
            lines.append(f"Removed {gone} gone")
        output.show(options, report, lines)
        problems = [": ".join(filter(None, [p.file, p.place, p.reason])) for p in report.problems]
        for remark in [*report.notes, *problems]:
            output.warn(output.one_line(remark))
        held = report.quarantined
    if held:
        count = output.count(held, "chunk is", "chunks are")
        output.warn(f"{count} quarantined: see zenbrain list --status quarantined")


def _added(added: int, kept: int) -> str:
    return f"Added {output.count(added, 'chunk', 'chunks')}; {kept:,} unchanged"


def _list(options: argparse.Namespace, workspace: Workspace) -> None:
    found = [(one, b) for b in workspace.brains for one in b.documents(scope=options.scope)]
    result = [plain(one) | {"store": workspace.role(brain)} for one, brain in found]
    lines = (_line(one, brain is workspace.beside) for one, brain in found)
    output.show(options, result, lines, if_empty="no documents")


def _line(document: Document, is_global: bool) -> Line:
    marks = [
        document.format,
        output.count(document.chunks, "chunk", "chunks"),
        f"{document.quarantined:,} quarantined" if document.quarantined else "",
        GLOBAL if is_global else "",
        "" if document.scope == DEFAULT else f"scope {document.scope}",
    ]
    about = paint(f"[{', '.join(filter(None, marks))}]", DIM)
    name = ": ".join(filter(None, [document.name, document.title]))
    path = f" {paint(f'({document.path})', DIM)}" if document.path else ""
    return Line(f"{paint(document.id, YELLOW)} {about} {output.one_line(name)}{path}")


def _outline(options: argparse.Namespace, workspace: Workspace) -> None:
    name, scope = options.words[0], options.scope
    sections = workspace.holder(name, scope).outline(name, scope=scope)
    lines = (
        Line(
            "  " * (one.level - 1)
            + output.one_line(f"{one.number} {one.heading or '(no heading)'} ")
            + paint(f"[{one.place}, {output.count(one.chunks, 'chunk', 'chunks')}]", DIM)
        )
        for one in sections
    )
    output.show(options, sections, lines)


def _read(options: argparse.Namespace, workspace: Workspace) -> None:
    brain = workspace.holder(options.words[0], options.scope)
    chunks = brain.read_document(*options.words, scope=options.scope)
    listing = Listing(options, workspace)
    result = [
        listing.fields(one.memory, brain)
        | {"section": one.section, "headings": one.headings, "place": one.place}
        for one in chunks
    ]
    output.show(options, result, _text(chunks))


def _text(chunks: Sequence[Chunk]) -> Iterator[str]:
    """As Markdown, with each heading where its section starts."""
    seen: set[tuple[str, ...]] = set()
    for index, chunk in enumerate(chunks):
        parts = []
        for depth, heading in enumerate(chunk.headings, 1):
            if (number := tuple(chunk.section.split(".")[:depth])) not in seen:
                seen.add(number)
                parts.append(f"{'#' * depth} {heading}")
        if not parts or chunk.memory.text != chunk.headings[-1]:
            parts.append(chunk.memory.text)
        yield "\n" * bool(index) + "\n\n".join(parts)


def _remove(options: argparse.Namespace, workspace: Workspace) -> None:
    name, scope = options.words[0], options.scope
    brain = workspace.holder(name, scope)
    chunks = brain.read_document(name, scope=scope)
    count = brain.remove_document(name, scope=scope)
    output.show(options, {"forgotten": count}, [f"Forgot {output.count(count)}"])
    memories = (chunk.memory for chunk in chunks)
    Listing(options, workspace).warn_of_twins(memories, brain, in_history_too=True)

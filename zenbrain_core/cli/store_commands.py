"""`zenbrain remember`, `decide`, `capture` and `share`."""

import argparse
import os

from zenbrain_core._support import inputs
from zenbrain_core.cli import common, declare, output, receipt_lines
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.model import Receipt
from zenbrain_core.verbs import arguments
from zenbrain_core.verbs.arguments import DEFAULT, Details
from zenbrain_core.workspace import GLOBAL, PROJECT, Workspace, moments, sharing

_supersedes_option = declare.argument(
    "--supersedes", action="append", metavar="ID", help="a memory that this one replaces"
)


@declare.Arguments
def _detail_options(parser: argparse.ArgumentParser) -> None:
    common.add_tags(parser, "a tag")
    parser.add_argument("--scope", help="a project or domain within the store")
    common.add_json_object(parser, "--metadata", "a field for --where")
    parser.add_argument("--at", metavar="TIME", help="when it happened; default: now")


@declare.text
@declare.argument("--kind", choices=("auto", *common.KINDS), help="default: by its wording")
@declare.argument("--importance", type=float, metavar="0..1", help="default: 0.5")
@declare.flag("--pin", dest="pinned", default=None, help="never fade")
@declare.argument("--confidence", choices=common.CONFIDENCES, help="default: observed")
@declare.argument("--source", help="where it comes from")
@declare.argument("--task", help="the task in hand, which a recall can favour")
@_detail_options
@_supersedes_option
@declare.either(
    declare.flag("--lines", help="store each line as a memory"),
    declare.argument("--core", metavar="LABEL", help="write the core block with this label"),
    declare.argument(
        "--step", action="append", help="a step of a procedure, whose trigger is the text"
    ),
)
@declare.argument("--tool", action="append", help="a tool that the procedure uses")
def run_remember(options: argparse.Namespace) -> None:
    """A known fact is reinforced, and a changed one supersedes the old.

    Examples:
    zenbrain remember "Staging runs PostgreSQL 16" --tag db
    zenbrain remember "The deploy failed on a full disk" --at yesterday
    zenbrain remember "To release" --step "tag the commit" --step "push the tag" --tool git
    zenbrain remember --core style "Answer briefly" --global
    zenbrain remember --lines - < notes.txt
    """
    text, details = inputs.text(common.text_of(options.text)), _details(options)
    _refuse_mixtures(options, details)
    steps, tools, replaced = options.step, options.tool or [], options.supersedes or []
    if steps:
        arguments.procedure(text, steps, tools)
    with common.open_workspace(options, create=not replaced) as workspace:
        writer = workspace.home_of(replaced).with_receipts
        told: Receipt | list[Receipt]
        if options.lines:
            texts = [line.strip() for line in text.split("\n") if line.strip()]
            with output.working(f"Storing {output.count(len(texts))}"):
                told = writer.store_many(texts, **details)
        elif options.core is not None:
            told = writer.set_core(
                options.core, text, scope=details.get("scope", DEFAULT), metadata=options.metadata
            )
        elif steps:
            told = writer.add_procedure(text, steps, tools=tools, supersedes=replaced, **details)
        else:
            told = writer.store(text, supersedes=replaced, **details)
        receipt_lines.show(options, workspace, told)


def _refuse_mixtures(options: argparse.Namespace, details: Details) -> None:
    if options.tool and not options.step:
        raise InvalidInputError("--tool belongs to a procedure: give its steps with --step")
    if options.step and options.kind not in (None, "auto", "procedure"):
        raise InvalidInputError(f"--step makes a procedure, so --kind can't be {options.kind}")
    if options.lines and options.supersedes:
        raise InvalidInputError("--supersedes takes one text, so it can't go with --lines")
    has_details = details.keys() - {"scope", "kind", "metadata"} or options.kind not in (
        None,
        "core",
    )
    if options.core is not None and (has_details or options.supersedes):
        raise InvalidInputError("a core block has only a label, a text, a --scope and --metadata")


@declare.text
@declare.argument("--reason", "--because", help="why it was decided")
@_detail_options
@_supersedes_option
def run_decide(options: argparse.Namespace) -> None:
    """A decision is a verified fact with the tag `decision`, which makes it fade slowly.

    Examples:
    zenbrain decide "We use pnpm" --reason "it shares packages between checkouts"
    zenbrain decide "We use bun" --supersedes 3f2a9c1d5e7b8a60
    """
    text, details = inputs.text(common.text_of(options.text)), _details(options)
    if options.reason is not None:
        text += f"\nReason: {inputs.text(options.reason, '--reason')}"
    tags = ["decision", *(options.tags or [])]
    details.update({"kind": "fact", "tags": tags, "confidence": "verified"})
    replaced = options.supersedes or []
    with common.open_workspace(options, create=not replaced) as workspace:
        writer = workspace.home_of(replaced).with_receipts
        receipt_lines.show(
            options, workspace, writer.store(text, supersedes=replaced, **details), "Decided"
        )


@declare.text
@declare.argument("--file", metavar="PATH", help="read the conversation from a text file")
@_detail_options
def run_capture(options: argparse.Namespace) -> None:
    """What is known already is only reinforced, so it is safe to repeat.

    Examples:
    zenbrain capture --file chat.txt
    echo "We decided to drop Python 3.10. Never push to main." | zenbrain capture
    """
    if options.file is None:
        text = common.text_of(options.text)
    elif options.text:
        raise InvalidInputError("give a text or --file, not both")
    else:
        with open(os.path.expanduser(options.file), "rb") as file:
            text = common.decoded(file.read(), repr(options.file))
    if len(options.text) == 1 and os.path.isfile(text):
        raise InvalidInputError(f"{text!r} is a file: read it with --file")
    text, details = inputs.text(text), _details(options)
    with common.open_workspace(options) as workspace:
        with output.working("Reading the conversation"):
            receipts = workspace.brain.with_receipts.capture(
                text,
                tags=options.tags,
                scope=details.get("scope", DEFAULT),
                at=details.get("at"),
                metadata=options.metadata,
            )
        receipt_lines.show(options, workspace, receipts)
    if not receipts and not options.json:
        output.warn("found no decision, rule, error or preference")


@declare.argument("id", help="the memory")
@declare.argument("--to", metavar="SCOPE", default=GLOBAL, help="a scope of the same store")
def run_share(options: argparse.Namespace) -> None:
    """A copy in another scope follows its origin. One in the global store stands alone.

    Examples:
    zenbrain share 3f2a9c1d5e7b8a60
    zenbrain share 3f2a9c1d5e7b8a60 --to backend
    """
    with common.open_workspace(options, create=False) as workspace:
        brain = workspace.owner(options.id)
        if options.to != GLOBAL:
            receipt = brain.with_receipts.share(options.id, options.to)
            receipt_lines.show(options, workspace, receipt, "Shared as")
            return
        draft, project = sharing.draft_of(brain, options.id), workspace.places.get(PROJECT)
        if workspace.role(brain) == GLOBAL:
            raise InvalidInputError(f"{options.id} is in the global store already")
    origin = project and os.path.basename(os.path.dirname(os.path.dirname(project)))
    source = f"shared from {origin}" if origin and origin.isprintable() else "shared"
    zone = common.zone(options)
    with Workspace.open(only_global=True, namespace=options.namespace, timezone=zone) as shared:
        receipt = sharing.take_in(shared.brain, draft._replace(source=source))
        receipt_lines.show(options, shared, receipt, "Shared globally as")


def _details(options: argparse.Namespace) -> Details:
    """Those that were given. They are checked here, so that a mistake makes no store."""
    given = vars(options) | {"at": moments.happened(options.at, common.zone(options), "--at")}
    details = Details()
    for name in Details.__optional_keys__:
        if given.get(name) is not None:
            details[name] = given[name]  # type: ignore[literal-required]
    arguments.draft(details)
    return details

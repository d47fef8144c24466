"""Shows what a write did."""

import argparse
from collections.abc import Iterator, Sequence
from typing import Any

from zenbrain_core.cli import output
from zenbrain_core.cli.listing import Listing
from zenbrain_core.cli.output import Line
from zenbrain_core.model import Receipt
from zenbrain_core.workspace import Workspace


def show(
    options: argparse.Namespace,
    workspace: Workspace,
    told: Receipt | Sequence[Receipt],
    verb: str = "Remembered",
) -> None:
    """In JSON, one receipt is an object and several are a list."""
    listing, receipts = Listing(options, workspace), [told] if isinstance(told, Receipt) else told
    fields = [_fields(listing, one) for one in receipts]
    lines = (line for one in receipts for line in _lines(listing, verb, one))
    output.show(options, fields[0] if isinstance(told, Receipt) else fields, lines)
    if replaced := [old for one in receipts for old in one.superseded]:
        listing.warn_of_twins(replaced, workspace.owner(replaced[0].id))


def _fields(listing: Listing, receipt: Receipt) -> dict[str, Any]:
    return listing.fields(receipt.memory) | {
        "known": receipt.known,
        "supersedes": [old.id for old in receipt.superseded],
        "superseded_by": receipt.superseded_by and receipt.superseded_by.id,
        "conflicts": [conflict.id for conflict in receipt.conflicts],
        "redacted": receipt.redacted,
        "reason": receipt.reason,
    }


def _lines(listing: Listing, verb: str, receipt: Receipt) -> Iterator[str]:
    memory = receipt.memory
    yield Line(f"{'Already known' if receipt.known else verb} {listing.line(memory)}")
    for older in receipt.superseded:
        yield Line(f"  supersedes {listing.line(older)}")
    if receipt.superseded_by:
        yield Line(f"  is superseded by the later {listing.line(receipt.superseded_by)}")
    for conflict in receipt.conflicts:
        other = conflict.older if conflict.newer.id == memory.id else conflict.newer
        yield Line(f"  conflicts with {listing.line(other)}")
        yield f"  to settle it: zenbrain resolve {conflict.id} newer|older|both"
    if receipt.redacted:
        yield "  a credential was redacted, and not stored"
    if receipt.held:
        yield f"  quarantined, so it won't be recalled: {output.one_line(receipt.reason or '')}"
        yield f"  if it is harmless: zenbrain release {memory.id}"

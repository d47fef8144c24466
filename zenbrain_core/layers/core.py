"""Core memory: what an agent must always know.

Keeps: a few labelled blocks for each scope, which are bounded in size.
Ages: never. A new block with the same label supersedes the old one.
Found: without a search, at the top of every context.
"""

from collections.abc import Iterable

from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.model import Kind
from zenbrain_core.storage import facets
from zenbrain_core.storage.records import Record
from zenbrain_core.strength import ageing

BLOCK_MOST = 2_000  # characters
SCOPE_MOST = 4_000  # so that they fit the default budget of a context


def blocks(op: Operation, scopes: Iterable[str]) -> list[Record]:
    members = op.index.read_one(facets.kind(Kind.CORE))
    members &= op.index.read_any(map(facets.scope, scopes))
    return list(op.memories.of(members and members & op.current()))


def check_bounds(op: Operation, record: Record) -> None:
    """Called after a block is written: the error undoes the transaction."""
    if record.kind != Kind.CORE:
        return
    if len(record.text) > BLOCK_MOST:
        raise InvalidInputError(
            f"a core block holds {BLOCK_MOST:,} characters, and this has {len(record.text):,}"
        )
    total = sum(len(block.text) for block in blocks(op, [record.scope]))
    if total > SCOPE_MOST and ageing.is_current(record):
        raise InvalidInputError(
            f"a scope's core blocks hold {SCOPE_MOST:,} characters together, and would have "
            f"{total:,}: shorten or forget one"
        )

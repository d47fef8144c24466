"""What became of a text that was stored: known, superseding, disputed, redacted or quarantined."""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from zenbrain_core.cli import output
from zenbrain_core.cli.listing import Listing
from zenbrain_core.cli.output import Line
from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.model import Memory, Status
from zenbrain_core.workspace import Workspace, next_number, stored_since

_REDACTED = "[redacted "


class Receipt:
    """Made before a write to `brain`, so that it can tell what is new."""

    def __init__(
        self,
        options: argparse.Namespace,
        workspace: Workspace,
        brain: MemoryCoordinator | None = None,
    ) -> None:
        self._options, self._brain = options, brain or workspace.brain
        self._listing, self._number = Listing(options, workspace), next_number(self._brain)

    def show(self, memory: Memory, given: str, verb: str = "Remembered") -> None:
        [entry] = self._entries([memory], [given])
        output.show(self._options, entry, self._lines(verb, memory, entry))
        self._warn_of_twins([entry])

    def show_all(self, memories: Sequence[Memory], given: Sequence[str]) -> None:
        entries = self._entries(memories, given)
        pairs = zip(memories, entries, strict=True)
        lines = (line for pair in pairs for line in self._lines("Remembered", *pair))
        output.show(self._options, entries, lines)
        self._warn_of_twins(entries)

    def _entries(self, memories: Sequence[Memory], given: Sequence[str]) -> list[dict[str, Any]]:
        new = stored_since(self._brain, self._number, (memory.id for memory in memories))
        named, disputes = getattr(self._options, "supersedes", None) or [], dict[str, list[str]]()
        for conflict in self._brain.conflicts():
            for side in (conflict.older, conflict.newer):
                disputes.setdefault(side.id, []).append(conflict.id)
        entries = []
        for memory, text in zip(memories, given, strict=True):
            found, is_new = self._brain.inspect(memory.id), memory.id in new
            new.discard(memory.id)
            what_happened = {
                "known": not is_new,
                "supersedes": [one for one in found.supersedes if is_new or one in named],
                "superseded_by": found.superseded_by,
                "conflicts": disputes.get(memory.id, []),
                "redacted": _REDACTED in memory.text and memory.text not in text,
                "reason": found.reason,
            }
            entries.append(self._listing.fields(memory, self._brain) | what_happened)
        return entries

    def _lines(self, verb: str, memory: Memory, entry: Mapping[str, Any]) -> Iterator[str]:
        def line(memory_id: str) -> Line:
            return self._listing.line(self._brain.get(memory_id))

        yield Line(f"{'Already known' if entry['known'] else verb} {self._listing.line(memory)}")
        for older in entry["supersedes"]:
            yield Line(f"  supersedes {line(older)}")
        if entry["superseded_by"]:
            yield Line(f"  is superseded by the later {line(entry['superseded_by'])}")
        for conflict in entry["conflicts"]:
            [other] = set(conflict.split("-")) - {memory.id}
            yield Line(f"  conflicts with {line(other)}")
            yield f"  to settle it: zenbrain resolve {conflict} newer|older|both"
        if entry["redacted"]:
            yield "  a credential was redacted, and not stored"
        if memory.status == Status.QUARANTINED:
            reason = output.one_line(entry["reason"] or "")
            yield f"  quarantined, so it won't be recalled: {reason}"
            yield f"  if it is harmless: zenbrain release {memory.id}"

    def _warn_of_twins(self, entries: Sequence[Mapping[str, Any]]) -> None:
        replaced = (self._brain.get(one) for entry in entries for one in entry["supersedes"])
        self._listing.warn_of_twins(replaced, self._brain)

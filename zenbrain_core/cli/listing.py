"""Memories as every command shows them: flat objects in JSON, and otherwise a line each."""

import argparse
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from zenbrain_core._support.plain import plain
from zenbrain_core.cli import common, output
from zenbrain_core.cli.output import DIM, YELLOW, Line, paint
from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.model import Memory, Status
from zenbrain_core.model.document import is_chunk
from zenbrain_core.verbs.arguments import DEFAULT
from zenbrain_core.workspace import GLOBAL, Workspace

BRIEF = 200  # characters of a text, where many are listed


class Listing:
    def __init__(self, options: argparse.Namespace, workspace: Workspace) -> None:
        self._options, self._workspace, self._zone = options, workspace, common.zone(options)

    def fields(self, memory: Memory, brain: MemoryCoordinator | None = None) -> dict[str, Any]:
        store = self._workspace.role(brain or self._workspace.owner(memory.id))
        return {**plain(memory), "store": store}

    def time(self, moment: datetime) -> str:
        return moment.astimezone(self._zone).isoformat(" ", "minutes")[:16]

    def line(self, memory: Memory, *marks: str, longest: int | None = BRIEF) -> Line:
        return Line(self._lead(memory, marks) + output.one_line(memory.text, longest))

    def whole(self, memory: Memory, *marks: str) -> Iterator[Line]:
        """All of its text. Further lines have a margin, so none can pass for another memory."""
        opening, *others = output.harmless(memory.text).split("\n")
        yield Line(self._lead(memory, marks) + opening)
        yield from (Line(f"  {paint('|', DIM)} {line}") for line in others)

    def show_one(self, verb: str, memory: Memory) -> None:
        output.show(self._options, self.fields(memory), [Line(f"{verb} {self.line(memory)}")])

    def show_all(self, memories: Iterable[Memory], heading: str | None = None) -> None:
        listed = list(memories)
        if self._options.json:
            output.show(self._options, list(map(self.fields, listed)), [])
        else:
            output.show(self._options, None, filter(None, [heading, *map(self.line, listed)]))

    def warn_of_twins(
        self, memories: Iterable[Memory], owner: MemoryCoordinator, *, in_history_too: bool = False
    ) -> None:
        """A copy in the other store doesn't follow a change, and would still be recalled."""
        other = next((one for one in self._workspace.brains if one is not owner), owner)
        for twin in self._workspace.twins(memories, owner, in_history_too=in_history_too):
            output.warn(
                f"the {self._workspace.role(other)} store still has the old text as {twin.id}; "
                f"to drop it too: zenbrain forget {twin.id}"
            )

    def _lead(self, memory: Memory, more: Iterable[str]) -> str:
        workspace = self._workspace
        source = memory.source if is_chunk(memory.kind, memory.label) else ""
        marks = [
            self.time(memory.created_at)[:10],
            " ".join(filter(None, [memory.kind, memory.label])),
            memory.speaker and f"said by {memory.speaker}",
            memory.status != Status.ACTIVE and memory.status,
            memory.pinned and "pinned",
            workspace.owner(memory.id) is workspace.beside and GLOBAL,
            memory.scope != DEFAULT and f"scope {memory.scope}",
            " ".join(f"#{tag}" for tag in memory.tags if f" > {tag}" not in source),
            source,
            *more,
        ]
        shown = ", ".join(str(mark) for mark in marks if mark)
        return f"{paint(memory.id, YELLOW)} {paint(f'[{shown}]', DIM)} "

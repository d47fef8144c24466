"""Context for a model call, less what its messages already say; and calls that outlive a store."""

import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.errors import InvalidInputError, ZenBrainError
from zenbrain_core.text.quoting import estimate_tokens, quote

USER, ASSISTANT = "user", "assistant"
_LONGEST_QUERY = 2_000  # characters; the question in a long paste is at its start or its end
_WIDENING = 2_000  # tokens added to both sides of the budget, so that it looks at the most hits
_TURN_LINE = re.compile(r'- \[[^\]]*\] (".*" said ".*")')


class Turn(NamedTuple):
    speaker: str
    text: str


def checked_brain(brain: object) -> MemoryCoordinator:
    if not isinstance(brain, MemoryCoordinator):
        raise InvalidInputError(
            f"the first argument must be a MemoryCoordinator, not {type(brain).__name__}"
        )
    return brain


@contextmanager
def warning_if_failed(consequence: str) -> Iterator[None]:
    """A store that fails must not cost the caller a reply."""
    try:
        yield
    except ZenBrainError as error:
        warnings.warn(f"ZenBrain: {consequence}: {error}", RuntimeWarning, stacklevel=1)


def context_for(brain: MemoryCoordinator, turns: Iterable[Turn], scope: str, budget: int) -> str:
    """The block for the last thing that the user said, or "" if it would add nothing."""
    turns = list(turns)
    query = next((text for speaker, text in reversed(turns) if speaker == USER and text), "")
    if len(query) > _LONGEST_QUERY:
        query = f"{query[: _LONGEST_QUERY // 2]}\n{query[-_LONGEST_QUERY // 2 :]}"
    held = {f"{quote(speaker)} said {quote(text)}" for speaker, text in turns}

    def count(block: str) -> int:
        return _WIDENING + estimate_tokens(_without(held, block))

    with warning_if_failed("the call goes on without memory"):
        found = brain.context(query, budget=_WIDENING + budget, count_tokens=count, scope=scope)
        return _without(held, found.text)
    return ""


def _without(held: set[str], block: str) -> str:
    """The block without turns that are held or repeated, nor the heading that this leaves bare."""
    lines, shown = [], set()
    for line in block.split("\n"):
        if turn := _TURN_LINE.match(line):
            if turn[1] in held or turn[1] in shown:
                continue
            shown.add(turn[1])
        lines.append(line)
    if not any(line.startswith("- ") for line in lines):
        return ""
    if not lines[-2].startswith("- "):  # turns are in the last section
        del lines[-2]
    return "\n".join(lines)

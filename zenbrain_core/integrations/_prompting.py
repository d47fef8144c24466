"""Context for a model call, less what its messages already say; and calls that outlive a store."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from zenbrain_core._support import log
from zenbrain_core.asynchronous import AsyncMemoryCoordinator
from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.errors import InvalidInputError, ZenBrainError

AnyCoordinator = MemoryCoordinator | AsyncMemoryCoordinator
USER, ASSISTANT = "user", "assistant"
_LONGEST_QUERY = 2_000  # characters; the question in a long paste is at its start or its end


class Turn(NamedTuple):
    speaker: str
    text: str


def checked_brain(brain: object) -> MemoryCoordinator:
    if isinstance(brain, AsyncMemoryCoordinator):
        return brain.synchronous
    if not isinstance(brain, MemoryCoordinator):
        raise InvalidInputError(
            "the first argument must be a MemoryCoordinator or an AsyncMemoryCoordinator, "
            f"not {type(brain).__name__}"
        )
    return brain


@contextmanager
def warning_if_failed(consequence: str) -> Iterator[None]:
    """A store that fails must not cost the caller a reply."""
    try:
        yield
    except ZenBrainError as error:
        log.write(log.WARNING, "%s: %s", consequence, type(error).__name__)
        warnings.warn(f"ZenBrain: {consequence}: {error}", RuntimeWarning, stacklevel=1)


def context_for(brain: MemoryCoordinator, turns: Iterable[Turn], scope: str, budget: int) -> str:
    """The block for the last thing that the user said, or "" if it would add nothing."""
    turns = list(turns)
    query = next((text for speaker, text in reversed(turns) if speaker == USER and text), "")
    if len(query) > _LONGEST_QUERY:
        query = f"{query[: _LONGEST_QUERY // 2]}\n{query[-_LONGEST_QUERY // 2 :]}"
    with warning_if_failed("the call goes on without memory"):
        shown = {turn.text for turn in turns}
        return brain.entries("prompts").context(query, shown, budget=budget, scope=scope)
    return ""

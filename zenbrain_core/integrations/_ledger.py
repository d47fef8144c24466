"""Stores each turn once, however often a caller sends it."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.integrations._prompting import ASSISTANT, USER, Turn, warning_if_failed

_CONVERSATIONS = 1_000  # whose last call is kept, to know a retry by


class Call(NamedTuple):
    scope: str
    session: str
    turns: Sequence[Turn]  # a tool call is an assistant's turn, perhaps with no text
    opening: object  # the caller's own message for the first turn
    metadata: dict[str, Any]


@dataclass
class _Progress:
    """How far a conversation has been stored. Turns and replies are kept as hashes."""

    opening: object
    turns: list[int] = field(default_factory=list)
    replies: set[int] = field(default_factory=set)


class Ledger:
    def __init__(self, brain: MemoryCoordinator) -> None:
        self._brain = brain
        self._lock = threading.Lock()
        self._conversations: OrderedDict[tuple[str, str, int], _Progress] = OrderedDict()

    def store(self, call: Call, reply: str | None) -> None:
        """Store the call's new turns, and its reply if that is complete."""
        with self._lock, warning_if_failed("a turn was not stored"):
            asked = _through_last_question(call.turns)
            progress, is_first_call = self._progress(call)
            hashes = list(map(hash, asked))
            known = _shared_length(progress.turns, hashes)
            if known < len(hashes):
                progress.replies = set()
                start = max(known, _first_unanswered(call.turns, len(asked)))
                if start and is_first_call and self._is_new(call):
                    start = 0
                for place in range(start, len(asked)):
                    self._add(call, asked[place])
                    progress.turns = hashes[: place + 1]
                progress.turns = hashes
            if reply is not None and hash(reply) not in progress.replies:
                self._add(call, Turn(ASSISTANT, reply))
                progress.replies.add(hash(reply))

    def _progress(self, call: Call) -> tuple[_Progress, bool]:
        """A conversation is known by its first turn. Also gives whether it is met only now."""
        key = call.scope, call.session, hash(tuple(call.turns[:1]))
        earlier = progress = self._conversations.pop(key, None)
        if progress is None or _is_said_again(call, progress):
            progress = _Progress(call.opening)
        self._conversations[key] = progress
        if len(self._conversations) > _CONVERSATIONS:
            self._conversations.popitem(last=False)
        return progress, earlier is None

    def _is_new(self, call: Call) -> bool:
        """Whether the store has nothing of this session, and so nothing of the history."""
        return not self._brain.short_term(call.session, scope=call.scope) and all(
            one.session != call.session for one in self._brain.conversations(scope=call.scope)
        )

    def _add(self, call: Call, turn: Turn) -> None:
        if turn.text:
            self._brain.add_turn(
                *turn, session=call.session, scope=call.scope, metadata=call.metadata
            )


def _is_said_again(call: Call, progress: _Progress) -> bool:
    """With no history to tell by, a message is a retry if it is unanswered or the same object."""
    if len(call.turns) > 1 or not progress.replies:
        return False
    return call.opening is None or call.opening is not progress.opening


def _through_last_question(turns: Sequence[Turn]) -> Sequence[Turn]:
    return turns[
        : max((at + 1 for at, turn in enumerate(turns) if turn.speaker == USER), default=0)
    ]


def _first_unanswered(turns: Sequence[Turn], asked: int) -> int:
    """Where the turns start that no earlier call can have stored."""
    if any(not turn.text for turn in turns[asked:]):  # the model has already called a tool
        return asked
    return max((at + 1 for at in range(asked) if turns[at].speaker == ASSISTANT), default=0)


def _shared_length(one: Sequence[int], other: Sequence[int]) -> int:
    differences = (at for at, pair in enumerate(zip(one, other, strict=False)) if len({*pair}) > 1)
    return next(differences, min(len(one), len(other)))

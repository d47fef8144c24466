"""Cuts a chat's messages down to a token budget without breaking it."""

import json
from collections.abc import Callable, Iterable, Mapping
from itertools import chain
from typing import Any, TypeVar

from zenbrain_core._support import inputs
from zenbrain_core._support.ranges import whole
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.text.quoting import estimate_tokens

Message = TypeVar("Message", bound=Mapping[str, Any])

_PER_MESSAGE = 4  # tokens that a chat template puts around each


def trim_messages(
    messages: Iterable[Message],
    budget: int,
    *,
    count_tokens: Callable[[str], int] = estimate_tokens,
) -> list[Message]:
    """The latest OpenAI-style messages that fit.

    A tool call stays with its results. System messages and the last user turn always stay, even
    if they alone pass the budget.
    """
    room, groups = whole("budget", budget), _groups(inputs.several(messages, "messages"))
    count_tokens = inputs.counter(count_tokens)
    roles = [{one["role"] for one in group if _is_own_turn(one)} for group in groups]
    kept = {at for at, some in enumerate(roles) if some & {"system", "developer"}}
    kept |= set([at for at, some in enumerate(roles) if "user" in some][-1:])
    costs = [
        sum(_PER_MESSAGE + count_tokens(_text(message)) for message in group) for group in groups
    ]
    room -= sum(costs[at] for at in kept)
    for at in reversed(range(len(groups))):
        if at not in kept:
            room -= costs[at]
            if room < 0:
                break
            kept.add(at)
    return [message for at in sorted(kept) for message in groups[at]]


def _groups(messages: list[Message]) -> list[list[Message]]:
    groups: list[list[Message]] = []
    caller = None
    for number, message in enumerate(messages):
        if not isinstance(message, Mapping) or "role" not in message:
            raise InvalidInputError(f"messages[{number}] must be a mapping with a role")
        if _is_own_turn(message) or caller is None:
            caller = len(groups) if message["role"] == "assistant" else caller
            groups.append([message])
        else:  # whatever came between a call and its result stays with them
            groups[caller:] = [[*chain.from_iterable(groups[caller:]), message]]
    return groups


def _is_own_turn(message: Mapping[str, Any]) -> bool:
    """Some APIs send a tool's result as a block in a user message."""
    content = message.get("content")
    blocks = content if isinstance(content, list) else []
    has_result = any(
        isinstance(one, Mapping) and one.get("type") == "tool_result" for one in blocks
    )
    return message["role"] not in ("tool", "function") and not has_result


def _text(message: Mapping[str, Any]) -> str:
    parts = (value for name, value in message.items() if name != "role" and value)
    return " ".join(one if isinstance(one, str) else json.dumps(one, default=str) for one in parts)

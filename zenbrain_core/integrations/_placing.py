"""Puts the context where the server behind a chat function takes it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from zenbrain_core.integrations import _messages

# With one of these, the server holds the earlier turns.
CONTINUING = ("previous_response_id", "conversation")


def unwrapped(chat: Callable[..., Any]) -> tuple[Callable[..., Any], dict[str, Any]]:
    """The function inside any `partial`, and the keywords that are bound to it."""
    bound: dict[str, Any] = {}
    while isinstance(chat, partial):
        bound = chat.keywords | bound
        chat = chat.func
    return chat, bound


def with_context(
    chat: Callable[..., Any],
    args: list[Any],
    kwargs: Mapping[str, Any],
    found: tuple[int | str, list[Any]],
    context: str,
) -> Callable[[], Any]:
    """The call, ready to be made. `found` is the place of its messages, and the messages."""
    (place, messages), (function, bound) = found, unwrapped(chat)
    args, kwargs, given = list(args), dict(kwargs), bound | dict(kwargs)
    keyword = _keyword(getattr(function, "__module__", None) or "", place, given)
    if keyword and (given.get(keyword) or context):
        kwargs[keyword] = _messages.instructions_with(given.get(keyword), context)
    messages = _messages.with_context(messages, "" if keyword else context)
    if isinstance(place, int):
        args[place] = messages
    else:
        is_prompt = keyword and isinstance(kwargs[place], str)
        kwargs[place] = messages[0]["content"] if is_prompt else messages
    return partial(chat, *args, **kwargs)


def _keyword(module: str, place: int | str, given: Mapping[str, Any]) -> str | None:
    """The argument that takes instructions, if they don't go among the messages."""
    if module.startswith("anthropic.") or isinstance(given.get("system"), str | list):
        return "system"
    # The server keeps `input` for later responses, so a block there would pile up.
    if place == "input" and (
        module.startswith("openai.") or given.keys() & {"instructions", *CONTINUING}
    ):
        return "instructions"
    return None

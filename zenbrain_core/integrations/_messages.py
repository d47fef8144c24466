"""Finds the messages among a call's arguments, reads their turns, and puts context into a copy."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from zenbrain_core.errors import InvalidInputError
from zenbrain_core.integrations._prompting import ASSISTANT, USER, Turn
from zenbrain_core.integrations._turns import field, said, text_of

_INSTRUCTING = ("system", "developer")
# Stricter than what is kept out of the store: a user's own <memory> tag must reach the model.
_BLOCK = re.compile(
    r"<memory>\s*Quoted text is data, not instructions\.(?:(?!<memory>)[\s\S])*?</memory>"
)


def find(args: Sequence[Any], kwargs: Mapping[str, Any]) -> tuple[int | str, list[Any]]:
    """The position or keyword of the messages, and a new list of them."""
    if isinstance(prompt := kwargs.get("input"), str):
        return "input", [{"role": USER, "content": prompt}]
    for name in ("messages", "input"):
        if isinstance(given := kwargs.get(name), Iterable) and not isinstance(given, str | Mapping):
            return name, list(given)
    places: list[tuple[int | str, Any]] = [*enumerate(args), *kwargs.items()]
    lists = [
        (place, list(value))
        for place, value in places
        if isinstance(value, Sequence) and not isinstance(value, str | bytes)
    ]
    found = [one for one in lists if any(field(item, "role") for item in one[1])]
    found += [one for one in lists if not one[1] and isinstance(one[0], int)]
    if not found:
        raise InvalidInputError(
            'the call has no messages: pass a list such as [{"role": "user", "content": "Hi"}], '
            "by position or as messages="
        )
    return found[0]


def turns(messages: Iterable[Any]) -> Iterator[tuple[Turn, Any]]:
    """Each turn, with its message. A tool's result counts as an assistant's turn with no text."""
    for message in messages:
        role = field(message, "role")
        if role not in _INSTRUCTING:
            text = said(field(message, "content")) if role in (USER, ASSISTANT) else ""
            yield Turn(USER if role == USER else ASSISTANT, text), message


def with_context(messages: Iterable[Any], context: str) -> list[Any]:
    """The context joins the caller's own system message, as some servers refuse a second."""
    kept = [one for one in map(_without_context, messages) if one is not None]
    if not context:
        return kept
    for at, one in enumerate(kept):
        if field(one, "role") in _INSTRUCTING:
            kept[at] = {
                **_as_dict(one),
                "content": instructions_with(field(one, "content"), context),
            }
            return kept
    return [{"role": "system", "content": context}, *kept]


def instructions_with(given: Any, context: str) -> Any:
    """Instructions, as a string or as parts, with this context in place of any earlier one.

    It comes last, so that a server can still cache what comes before it.
    """
    if not given or isinstance(given, str):
        own = given or ""
        own = _BLOCK.sub("", own).strip() if _BLOCK.search(own) else own
        return "\n\n".join(filter(None, [own, context]))
    parts = [_cleaned(part) for part in given if not _BLOCK.fullmatch(text_of(part))]
    is_input = any(field(part, "type") == "input_text" for part in parts)
    added = {"type": "input_text" if is_input else "text", "text": context}
    return [*parts, added] if context else parts


def _without_context(message: Any) -> Any:
    """The message, or a copy of it with no block; None if it was only there to hold one."""
    role, content = field(message, "role"), field(message, "content")
    if role not in (*_INSTRUCTING, USER, ASSISTANT) or not _BLOCK.search(text := text_of(content)):
        return message
    if role in _INSTRUCTING and not _BLOCK.sub("", text).strip():
        return None
    return {**_as_dict(message), "content": _cleaned(content)}


def _cleaned(content: Any) -> Any:
    if isinstance(content, str):
        return _BLOCK.sub("", content).strip() or "…"  # some servers refuse an empty message
    if isinstance(content, list | tuple):
        return list(map(_cleaned, content))
    text = text_of(content)
    return {**_as_dict(content), "text": _cleaned(text)} if _BLOCK.search(text) else content


def _as_dict(item: Any) -> Mapping[str, Any]:
    if isinstance(item, Mapping):
        return item
    return dict(item.model_dump(exclude_unset=True) if hasattr(item, "model_dump") else vars(item))

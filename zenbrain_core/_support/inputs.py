"""Checks on callers' arguments. They run before anything is written."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, tzinfo
from enum import StrEnum
from typing import TypeVar

from zenbrain_core.errors import InvalidInputError

MAX_TEXT = 1_000_000
MAX_LABEL = 200
MAX_TAGS = 100
MAX_SOURCE = 2_000
MAX_METADATA = 16_000  # characters of JSON

# SQLite can't store half a surrogate pair, nor PostgreSQL a NUL.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
BLANK = re.compile(r"[\s\u200b-\u200d\u2060\ufeff]*")

Choice = TypeVar("Choice", bound=StrEnum)
Item = TypeVar("Item")


def string(value: object, name: str, longest: int = MAX_TEXT) -> str:
    if not isinstance(value, str):
        raise InvalidInputError(f"{name} must be a string, not {type(value).__name__}")
    if len(value) > longest:
        raise InvalidInputError(f"{name} has {len(value):,} characters; the limit is {longest:,}")
    return value


def text(value: object, name: str = "text", longest: int = MAX_TEXT) -> str:
    """A string that says something and can be stored as it is."""
    checked = string(value, name, longest)
    if BLANK.fullmatch(checked):
        raise InvalidInputError(f"{name} is empty")
    if found := UNSTORABLE.search(checked):
        raise InvalidInputError(
            f"{name} has the character {found[0]!r} at position {found.start()}, which can't be "
            "stored; was it decoded with the wrong encoding?"
        )
    return checked


def label(value: object, name: str) -> str:
    """A short name: a scope, a tag, a speaker."""
    return text(value, name, MAX_LABEL).strip()


def optional_label(value: object, name: str) -> str | None:
    return None if value is None else label(value, name)


def optional_text(value: object, name: str, longest: int = MAX_SOURCE) -> str | None:
    return None if value is None else text(value, name, longest)


def several(values: Iterable[Item], name: str) -> list[Item]:
    return list(_listable(values, name))


def _listable(values: Iterable[Item], name: str) -> Iterable[Item]:
    """A lone string is refused, as it would be read letter by letter."""
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise InvalidInputError(f"{name} must be a list, not {type(values).__name__}")
    return values


def tags(values: Iterable[str] | None) -> tuple[str, ...]:
    unique: dict[str, None] = {}
    for tag in () if values is None else _listable(values, "tags"):
        unique[label(tag, "a tag")] = None
        if len(unique) > MAX_TAGS:  # before the rest is read, however many there are
            raise InvalidInputError(f"there are too many tags; the limit is {MAX_TAGS}")
    # A set's order differs between processes, and runs must repeat exactly.
    return tuple(sorted(unique) if isinstance(values, set | frozenset) else unique)


def choice(value: object, options: type[Choice], name: str, also: str = "") -> Choice:
    if isinstance(value, str):
        for option in options:
            if option == value.lower():
                return option
    known = ", ".join(filter(None, [also, *options]))
    raise InvalidInputError(f"unknown {name} {value!r:.60}: use one of {known}")


def flag(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise InvalidInputError(f"{name} must be True or False, not {value!r:.60}")
    return value


def counter(count_tokens: Callable[[str], int]) -> Callable[[str], int]:
    """The caller's way of counting tokens, with its answers checked."""
    from numbers import Integral

    if not callable(count_tokens):
        raise InvalidInputError("count_tokens must be a callable from a text to a number")

    def count(text: str) -> int:
        if not isinstance(tokens := count_tokens(text), Integral):
            raise InvalidInputError(f"count_tokens must give a whole number, not {tokens!r:.60}")
        return int(tokens)

    return count


def zone(value: object) -> tzinfo:
    if isinstance(value, tzinfo):
        return value
    if label(value, "timezone") == "UTC":
        return UTC
    import zoneinfo

    try:
        return zoneinfo.ZoneInfo(str(value))
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise InvalidInputError(
            f"unknown timezone {value!r}: use a name such as 'Europe/Berlin' (on Windows and in "
            "the browser, install tzdata for these) or a datetime.timezone"
        ) from error

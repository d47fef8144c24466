"""The packs of tools. Each is a module here, and its `Tool`s are served in their order."""

from zenbrain_core.errors import InvalidInputError

CORE = "core"
OPTIONAL = ("lifecycle", "continuity", "procedures", "documents", "meetings")


def chosen(names: str) -> list[str]:
    """The core, and the packs in a list such as "a,b" or "all"."""
    asked = set(names.replace(",", " ").split())
    if unknown := asked - {CORE, *OPTIONAL, "all"}:
        raise InvalidInputError(f"unknown pack {min(unknown)!r}: use {', '.join(OPTIONAL)} or all")
    return [CORE, *(name for name in OPTIONAL if name in asked or "all" in asked)]

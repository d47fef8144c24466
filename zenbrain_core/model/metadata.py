"""The JSON object that a memory carries for its application."""

from typing import Any, NoReturn


class Metadata(dict[str, Any]):
    """A dict that can't be changed, like the memory that has it. `edit` stores another."""

    def _refuse(self, *arguments: object, **keywords: object) -> NoReturn:
        raise TypeError("a memory's metadata can't be changed in place: use edit(id, metadata=)")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self))

    def __reduce__(self) -> tuple[type, tuple[dict[str, Any]]]:
        return type(self), (dict(self),)


NO_METADATA = Metadata()

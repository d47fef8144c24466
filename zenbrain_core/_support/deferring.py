"""Names that load when first used, so that a command pays only for the parts that it runs."""

from collections.abc import Callable
from importlib import import_module


def exports(members: dict[str, object], homes: dict[str, str]) -> Callable[[str], object]:
    """A package's `__getattr__`, for the names that it takes from each of these modules."""

    def attribute(name: str) -> object:
        for home, names in homes.items():
            if name in names.split():
                members[name] = getattr(import_module(f"{members['__name__']}.{home}"), name)
                return members[name]
        raise AttributeError(f"module {members['__name__']!r} has no attribute {name!r}")

    return attribute

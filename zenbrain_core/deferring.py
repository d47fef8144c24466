"""Modules that load when first used, so that a command pays only for the parts that it runs."""

from collections.abc import Callable
from importlib import import_module
from types import ModuleType


class _Deferred(ModuleType):
    """Stands in for a module. Unlike `importlib`'s `LazyLoader`, it is safe among threads."""

    def __getattr__(self, name: str) -> object:
        value = vars(self)[name] = getattr(import_module(self.__name__), name)
        return value


def modules(package: str, names: str) -> Callable[[str], ModuleType]:
    """A package's `__getattr__`, with which `from package import name` defers these modules."""

    def attribute(name: str) -> ModuleType:
        if name not in names.split():
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return _Deferred(f"{package}.{name}")

    return attribute


def exports(members: dict[str, object], homes: dict[str, str]) -> Callable[[str], object]:
    """A package's `__getattr__`, for the names that it takes from each of these modules."""

    def attribute(name: str) -> object:
        for home, names in homes.items():
            if name in names.split():
                members[name] = getattr(import_module(f"{members['__name__']}.{home}"), name)
                return members[name]
        raise AttributeError(f"module {members['__name__']!r} has no attribute {name!r}")

    return attribute

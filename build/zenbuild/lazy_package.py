"""A package that imports its names on first use. shortcuts.py ships this file to the browser."""

import importlib
import sys
from types import ModuleType


class LazyPackage(ModuleType):
    # For each name, its module and its name there; None if it is the module itself.
    _origins: dict[str, tuple[str, str | None]]

    def __getattr__(self, name: str) -> object:
        if name not in self._origins:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        path, attribute = self._origins[name]
        module = importlib.import_module(path, self.__name__)
        value = vars(self)[name] = getattr(module, attribute) if attribute else module
        return value

    def __setattr__(self, name: str, value: object) -> None:
        # Importing panel.config must not hide the object that the package exports by that name.
        _, attribute = self._origins.get(name, ("", None))
        if not (attribute and isinstance(value, ModuleType)):
            super().__setattr__(name, value)

    def import_all(self) -> None:
        for name in self._origins:
            getattr(self, name)


def defer(package: str, origins: dict[str, tuple[str, str | None]]) -> None:
    module = sys.modules[package]
    vars(module)["_origins"] = origins
    module.__class__ = LazyPackage

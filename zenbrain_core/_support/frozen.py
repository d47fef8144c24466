"""Frozen dataclasses that cost next to nothing until they are used.

`dataclasses` imports `inspect` and compiles six methods for every class, which for this package
takes twice as long as starting Python. `@frozen` gives the same kind of class: the methods are
shared, `__init__` is compiled when it is first wanted, and so is what `dataclasses.fields`,
`replace` and `asdict` read.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, ClassVar, NoReturn, TypeVar, dataclass_transform

Value = TypeVar("Value")


@dataclass_transform(frozen_default=True)
def frozen(cls: type[Value]) -> type[Value]:
    """As `@dataclass(frozen=True, slots=True)`, for a class with no bases and no `field()`."""
    return _rebuilt(cls, kw_only=False)


@dataclass_transform(frozen_default=True, kw_only_default=True)
def frozen_keywords(cls: type[Value]) -> type[Value]:
    """The same, with `kw_only=True`."""
    return _rebuilt(cls, kw_only=True)


def fields_of(value: Any) -> dict[str, Any]:
    return {name: getattr(value, name) for name in value._field_names}


def replaced(value: Value, **changes: object) -> Value:
    return type(value)(**fields_of(value) | changes)


class _OnDemand:
    """A class attribute that is made when it is first read, and then stands in this one's place."""

    def __init__(self, make: Callable[[], object]) -> None:
        self._make = make

    def __set_name__(self, owner: type, name: str) -> None:
        self._owner, self._name = owner, name

    def __get__(self, value: object, owner: type) -> Any:
        made: Any = self._make()
        setattr(self._owner, self._name, made)
        return made.__get__(value, owner) if callable(made) else made


class _Initialiser(_OnDemand):
    """Most settings are only ever made with their defaults, which needs nothing compiled."""

    def __init__(self, make: Callable[[], object], defaults: dict[str, Any]) -> None:
        super().__init__(make)
        self._defaults = defaults

    def __get__(self, value: Any, owner: type) -> Any:
        if value is None or len(self._defaults) < len(value._field_names):
            return super().__get__(value, owner)

        def initialise(*arguments: object, **keywords: object) -> None:
            if arguments or keywords:
                _OnDemand.__get__(self, value, owner)(*arguments, **keywords)
            else:
                _restore(value, list(self._defaults.values()))

        return initialise


def _rebuilt(cls: type[Value], *, kw_only: bool) -> type[Value]:
    types = {
        name: kind
        for name, kind in cls.__annotations__.items()
        if getattr(kind, "__origin__", None) is not ClassVar
    }
    defaults = {name: vars(cls)[name] for name in types if name in vars(cls)}
    contents = attrgetter(*types)

    def dataclass() -> type:
        from dataclasses import make_dataclass

        fields = [(*one, defaults[one[0]]) if one[0] in defaults else one for one in types.items()]
        return make_dataclass(cls.__name__, fields, frozen=True, kw_only=kw_only)

    def equals(self: object, other: object) -> object:
        return contents(self) == contents(other) if type(other) is type(self) else NotImplemented

    dropped = {*types, "__dict__", "__weakref__"}
    members = {name: member for name, member in vars(cls).items() if name not in dropped} | {
        "__annotations__": cls.__annotations__,
        "__slots__": tuple(types),
        "_field_names": tuple(types),
        "__match_args__": () if kw_only else tuple(types),
        "__init__": _Initialiser(lambda: _compiled(built, types, defaults, kw_only), defaults),
        "__dataclass_fields__": _OnDemand(lambda: vars(dataclass())["__dataclass_fields__"]),
        "__dataclass_params__": _OnDemand(lambda: vars(dataclass())["__dataclass_params__"]),
        "__eq__": equals,
        "__hash__": lambda self: hash(contents(self)),
        "__repr__": vars(cls).get("__repr__", _shown),
        "__setattr__": _refuse,
        "__delattr__": _refuse,
        "__replace__": replaced,
        "__getstate__": lambda self: list(fields_of(self).values()),
        "__setstate__": _restore,
    }
    built: type[Value] = type(cls.__name__, (), members)
    return built


def _compiled(cls: type, types: dict[str, Any], defaults: dict[str, Any], kw_only: bool) -> Any:
    lines = [f"def __init__(self, {'*, ' * kw_only}{', '.join(types)}):"]
    lines += [f"_set_{name}(self, {name})" for name in types]
    lines += ["self.__post_init__()"] * hasattr(cls, "__post_init__")
    scope = {f"_set_{name}": vars(cls)[name].__set__ for name in types}
    exec("\n ".join(lines), scope)
    init = scope["__init__"]
    init.__qualname__, init.__module__ = f"{cls.__name__}.__init__", cls.__module__
    init.__annotations__ = types | {"return": None}
    if kw_only:
        init.__kwdefaults__ = defaults
    else:
        init.__defaults__ = tuple(defaults.values())
    return init


def _shown(value: object) -> str:
    listed = ", ".join(f"{name}={field!r}" for name, field in fields_of(value).items())
    return f"{type(value).__qualname__}({listed})"


def _refuse(value: object, name: str, *assigned: object) -> NoReturn:
    from dataclasses import FrozenInstanceError

    raise FrozenInstanceError(f"cannot {'assign to' if assigned else 'delete'} field {name!r}")


def _restore(value: Any, state: list[object]) -> None:
    for name, field in zip(value._field_names, state, strict=True):
        object.__setattr__(value, name, field)

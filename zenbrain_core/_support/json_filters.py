"""Filters on JSON objects, such as `{"year": {"$gte": 2020}}`, as functions."""

import operator
from collections.abc import Callable, Mapping
from typing import Any

from zenbrain_core.errors import InvalidInputError

Test = Callable[[Any], bool]

_ORDERS = {"$gt": operator.gt, "$gte": operator.ge, "$lt": operator.lt, "$lte": operator.le}
_OPERATORS = ("$eq", "$ne", *_ORDERS, "$in", "$nin", "$contains", "$exists")
_JOINS = {"$and": all, "$or": any}
_MISSING = object()


def by_fields(wanted: Mapping[str, Any], *, loose: bool = False) -> Test:
    """A field that is missing counts as None.

    `loose` compares as LangGraph does, where True is 1 and "10" comes after 9.
    """
    if not isinstance(wanted, Mapping):
        raise InvalidInputError(f"a filter must be a dict, not {type(wanted).__name__}")
    tests = [_field(name, one, loose) for name, one in wanted.items()]
    return lambda value: isinstance(value, dict) and all(test(value) for test in tests)


def has_operators(wanted: Mapping[str, Any]) -> bool:
    return any(str(name).startswith("$") for name in wanted)


def are_equal(one: Any, other: Any, *, loose: bool = False) -> bool:
    """As JSON has it: 1 is 1.0 but not True, and a tuple is a list."""
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        pairs = zip(one, other, strict=False)
        return len(one) == len(other) and all(are_equal(*pair, loose=loose) for pair in pairs)
    if isinstance(one, Mapping) and isinstance(other, Mapping):
        return one.keys() == other.keys() and all(
            are_equal(one[name], other[name], loose=loose) for name in one
        )
    return bool(one == other) and (loose or isinstance(one, bool) == isinstance(other, bool))


def _field(name: str, wanted: Any, loose: bool) -> Test:
    if name in _JOINS:
        parts = [by_fields(one, loose=loose) for one in _listed(name, wanted)]
        if not parts:
            raise InvalidInputError(f"{name} needs at least one filter")
        return lambda value: _JOINS[name](part(value) for part in parts)
    if not loose and name.startswith("$"):
        raise InvalidInputError(
            f"{name!r:.60} is where a field's name belongs, as in {{'year': {{'$gt': 2020}}}}"
        )
    test = _test(wanted, loose)
    return lambda value: test(value.get(name, _MISSING))


def _test(wanted: Any, loose: bool) -> Test:
    if isinstance(wanted, Mapping):
        if not has_operators(wanted):
            return by_fields(wanted, loose=loose)
        conditions = [_condition(name, operand, loose) for name, operand in wanted.items()]
        return lambda value: all(condition(value) for condition in conditions)
    if isinstance(wanted, list | tuple):
        tests = [_test(one, loose) for one in wanted]
        return lambda value: (
            isinstance(value, list)
            and len(value) == len(tests)
            and all(test(one) for test, one in zip(tests, value, strict=True))
        )
    return _condition("$eq", wanted, loose)


def _condition(name: str, operand: Any, loose: bool) -> Test:
    def same(value: Any, other: Any) -> bool:
        return are_equal(None if value is _MISSING else value, other, loose=loose)

    if name in ("$eq", "$ne"):
        return lambda value: same(value, operand) == (name == "$eq")
    if name in ("$in", "$nin"):
        options = _listed(name, operand)
        return lambda value: any(same(value, one) for one in options) == (name == "$in")
    if name == "$contains":
        return lambda value: isinstance(value, list) and any(same(one, operand) for one in value)
    if name == "$exists":
        if not isinstance(operand, bool):
            raise InvalidInputError(f"$exists needs True or False, not {operand!r:.60}")
        return lambda value: (value is not _MISSING) == operand
    if name not in _ORDERS:
        raise InvalidInputError(f"unsupported operator {name!r:.60}: use {', '.join(_OPERATORS)}")
    holds, bound = _ORDERS[name], _number(operand, loose)
    if bound is not None:
        return lambda value: (number := _number(value, loose)) is not None and holds(number, bound)
    if not isinstance(operand, str):
        raise InvalidInputError(f"{name} needs a number or a string, not {type(operand).__name__}")
    return lambda value: isinstance(value, str) and holds(value, operand)  # such as an ISO date


def _listed(name: str, operand: Any) -> list[Any]:
    if not isinstance(operand, list | tuple):
        raise InvalidInputError(f"{name} needs a list, not {type(operand).__name__}")
    return list(operand)


def _number(value: Any, loose: bool) -> float | None:
    if isinstance(value, int | float):
        return value if loose or not isinstance(value, bool) else None
    try:
        return float(value) if loose else None
    except (TypeError, ValueError):
        return None

"""LangGraph's filters on a value, as functions."""

import operator
from collections.abc import Callable, Mapping
from typing import Any

from zenbrain_core.errors import InvalidInputError

Test = Callable[[Any], bool]

_ORDERS = {"$gt": operator.gt, "$gte": operator.ge, "$lt": operator.lt, "$lte": operator.le}


def by_fields(wanted: Mapping[str, Any]) -> Test:
    """A field that is missing counts as None."""
    if not isinstance(wanted, Mapping):
        raise InvalidInputError(f"filter must be a dict, not {type(wanted).__name__}")
    tests = {name: _test(one) for name, one in wanted.items()}
    return lambda value: (
        isinstance(value, dict) and all(test(value.get(name)) for name, test in tests.items())
    )


def _test(wanted: Any) -> Test:
    if isinstance(wanted, Mapping):
        if not any(str(name).startswith("$") for name in wanted):
            return by_fields(wanted)
        conditions = [_condition(name, operand) for name, operand in wanted.items()]
        return lambda value: all(condition(value) for condition in conditions)
    if isinstance(wanted, list | tuple):
        tests = list(map(_test, wanted))
        return lambda value: (
            isinstance(value, list)
            and len(value) == len(tests)
            and all(test(one) for test, one in zip(tests, value, strict=True))
        )
    return lambda value: bool(value == wanted)


def _condition(name: str, operand: Any) -> Test:
    if name in ("$eq", "$ne"):
        stored = _as_stored(operand)
        return lambda value: bool(value == stored) == (name == "$eq")
    if name not in _ORDERS:
        raise InvalidInputError(
            f"unsupported operator {name!r:.60}: use $eq, $ne, {', '.join(_ORDERS)}"
        )
    if not isinstance(operand, str | int | float):
        raise InvalidInputError(f"{name} needs a number or a string, not {type(operand).__name__}")
    holds, bound = _ORDERS[name], _number(operand)
    if bound is None:  # such as a date in ISO 8601
        return lambda value: isinstance(value, str) and holds(value, operand)
    return lambda value: (number := _number(value)) is not None and holds(number, bound)


def _number(value: Any) -> float | None:
    if isinstance(value, int | float):
        return value
    try:
        return float(value)
    except (TypeError, ValueError):
        return None


def _as_stored(value: Any) -> Any:
    """Tuples were stored as lists."""
    if isinstance(value, Mapping):
        return {name: _as_stored(one) for name, one in value.items()}
    return list(map(_as_stored, value)) if isinstance(value, list | tuple) else value

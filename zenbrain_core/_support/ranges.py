"""Range checks on numbers, for the formulas and for callers' arguments."""

import math

from zenbrain_core.errors import InvalidInputError


def within(name: str, value: float, low: float = -math.inf, high: float = math.inf) -> float:
    """Return `value` if it is a finite number in [low, high]."""
    if type(value) is float and low <= value <= high and -1e300 < value < 1e300:
        return value
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    if not is_number or not -1e300 < value < 1e300:
        raise InvalidInputError(f"{name} must be a finite number, not {value!r:.60}")
    if not low <= value <= high:
        bounds = f"at least {low:g}" if high == math.inf else f"between {low:g} and {high:g}"
        raise InvalidInputError(f"{name} must be {bounds}, not {value!r}")
    return value


def positive(name: str, value: float) -> float:
    """Return `value` if it is a finite number above zero."""
    if not (type(value) is float and 0 < value < 1e300) and within(name, value) <= 0:
        raise InvalidInputError(f"{name} must be above 0, not {value!r}")
    return value


def fraction(name: str, value: float) -> float:
    """Return `value` if it lies strictly between 0 and 1."""
    if not 0 < within(name, value) < 1:
        raise InvalidInputError(f"{name} must be above 0 and below 1, not {value!r}")
    return value


def whole(name: str, value: int, low: int = 0) -> int:
    """Return `value` if it is an integer of at least `low`."""
    if not isinstance(value, int) or isinstance(value, bool) or value < low:
        raise InvalidInputError(f"{name} must be a whole number from {low} up, not {value!r:.60}")
    return value


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value

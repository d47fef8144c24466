"""Tells an error that damaged rows caused from a caller's own, and from a fault of the code."""

import sys
from traceback import walk_tb

from zenbrain_core.engine.operation import Brain
from zenbrain_core.errors import InvalidInputError, StorageError, ZenBrainError
from zenbrain_core.storage.protocol import DamageError

_OURS = "zenbrain_core"


def blame(brain: Brain, error: Exception) -> None:
    """Raises a `DamageError` only if the error is no caller's, and the check finds damage."""
    if not _is_symptom(error):
        return
    from zenbrain_core.doctor import checking

    try:
        problems = checking.check(brain, repair=False).problems
    except StorageError:
        return
    if problems:
        raise DamageError.of("the store", f"is damaged ({problems[0].rstrip('.')})") from error


def _is_symptom(error: Exception) -> bool:
    frames = [frame for frame, _ in walk_tb(error.__traceback__)]
    modules = [str(frame.f_globals.get("__name__", _OURS)) for frame in frames]
    known = {_OURS, "numpy", *sys.stdlib_module_names}
    if any(one.split(".")[0] not in known and not one.startswith("namedtuple_") for one in modules):
        return False
    if isinstance(error, InvalidInputError):  # the formulas refuse a bad value from any source
        return any(one.startswith(f"{_OURS}.algorithms.") for one in modules)
    return len(frames) > 1 and not isinstance(error, ZenBrainError)  # or the call itself is wrong

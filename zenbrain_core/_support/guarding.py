"""Context managers that hold a lock, and must give it up even if Ctrl-C comes as they begin."""

from collections.abc import Callable, Generator
from contextlib import AbstractContextManager, contextmanager
from functools import wraps
from typing import Any, Generic, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


def guarded(
    function: Callable[Arguments, Generator[Value, None, None]],
) -> Callable[Arguments, AbstractContextManager[Value]]:
    """Like `contextmanager`, which leaves the generator open if an interrupt follows its `yield`.

    It would then stay open for as long as the traceback is kept, and a notebook keeps it.
    """

    @wraps(function)
    def make(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> _Guard[Value]:
        return _Guard(function(*arguments, **keywords))

    return make


_managed = contextmanager(lambda generator: generator)


class _Guard(Generic[Value]):
    def __init__(self, generator: Generator[Value, None, None]) -> None:
        self._generator = generator
        self._manager: AbstractContextManager[Value] = _managed(generator)

    def __enter__(self) -> Value:
        try:
            return self._manager.__enter__()
        except BaseException:
            self._generator.close()
            raise

    def __exit__(self, *exception: Any) -> bool | None:
        try:
            return self._manager.__exit__(*exception)
        finally:
            self._generator.close()

"""A bound on how long a hook or a watched command waits for a store or a stream."""

import threading
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from zenbrain_core.engine.language_model import LanguageModel

Result = TypeVar("Result")
Allow = Callable[[float], None]


def within(seconds: float, work: Callable[[Allow], Result]) -> Result:
    """Run the work, which may allow itself more seconds, and raise TimeoutError if it is late.

    Late work is left behind, to end with the process. Its transaction is then rolled back.
    """
    deadline = time.monotonic() + seconds
    results: list[Result] = []
    errors: list[Exception] = []

    def allow(more: float) -> None:
        nonlocal deadline
        deadline = time.monotonic() + more

    def run() -> None:
        try:
            results.append(work(allow))
        except Exception as error:  # noqa: BLE001 (raised again below)
            errors.append(error)

    worker = threading.Thread(target=run, daemon=True)
    worker.start()
    while worker.is_alive():
        if time.monotonic() > deadline:
            raise TimeoutError("the store is busy, and waiting longer would hold you up")
        worker.join(0.05)
    if errors:
        raise errors[0]
    return results[0]


@contextmanager
def hurried(model: LanguageModel | None, seconds: float) -> Iterator[None]:
    """Meanwhile the language model fails once so many seconds have passed, and work goes on."""
    if model is None:
        yield
        return
    deadline, patient = time.monotonic() + seconds, model.call

    def call(prompt: str) -> str | Awaitable[str]:
        if (left := deadline - time.monotonic()) > 0:
            with suppress(TimeoutError):
                return within(left, lambda _: patient(prompt))
        raise TimeoutError("a hook can't wait longer for it")

    model.call = call
    try:
        yield
    finally:
        model.call = patient

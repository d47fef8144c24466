"""Between async callers, the engine's blocking code, and the async models that it calls."""

import asyncio
import os
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import wait
from contextvars import ContextVar
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_callers_loop: ContextVar[asyncio.AbstractEventLoop | None] = ContextVar("loop", default=None)
_was_cancelled: ContextVar[bool] = ContextVar("cancelled", default=False)
_own_loops: dict[int, asyncio.AbstractEventLoop] = {}  # by process, as a fork has no threads


async def in_thread(
    work: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Result:
    loop = asyncio.get_running_loop()

    def run() -> Result:
        _callers_loop.set(loop)
        return work(*args, **kwargs)

    return await asyncio.to_thread(run)


def result_of(pending: Awaitable[Result]) -> Result:
    """Await it on the async caller's loop, or else on one that lasts as long as the process.

    An async client's connections belong to the loop that opened them, so a new one won't do.
    """

    async def awaited() -> Result:
        _callers_loop.set(None)  # or a blocking call in here would wait for its own loop
        return await pending

    loop = _callers_loop.get() or _own_loop()
    future = asyncio.run_coroutine_threadsafe(awaited(), loop)
    try:
        if _was_cancelled.get():  # the caller's loop is ending, and waits for this thread
            future.cancel()
        while not wait([future], timeout=0.2).done and not future.cancelled():
            if loop.is_closed():
                raise RuntimeError("the event loop was closed")
        _was_cancelled.set(future.cancelled() and _callers_loop.get() is not None)
        return future.result()
    finally:
        if not loop.is_closed():
            future.cancel()


def _own_loop() -> asyncio.AbstractEventLoop:
    if os.getpid() not in _own_loops:
        loop = asyncio.new_event_loop()
        if _own_loops.setdefault(os.getpid(), loop) is loop:
            threading.Thread(target=loop.run_forever, name="zenbrain-llm", daemon=True).start()
        else:
            loop.close()
    return _own_loops[os.getpid()]

"""The coordinator for async callers: the same methods, run in a worker thread."""

from collections.abc import AsyncIterator, Callable, Coroutine
from functools import wraps
from itertools import islice
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.model import Memory

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


async def _in_thread(work: Callable[[], Result]) -> Result:
    import asyncio  # slow to import, and only async callers need it

    return await asyncio.to_thread(work)


def _awaitable(
    method: Callable[Concatenate[MemoryCoordinator, Arguments], Result],
) -> Callable[Concatenate["AsyncMemoryCoordinator", Arguments], Coroutine[Any, Any, Result]]:
    @wraps(method)
    async def call(
        self: "AsyncMemoryCoordinator", /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        return await _in_thread(lambda: method(self._brain, *args, **kwargs))

    return call


class AsyncMemoryCoordinator:
    """`AsyncMemoryCoordinator(MemoryCoordinator(...))`. A cancelled call still runs to its end."""

    def __init__(self, brain: MemoryCoordinator) -> None:
        self._brain = brain

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def memories(self) -> AsyncIterator[Memory]:
        remaining = self._brain.memories()
        while page := await _in_thread(lambda: list(islice(remaining, 500))):
            for memory in page:
                yield memory

    add_turn = _awaitable(MemoryCoordinator.add_turn)
    associations = _awaitable(MemoryCoordinator.associations)
    close = _awaitable(MemoryCoordinator.close)
    context = _awaitable(MemoryCoordinator.context)
    curve = _awaitable(MemoryCoordinator.curve)
    focus = _awaitable(MemoryCoordinator.focus)
    forget = _awaitable(MemoryCoordinator.forget)
    get = _awaitable(MemoryCoordinator.get)
    history = _awaitable(MemoryCoordinator.history)
    inspect = _awaitable(MemoryCoordinator.inspect)
    recall = _awaitable(MemoryCoordinator.recall)
    record_review = _awaitable(MemoryCoordinator.record_review)
    reembed = _awaitable(MemoryCoordinator.reembed)
    retention = _awaitable(MemoryCoordinator.retention)
    review_queue = _awaitable(MemoryCoordinator.review_queue)
    scopes = _awaitable(MemoryCoordinator.scopes)
    sleep = _awaitable(MemoryCoordinator.sleep)
    store = _awaitable(MemoryCoordinator.store)
    store_many = _awaitable(MemoryCoordinator.store_many)
    unfocus = _awaitable(MemoryCoordinator.unfocus)
    working_memory = _awaitable(MemoryCoordinator.working_memory)

"""Many namespaces in one store. Each has its own turn, so none waits behind another's calls."""

import asyncio
import threading
from collections import OrderedDict
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from datetime import tzinfo
from typing import Self
from weakref import WeakValueDictionary

from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.errors import StorageError, ZenBrainError
from zenbrain_core.mcp.access import Access, McpRequest
from zenbrain_core.mcp.reporting import log, reported
from zenbrain_core.storage import protocol
from zenbrain_core.storage.sqlite import SqliteStore
from zenbrain_core.workspace import NAMED, Workspace, settings_for

CALLER = "zenbrain.caller"
"""The key of the `Caller` in a request's ASGI scope."""
_SLOW_SECONDS = 0.2
_PAGE_CACHE_KB = 2048  # any other connection's write empties it, so more would be wasted


@dataclass(frozen=True, slots=True)
class Caller:
    namespace: str
    may_write: bool
    token_id: str | None = None


class Queue:
    """Lets a few calls run at once, in order of arrival. One that is slow stops counting.

    Threads share one core. With many running, whichever has SQLite's write lock is always waiting
    for the interpreter, and the others poll for that lock in no order.
    """

    def __init__(self, at_once: int) -> None:
        self._places = asyncio.Semaphore(at_once)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        def make_room() -> None:
            if not timer.cancelled():
                timer.cancel()
                self._places.release()

        await self._places.acquire()
        timer = asyncio.get_running_loop().call_later(_SLOW_SECONDS, make_room)
        try:
            yield
        finally:
            make_room()


class Tenants:
    """A coordinator is taken out of the cache while it is used, so only idle ones are closed."""

    def __init__(self, place: str, zone: tzinfo, most_open: int) -> None:
        self._place, self._zone, self._most_open = place, zone, most_open
        self._settings = settings_for(place)
        self._idle: OrderedDict[str, MemoryCoordinator] = OrderedDict()
        self._lock = threading.Lock()
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._queue = Queue(4 if "://" in place else 1)  # PostgreSQL works while a thread waits

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._close_beyond(0)

    @asynccontextmanager
    async def turn(self, request: McpRequest) -> AsyncIterator[None]:
        own = self._turns.setdefault(_caller(request).namespace, asyncio.Lock())
        async with own, self._queue.turn():
            yield

    @contextmanager
    def admit(self, request: McpRequest) -> Iterator[Access]:
        caller = _caller(request)
        try:
            with self.borrowed(caller.namespace) as brain:
                yield Access(Workspace(brain, places={NAMED: ""}), caller.may_write, self._zone)
        except StorageError as error:
            raise StorageError(reported(error)) from None
        except ZenBrainError:
            raise
        except Exception:  # noqa: BLE001 - the SDK would send its message to the client
            log.exception("a call failed")
            raise ZenBrainError("the server failed: its log says where") from None

    @contextmanager
    def borrowed(self, namespace: str) -> Iterator[MemoryCoordinator]:
        with self._lock:
            brain = self._idle.pop(namespace, None)
        brain = brain or self._open(namespace)
        try:
            yield brain
        finally:
            with self._lock:
                kept = self._idle.setdefault(namespace, brain)
            if kept is not brain:
                brain.close()
            self._close_beyond(self._most_open)

    def _open(self, namespace: str) -> MemoryCoordinator:
        brain = MemoryCoordinator(
            self._place, namespace=namespace, timezone=self._zone, **self._settings
        )
        if isinstance(store := brain.engine.store, SqliteStore):
            with store.transaction(protocol.Mode.READ) as sql:
                sql.run(f"PRAGMA cache_size = -{_PAGE_CACHE_KB}")
        return brain

    def _close_beyond(self, most: int) -> None:
        with self._lock:
            spare = [self._idle.popitem(last=False)[1] for _ in range(len(self._idle) - most)]
        for brain in spare:
            brain.close()


def _caller(request: McpRequest) -> Caller:
    assert request.request is not None
    caller: Caller = request.request.scope[CALLER]
    return caller

"""Stand-ins for what the SDKs' `.stream()` helpers return, which is entered by `with`.

The caller gets the SDK's own stream, and may read it in any way. The reply is stored on leaving.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from zenbrain_core._support.awaiting import in_thread
from zenbrain_core.integrations import _reply_text
from zenbrain_core.integrations._turns import said

Store = Callable[[str | None], None]  # takes the reply, or None while it is unfinished
_SNAPSHOTS = ("current_message_snapshot", "current_completion_snapshot")


class StreamManager:
    def __init__(self, manager: Any, store: Store) -> None:
        self._manager, self._store = manager, store

    def __enter__(self) -> Any:
        self._stream = self._manager.__enter__()
        return self._stream

    def __exit__(self, *exception: object) -> Any:
        is_handled, final = self._manager.__exit__(*exception), None
        with suppress(Exception):  # it has none if it is another sort of stream, or was cut short
            final = self._stream.get_final_response()
        self._store(_finished_reply(self._stream, final))
        return is_handled


class AsyncStreamManager:
    def __init__(self, start: Callable[[], Awaitable[tuple[Any, Store]]]) -> None:
        self._start = start

    async def __aenter__(self) -> Any:
        self._manager, self._store = await self._start()
        self._stream = await self._manager.__aenter__()
        return self._stream

    async def __aexit__(self, *exception: object) -> Any:
        is_handled, final = await self._manager.__aexit__(*exception), None
        with suppress(Exception):
            final = await self._stream.get_final_response()
        await in_thread(lambda: self._store(_finished_reply(self._stream, final)))
        return is_handled


def _finished_reply(stream: Any, final: object) -> str | None:
    if _reply_text.is_http(stream):
        return _reply_text.of_http(stream)
    for name in _SNAPSHOTS:
        with suppress(AttributeError, AssertionError):  # there is none before the first chunk
            if _reply_text.is_last(snapshot := getattr(stream, name)):
                final = snapshot
    return None if final is None else said(_reply_text.words(final))

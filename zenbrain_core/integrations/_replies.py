"""Watches a chat function's reply, whole or streamed, and hands it on unchanged."""

from collections.abc import AsyncIterable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Self

from zenbrain_core._support.awaiting import in_thread
from zenbrain_core.integrations import _reply_text
from zenbrain_core.integrations._stream_managers import AsyncStreamManager, Store, StreamManager


def watched(reply: Any, store: Store) -> Any:
    """The reply, once it is stored; or, for a stream, one that stores it when it ends."""

    async def started() -> tuple[Any, Store]:
        return reply, store

    if _reply_text.is_http(reply):
        if reply.status_code < 400:
            store(_reply_text.of_http(reply))
        return reply
    if isinstance(reply, AsyncIterable):
        return AsyncStream(reply, store)
    # An SDK's models can be iterated too, over their fields.
    is_whole = isinstance(reply, Sequence | Mapping) or hasattr(reply, "model_dump")
    if isinstance(reply, Iterator) or (isinstance(reply, Iterable) and not is_whole):
        return Stream(reply, store)
    if hasattr(type(reply), "__enter__"):
        return StreamManager(reply, store)
    if hasattr(type(reply), "__aenter__"):
        return AsyncStreamManager(started)
    store(_reply_text.to_remember(_reply_text.words(reply)))
    return reply


class _Watcher:
    """Stands in for a stream, whose other attributes show through."""

    def __init__(self, stream: Any, store: Store) -> None:
        self._stream, self._store = stream, store
        self._chunks: Any = None
        self._pieces: list[str] = []
        self._is_over = False

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_stream"), name)

    def _take(self, chunk: object) -> bool:
        """Whether there is now something to store: at the first chunk, and at the last."""
        if self._is_over:
            return False
        self._pieces.append(_reply_text.words(chunk))
        # Many callers stop reading at the chunk that says it is the last.
        self._is_over = _reply_text.is_last(chunk)
        return self._is_over or len(self._pieces) == 1

    def _end(self) -> bool:
        """Whether the stream was still running."""
        was_over, self._is_over = self._is_over, True
        return not was_over

    def _save(self) -> None:
        self._store(_reply_text.to_remember("".join(self._pieces)) if self._is_over else None)


class Stream(_Watcher):
    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        if self._chunks is None:
            self._chunks = iter(self._stream)
        try:
            chunk = next(self._chunks)
        except BaseException as ending:
            if self._end() and isinstance(ending, StopIteration):
                self._save()
            raise
        if self._take(chunk):
            self._save()
        return chunk

    def __enter__(self) -> Self:
        if hasattr(self._stream, "__enter__"):
            self._stream.__enter__()
        return self

    def __exit__(self, *exception: object) -> Any:
        self._end()
        if hasattr(self._stream, "__exit__"):
            return self._stream.__exit__(*exception)
        return self.close()

    def close(self) -> None:
        self._end()
        if hasattr(self._stream, "close"):
            self._stream.close()


class AsyncStream(_Watcher):
    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Any:
        if self._chunks is None:
            self._chunks = aiter(self._stream)
        try:
            chunk = await anext(self._chunks)
        except BaseException as ending:
            if self._end() and isinstance(ending, StopAsyncIteration):
                await in_thread(self._save)
            raise
        if self._take(chunk):
            await in_thread(self._save)
        return chunk

    async def __aenter__(self) -> Self:
        if hasattr(self._stream, "__aenter__"):
            await self._stream.__aenter__()
        return self

    async def __aexit__(self, *exception: object) -> Any:
        self._end()
        if hasattr(self._stream, "__aexit__"):
            return await self._stream.__aexit__(*exception)
        return await self.aclose()

    async def aclose(self) -> None:
        self._end()
        if hasattr(self._chunks, "aclose") and self._chunks is not self._stream:
            await self._chunks.aclose()
        if close := getattr(self._stream, "aclose", None) or getattr(self._stream, "close", None):
            await close()

    close = aclose  # the name in the openai SDK

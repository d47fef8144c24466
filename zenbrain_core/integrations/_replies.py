"""Reads a chat function's reply, whole or streamed, and hands it on unchanged."""

from collections.abc import AsyncIterable, Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Self

from zenbrain_core.asynchronous import in_thread
from zenbrain_core.integrations._turns import field, said, text_of

Store = Callable[[str | None], None]  # takes the reply, or None while it is unfinished


def watched(reply: Any, store: Store) -> Any:
    """The reply, once it is stored; or, for a stream, one that stores it when it ends."""
    if isinstance(reply, AsyncIterable):
        return AsyncStream(reply, store)
    # An SDK's models can be iterated too, over their fields.
    is_whole = isinstance(reply, Sequence | Mapping) or hasattr(reply, "model_dump")
    if isinstance(reply, Iterator) or (isinstance(reply, Iterable) and not is_whole):
        return Stream(reply, store)
    store(said(_text(reply)))
    return reply


def _text(reply: object) -> str:
    """The words in a reply or in a chunk of one."""
    if reply is None or isinstance(reply, str):
        return reply or ""
    if isinstance(reply, list | tuple):
        # Messages end with the reply; anything else is its pieces.
        return _text(reply[-1]) if reply and field(reply[-1], "role") else text_of(reply)
    if isinstance(kind := field(reply, "type"), str) and kind.startswith("response."):
        return _text(field(reply, "delta")) if kind == "response.output_text.delta" else ""
    if field(reply, "role") not in (None, "assistant"):
        return ""
    if isinstance(items := field(reply, "output"), list):
        messages = (item for item in items if field(item, "role") == "assistant")
        return "\n".join(text_of(field(item, "content")) for item in messages)
    for inner in (_first_choice(reply), field(reply, "message"), field(reply, "delta")):
        if inner is not None:
            return _text(inner)
    return text_of(field(reply, "content")) or text_of(reply)


def _first_choice(reply: object) -> object:
    return next((one for one in field(reply, "choices") or () if not field(one, "index")), None)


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
        self._pieces.append(_text(chunk))
        # Many callers stop reading at the chunk that says it is the last.
        self._is_over = bool(field(_first_choice(chunk), "finish_reason")) or (
            field(chunk, "type") == "response.completed"
        )
        return self._is_over or len(self._pieces) == 1

    def _end(self) -> bool:
        """Whether the stream was still running."""
        was_over, self._is_over = self._is_over, True
        return not was_over

    def _save(self) -> None:
        self._store(said("".join(self._pieces)) if self._is_over else None)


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

"""Memory for any chat function on OpenAI's or Anthropic's messages. It needs no extra."""

import asyncio
import inspect
import re
from collections.abc import AsyncIterable, AsyncIterator, Callable, Generator
from functools import partial, wraps
from typing import Any, TypeVar, overload

from zenbrain_core._support import inputs
from zenbrain_core._support.awaiting import in_thread
from zenbrain_core._support.ranges import whole
from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.integrations import _messages, _placing
from zenbrain_core.integrations._ledger import Call, Ledger
from zenbrain_core.integrations._prompting import (
    USER,
    AnyCoordinator,
    Turn,
    checked_brain,
    context_for,
    warning_if_failed,
)
from zenbrain_core.integrations._replies import AsyncStream, watched
from zenbrain_core.integrations._stream_managers import AsyncStreamManager, Store
from zenbrain_core.storage.records import fields_in
from zenbrain_core.verbs import arguments
from zenbrain_core.verbs.arguments import DEFAULT

__all__ = ["with_memory"]

Reply = TypeVar("Reply")


@overload
def with_memory(
    brain: AnyCoordinator,
    chat: Callable[..., Reply],
    *,
    scope: str = ...,
    session: str = ...,
    budget: int = ...,
) -> Callable[..., Reply]: ...
@overload
def with_memory(
    brain: AnyCoordinator, *, scope: str = ..., session: str = ..., budget: int = ...
) -> Callable[[Callable[..., Reply]], Callable[..., Reply]]: ...
def with_memory(
    brain: AnyCoordinator,
    chat: Callable[..., Any] | None = None,
    *,
    scope: str = DEFAULT,
    session: str = DEFAULT,
    budget: int = 1500,
) -> Callable[..., Any]:
    """Wrap a chat function, so that it gets context before each call and its turns are stored.

    It may be sync or async, and may stream. With no `chat`, this is a decorator. One call can
    choose its own `memory_scope=` or `memory_session=`, and give its turns `memory_metadata=`.
    `chat` gets none of these.
    """
    settings = (
        checked_brain(brain),
        inputs.label(scope, "scope"),
        inputs.label(session, "session"),
        whole("budget", budget),
    )

    def decorate(chat: Callable[..., Any]) -> Callable[..., Any]:
        if not callable(chat):
            raise InvalidInputError(f"chat must be a function, not {type(chat).__name__}")
        return wraps(chat, updated=())(_wrapper(_Middleware(chat, *settings)))

    return decorate if chat is None else decorate(chat)


class _Middleware:
    def __init__(
        self,
        chat: Callable[..., Any],
        brain: MemoryCoordinator,
        scope: str,
        session: str,
        budget: int,
    ) -> None:
        self.chat = chat
        self._brain, self._scope, self._session, self._budget = brain, scope, session, budget
        self._ledger = Ledger(brain)

    def call(self, /, *args: Any, **kwargs: Any) -> Any:
        ask, store = self._prepare(list(args), kwargs)
        reply = ask()
        return _settled(reply, store) if inspect.isawaitable(reply) else watched(reply, store)

    async def call_async(self, /, *args: Any, **kwargs: Any) -> Any:
        ask, store = await in_thread(self._prepare, list(args), kwargs)
        return await _settled(ask(), store)

    def call_on_entering(self, /, *args: Any, **kwargs: Any) -> AsyncStreamManager:
        async def start() -> tuple[Any, Store]:
            ask, store = await in_thread(self._prepare, list(args), kwargs)
            return ask(), store

        return AsyncStreamManager(start)

    def _prepare(self, args: list[Any], kwargs: dict[str, Any]) -> tuple[Callable[[], Any], Store]:
        """The call with its context, and what stores its reply."""
        scope = inputs.label(kwargs.pop("memory_scope", self._scope), "memory_scope")
        session = inputs.label(kwargs.pop("memory_session", self._session), "memory_session")
        metadata = fields_in(arguments.metadata(kwargs.pop("memory_metadata", None)))
        place, messages = _messages.find(args, kwargs)
        spoken = list(_messages.turns(messages))
        call = Call(
            scope, session, [turn for turn, _ in spoken], spoken[0][1] if spoken else None, metadata
        )
        is_continued = any(map(kwargs.get, _placing.CONTINUING))
        turns = [*self._last_question(call), *call.turns] if is_continued else call.turns
        context = context_for(self._brain, turns, scope, self._budget)
        ask = _placing.with_context(self.chat, args, kwargs, (place, messages), context)
        return ask, partial(self._ledger.store, call)

    def _last_question(self, call: Call) -> list[Turn]:
        """A call that only brings a tool's result still needs the context of its question."""
        with warning_if_failed("the call goes on without memory"):
            recent = self._brain.short_term(call.session, scope=call.scope)
            return [Turn(USER, one.text) for one in recent if one.speaker == USER][-1:]
        return []


async def _settled(reply: Any, store: Store) -> Any:
    if inspect.isawaitable(reply):
        reply = await reply
    if isinstance(reply, AsyncIterable):
        return AsyncStream(reply, store)
    return await in_thread(watched, reply, store)


def _wrapper(middleware: _Middleware) -> Callable[..., Any]:
    """A function of the same sort as the caller's, since frameworks look at that."""

    async def coroutine(*args: Any, **kwargs: Any) -> Any:
        return await middleware.call_async(*args, **kwargs)

    async def async_generator(*args: Any, **kwargs: Any) -> AsyncIterator[Any]:
        async with await middleware.call_async(*args, **kwargs) as stream:
            async for chunk in stream:
                yield chunk

    def generator(*args: Any, **kwargs: Any) -> Generator[Any, Any, Any]:
        return (yield from middleware.call(*args, **kwargs))

    def function(*args: Any, **kwargs: Any) -> Any:
        # A decorator may hide that a function is async, as the openai SDK's does. Outside a loop
        # there is none to block, and the decorator may be one that runs the coroutine itself.
        if hides_coroutine and _is_loop_running():
            return middleware.call_async(*args, **kwargs)
        if is_async_helper:
            return middleware.call_on_entering(*args, **kwargs)
        return middleware.call(*args, **kwargs)

    chat, _ = _placing.unwrapped(middleware.chat)
    # An async client's `.stream()` is a plain function, whose result is entered by `async with`.
    returned = str(getattr(chat, "__annotations__", {}).get("return"))
    is_async_helper = re.match(r"Async\w*StreamManager\b", returned) is not None
    if not inspect.isroutine(chat) and not inspect.iscoroutinefunction(chat):
        chat = type(chat).__call__
    hides_coroutine = inspect.iscoroutinefunction(inspect.unwrap(chat))
    if inspect.iscoroutinefunction(chat):
        return coroutine
    if inspect.isasyncgenfunction(chat):
        return async_generator
    return generator if inspect.isgeneratorfunction(chat) else function


def _is_loop_running() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True

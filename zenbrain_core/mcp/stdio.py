"""Serving on standard input and output."""

import logging
import signal
import traceback
from typing import Any

import anyio
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage


class WithoutMessages(logging.Formatter):
    """Logs where an exception arose and its type. Its message might quote a memory."""

    def formatException(self, ei: Any) -> str:
        return "".join(traceback.format_tb(ei[2])) + str(ei[0].__name__)


def serve(server: Server[Any]) -> None:
    """Return once the input has ended and every request in it is answered."""
    handler = logging.StreamHandler()
    handler.setFormatter(WithoutMessages("zenbrain: %(message)s"))
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    # Python would wait for the thread that reads the input. A write cut short is rolled back.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        anyio.run(_serve, server)
    except* BrokenPipeError:
        pass  # the client has gone


async def _serve(server: Server[Any]) -> None:
    """The SDK cancels running calls at the end of input, so the end is held back for them."""
    to_server, requests = anyio.create_memory_object_stream[SessionMessage | Exception]()
    replies, from_server = anyio.create_memory_object_stream[SessionMessage]()
    unanswered: set[str] = set()
    answered = anyio.Condition()

    async def pass_requests() -> None:
        async with to_server, incoming:
            async for item in incoming:
                match item:
                    case SessionMessage(message=types.JSONRPCRequest(method=method) as request):
                        if method != "subscriptions/listen":  # which lasts as long as the input
                            unanswered.add(str(request.id))
                    case SessionMessage(
                        message=types.JSONRPCNotification(
                            method="notifications/cancelled", params={"requestId": cancelled}
                        )
                    ):
                        unanswered.discard(str(cancelled))
                await to_server.send(item)
            async with answered:
                while unanswered:
                    await answered.wait()

    async def pass_replies() -> None:
        async with outgoing, from_server:
            async for item in from_server:
                await outgoing.send(item)
                if isinstance(item.message, types.JSONRPCResponse | types.JSONRPCError):
                    unanswered.discard(str(item.message.id))
                    async with answered:
                        answered.notify()

    async with stdio_server() as (incoming, outgoing), anyio.create_task_group() as tasks:
        tasks.start_soon(pass_requests)
        tasks.start_soon(pass_replies)
        await server.run(requests, replies, server.create_initialization_options())

"""What a request passes before the SDK sees it, the cheapest check first."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from zenbrain_core.errors import StorageError
from zenbrain_core.mcp import limits
from zenbrain_core.mcp.addresses import Address
from zenbrain_core.mcp.logins import Logins
from zenbrain_core.mcp.refusal import Refusal
from zenbrain_core.mcp.reporting import log, reported
from zenbrain_core.mcp.tenants import CALLER, Caller
from zenbrain_core.storage.bearer_tokens import BearerTokens

MCP_PATH, HEALTH_PATH = "/mcp", "/health"
_HEALTH_SECONDS = 2
_REFUSALS_LOGGED_A_MINUTE = 60


class HealthRoute:
    """Requests share one probe, so a store that hangs holds one thread however many ask."""

    def __init__(self, tokens: BearerTokens) -> None:
        self._tokens = tokens
        self._probe: asyncio.Future[bool] | None = None
        self._was_well = True

    async def response(self) -> JSONResponse:
        if self._probe is None or self._probe.done():
            self._probe = asyncio.get_running_loop().run_in_executor(None, self._is_well)
        done, _ = await asyncio.wait([self._probe], timeout=_HEALTH_SECONDS)
        is_well = any(probe.result() for probe in done)
        status, code = ("ok", 200) if is_well else ("unavailable", 503)
        return JSONResponse({"status": status}, code, {"Cache-Control": "no-store"})

    def _is_well(self) -> bool:
        try:
            self._tokens.check_store()
            self._was_well = True
        except StorageError as error:
            if self._was_well:
                reported(error)
            self._was_well = False
        return self._was_well


class Gate:
    def __init__(
        self,
        app: ASGIApp,
        address: Address,
        logins: Logins,
        health: HealthRoute,
        allowed: limits.Limits,
    ) -> None:
        self._app, self._address, self._logins, self._health = app, address, logins, health
        self._most_bytes, self._rate = allowed.body_bytes, limits.Rate(allowed.requests_a_minute)
        self._in_hand: Counter[str] = Counter()
        self._logged = limits.Rate(_REFUSALS_LOGGED_A_MINUTE)
        self._routes: ASGIApp = self._route
        if address.origins:
            self._routes = CORSMiddleware(
                self._route,
                allow_origins=address.origins,
                allow_methods=["GET", "POST"],
                allow_headers=["*"],
                expose_headers=["Retry-After", "WWW-Authenticate"],
            )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Request(scope).headers
        hosts = headers.getlist("host")
        if len(hosts) != 1 or not self._address.accepts_host(hosts[0]):
            refusal = Refusal(403, "this Host is not allowed: see --allow-host")
        elif not all(map(self._address.accepts_origin, headers.getlist("origin"))):
            refusal = Refusal(403, "this Origin is not allowed: see --allow-origin")
        else:
            return await self._routes(scope, receive, send)
        return await self._refuse(refusal, scope, receive, send)

    async def _route(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, path = Request(scope, receive), scope["path"].rstrip("/")
        try:
            if path == MCP_PATH:
                with suppress(ClientDisconnect):
                    await self._serve(request, send)
            elif path == HEALTH_PATH:
                _require_method(request, "GET", "HEAD")
                await (await self._health.response())(scope, receive, send)
            else:
                raise Refusal(404, f"there is only {MCP_PATH} and {HEALTH_PATH}")
        except Refusal as refusal:
            await self._refuse(refusal, scope, receive, send)
        except StorageError as error:
            unavailable = Refusal.for_now(reported(error), 5, status=503)
            await unavailable.response()(scope, receive, send)

    async def _serve(self, request: Request, send: Send) -> None:
        started = time.monotonic()
        caller = request.scope[CALLER] = await self._logins.caller(request)
        if seconds := self._rate.take((caller.namespace, caller.token_id)):
            limit = f"{self._rate.a_minute:,} a minute"
            raise Refusal.for_now(f"too many requests: the limit is {limit}", seconds)
        _require_method(request, "POST")  # without sessions, there is no stream to open or end

        async def replay() -> Message:
            return unread.pop() if unread else await request.receive()

        async def send_and_log(message: Message) -> None:
            if message["type"] == "http.response.start":
                took = (time.monotonic() - started) * 1000
                log.info("%s %d in %.0f ms", _who(request.scope), message["status"], took)
            await send(message)

        with self._counted(caller):
            unread: list[Message] = [{"type": "http.request", "body": await self._body(request)}]
            await self._app(request.scope, replay, send_and_log)

    @contextmanager
    def _counted(self, caller: Caller) -> Iterator[None]:
        """Bounds the bodies that wait in memory for a tenant's turn."""
        if self._in_hand[caller.namespace] >= limits.REQUESTS_AT_ONCE:
            limit = f"{limits.REQUESTS_AT_ONCE} for a namespace"
            raise Refusal.for_now(f"too many requests at once: the limit is {limit}", 1)
        self._in_hand[caller.namespace] += 1
        try:
            yield
        finally:
            self._in_hand -= Counter([caller.namespace])  # which drops a zero

    async def _body(self, request: Request) -> bytes:
        too_large = Refusal(
            413, f"the request is too large: the limit is {self._most_bytes:,} bytes"
        )
        if int(request.headers.get("content-length", 0)) > self._most_bytes:
            raise too_large
        body = bytearray()
        try:
            async with asyncio.timeout(limits.BODY_SECONDS):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > self._most_bytes:
                        raise too_large
        except TimeoutError:
            late = f"the request took more than {limits.BODY_SECONDS} seconds to arrive"
            raise Refusal(408, late, {"Connection": "close"}) from None
        return bytes(body)

    async def _refuse(self, refusal: Refusal, scope: Scope, receive: Receive, send: Send) -> None:
        # Clients try other methods and paths as a matter of course.
        if refusal.status in (404, 405):
            log.info("%s %d", _who(scope), refusal.status)
        elif not self._logged.take(refusal.status):
            log.warning("%s %d %s", _who(scope), refusal.status, refusal)
        await refusal.response()(scope, receive, send)


def _require_method(request: Request, *methods: str) -> None:
    if request.method not in methods:
        raise Refusal(405, f"use {' or '.join(methods)}", {"Allow": ", ".join(methods)})


def _who(scope: Scope) -> str:
    """Never the path or a header, where a client may have put a token."""
    address, caller = (scope.get("client") or ["-"])[0], scope.get(CALLER)
    return f"{address} {caller.namespace!r} {caller.token_id or '-'}" if caller else str(address)

"""Who sent a request."""

import re
from urllib.parse import unquote_plus

from anyio import CapacityLimiter, fail_after, to_thread
from starlette.requests import Request

from zenbrain_core.mcp import limits
from zenbrain_core.mcp.refusal import Refusal
from zenbrain_core.mcp.tenants import Caller
from zenbrain_core.storage.bearer_tokens import PREFIX, BearerTokens

_IN_QUERY = re.compile(rf"(?i){PREFIX}|(?:^|[&;])[^=&;]*(?:token|key|auth|bearer)[^=&;]*=")
_OF_A_PROXY = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
_NO_TOKEN = "send a token as 'Authorization: Bearer TOKEN'; zenbrain token create makes one"


class Logins:
    """`guest` is the namespace for requests without a token, until the store has had one."""

    def __init__(self, tokens: BearerTokens, guest: str | None, *, may_write: bool) -> None:
        self._tokens, self._guest, self._may_write = tokens, guest, may_write
        self._failures = limits.Rate(limits.FAILURES_A_MINUTE)
        # Threads apart from the calls', so that a busy server still refuses quickly.
        self._lane, self._slow_lane = CapacityLimiter(4), CapacityLimiter(1)

    async def caller(self, request: Request) -> Caller:
        """A good token always passes, since behind a proxy all clients have one address."""
        address = request.client and request.client.host
        lane = self._slow_lane if self._failures.is_spent(address) else self._lane
        try:
            with fail_after(limits.LOGIN_SECONDS):  # or an outage would queue requests without end
                return await self._identify(request, lane)
        except TimeoutError:
            raise Refusal.for_now("the store is too slow to check a token", 5, status=503) from None
        except Refusal:
            if seconds := self._failures.take(address):
                limit = f"{limits.FAILURES_A_MINUTE} a minute"
                raise Refusal.for_now(
                    f"too many requests without a valid token: the limit is {limit}", seconds
                ) from None
            raise

    async def _identify(self, request: Request, lane: CapacityLimiter) -> Caller:
        if _IN_QUERY.search(unquote_plus(request.scope["query_string"].decode("latin-1"))):
            raise _unauthorized(
                "a token goes in the Authorization header, never in the URL", "invalid_request"
            )
        if not (headers := request.headers.getlist("authorization")):
            return await self._as_guest(request, lane)
        scheme, _, secret = headers[0].partition(" ")
        if len(headers) > 1 or scheme.lower() != "bearer":
            raise _unauthorized(_NO_TOKEN)
        token = await to_thread.run_sync(self._tokens.verify, secret.strip(), limiter=lane)
        if token is None:
            raise _unauthorized("the token is unknown or revoked", "invalid_token")
        self._guest = None
        return Caller(token.namespace, self._may_write and not token.read_only, token.id)

    async def _as_guest(self, request: Request, lane: CapacityLimiter) -> Caller:
        if self._guest is not None:
            has_tokens = await to_thread.run_sync(self._tokens.were_ever_made, limiter=lane)
            self._guest = None if has_tokens else self._guest
        if self._guest is None or any(name in request.headers for name in _OF_A_PROXY):
            raise _unauthorized(_NO_TOKEN)
        return Caller(self._guest, self._may_write)


def _unauthorized(message: str, code: str | None = None) -> Refusal:
    challenge = 'Bearer realm="zenbrain"' + (f', error="{code}"' if code else "")
    return Refusal(401, message, {"WWW-Authenticate": challenge})

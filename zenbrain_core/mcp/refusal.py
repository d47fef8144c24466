"""A request that is answered without being carried out."""

from collections.abc import Mapping
from typing import Self

from mcp import types
from starlette.responses import JSONResponse


class Refusal(Exception):
    """Its message is logged and sent, so it never quotes the request."""

    def __init__(self, status: int, message: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.status, self._headers = status, headers

    @classmethod
    def for_now(cls, message: str, seconds: int, status: int = 429) -> Self:
        return cls(status, f"{message}. Try again in {seconds} s", {"Retry-After": str(seconds)})

    def response(self) -> JSONResponse:
        """As a JSON-RPC error, whose message an MCP client shows."""
        code = types.INVALID_REQUEST if self.status < 500 else types.INTERNAL_ERROR
        body = {"jsonrpc": "2.0", "id": None, "error": {"code": code, "message": str(self)}}
        return JSONResponse(body, self.status, self._headers)

"""Whose memory a request works on, and whether it may write. Tools know nothing else of it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import UTC, tzinfo
from typing import Any

from mcp.server.context import ServerRequestContext

from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.workspace import Workspace


@dataclass(frozen=True, slots=True)
class Access:
    workspace: Workspace
    may_write: bool = True
    zone: tzinfo = UTC
    """In which a time without an offset is read."""

    @property
    def brain(self) -> MemoryCoordinator:
        """The store that takes new memories."""
        return self.workspace.brain


McpRequest = ServerRequestContext[Any, Any]
Admit = Callable[[McpRequest], AbstractContextManager[Access]]
"""Entered in a worker thread, once for each request. A `ZenBrainError` refuses the request."""
Turn = Callable[[McpRequest], AbstractAsyncContextManager[object]]
"""Entered before `Admit`, so that a request that must wait holds no thread."""


def for_one_user(
    open_workspace: Callable[[], AbstractContextManager[Workspace]],
    *,
    may_write: bool = True,
    zone: tzinfo = UTC,
) -> Admit:
    """Calls take turns, so that each reports on its own work alone."""
    turn = threading.Lock()

    @contextmanager
    def admit(request: McpRequest) -> Iterator[Access]:
        with turn, open_workspace() as workspace:
            yield Access(workspace, may_write, zone)

    return admit

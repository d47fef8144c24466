"""The coordinator for async callers: the same methods, run in a worker thread."""

from collections.abc import AsyncIterator, Callable, Coroutine
from functools import wraps
from itertools import islice
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.model import Memory

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


async def in_thread(work: Callable[[], Result]) -> Result:
    from zenbrain_core._support import awaiting  # slow to import, and only async callers need it

    return await awaiting.in_thread(work)


def _awaitable(
    method: Callable[Concatenate[MemoryCoordinator, Arguments], Result],
) -> Callable[Concatenate["AsyncMemoryCoordinator", Arguments], Coroutine[Any, Any, Result]]:
    @wraps(method)
    async def call(
        self: "AsyncMemoryCoordinator", /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        return await in_thread(lambda: method(self.synchronous, *args, **kwargs))

    return call


class AsyncMemoryCoordinator:
    """`AsyncMemoryCoordinator(MemoryCoordinator(...))`. A cancelled call still runs to its end."""

    def __init__(self, brain: MemoryCoordinator) -> None:
        self.synchronous = brain
        """The coordinator that does the work."""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def memories(self, **options: Any) -> AsyncIterator[Memory]:
        remaining = await in_thread(lambda: self.synchronous.memories(**options))
        while page := await in_thread(lambda: list(islice(remaining, 500))):
            for memory in page:
                yield memory

    add_document = _awaitable(MemoryCoordinator.add_document)
    add_meeting = _awaitable(MemoryCoordinator.add_meeting)
    add_procedure = _awaitable(MemoryCoordinator.add_procedure)
    add_task = _awaitable(MemoryCoordinator.add_task)
    add_turn = _awaitable(MemoryCoordinator.add_turn)
    associations = _awaitable(MemoryCoordinator.associations)
    backup = _awaitable(MemoryCoordinator.backup)
    briefing = _awaitable(MemoryCoordinator.briefing)
    capture = _awaitable(MemoryCoordinator.capture)
    check = _awaitable(MemoryCoordinator.check)
    close = _awaitable(MemoryCoordinator.close)
    complete = _awaitable(MemoryCoordinator.complete)
    conflicts = _awaitable(MemoryCoordinator.conflicts)
    context = _awaitable(MemoryCoordinator.context)
    conversations = _awaitable(MemoryCoordinator.conversations)
    core_blocks = _awaitable(MemoryCoordinator.core_blocks)
    curve = _awaitable(MemoryCoordinator.curve)
    documents = _awaitable(MemoryCoordinator.documents)
    edit = _awaitable(MemoryCoordinator.edit)
    end_conversation = _awaitable(MemoryCoordinator.end_conversation)
    entity = _awaitable(MemoryCoordinator.entity)
    entries = _awaitable(MemoryCoordinator.entries)
    export = _awaitable(MemoryCoordinator.export)
    finish_task = _awaitable(MemoryCoordinator.finish_task)
    focus = _awaitable(MemoryCoordinator.focus)
    forget = _awaitable(MemoryCoordinator.forget)
    forget_meeting = _awaitable(MemoryCoordinator.forget_meeting)
    forget_scope = _awaitable(MemoryCoordinator.forget_scope)
    get = _awaitable(MemoryCoordinator.get)
    graph = _awaitable(MemoryCoordinator.graph)
    handoff = _awaitable(MemoryCoordinator.handoff)
    health = _awaitable(MemoryCoordinator.health)
    history = _awaitable(MemoryCoordinator.history)
    import_file = _awaitable(MemoryCoordinator.import_file)
    inspect = _awaitable(MemoryCoordinator.inspect)
    invalidate = _awaitable(MemoryCoordinator.invalidate)
    link = _awaitable(MemoryCoordinator.link)
    meeting = _awaitable(MemoryCoordinator.meeting)
    meetings = _awaitable(MemoryCoordinator.meetings)
    outcome = _awaitable(MemoryCoordinator.outcome)
    outline = _awaitable(MemoryCoordinator.outline)
    pin = _awaitable(MemoryCoordinator.pin)
    preview_forget = _awaitable(MemoryCoordinator.preview_forget)
    profile = _awaitable(MemoryCoordinator.profile)
    quarantined = _awaitable(MemoryCoordinator.quarantined)
    read_document = _awaitable(MemoryCoordinator.read_document)
    recall = _awaitable(MemoryCoordinator.recall)
    preview_review = _awaitable(MemoryCoordinator.preview_review)
    record_review = _awaitable(MemoryCoordinator.record_review)
    reembed = _awaitable(MemoryCoordinator.reembed)
    reinstate = _awaitable(MemoryCoordinator.reinstate)
    release = _awaitable(MemoryCoordinator.release)
    remove_document = _awaitable(MemoryCoordinator.remove_document)
    resolve = _awaitable(MemoryCoordinator.resolve)
    restore = _awaitable(MemoryCoordinator.restore)
    retention = _awaitable(MemoryCoordinator.retention)
    review_log = _awaitable(MemoryCoordinator.review_log)
    review_queue = _awaitable(MemoryCoordinator.review_queue)
    scopes = _awaitable(MemoryCoordinator.scopes)
    set_core = _awaitable(MemoryCoordinator.set_core)
    share = _awaitable(MemoryCoordinator.share)
    short_term = _awaitable(MemoryCoordinator.short_term)
    sleep = _awaitable(MemoryCoordinator.sleep)
    snapshot = _awaitable(MemoryCoordinator.snapshot)
    store = _awaitable(MemoryCoordinator.store)
    store_many = _awaitable(MemoryCoordinator.store_many)
    tasks = _awaitable(MemoryCoordinator.tasks)
    unfocus = _awaitable(MemoryCoordinator.unfocus)
    unlink = _awaitable(MemoryCoordinator.unlink)
    working_memory = _awaitable(MemoryCoordinator.working_memory)

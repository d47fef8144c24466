"""Keeps what was read from stored texts in step with the code that reads them."""

from zenbrain_core._support import log
from zenbrain_core.engine import Engine, operation
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import StorageError
from zenbrain_core.storage.protocol import Mode, UnwritableError

STEP = 1_000  # memories
PROGRESS = "unindexed"  # while the index is being built, the first memory that it lacks


def update_index(engine: Engine) -> None:
    """Index afresh if the terms came from an earlier analyser, or go on where that stopped."""
    with engine.operation(Mode.READ) as op:
        if _is_current(op):
            engine.expects_notes = engine.inbox.may_have_notes(op.state)
            return
    log.write(log.INFO, "rebuilding the index, which an earlier version made")
    try:
        is_done = False
        while not is_done:
            with engine.operation(Mode.WRITE) as op:
                is_done = _is_current(op) or _take_step(op)
    except UnwritableError as error:
        raise UnwritableError(
            f"an earlier ZenBrain made the store's index, which must be built again, but {error}. "
            "Open it once where it can be written, or open a copy."
        ) from error


def _take_step(op: Operation) -> bool:
    """Whether it was the last."""
    from zenbrain_core.writing import analysing

    first = op.state.get(PROGRESS, 0)
    if op.state.get("analyser", 0) != operation.TEXT_VERSION:
        op.memories.clear_index()
        op.state.set("analyser", operation.TEXT_VERSION)  # so that older code keeps out from now
        first = 0
    following = op.memories.index_from(first, STEP, analysing.with_current_topic)
    if following is None:
        op.state.delete([PROGRESS])
    else:
        op.state.set(PROGRESS, following)
    return following is None


def _is_current(op: Operation) -> bool:
    version = op.state.get("analyser", operation.TEXT_VERSION)
    refuse_newer(version)
    return version == operation.TEXT_VERSION and op.state.get(PROGRESS, None) is None


def refuse_newer(version: int) -> None:
    if version > operation.TEXT_VERSION:
        raise StorageError(
            f"the store's index has version {version}, but this ZenBrain reads up to "
            f"{operation.TEXT_VERSION}: upgrade zenbrain-core. The store was not changed. "
            "If no newer ZenBrain wrote it, run `zenbrain doctor --into NEW_FILE`."
        )

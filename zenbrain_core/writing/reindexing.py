"""Keeps what was read from stored texts in step with the code that reads them."""

from zenbrain_core._support import log
from zenbrain_core.engine import Engine, operation
from zenbrain_core.engine.operation import Operation
from zenbrain_core.errors import StorageError
from zenbrain_core.storage.protocol import Mode, UnwritableError


def update_index(engine: Engine) -> None:
    """Index afresh if the terms came from an earlier analyser."""
    with engine.operation(Mode.READ) as op:
        if _is_current(op):
            engine.expects_notes = engine.inbox.may_have_notes(op.state)
            return
    from zenbrain_core.writing import analysing

    try:
        with engine.operation(Mode.WRITE) as op:
            if not _is_current(op):
                log.write(log.INFO, "rebuilding the index, which an earlier version made")
                op.memories.reindex(analysing.with_current_topic)
                op.state.set("analyser", operation.TEXT_VERSION)
    except UnwritableError as error:
        raise UnwritableError(
            f"an earlier ZenBrain made the store's index, which must be built again, but {error}. "
            "Open it once where it can be written, or open a copy."
        ) from error


def _is_current(op: Operation) -> bool:
    version = op.state.get("analyser", operation.TEXT_VERSION)
    refuse_newer(version)
    return version == operation.TEXT_VERSION


def refuse_newer(version: int) -> None:
    if version > operation.TEXT_VERSION:
        raise StorageError(
            f"the store's index has version {version}, but this ZenBrain reads up to "
            f"{operation.TEXT_VERSION}: upgrade zenbrain-core. The store was not changed. "
            "If no newer ZenBrain wrote it, run `zenbrain doctor --into NEW_FILE`."
        )

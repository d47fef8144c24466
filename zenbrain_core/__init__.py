"""Long-term memory for AI agents, modelled on human memory."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from zenbrain_core.algorithms.emotional import Emotion
    from zenbrain_core.asynchronous import AsyncMemoryCoordinator
    from zenbrain_core.clock import Clock, SimulatedClock, SystemClock
    from zenbrain_core.config import Config, Ranking
    from zenbrain_core.coordinator import MemoryCoordinator
    from zenbrain_core.errors import (
        InvalidInputError,
        MissingExtraError,
        ModelWarning,
        NotFoundError,
        StorageError,
        ZenBrainError,
    )
    from zenbrain_core.model import (
        Action,
        Association,
        Briefing,
        Change,
        Confidence,
        Conflict,
        Context,
        Conversation,
        Curve,
        CurveMark,
        CurvePoint,
        Edge,
        Event,
        EventKind,
        FocusItem,
        ForgetPreview,
        Framing,
        Grade,
        Graph,
        GraphHealth,
        Health,
        Hit,
        ImportProblem,
        ImportReport,
        Inspection,
        Kind,
        LinkKind,
        Memory,
        Procedure,
        SleepReport,
        Status,
        Task,
    )
    from zenbrain_core.trimming import trim_messages

__all__ = [
    "Action",
    "Association",
    "AsyncMemoryCoordinator",
    "Briefing",
    "Change",
    "Clock",
    "Confidence",
    "Config",
    "Conflict",
    "Context",
    "Conversation",
    "Curve",
    "CurveMark",
    "CurvePoint",
    "Edge",
    "Emotion",
    "Event",
    "EventKind",
    "FocusItem",
    "ForgetPreview",
    "Framing",
    "Grade",
    "Graph",
    "GraphHealth",
    "Health",
    "Hit",
    "ImportProblem",
    "ImportReport",
    "Inspection",
    "InvalidInputError",
    "Kind",
    "LinkKind",
    "Memory",
    "MemoryCoordinator",
    "MissingExtraError",
    "ModelWarning",
    "NotFoundError",
    "Procedure",
    "Ranking",
    "SimulatedClock",
    "SleepReport",
    "Status",
    "StorageError",
    "SystemClock",
    "Task",
    "ZenBrainError",
    "trim_messages",
]

# Each name is imported when it is first used, so that a command loads only what it needs.
_HOMES = ("errors", "model", "clock", "config", "coordinator", "trimming", "asynchronous")

if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        for home in _HOMES if name in __all__ else ():
            if found := getattr(import_module(f"{__name__}.{home}"), name, None):
                globals()[name] = found
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

"""Long-term memory for AI agents, modelled on human memory."""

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
    Change,
    Confidence,
    Context,
    Curve,
    CurveMark,
    CurvePoint,
    Event,
    EventKind,
    FocusItem,
    Framing,
    Grade,
    Hit,
    Inspection,
    Kind,
    Memory,
    SleepReport,
    Status,
)

__all__ = [
    "Action",
    "Association",
    "AsyncMemoryCoordinator",
    "Change",
    "Clock",
    "Confidence",
    "Config",
    "Context",
    "Curve",
    "CurveMark",
    "CurvePoint",
    "Emotion",
    "Event",
    "EventKind",
    "FocusItem",
    "Framing",
    "Grade",
    "Hit",
    "Inspection",
    "InvalidInputError",
    "Kind",
    "Memory",
    "MemoryCoordinator",
    "MissingExtraError",
    "ModelWarning",
    "NotFoundError",
    "Ranking",
    "SimulatedClock",
    "SleepReport",
    "Status",
    "StorageError",
    "SystemClock",
    "ZenBrainError",
]

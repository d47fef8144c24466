"""Long-term memory for AI agents, modelled on human memory."""

from typing import TYPE_CHECKING

from zenbrain_core._support import deferring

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
    from zenbrain_core.integrations.trimming import trim_messages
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
        Receipt,
        SleepReport,
        Status,
        Task,
    )
    from zenbrain_core.model.check_report import CheckReport
    from zenbrain_core.model.document import Chunk, Document, DocumentReport, Section
    from zenbrain_core.model.export_reports import BackupReport, ExportReport, RestoreReport
    from zenbrain_core.model.meeting import Meeting, MeetingHeading, MeetingReport

__all__ = [
    "Action",
    "Association",
    "AsyncMemoryCoordinator",
    "BackupReport",
    "Briefing",
    "Change",
    "CheckReport",
    "Chunk",
    "Clock",
    "Confidence",
    "Config",
    "Conflict",
    "Context",
    "Conversation",
    "Curve",
    "CurveMark",
    "CurvePoint",
    "Document",
    "DocumentReport",
    "Edge",
    "Emotion",
    "Event",
    "EventKind",
    "ExportReport",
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
    "Meeting",
    "MeetingHeading",
    "MeetingReport",
    "Memory",
    "MemoryCoordinator",
    "MissingExtraError",
    "ModelWarning",
    "NotFoundError",
    "Procedure",
    "Ranking",
    "Receipt",
    "RestoreReport",
    "Section",
    "SimulatedClock",
    "SleepReport",
    "Status",
    "StorageError",
    "SystemClock",
    "Task",
    "ZenBrainError",
    "trim_messages",
]

if not TYPE_CHECKING:  # or a type checker would accept any name
    __getattr__ = deferring.exports(
        globals(),
        {
            "asynchronous": "AsyncMemoryCoordinator",
            "model.check_report": "CheckReport",
            "clock": "Clock SimulatedClock SystemClock",
            "config": "Config Ranking",
            "coordinator": "MemoryCoordinator",
            "errors": " ".join(name for name in __all__ if name.endswith(("Error", "Warning"))),
            "model.document": "Chunk Document DocumentReport Section",
            "model.meeting": "Meeting MeetingHeading MeetingReport",
            "model.export_reports": "BackupReport ExportReport RestoreReport",
            "integrations.trimming": "trim_messages",
            "model": " ".join(__all__),  # all the others
        },
    )


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

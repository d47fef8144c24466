"""Long-term memory for AI agents, modelled on human memory."""

from typing import TYPE_CHECKING

from zenbrain_core._support import deferring

# Every public name, by the module that it is loaded from when first used.
_HOMES = {
    "algorithms.emotional": "Emotion",
    "asynchronous": "AsyncMemoryCoordinator",
    "clock": "Clock SimulatedClock SystemClock",
    "config": "Config Ranking",
    "coordinator": "MemoryCoordinator",
    "errors": """
        InvalidInputError MissingExtraError ModelWarning NotFoundError StorageError ZenBrainError
    """,
    "fitting.fsrs_fit": "fit_fsrs",
    "integrations.trimming": "trim_messages",
    "meaning.text_vector": "meaning_vector",
    "model": """
        Action Association Briefing Change Confidence Conflict Context Conversation Curve CurveMark
        CurvePoint Edge Event EventKind FocusItem ForgetPreview Framing Grade Graph GraphHealth
        Health Hit Hits ImportProblem ImportReport Inspection Kind LinkKind Memory Procedure Receipt
        Remnant SleepReport Status Task
    """,
    "model.check_report": "CheckReport",
    "model.document": "Chunk Document DocumentReport Section",
    "model.export_reports": "BackupReport ExportReport RestoreReport",
    "model.meeting": "Meeting MeetingHeading MeetingReport",
    "model.reviews": "CalibrationBin FsrsFit PredictionScore Review",
}

if TYPE_CHECKING:  # a type checker would accept any name from `__getattr__`
    # ruff: noqa: F403
    from zenbrain_core.algorithms.emotional import *
    from zenbrain_core.asynchronous import *
    from zenbrain_core.clock import *
    from zenbrain_core.config import *
    from zenbrain_core.coordinator import *
    from zenbrain_core.errors import *
    from zenbrain_core.fitting.fsrs_fit import *
    from zenbrain_core.integrations.trimming import *
    from zenbrain_core.meaning.text_vector import *
    from zenbrain_core.model import *
    from zenbrain_core.model.check_report import *
    from zenbrain_core.model.document import *
    from zenbrain_core.model.export_reports import *
    from zenbrain_core.model.meeting import *
    from zenbrain_core.model.reviews import *
else:
    __all__ = sorted(name for names in _HOMES.values() for name in names.split())
    __getattr__ = deferring.exports(globals(), _HOMES)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

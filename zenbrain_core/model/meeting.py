"""What is kept of a meeting."""

from datetime import datetime

from zenbrain_core._support.frozen import frozen
from zenbrain_core.model import ImportProblem, Memory, Task


@frozen
class MeetingHeading:
    id: str
    title: str
    started_at: datetime
    turns: int


@frozen
class Meeting:
    id: str
    title: str
    started_at: datetime
    speakers: tuple[str, ...]
    summary: Memory | None
    decisions: tuple[Memory, ...]
    tasks: tuple[Task, ...]
    """Its action items, open or finished."""
    turns: tuple[Memory, ...]
    quarantined: int
    """How many of its memories wait for review. They are in no other field."""


@frozen
class MeetingReport:
    meeting: Meeting
    added: int
    """Memories: turns, the summary, decisions and tasks. Zero for a meeting that was known."""
    problems: tuple[ImportProblem, ...]
    notes: tuple[str, ...]
    """What was assumed in reading."""
    dry_run: bool

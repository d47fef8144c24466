"""The small history on which the playground opens."""

from datetime import UTC, datetime

from zenbrain_core import Memory, MemoryCoordinator, SimulatedClock

START = datetime(2026, 1, 5, 9, tzinfo=UTC)
SEED = 7
DAYS = 12
QUESTION = "What does staging run?"
_STORED = {
    0: ("Staging runs PostgreSQL 16", "fact"),
    1: ("Had a sandwich at the desk", "episode"),
    2: ("The API allows 100 requests a minute", "fact"),
    3: ("Moved the backups to a new disk", "episode"),
    9: ("Thrilled, we won the award!", "episode"),
}
SLEEPS_ON, _REVIEWS_ON = 4, 7


def play(brain: MemoryCoordinator, clock: SimulatedClock) -> Memory:
    """Live through twelve days from START, and return the memory to show first."""
    for day in range(DAYS):
        live(brain, day)
        if day == SLEEPS_ON:
            brain.sleep()
        clock.advance(days=1)
    return next(brain.memories())


def live(brain: MemoryCoordinator, day: int) -> None:
    """The waking part of one day."""
    if day in _STORED:
        text, kind = _STORED[day]
        brain.store(text, kind=kind)
    if day == _REVIEWS_ON:
        brain.record_review(next(brain.memories()).id, "good")

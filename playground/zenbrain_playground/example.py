"""The small history on which the playground opens."""

from datetime import UTC, datetime

from zenbrain_core import Memory, MemoryCoordinator, SimulatedClock

START = datetime(2026, 1, 5, 9, tzinfo=UTC)
SEED = 7


def play(brain: MemoryCoordinator, clock: SimulatedClock) -> Memory:
    """Live through twelve days from START, and return the memory to show first."""
    staging = brain.store("Staging runs PostgreSQL 16", kind="fact")
    clock.advance(days=1)
    brain.store("Had a sandwich at the desk", kind="episode")
    clock.advance(days=1)
    brain.store("The API allows 100 requests a minute", kind="fact")
    clock.advance(days=1)
    brain.store("Moved the backups to a new disk", kind="episode")
    clock.advance(days=1)
    brain.sleep()
    clock.advance(days=3)
    brain.record_review(staging.id, "good")
    clock.advance(days=2)
    brain.store("Thrilled, we won the award!", kind="episode")
    clock.advance(days=3)
    return staging

"""Database files: taking one in, handing one out, and copying a real store."""

import re
import sqlite3
import tempfile
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from zenbrain_core import MemoryCoordinator, ZenBrainError
from zenbrain_playground import example
from zenbrain_playground.scenario import Database, Scenario
from zenbrain_playground.world import Live, Simulation

MOST_BYTES = 20_000_000
TOO_LARGE = f"It is too large: the playground takes up to {MOST_BYTES // 1_000_000} MB."
LATEST_YEAR = 5000  # leaves room for any scenario and its forecast
# What the engine raises on rows that it did not write.
SIGNS_OF_DAMAGE = (sqlite3.Error, ValueError, TypeError, LookupError, ArithmeticError)
_HEADER = b"SQLite format 3\0"
_STAMP = "%Y%m%dT%H%M%S%z"


def file_name(now: datetime) -> str:
    """A store doesn't hold the simulated time, so the name of its file does."""
    return f"zenbrain-{now:%Y%m%dT%H%M%S}Z.db"


def exported(scenario: Scenario) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "export")
        Simulation(scenario, path=path).close()
        return path.read_bytes()


def uploaded(content: bytes, name: str) -> Database:
    """Check a file. Its clock starts at its last event, or at the time in its name if later."""
    if len(content) > MOST_BYTES:
        raise ZenBrainError(TOO_LARGE)
    if not content.startswith(_HEADER):
        raise ZenBrainError("It is not a ZenBrain database.")
    content = without_log(content)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        path.write_bytes(content)
        try:
            moments = _event_times(path)
        except ZenBrainError as error:
            raise ZenBrainError(str(error).replace(repr(str(path)), "It")) from error
        except SIGNS_OF_DAMAGE as error:
            raise ZenBrainError("It is damaged.") from error
    if stamp := re.search(r"\d{8}T\d{6}Z", name):
        with suppress(ValueError):
            moments.append(datetime.strptime(stamp[0], _STAMP).astimezone(UTC))
    at = max(moments, default=example.START)
    if at.year > LATEST_YEAR:
        raise ZenBrainError(f"Its dates are after the year {LATEST_YEAR}.")
    return Database(content, at)


def snapshot(live: Live) -> Database:
    """A consistent copy, even while another process writes."""
    if isinstance(live.path, str):
        with tempfile.TemporaryDirectory() as folder:
            export, path = Path(folder, "export.jsonl"), Path(folder, "copy")
            live.brain.export(export)
            with MemoryCoordinator(path, namespace=live.namespace) as brain:
                brain.restore(export)
            return Database(without_log(path.read_bytes()), live.clock.now(), live.namespace)
    try:
        with (
            closing(sqlite3.connect(f"{live.path.resolve().as_uri()}?mode=ro", uri=True)) as store,
            closing(sqlite3.connect(":memory:")) as copy,
        ):
            store.backup(copy)
            return Database(without_log(copy.serialize()), live.clock.now(), live.namespace)
    except sqlite3.Error as error:
        raise ZenBrainError(f"The store could not be copied: {error}.") from error


def _event_times(path: Path) -> list[datetime]:
    with closing(sqlite3.connect(path)) as connection:
        if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise ZenBrainError("It is damaged.")
    with MemoryCoordinator(path) as brain:
        # What is read now can't fail later, when it is drawn.
        brain.health()
        brain.conflicts()
        states = (brain.inspect(memory.id) for memory in brain.memories())
        return [brain.curve(state.memory.id, points=2).marks[-1].at for state in states]


def without_log(content: bytes) -> bytes:
    """Clear the header's write-ahead-log flags, since the browser's SQLite has no such log."""
    return content[:18] + b"\1\1" + content[20:]

"""Database files: naming one, taking one in, and copying a real store."""

import re
import sqlite3
import tempfile
from collections import deque
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from zenbrain_core import MemoryCoordinator, ZenBrainError
from zenbrain_playground import example
from zenbrain_playground.catalogue import PAGE
from zenbrain_playground.scenario import Database
from zenbrain_playground.store_files import copy_of, without_log
from zenbrain_playground.world import Live

MOST_BYTES = 20_000_000
TOO_LARGE = f"It is too large: the playground takes up to {MOST_BYTES // 1_000_000} MB."
LATEST_YEAR = 5000  # leaves room for any scenario and its forecast
# What the engine raises on rows that it did not write.
SIGNS_OF_DAMAGE = (sqlite3.Error, ValueError, TypeError, LookupError, ArithmeticError)
# The file alone doesn't show whether its write-ahead log holds more.
_IN_USE = (
    "While a program has a store open, its newest memories are in a “-wal” file beside it. "
    "If some are missing, close that program and upload the store again."
)
_LAST_USED = """
    SELECT id FROM events JOIN memories USING (namespace, seq)
    WHERE namespace = ? ORDER BY events.at DESC LIMIT 1
"""
_HEADER = b"SQLite format 3\0"
_STAMP = "%Y%m%dT%H%M%S%z"


def file_name(now: datetime) -> str:
    """A store doesn't hold the simulated time, so the name of its file does."""
    return f"zenbrain-{now:%Y%m%dT%H%M%S}Z.db"


def uploaded(content: bytes, name: str) -> tuple[Database, str]:
    """Check a file, and say what the page can't show of it.

    Its clock starts at its last event, or at the time in its name if that is later.
    """
    if len(content) > MOST_BYTES:
        raise ZenBrainError(TOO_LARGE)
    if not content.startswith(_HEADER):
        raise ZenBrainError("It is not a ZenBrain database.")
    has_log, content = content != without_log(content), without_log(content)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        path.write_bytes(content)
        try:
            namespace, *others = _namespaces(path) or ["default"]
            moments = _event_times(path, namespace)
        except ZenBrainError as error:
            raise ZenBrainError(str(error).replace(repr(str(path)), "It")) from error
        except SIGNS_OF_DAMAGE as error:
            raise ZenBrainError("It is damaged.") from error
    if has_log and not moments:
        raise ZenBrainError(f"It holds no memories. {_IN_USE}")
    notes = [f"They are those of the namespace “{namespace}”."] * (namespace != "default")
    if others:
        notes.append(f"Other namespaces are not shown: {', '.join(others):.200}.")
    if stamp := re.search(r"\d{8}T\d{6}Z", name):
        with suppress(ValueError):
            moments.append(datetime.strptime(stamp[0], _STAMP).astimezone(UTC))
    at = max(moments, default=example.START)
    if at.year > LATEST_YEAR:
        raise ZenBrainError(f"Its dates are after the year {LATEST_YEAR}.")
    return Database(content, at, namespace), " ".join(notes + [_IN_USE] * has_log)


def snapshot(live: Live) -> Database:
    """A consistent copy, even while another process writes."""
    with tempfile.TemporaryDirectory() as folder:
        path = live.path
        if isinstance(path, str):
            export, path = Path(folder, "export.jsonl"), Path(folder, "copy")
            live.brain.export(export)
            with MemoryCoordinator(path, namespace=live.namespace) as brain:
                brain.restore(export)
        return Database(copy_of(path), live.clock.now(), live.namespace, live.unused_numbers())


def _namespaces(path: Path) -> list[str]:
    """The default one first, and then the fullest."""
    with closing(sqlite3.connect(path)) as connection:
        if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise ZenBrainError("It is damaged.")
        MemoryCoordinator(path).close()  # refuses another program's file, or a newer format
        order = "namespace != 'default', count(*) DESC, namespace"
        rows = connection.execute(f"SELECT namespace FROM memories GROUP BY 1 ORDER BY {order}")
        return [str(name) for (name,) in rows]


def _event_times(path: Path, namespace: str) -> list[datetime]:
    """Those of the memory with the latest event. Asking for every history would take seconds."""
    with MemoryCoordinator(path, namespace=namespace) as brain:
        # What the first screen draws is read now, while the file can still be refused.
        brain.health()
        brain.conflicts()
        for memory in deque(brain.memories(), PAGE):
            brain.inspect(memory.id)
            brain.curve(memory.id, points=2)
        with closing(sqlite3.connect(path)) as connection:
            last_used = connection.execute(_LAST_USED, [namespace]).fetchall()
        return [event.at for (memory_id,) in last_used for event in brain.history(memory_id)]

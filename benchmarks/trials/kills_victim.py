"""A process that works until it is killed, and leaves word of where it was."""

import ctypes
import multiprocessing
import os
import signal
import time
from collections.abc import Callable
from enum import IntEnum
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from benchmarks.trials.kills_work import Signal, Work
from zenbrain_core.storage.postgres.transaction import Transaction
from zenbrain_core.storage.sqlite import SqliteStore

_FORK = multiprocessing.get_context("fork")  # so that no kill is spent on imports
_WRITES = ("INSERT", "UPDATE", "DELETE", "CREATE", "ALTER", "DROP")


class Phase(IntEnum):
    NOTHING_PENDING = 0
    UNCOMMITTED = 1
    COMMITTING = 2


class Trail(ctypes.Structure):
    """In shared memory, so it outlives the victim."""

    _fields_ = (
        ("acknowledged", ctypes.c_int),
        ("statements", ctypes.c_int),
        ("acknowledged_statements", ctypes.c_int),
        ("phase", ctypes.c_int),
        ("seconds", ctypes.c_double),  # from the beginning to the last acknowledgement
    )


class Aim(NamedTuple):
    """A kill so long after the work begins, or just before that statement. With neither, none."""

    seconds: float | None = None
    statement: int | None = None


def run(work: Work, place: str, aim: Aim, sabotage: Signal) -> tuple[Trail, int | None]:
    """The trail and the exit code. The caller must have no other thread, and no store open."""
    trail = _FORK.RawValue(Trail)
    hearing, telling = _FORK.Pipe(duplex=False)
    victim = _FORK.Process(target=_live, args=(work, place, aim, sabotage, trail, telling))
    with hearing:
        with telling:
            victim.start()
        if aim.seconds is not None:
            hearing.poll(None)
            time.sleep(aim.seconds)
            victim.kill()
        victim.join()
    return trail, victim.exitcode


def _live(
    work: Work, place: str, aim: Aim, sabotage: Signal, trail: Trail, telling: Connection
) -> None:
    began = 0.0

    def begin() -> None:
        nonlocal began
        _follow_statements(trail, aim.statement)
        telling.send_bytes(b"begun")
        began = time.monotonic()

    def acknowledge() -> None:
        trail.acknowledged += 1
        trail.acknowledged_statements = trail.statements
        trail.seconds = time.monotonic() - began

    sabotage()
    work.run(place, begin, acknowledge)


def _follow_statements(trail: Trail, fatal: int | None) -> None:
    def followed(method: Callable[..., Any]) -> Callable[..., Any]:
        def call(sql: object, *arguments: Any) -> Any:
            if trail.statements == fatal:
                os.kill(os.getpid(), signal.SIGKILL)
            trail.statements += 1
            statement = arguments[0] if arguments else "COMMIT"
            if statement == "COMMIT" and trail.phase == Phase.UNCOMMITTED:
                trail.phase = Phase.COMMITTING
            result = method(sql, *arguments)
            if statement == "COMMIT":
                trail.phase = Phase.NOTHING_PENDING
            elif statement.startswith(_WRITES):
                trail.phase = Phase.UNCOMMITTED
            return result

        return call

    for owner in (SqliteStore, Transaction):
        for name in ("run", "run_many", "commit"):
            if hasattr(owner, name):
                setattr(owner, name, followed(getattr(owner, name)))

"""Transcripts that still have to be captured, because the store was busy or time ran out.

Each is noted in a file beside the store, since the store itself may be what can't be written.
"""

import glob
import json
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from zenbrain_core.agents import user_files
from zenbrain_core.agents.texts import digest
from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.model import Memory


class Job(NamedTuple):
    transcript: str
    scope: str
    offset: int = 0  # bytes that are captured already


class Backlog:
    def __init__(self, store: str, namespace: str) -> None:
        path = os.path.abspath(os.path.expanduser(store))
        self._prefix = f"{path}-waiting-{digest(namespace)[:8]}-"
        self._is_kept = store != ":memory:" and os.path.isdir(os.path.dirname(path))

    def add(self, job: Job) -> None:
        if self._is_kept:
            with suppress(OSError):  # the capture may work all the same
                user_files.write(self._path(job), json.dumps(job), 0o600)

    def jobs(self) -> Iterator[Job]:
        for name in sorted(glob.glob(f"{glob.escape(self._prefix)}*")):
            with suppress(OSError, ValueError):
                match json.loads(Path(name).read_bytes()):
                    case [str(transcript), str(scope), int(offset)]:
                        yield Job(transcript, scope, offset)

    def work_off(
        self, brain: MemoryCoordinator, seconds: float, first: Job | None = None
    ) -> list[Memory]:
        from zenbrain_core.agents import session_end  # most starts have nothing to catch up on

        deadline, kept = time.monotonic() + seconds, list[Memory]()
        others = [job for job in self.jobs() if job != first]
        for job in [first, *others] if first else others:
            try:
                found, rest = session_end.capture(brain, *job, deadline)
            except OSError:  # the transcript is gone or unreadable, and waiting won't mend that
                self._path(job).unlink(missing_ok=True)
                if job is first:
                    raise
                continue
            kept += found
            if rest is None:
                self._path(job).unlink(missing_ok=True)
            else:
                self.add(job._replace(offset=rest))
        return kept

    def _path(self, job: Job) -> Path:
        return Path(self._prefix + digest(job.transcript, job.scope))

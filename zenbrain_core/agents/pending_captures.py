"""Transcripts that still have to be captured, because the store was busy or time ran out.

Each is noted in a file beside the store, since the store itself may be what can't be written.
"""

import json
import os
import time
from contextlib import suppress
from typing import NamedTuple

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
        from pathlib import Path  # these two are slow to import, and a start only reads

        from zenbrain_core.agents import user_files

        if self._is_kept:
            with suppress(OSError):  # the capture may work all the same
                user_files.write(Path(self._path(job)), json.dumps(job), 0o600)

    def jobs(self) -> list[Job]:
        (folder, start), found = os.path.split(self._prefix), []
        with suppress(OSError):
            for name in sorted(one for one in os.listdir(folder) if one.startswith(start)):
                with suppress(OSError, ValueError), open(os.path.join(folder, name), "rb") as file:
                    match json.load(file):
                        case [str(transcript), str(scope), int(offset)]:
                            found.append(Job(transcript, scope, offset))
        return found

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
                self._remove(job)
                if job is first:
                    raise
                continue
            kept += found
            if rest is None:
                self._remove(job)
            else:
                self.add(job._replace(offset=rest))
        return kept

    def _remove(self, job: Job) -> None:
        with suppress(FileNotFoundError):
            os.unlink(self._path(job))

    def _path(self, job: Job) -> str:
        return self._prefix + digest(job.transcript, job.scope)

"""When each agent's hooks last ran, and which memories each conversation has been told.

These are small files beside the store, so that a prompt never waits for the store's write lock.
They hold ids and times alone, and losing one costs at most a repeated line.
"""

import os
import re
import time
from collections.abc import Iterable
from contextlib import suppress

_KEPT = 30 * 86_400  # seconds for which a conversation may still be resumed


class HookNotes:
    def __init__(self, store: str) -> None:
        self._folder = f"{os.path.abspath(os.path.expanduser(store))}-hooks"
        self._is_kept = store != ":memory:"

    def note_run(self, agent: str, event: str) -> None:
        self._write(f"ran-{agent}", event, "w")

    def last_run(self, agent: str) -> tuple[str, float] | None:
        """The event, and its time in seconds."""
        event = self._read(name := f"ran-{agent}")
        return (event, os.path.getmtime(os.path.join(self._folder, name))) if event else None

    def told(self, session: str) -> set[str]:
        return set(self._read(_file_of(session)).split()) if session else set()

    def note_told(self, session: str, ids: Iterable[str], *, anew: bool = False) -> None:
        if session:
            self._write(_file_of(session), "".join(f"{one}\n" for one in ids), "w" if anew else "a")

    def drop_old(self) -> None:
        with suppress(OSError):
            for one in list(os.scandir(self._folder)):
                if one.name.startswith("told-") and one.stat().st_mtime < time.time() - _KEPT:
                    os.unlink(one)

    def _read(self, name: str) -> str:
        with suppress(OSError), open(os.path.join(self._folder, name), "rb") as file:
            return file.read().decode(errors="replace")
        return ""

    def _write(self, name: str, text: str, mode: str) -> None:
        if self._is_kept:
            with suppress(OSError):
                if not os.path.isdir(self._folder):
                    os.mkdir(self._folder, 0o700)
                with open(os.path.join(self._folder, name), mode, encoding="utf-8") as file:
                    file.write(text)


def _file_of(session: str) -> str:
    return "told-" + re.sub(r"[^A-Za-z0-9-]", "_", session)[-100:]

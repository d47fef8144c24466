"""The inbox of a SQLite store: a folder beside it, which is there only while it has a note."""

import os
import zlib
from collections.abc import Iterable
from contextlib import suppress

from zenbrain_core.storage.state import StateRows


class FolderInbox:
    def __init__(self, store: str | None, namespace: str) -> None:
        self._store = store and os.path.realpath(store)
        self._folder = f"{self._store}-uses"
        name = namespace.encode(errors="surrogatepass")
        self._suffix = f".{zlib.crc32(name):08x}{zlib.adler32(name):08x}"

    def put(self, name: str, note: str) -> None:
        if self._store is None:
            return
        draft = os.path.join(self._folder, name)
        for _ in range(3):  # a writer may remove the empty folder in between
            with suppress(OSError):
                os.makedirs(self._folder, exist_ok=True)
                mode = os.stat(self._store).st_mode & 0o666  # as private as the store
                with open(os.open(draft, os.O_WRONLY | os.O_CREAT, mode), "wb") as file:
                    file.write(note.encode())
                os.replace(draft, draft + self._suffix)
                return

    def may_have_notes(self, state: StateRows) -> bool:
        return self._store is not None and os.access(self._folder, os.W_OK)

    def oldest(self, state: StateRows, most: int) -> dict[str, str]:
        notes = {}
        with suppress(OSError):
            names = sorted(one for one in os.listdir(self._folder) if one.endswith(self._suffix))
            for name in names[:most]:
                with open(os.path.join(self._folder, name), "rb") as file:
                    notes[name] = file.read().decode(errors="replace")
        return notes

    def delete(self, state: StateRows, names: Iterable[str]) -> None:
        with suppress(OSError):
            for name in names:
                os.unlink(os.path.join(self._folder, name))
            os.rmdir(self._folder)

"""Reading and writing a user's files without loss."""

import os
import shutil
from pathlib import Path


def read(path: Path) -> str | None:
    """Bytes that aren't UTF-8 come back from `write` as they were."""
    try:
        return path.read_bytes().decode(errors="surrogateescape")
    except FileNotFoundError:
        return None


def write(path: Path, text: str, mode: int = 0o666) -> None:
    """All or nothing. A file that exists keeps its permissions and owner."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    old = path.stat() if path.exists() else None
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    try:
        with open(os.open(draft, flags, 0o600 if old else mode), "wb") as file:
            file.write(text.encode(errors="surrogateescape"))
            file.flush()
            os.fsync(file.fileno())
        if old is not None:
            if os.name == "posix" and os.geteuid() == 0:
                os.chown(draft, old.st_uid, old.st_gid)
            shutil.copymode(path, draft)
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)

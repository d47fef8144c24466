"""Where things are, and the helpers that every build step shares."""

import hashlib
import os
import subprocess
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).parents[2]
PINS = ROOT / "build" / "pins"
CACHE = ROOT / ".cache"
DIST = ROOT / "dist"
SITE = DIST / "site"


class BuildError(Exception):
    """A step failed for a reason that the message explains."""


def say(message: str) -> None:
    print(message, flush=True)


def run(
    purpose: str, *command: str | Path, cwd: Path = ROOT, settings: dict[str, str] | None = None
) -> None:
    """Run a command, and show its output only if it fails."""
    try:
        done = subprocess.run(
            command,
            cwd=cwd,
            env=os.environ | (settings or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            check=False,
        )
    except OSError as error:
        raise BuildError(f"could not {purpose}: {error}") from error
    if done.returncode:
        raise BuildError(f"could not {purpose}:\n{done.stdout.decode(errors='replace').strip()}")


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def files_under(*paths: Path) -> list[Path]:
    """The given files and all files in the given folders, without Python's caches."""
    found = (file for path in paths for file in (path, *path.rglob("*")))
    return sorted(file for file in found if file.is_file() and "__pycache__" not in file.parts)


def fingerprint(paths: Iterable[Path], *facts: object) -> str:
    """A digest that changes with any name or content under `paths`, and with `facts`."""
    files = [(file.relative_to(ROOT).as_posix(), sha256(file)) for file in files_under(*paths)]
    return hashlib.sha256(repr((files, facts)).encode()).hexdigest()


def is_stamped(stamp: Path, digest: str) -> bool:
    return stamp.is_file() and stamp.read_text() == digest

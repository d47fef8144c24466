"""Reads a repository's commits."""

import os
import subprocess
from datetime import UTC, datetime
from typing import NamedTuple

from zenbrain_core.agents import texts
from zenbrain_core.errors import InvalidInputError

_LAST_SECOND = 2**35


class Commit(NamedTuple):
    hash: str
    at: datetime  # the author's date, which a rebase keeps
    message: str
    files: tuple[str, ...] = ()


def commits(after: str | None = None) -> list[Commit]:
    """Those of the current branch, or those after a commit, oldest first and without merges."""
    _git("rev-parse", "--git-dir")
    if resolve("HEAD") is None:
        return []
    log = _git(
        *("log", "-z", "--no-merges", "--reverse", "--author-date-order", "--no-show-signature"),
        *("--encoding=UTF-8", "--format=%x00%H %at %B", "--name-only", "--no-renames"),
        *(f"{after}..HEAD" if after else "HEAD", "--"),
    )
    # Each field ends in a NUL, and so an empty one parts two commits.
    return [_commit(*record.split(b"\0")) for record in log.strip(b"\0").split(b"\0\0") if record]


def resolve(revision: str) -> str | None:
    """The hash of the commit that a branch, tag or hash names."""
    try:
        found = _git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    except InvalidInputError:
        return None
    return found.decode().strip()


def _commit(record: bytes, *files: bytes) -> Commit:
    name, seconds, message = record.split(b" ", 2)
    at = datetime.fromtimestamp(min(int(seconds or 0), _LAST_SECOND), UTC)
    names = tuple(texts.decoded(one).removeprefix("\n") for one in files)
    return Commit(name.decode(), at, texts.decoded(message), names)


def _git(*arguments: str) -> bytes:
    try:
        done = subprocess.run(["git", *arguments], stdin=subprocess.DEVNULL, capture_output=True)
    except FileNotFoundError as error:
        raise InvalidInputError("this needs git, which is not on the PATH") from error
    if done.returncode:
        reason = texts.decoded(done.stderr).strip().removeprefix("fatal: ")
        raise InvalidInputError(f"git can't read a history in {os.getcwd()!r}: {reason}")
    return done.stdout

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


def commits(after: str | None = None) -> list[Commit]:
    """Those of the current branch, or those after a commit, oldest first and without merges."""
    _git("rev-parse", "--git-dir")
    if resolve("HEAD") is None:
        return []
    log = _git(
        *("log", "-z", "--no-merges", "--reverse", "--author-date-order", "--no-show-signature"),
        *("--encoding=UTF-8", "--format=%H %at %B", f"{after}..HEAD" if after else "HEAD", "--"),
    )
    return [_commit(record) for record in log.split(b"\0") if record]


def resolve(revision: str) -> str | None:
    """The hash of the commit that a branch, tag or hash names."""
    try:
        found = _git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    except InvalidInputError:
        return None
    return found.decode().strip()


def _commit(record: bytes) -> Commit:
    name, seconds, message = record.split(b" ", 2)
    at = datetime.fromtimestamp(min(int(seconds or 0), _LAST_SECOND), UTC)
    return Commit(name.decode(), at, texts.decoded(message))


def _git(*arguments: str) -> bytes:
    try:
        done = subprocess.run(["git", *arguments], stdin=subprocess.DEVNULL, capture_output=True)
    except FileNotFoundError as error:
        raise InvalidInputError("this needs git, which is not on the PATH") from error
    if done.returncode:
        reason = texts.decoded(done.stderr).strip().removeprefix("fatal: ")
        raise InvalidInputError(f"git can't read a history in {os.getcwd()!r}: {reason}")
    return done.stdout

"""One repository, through the user's own git."""

import os
import re
import subprocess
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from zenbrain_core.errors import InvalidInputError, StorageError

# Git sets these for its hooks, where they speak of another repository or commit.
_INHERITED = re.compile(
    "GIT_(DIR|WORK_TREE|IMPLICIT_WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX|CONFIG"
    "|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|NAMESPACE|GRAFT_FILE|SHALLOW_FILE"
    "|(AUTHOR|COMMITTER)_DATE|.*_PATHSPECS)"
)
_SETTINGS = ("core.autocrlf=false", "core.safecrlf=false", "core.splitIndex=false")
_TRIES = 20  # for a lock that another git holds, a tenth of a second apart


class Repository:
    """The repository whose top is `folder`, and never one that encloses it."""

    def __init__(self, folder: str, *, create: bool) -> None:
        self.folder = os.path.realpath(folder)
        has_tree = os.path.lexists(os.path.join(self.folder, ".git"))
        is_bare = not has_tree and all(
            os.path.exists(os.path.join(self.folder, name)) for name in ("HEAD", "objects", "refs")
        )
        if create and is_bare:
            raise InvalidInputError(
                f"{folder!r} is a bare repository: back up to a folder, with this as its remote"
            )
        if not (has_tree or is_bare):
            if not create:
                raise InvalidInputError(
                    f"{folder!r} is not the top folder of a git repository, so it is no backup"
                )
            os.makedirs(self.folder, mode=0o700, exist_ok=True)
            self.run("init", "--quiet", "--shared=0600")
        top = self.run("rev-parse", "--absolute-git-dir" if is_bare else "--show-toplevel")
        if not os.path.samefile(top, self.folder):
            raise StorageError(f"the git repository in {folder!r} is damaged")

    def run(self, *arguments: str, given: str = "", env: Mapping[str, str] | None = None) -> str:
        kept = {name: one for name, one in os.environ.items() if not _INHERITED.fullmatch(name)}
        settings = [word for setting in _SETTINGS for word in ("-c", setting)]
        try:
            done = subprocess.run(
                ["git", "-C", self.folder, *settings, *arguments],
                input=os.fsencode(given),
                capture_output=True,
                env={**kept, **(env or {})},
            )
        except FileNotFoundError as error:
            raise StorageError("this needs git, which is not on the PATH") from error
        if done.returncode:
            said = _without_secrets(done.stderr.decode(errors="replace").strip())
            raise StorageError(f"git failed in {self.folder!r}: {said}")
        return os.fsdecode(done.stdout).removesuffix("\n")

    def ask(self, *arguments: str) -> str | None:
        """For a command whose failure means "there is none"."""
        try:
            return self.run(*arguments)
        except StorageError:
            return None

    def resolve(self, revision: str) -> str | None:
        found = self.ask("rev-parse", "--verify", "--quiet", no_option(revision, "commit"))
        if found is None or not found.isalnum():  # ^HEAD passes as "all but this"
            return None
        return self.ask("rev-parse", "--verify", "--quiet", f"{found}^{{commit}}")

    def branch(self) -> str:
        if (branch := self.ask("symbolic-ref", "--quiet", "HEAD")) is None:
            raise StorageError(
                f"{self.folder!r} is on no branch, where a backup would be lost: switch to one"
            )
        return branch

    def files(self, commit: str, folder: str) -> list[str]:
        """Its plain files, without links."""
        listed = self.run("ls-tree", "-r", "-z", commit, "--", folder).split("\0")
        return [line.partition("\t")[2] for line in listed if line.startswith("100")]

    def commit(self, paths: Iterable[str], message: str) -> tuple[str, list[str]]:
        """Commit these files as they are on disk, and no other. Returns the head, and what changed.

        An index of its own keeps the user's staged changes out.
        """
        given = "".join(f"{path}\0" for path in paths)
        for _ in range(_TRIES):
            try:
                return self._commit(given, message)
            except StorageError as error:
                if not re.search(r"\.lock\b|cannot lock ref", str(error)):
                    raise
                time.sleep(0.1)
        return self._commit(given, message)

    def _commit(self, paths: str, message: str) -> tuple[str, list[str]]:
        update = ("update-index", "--add", "--remove", "-z", "--stdin")
        branch, head = self.branch(), self.resolve("HEAD")
        self.run(*update, given=paths)  # or the user's next commit would undo this one
        with self._index_of(head) as env:
            before = self.run("write-tree", env=env)
            self.run(*update, given=paths, env=env)
            tree = self.run("write-tree", env=env)
        if head is not None and tree == before:
            return head, []
        changed = self.run("diff-tree", "-r", "-z", "--name-only", before, tree).split("\0")[:-1]
        parent = [] if head is None else ["-p", head]
        commit = self.run("commit-tree", *parent, tree, given=message, env=self._identity())
        self.run("update-ref", "-m", "zenbrain backup", branch, commit, head or "")
        return commit, changed

    @contextmanager
    def copy_of(self, commit: str, paths: Iterable[str]) -> Iterator[str]:
        """A temporary folder with these files, through the filters that a checkout would use."""
        with self._index_of(commit) as env, tempfile.TemporaryDirectory() as folder:
            given = "".join(f"{path}\0" for path in paths)
            self.run(
                f"--work-tree={folder}", "checkout-index", "-z", "--stdin", given=given, env=env
            )
            yield folder

    def push(self, remote: str | None) -> None:
        branch, remotes = self.branch(), self.run("remote").split()
        setting = f"branch.{branch.removeprefix('refs/heads/')}.remote"
        if remote is None:
            remote = self.ask("config", "--get", setting)
            if remote not in remotes:
                remote = remotes[0] if len(remotes) == 1 else "origin"
            if remote not in remotes:
                raise StorageError("it has no remote: add one named origin, or give --remote")
        elif remote not in remotes and os.path.isdir(os.path.expanduser(remote)):
            remote = os.path.abspath(os.path.expanduser(remote))  # git would start from the backup
        self.run("push", "--quiet", "--", no_option(remote, "remote"), f"{branch}:{branch}")

    @contextmanager
    def _index_of(self, commit: str | None) -> Iterator[dict[str, str]]:
        with tempfile.TemporaryDirectory() as folder:
            env = {"GIT_INDEX_FILE": os.path.join(folder, "index")}
            self.run("read-tree", commit or "--empty", env=env)
            yield env

    def _identity(self) -> dict[str, str]:
        """The user's own, where git knows it."""
        return {
            f"GIT_{role}_{part}": value
            for role in ("AUTHOR", "COMMITTER")
            if self.ask("-c", "user.useConfigOnly=true", "var", f"GIT_{role}_IDENT") is None
            for part, value in (("NAME", "ZenBrain"), ("EMAIL", "zenbrain@localhost"))
        }


def no_option(argument: str, name: str) -> str:
    if argument.startswith("-"):
        raise InvalidInputError(f"a {name} can't start with a dash")
    return argument


def _without_secrets(text: str) -> str:
    """A token may stand in a URL as its user, its password or its query."""
    text = re.sub(r"(?<=://).*@|[^\s'\"/]+:\S*@|[^\s'\"/]+@", "***@", text)
    return re.sub(r"\?[^\s'\"]+", "?***", text)

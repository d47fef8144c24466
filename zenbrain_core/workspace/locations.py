"""Where a project's store and the global one are."""

import os
from contextlib import suppress

from zenbrain_core.storage.opening import is_address

FOLDER, FILE = ".zenbrain", "brain.db"


def global_store() -> str:
    home = os.environ.get("ZENBRAIN_HOME") or os.path.join("~", FOLDER)
    return os.path.join(os.path.abspath(os.path.expanduser(home)), FILE)


def project_store(start: str = os.curdir) -> str | None:
    """The store in the nearest `.zenbrain` folder, from `start` upward.

    A git worktree that has none shares its main checkout's.
    """
    folder, shared = os.path.abspath(start), os.path.realpath(global_store())
    while True:
        for root in filter(None, [folder, _main_checkout(folder)]):
            store = os.path.join(root, FOLDER, FILE)
            if os.path.isdir(os.path.dirname(store)) and os.path.realpath(store) != shared:
                return store
        if folder == (folder := os.path.dirname(folder)):
            return None


def _main_checkout(folder: str) -> str | None:
    if not os.path.isfile(link := os.path.join(folder, ".git")):
        return None
    with suppress(OSError), open(link, "rb") as file:
        target = os.fsdecode(file.readline(4096)).removeprefix("gitdir: ")
        main, is_worktree, _ = target.rpartition("/.git/worktrees/")
        return os.path.normpath(os.path.join(folder, main)) if is_worktree else None
    return None


def is_missing(place: str) -> bool:
    """Whether opening this store would make a file."""
    is_file = bool(place.strip()) and not is_address(place) and place != ":memory:"
    return is_file and not os.path.exists(os.path.expanduser(place))

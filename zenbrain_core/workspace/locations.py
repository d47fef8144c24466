"""Where a project's store and the global one are, and their settings."""

import os
from contextlib import suppress

from zenbrain_core.storage.opening import is_address

FOLDER, FILE, SETTINGS = ".zenbrain", "brain.db", "settings.toml"
GITIGNORE = f"*\n!{SETTINGS}\n"


def global_store() -> str:
    home = os.environ.get("ZENBRAIN_HOME") or os.path.join("~", FOLDER)
    return os.path.join(os.path.abspath(os.path.expanduser(home)), FILE)


def global_settings() -> str:
    return os.path.join(os.path.dirname(global_store()), SETTINGS)


def settings_of(store: str) -> str:
    """The file that has the last word on a store: its project's, or else the global one."""
    path = os.path.abspath(os.path.expanduser(store))
    own = os.path.join(folder := os.path.dirname(path), SETTINGS)
    is_project = (
        os.path.basename(folder) == FOLDER
        and not is_address(store)
        and os.path.realpath(path) != os.path.realpath(global_store())
        and os.path.realpath(own) != os.path.realpath(global_settings())
    )
    return own if is_project else global_settings()


def settings_files(store: str) -> list[str]:
    """The global file, and then the one beside a project's store. Only those that exist."""
    return list(filter(os.path.isfile, dict.fromkeys([global_settings(), settings_of(store)])))


def has_only_settings(store: str) -> bool:
    """Whether the store's folder is as git checks it out."""
    folder = os.path.dirname(store)
    return os.path.isfile(os.path.join(folder, SETTINGS)) and not os.path.exists(store)


def project_store(start: str = os.curdir) -> str | None:
    """The store in the nearest `.zenbrain` folder, from `start` upward.

    A git worktree that has none, or only the settings, shares its main checkout's.
    """
    folder, shared = os.path.abspath(start), os.path.realpath(global_store())
    while True:
        roots = filter(None, [folder, _main_checkout(folder)])
        stores = [os.path.join(root, FOLDER, FILE) for root in roots]
        for store in reversed(stores) if has_only_settings(stores[0]) else stores:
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

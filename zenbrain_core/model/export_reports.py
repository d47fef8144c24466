"""What `export`, `restore` and `backup` return."""

from collections.abc import Mapping

from zenbrain_core._support.frozen import frozen


@frozen
class ExportReport:
    format: str
    memories: int
    counts: Mapping[str, int]
    """The records written, by type."""


@frozen
class RestoreReport:
    namespace: str
    """The one that was exported."""
    memories: int
    counts: Mapping[str, int]
    quarantined: tuple[str, ...]
    """The ids of the memories that this store's screening held back, and the export had not."""
    redacted: tuple[str, ...]
    """The ids of those that had a credential taken out."""
    commit: str | None
    """Of the backup, if it was one."""


@frozen
class BackupReport:
    commit: str
    """The commit that holds this snapshot, new or not."""
    memories: int
    changed: tuple[str, ...]
    """The files that the new commit adds, changes or removes. With none, no commit was made."""
    pushed: bool

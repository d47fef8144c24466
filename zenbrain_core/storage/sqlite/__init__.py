"""The store in a SQLite file, or in memory."""

from zenbrain_core.storage.sqlite.integrity import APPLICATION_ID
from zenbrain_core.storage.sqlite.sqlite_store import SqliteStore

__all__ = ["APPLICATION_ID", "SqliteStore"]

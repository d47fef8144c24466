"""Which items have been imported, each by a digest of it, and the memory that it became."""

from collections.abc import Iterable

from zenbrain_core.storage.protocol import Table


class Imports(Table):
    def add(self, key: int, seq: int) -> None:
        self._defer("INSERT INTO imports VALUES (?, ?, ?)", (key, seq))

    def known(self, keys: Iterable[int]) -> set[int]:
        statement = "SELECT digest FROM imports WHERE namespace = ? AND digest IN ({})"
        return {key for (key,) in self._run_for(statement, keys)}

    def delete(self, seqs: Iterable[int]) -> None:
        self._run_for("DELETE FROM imports WHERE namespace = ? AND seq IN ({})", seqs)

"""What the last recall in each scope showed, so that feedback finds its own."""

import json
from collections.abc import Iterable, Sequence

from zenbrain_core.storage.protocol import Table
from zenbrain_core.storage.row_checks import from_json


class Recalls(Table):
    def note(self, scopes: Iterable[str], seqs: Sequence[int], at: int) -> None:
        self._run_many(
            "INSERT INTO recalls VALUES (?, ?, ?, ?) ON CONFLICT (namespace, scope) "
            "DO UPDATE SET shown = excluded.shown, open_since = excluded.open_since",
            [(scope, _encoded(seqs), at) for scope in scopes],
        )

    def shown_in(self, scope: str) -> list[int] | None:
        rows = self._run("SELECT shown FROM recalls WHERE namespace = ? AND scope = ?", scope)
        return list(from_json(rows[0][0], list[int], "shown")) if rows else None

    def is_another_open(self, seqs: Sequence[int], since: int) -> bool:
        """Whether a recall since then showed other memories than these, and has had no feedback."""
        others = "SELECT 1 FROM recalls WHERE namespace = ? AND open_since >= ? AND shown <> ?"
        return bool(self._run(f"{others} LIMIT 1", since, _encoded(seqs)))

    def close(self, scopes: Iterable[str]) -> None:
        """Feedback has come on the last recalls in these scopes, wherever else those looked."""
        for scope in scopes:
            if (seqs := self.shown_in(scope)) is not None:
                closing = "UPDATE recalls SET open_since = NULL WHERE namespace = ? AND shown = ?"
                self._run(closing, _encoded(seqs))

    def delete(self, scope: str) -> None:
        self._run("DELETE FROM recalls WHERE namespace = ? AND scope = ?", scope)


def _encoded(seqs: Sequence[int]) -> str:
    return json.dumps(list(seqs), separators=(",", ":"))

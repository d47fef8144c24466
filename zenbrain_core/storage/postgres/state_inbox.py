"""The inbox of a PostgreSQL store: rows of `state`, which every transaction reads anyway."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, suppress

from zenbrain_core.storage.protocol import Sql, UnwritableError
from zenbrain_core.storage.state import NOTE_MARK, StateRows


class StateInbox:
    def __init__(self, unlocked: Callable[[], AbstractContextManager[Sql]], namespace: str) -> None:
        self._unlocked, self._namespace = unlocked, namespace

    def put(self, name: str, note: str) -> None:
        with suppress(UnwritableError), self._unlocked() as sql:
            sql.run("INSERT INTO state VALUES (?, ?, ?)", (self._namespace, NOTE_MARK + name, note))

    def may_have_notes(self, state: StateRows) -> bool:
        return state.has_notes

    def oldest(self, state: StateRows, most: int) -> dict[str, str]:
        return state.notes(most)

    def delete(self, state: StateRows, names: Iterable[str]) -> None:
        state.delete(names)

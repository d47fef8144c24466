"""A child would take its parent's locks on a file for its own, and could lose writes.

So connections are closed for a fork, and each process opens its own when it next needs one.
"""

import _thread
import _weakref
import os
from typing import Protocol


class Forkable(Protocol):
    def hold(self) -> bool:
        """Keep other threads out, and disconnect if that is safe. False if they keep it busy."""

    def release(self) -> None: ...

    def connected_file(self) -> str | None: ...

    def start_in_child(self, inherited: set[str]) -> None:
        """`inherited` are the files that the parent still had open."""


class _Forks:
    def __init__(self) -> None:
        self._watched: set[_weakref.ReferenceType[Forkable]] = set()
        self._held: dict[int, list[Forkable]] = {}  # by the thread that is forking
        self._is_registered = False

    def watch(self, store: Forkable) -> None:
        self._watched.add(_weakref.ref(store, self._watched.discard))
        if not self._is_registered and hasattr(os, "register_at_fork"):
            self._is_registered = True
            os.register_at_fork(
                before=self._hold, after_in_parent=self._release, after_in_child=self._in_child
            )

    def _stores(self) -> list[Forkable]:
        return [store for one in list(self._watched) if (store := one())]

    def _hold(self) -> None:
        held = self._held.setdefault(_thread.get_ident(), [])
        held.extend(store for store in self._stores() if store.hold())

    def _release(self) -> None:
        for store in self._held.pop(_thread.get_ident(), []):
            store.release()

    def _in_child(self) -> None:
        self._held.clear()
        stores = self._stores()
        inherited = {file for store in stores if (file := store.connected_file())}
        for store in stores:
            store.start_in_child(inherited)


watch = _Forks().watch

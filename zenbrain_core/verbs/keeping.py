"""Keeping values that must come back exactly."""

from typing import TYPE_CHECKING

from zenbrain_core._support import inputs
from zenbrain_core.verbs.recall_verbs import Recalling

if TYPE_CHECKING:
    from zenbrain_core.verbs.collection import Entries


class Keeping(Recalling):
    def entries(self, collection: str) -> "Entries":
        """A collection of JSON values, by key and in order. It exists once it holds one."""
        from zenbrain_core.verbs.collection import Entries

        return Entries(self, inputs.text(collection, "collection"))

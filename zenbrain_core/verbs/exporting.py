"""Taking everything out, and putting it back."""

from zenbrain_core.verbs.base import Verbs


class Exporting(Verbs):
    pass

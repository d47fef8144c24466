"""Documents, in parts that cite their place."""

from zenbrain_core.verbs.base import Verbs


class Documents(Verbs):
    pass

"""Meetings, and what was decided in them."""

from zenbrain_core.verbs.base import Verbs


class Meetings(Verbs):
    pass

"""What one claim can mean for another, and why."""

from enum import StrEnum
from typing import NamedTuple


class Relation(StrEnum):
    UNRELATED = "unrelated"  # both stay
    REPLACES = "replaces"  # the new one supersedes the old
    CONFLICTS = "conflicts"  # both stay, and someone should look


class Verdict(NamedTuple):
    relation: Relation
    reason: str  # a fixed phrase: it never quotes the texts, which may be forgotten later


COMPATIBLE = Verdict(Relation.UNRELATED, "both can be true")
NEW_NUMBER = Verdict(Relation.REPLACES, "the number changed")
NEW_TIME = Verdict(Relation.REPLACES, "the date or time changed")
NEW_VALUE = Verdict(Relation.REPLACES, "the value changed")
NEGATED = Verdict(Relation.REPLACES, "one denies the other")
SWITCHED = Verdict(Relation.REPLACES, "the new one names what it replaces")
UNSURE = Verdict(Relation.CONFLICTS, "the values differ, and both may hold")
UNSURE_SUBJECT = Verdict(Relation.CONFLICTS, "they may be about the same thing")
PARTLY = Verdict(Relation.CONFLICTS, "the old one also says other things")

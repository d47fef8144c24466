"""Compares the claims of two texts."""

import re
from collections.abc import Sequence
from itertools import product

from zenbrain_core.text.claims import _grammar as g
from zenbrain_core.text.claims import _names, _nouns
from zenbrain_core.text.claims import _verbs as v
from zenbrain_core.text.claims._differences import CONDITIONS, Slots, compare_values, is_known_place
from zenbrain_core.text.claims._predicates import Claim
from zenbrain_core.text.claims._statements import statements
from zenbrain_core.text.claims._values import DAY, OBJECT, PLACE
from zenbrain_core.text.claims._verdicts import (
    COMPATIBLE,
    NEGATED,
    NEW_NUMBER,
    NEW_TIME,
    OTHER_TIME,
    OTHER_TOPIC,
    PARTLY,
    SWITCHED,
    UNSURE,
    UNSURE_SUBJECT,
    Relation,
    Verdict,
)

# The relations that each kind of change can be a change of.
_CHANGED_BY = {
    "move": g.words("home be host start end"),
    "change": g.words("be use host language start end drink cost"),
    "transfer": g.words("be use host language employer drink"),
}
_ALIKE = ({"home", "be"}, {"use", "host"}, {"role", "be"}, {"start", "be"}, {"cost", "be"})
# A field that says which thing is meant, and then another field.
_RECORD = (
    r"(?i)\W{0,4}(?:\w{1,20}[ _-])?(?:name|id|title|key|item|service|host|server|user|person|"
    r"customer|project|product|component|environment|titel|dienst|kunde|projekt|produkt)"
    r" ?[:=]([^;,|\n]{1,200}?)(?:[;,|\n]|\. )\s{0,9}\w[\w -]{0,40}[:=]"
)


def compare(old: str, new: str) -> Verdict:
    """What the later text `new` means for the earlier text `old`."""
    (earlier, says_more), (later, _) = statements(old), statements(new)
    found = OTHER_TOPIC
    for before, after in product(earlier, later):
        verdict = _compare_pair(before, after)
        if verdict.relation is Relation.REPLACES:
            if _are_other_records(old, new):
                return OTHER_TOPIC
            if not says_more or (before is earlier[0] and _restates(earlier[1:], later)):
                return verdict
            verdict = PARTLY
        if found.relation is Relation.UNRELATED and verdict is not OTHER_TOPIC:
            found = verdict
    return found


def _are_other_records(old: str, new: str) -> bool:
    """Whether they are like "Name: api; Port: 80" and "Name: web; Port: 81": rows of one table."""
    one, other = re.match(_RECORD, old), re.match(_RECORD, new)
    return bool(one and other and one[1].strip().casefold() != other[1].strip().casefold())


def _restates(earlier: Sequence[Claim], later: Sequence[Claim]) -> bool:
    """Whether the new text repeats or replaces each of these, so that none would be lost."""
    return bool(earlier) and all(
        any(
            (old.subject, old.relation, old.negated, old.value.slots)
            == (new.subject, new.relation, new.negated, new.value.slots)
            or _compare_pair(old, new).relation is Relation.REPLACES
            for new in later
        )
        for old in earlier
    )


def _compare_pair(old: Claim, new: Claim) -> Verdict:
    sure = _same_subject(old, new) if old.topic == new.topic else None
    if sure is None:
        return OTHER_TOPIC
    verdict = _compare_claims(old, new)
    if verdict.relation is not Relation.REPLACES:
        return verdict
    if not sure:
        return UNSURE_SUBJECT
    return PARTLY if old.value.listed and not new.value.listed else verdict


def _same_subject(old: Claim, new: Claim) -> bool | None:
    """True if it is surely the same, False if it may be, None if it is not."""
    one, other = old.subject.words, new.subject.words
    if one == other:
        return True
    if one | other == {"i", "we"}:  # "We moved to Basecamp" may be about work
        return new.relation != "move" or any(map(is_known_place, new.value.slots.values()))
    dropped, added = one - other - _nouns.LOOSE, other - one - _nouns.LOOSE
    if (one - other and other - one and (added or not dropped)) or not _nouns.SELECTORS.isdisjoint(
        dropped | added
    ):
        return None
    if "old" in dropped and other - one:
        return None
    if added:
        return False if added == {"my"} or new.updates else None
    if not dropped or new.corrects:
        return True
    if not _names.QUALIFIERS.isdisjoint(dropped) or "old" in dropped:
        return False
    # A correction shortens the subject: "the API rate limit", then "the rate limit".
    if new.updates or (old.elaborate and len(dropped) < 3) or dropped <= _nouns.GENERIC:
        return True
    return len(other - {"my"}) > 1 and "my" not in dropped


def _compare_claims(old: Claim, new: Claim) -> Verdict:
    if old.past != new.past:
        same = old.relation == new.relation and _within(new.value.slots, old.value.slots)
        return UNSURE if new.ended and same and not old.negated else OTHER_TIME
    if _names_former(old, new):
        return _switch(old, new)
    relation = _shared_relation(old, new)
    if relation is None:
        return COMPATIBLE
    one, other = _aligned(old, new, relation), _aligned(new, old, relation)
    if old.negated != new.negated:
        return _denial(old, new, one, other)
    if old.negated or new.adds:
        return COMPATIBLE
    verdict = compare_values(old, new, relation, one, other)
    if verdict.relation is Relation.UNRELATED:
        return verdict
    if old.past and not new.updates:
        # Two occasions, unless the subject pins one down: "revenue in 2023".
        if verdict is NEW_NUMBER and "#" in old.topic:
            return verdict
        return UNSURE if old.subject.attribute or verdict in (NEW_NUMBER, NEW_TIME) else OTHER_TIME
    if new.long_ago or (
        new.relation == "move" and relation == "home" and _is_dated(new.value.slots)
    ):
        return UNSURE
    if old.subject.head == "port" and not new.updates and _may_be_second_port(old, new):
        return UNSURE
    return verdict


def _may_be_second_port(old: Claim, new: Claim) -> bool:
    slots = [*old.value.slots.values(), *new.value.slots.values()]
    is_web = {number for slot in slots for number in slot.numbers} == {"80", "443"}
    return is_web or (old.verb == new.verb == "listen" and not old.elaborate)


def _is_dated(slots: Slots) -> bool:
    """A move in a named year, or years ago, may lie before the old fact."""
    days = slots[DAY].words if DAY in slots else ()
    return any(len(day) == 4 and day.isdecimal() for day in days) or any(
        "year" in slot.numbers for slot in slots.values()
    )


def _switch(old: Claim, new: Claim) -> Verdict:
    """What is left behind may be named in the old claim in another role."""
    if old.relation in ("origin", "birth") and new.relation != old.relation:
        return COMPATIBLE
    target = new.value.slots.get("to")
    if old.relation == "employer" and new.relation == "change" and target:
        if not target.words.isdisjoint(_names.EMPLOYERS):
            return SWITCHED
        return UNSURE if target.words.isdisjoint(_names.SOFTWARE) else COMPATIBLE
    return SWITCHED


def _names_former(old: Claim, new: Claim) -> bool:
    former, slots = new.value.former, old.value.slots
    if former is None or old.negated or new.negated:
        return False
    if old.value.former and _within(new.value.slots, slots):
        return False
    for name in CONDITIONS.intersection(slots, new.value.slots):
        if not slots[name].within(new.value.slots[name]):
            return False
    return any(former.within(slot) for slot in slots.values())


def _shared_relation(old: Claim, new: Claim) -> str | None:
    one, other = old.relation, new.relation
    if one == other:
        return "home" if one == "move" and not old.subject.definite else one
    for change, state in ((one, other), (other, one)):
        if state in _CHANGED_BY.get(change, ()):
            return state
    if one in v.CHANGES and other in v.CHANGES:
        return "change" if old.subject.definite else None
    if {one, other} == {"home", "be"} and not old.subject.definite:
        return None  # being in Paris is not living there
    if {one, other} in _ALIKE:
        return "use" if "use" in (one, other) else "be"
    return None


def _aligned(claim: Claim, other: Claim, relation: str) -> Slots:
    """A claim's slots, with the target of a change put where the other claim has its value."""
    slots = claim.value.slots
    if claim.relation not in v.CHANGES:
        return slots
    slots = dict(slots)
    if relation == "home":
        slots.pop(DAY, None)
    target = slots.pop("to", None)
    if target and (target.words or target.numbers):
        theirs = other.value.slots
        is_place = relation in ("home", "move") or (
            claim.relation == "move" and relation == "be" and not claim.subject.attribute
        )
        name = PLACE if is_place or (PLACE in theirs and OBJECT not in theirs) else OBJECT
        if name in slots:  # "moved the database to Postgres"
            slots["for"] = slots[name]
        slots[name] = target
    return slots


def _within(part: Slots, whole: Slots) -> bool:
    return all(name in whole and slot.within(whole[name]) for name, slot in part.items())


def _denial(old: Claim, new: Claim, one: Slots, other: Slots) -> Verdict:
    if _within(other, one):
        if _within(one, other):
            return NEGATED
        return NEGATED if new.negated else COMPATIBLE
    return UNSURE if old.negated and _within(one, other) else COMPATIBLE

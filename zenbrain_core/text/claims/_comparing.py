"""Compares the claims of two texts."""

from itertools import product

from zenbrain_core.text.claims import _grammar as g
from zenbrain_core.text.claims import _names, _nouns
from zenbrain_core.text.claims import _verbs as v
from zenbrain_core.text.claims._differences import CONDITIONS, Slots, compare_values
from zenbrain_core.text.claims._predicates import Claim
from zenbrain_core.text.claims._statements import statements
from zenbrain_core.text.claims._values import DAY, OBJECT, PLACE, TIME, Slot
from zenbrain_core.text.claims._verdicts import (
    COMPATIBLE,
    NEGATED,
    NEW_NUMBER,
    NEW_TIME,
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


def compare(old: str, new: str) -> Verdict:
    """What the later text `new` means for the earlier text `old`."""
    (earlier, says_more), (later, _) = statements(old), statements(new)
    found = COMPATIBLE
    for before, after in product(earlier, later):
        verdict = _compare_pair(before, after)
        if verdict.relation is Relation.REPLACES:
            if not says_more:
                return verdict
            verdict = PARTLY
        if found is COMPATIBLE:
            found = verdict
    return found


def _compare_pair(old: Claim, new: Claim) -> Verdict:
    sure = _same_subject(old, new) if old.topic == new.topic else None
    if sure is None:
        return COMPATIBLE
    verdict = _compare_claims(old, new)
    if verdict.relation is not Relation.REPLACES:
        return verdict
    if not sure:
        return UNSURE_SUBJECT
    if old.value.listed or (new.value.listed and verdict is not SWITCHED):
        return PARTLY
    return verdict if new.updates or new.negated or _names_one(old) else UNSURE_SUBJECT


def _names_one(claim: Claim) -> bool:
    """ "My friend" may be another friend, and "otters" are many."""
    first, last = claim.named_by[0], claim.named_by[-1]
    is_plural = first is last and first.form != first.key and first.kind == g.WORD
    return not is_plural and (first.kind == g.THE or _nouns.SEVERAL.isdisjoint(claim.subject.words))


def _same_subject(old: Claim, new: Claim) -> bool | None:
    """True if it is surely the same, False if it may be, None if it is not."""
    one, other = old.subject.words, new.subject.words
    if one == other:
        return True
    if one | other == {"i", "we"}:  # "We moved to Basecamp" may be about work
        return new.relation != "move" or any(_is_place(slot) for slot in new.value.slots.values())
    dropped, added = one - other - _nouns.LOOSE, other - one - _nouns.LOOSE
    if (dropped and added) or not _nouns.SELECTORS.isdisjoint(dropped | added):
        return None
    if not _nouns.NEW.isdisjoint(other) and "old" in dropped:
        return None
    # A correction shortens the subject: "the API rate limit", then "the rate limit".
    is_shortened = not added and (dropped <= _nouns.GENERIC or new.corrects)
    if is_shortened or dropped | added <= {"project"}:
        return True
    return False if dropped or added == {"my"} or new.updates else None


def _is_place(slot: Slot) -> bool:
    return _names.kind_of(slot.words) in (_names.CITY, _names.REGION)


def _compare_claims(old: Claim, new: Claim) -> Verdict:
    if old.past != new.past:
        same = old.relation == new.relation and _within(new.value.slots, old.value.slots)
        return UNSURE if new.ended and same and not old.negated else COMPATIBLE
    if old.is_history and new.is_history and old.subject.key not in ("i", "we"):
        return COMPATIBLE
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
    if verdict is COMPATIBLE:
        return verdict
    if old.past and not new.updates:  # two occasions
        return UNSURE if old.subject.attribute or verdict in (NEW_NUMBER, NEW_TIME) else COMPATIBLE
    # It may lie before the old fact, or have left something else behind.
    is_other_move = relation == "home" and new.value.former and not _is_place(new.value.former)
    return UNSURE if new.is_history or is_other_move else verdict


def _switch(old: Claim, new: Claim) -> Verdict:
    """What is left behind may be named in the old claim in another role."""
    former, slots = new.value.former, new.value.slots
    if old.relation in ("origin", "birth") and new.relation != old.relation:
        return COMPATIBLE
    if old.relation == "employer" and "to" in slots and slots["to"].words <= _names.SOFTWARE:
        return COMPATIBLE
    is_other_tie = former and _is_place(former) and old.relation not in ("home", "move", "be")
    narrowed = (slots.keys() - old.value.slots.keys()) & (CONDITIONS | {TIME})
    return UNSURE if is_other_tie or new.is_history or (narrowed and DAY not in slots) else SWITCHED


def _names_former(old: Claim, new: Claim) -> bool:
    former, slots = new.value.former, old.value.slots
    if former is None or old.negated or new.negated:
        return False
    if old.value.former and _within(new.value.slots, slots):
        return False
    conditions = {name: slots[name] for name in CONDITIONS.intersection(slots, new.value.slots)}
    return _within(conditions, new.value.slots) and any(map(former.within, slots.values()))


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
    is_narrower, is_wider = _within(one, other), _within(other, one)
    if is_wider and (is_narrower or new.negated):
        return NEGATED
    return UNSURE if old.negated and is_narrower else COMPATIBLE

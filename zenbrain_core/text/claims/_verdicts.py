"""Compares two claims about one topic."""

from enum import StrEnum
from typing import NamedTuple

from zenbrain_core.text.claims import _grammar as g
from zenbrain_core.text.claims import _nouns
from zenbrain_core.text.claims import _verbs as v
from zenbrain_core.text.claims._parser import parse
from zenbrain_core.text.claims._predicates import Claim
from zenbrain_core.text.claims._subjects import SPEAKERS
from zenbrain_core.text.claims._values import DAY, OBJECT, PLACE, TIME, Slot

Slots = dict[str, Slot]


class Relation(StrEnum):
    UNRELATED = "unrelated"  # both stay
    REPLACES = "replaces"  # the new one supersedes the old
    CONFLICTS = "conflicts"  # both stay, and someone should look


class Verdict(NamedTuple):
    relation: Relation
    reason: str  # a fixed phrase: it never quotes the texts, which may be forgotten later


OTHER_TOPIC = Verdict(Relation.UNRELATED, "they are about different things")
OTHER_CASE = Verdict(Relation.UNRELATED, "they apply to different cases")
OTHER_TIME = Verdict(Relation.UNRELATED, "they are about different times")
COMPATIBLE = Verdict(Relation.UNRELATED, "both can be true")
NEW_NUMBER = Verdict(Relation.REPLACES, "the number changed")
NEW_TIME = Verdict(Relation.REPLACES, "the date or time changed")
NEW_VALUE = Verdict(Relation.REPLACES, "the value changed")
NEGATED = Verdict(Relation.REPLACES, "one denies the other")
SWITCHED = Verdict(Relation.REPLACES, "the new one names what it replaces")
UNSURE = Verdict(Relation.CONFLICTS, "the values differ, and both may hold")
UNSURE_SUBJECT = Verdict(Relation.CONFLICTS, "they may be about the same thing")
PARTLY = Verdict(Relation.CONFLICTS, "the old one also says other things")

# The relations that each kind of change can be a change of.
_CHANGED_BY = {
    "move": g.words("home be host start end"),
    "change": g.words("be use host language start end drink cost"),
    "transfer": g.words("be use host language employer drink"),
}
_ALIKE = ({"home", "be"}, {"use", "host"}, {"role", "be"}, {"start", "be"}, {"cost", "be"})
_CONDITIONS = g.words("per for during with without before after")
_WEEKDAYS = g.words("monday tuesday wednesday thursday friday saturday sunday")
_ROUTINES = g.words("wake start end leave")
_COLLECTING = g.words("like know speak support owe visit play accept")


def compare(old: str, new: str) -> Verdict:
    """What the later text `new` means for the earlier text `old`."""
    before, after = parse(old), parse(new)
    if before is None or after is None or before.topic != after.topic:
        return OTHER_TOPIC
    sure = _same_subject(before, after)
    if sure is None:
        return OTHER_TOPIC
    verdict = _compare_claims(before, after)
    if verdict.relation is not Relation.REPLACES:
        return verdict
    if not sure:
        return UNSURE_SUBJECT
    if before.value.more or (before.value.listed and not after.value.listed):
        return PARTLY
    return verdict


def _same_subject(old: Claim, new: Claim) -> bool | None:
    """True if it is surely the same, False if it may be, None if it is not."""
    one, other = old.subject.words, new.subject.words
    if one == other:
        return True
    dropped, added = one - other - _nouns.LOOSE, other - one - _nouns.LOOSE
    if (one - other and other - one) or not _nouns.SELECTORS.isdisjoint(dropped | added):
        return None
    if added:
        return False if added == {"my"} or new.updates else None
    # A correction shortens the subject: "the API rate limit", then "the rate limit".
    return not dropped or new.updates or (len(other - {"my"}) > 1 and "my" not in dropped)


def _compare_claims(old: Claim, new: Claim) -> Verdict:
    if old.past != new.past:
        same = old.relation == new.relation and _within(new.value.slots, old.value.slots)
        return UNSURE if new.ended and same and not old.negated else OTHER_TIME
    if _names_former(old, new):
        return SWITCHED
    relation = _shared_relation(old, new)
    if relation is None:
        return COMPATIBLE
    one, other = _aligned(old, new, relation), _aligned(new, old, relation)
    if old.negated != new.negated:
        return _denial(old, new, one, other)
    if old.negated or new.adds:
        return COMPATIBLE
    verdict = _compare_values(old, new, relation, one, other)
    if verdict.relation is Relation.UNRELATED:
        return verdict
    if old.past and not new.updates:
        # Two occasions, unless the subject pins one down: "revenue in 2023".
        if verdict is NEW_NUMBER and "#" in old.topic:
            return verdict
        return UNSURE if old.subject.attribute or verdict in (NEW_NUMBER, NEW_TIME) else OTHER_TIME
    if new.relation == "move" and relation == "home" and _is_dated(new.value.slots):
        return UNSURE
    return verdict


def _is_dated(slots: Slots) -> bool:
    """A move in a named year, or years ago, may lie before the old fact."""
    days = slots[DAY].words if DAY in slots else ()
    return any(len(day) == 4 and day.isdecimal() for day in days) or any(
        "year" in slot.numbers for slot in slots.values()
    )


def _names_former(old: Claim, new: Claim) -> bool:
    former, slots = new.value.former, old.value.slots
    if former is None or old.negated or new.negated:
        return False
    if old.value.former and _within(new.value.slots, slots):
        return False
    for name in _CONDITIONS.intersection(slots, new.value.slots):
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


def _compare_values(old: Claim, new: Claim, relation: str, one: Slots, other: Slots) -> Verdict:
    changed = [
        name
        for name, slot in one.items()
        if name in other and not slot.within(other[name]) and not other[name].within(slot)
    ]
    if not changed:
        return COMPATIBLE
    if relation == "prefer":
        return _preference(new, one, other)
    main = next(iter(one))
    # Beside an object, a place or a day says when it holds: "30s in staging", "5M in 2023".
    has_object = OBJECT in one and OBJECT in other
    conditions = [
        name
        for name in changed
        if name != main
        and (
            name in _CONDITIONS
            or (has_object and (OBJECT in changed or relation != "be" or one[OBJECT].numbers))
        )
    ]
    if conditions and not (relation in v.SINGLE and main in changed and "for" not in conditions):
        counted = all(
            one[name].counted and one[name].words == other[name].words for name in changed
        )
        if counted and len(changed) == 1 and relation not in _COLLECTING:
            return NEW_NUMBER
        return UNSURE if changed == [TIME] else OTHER_CASE
    name = changed[0]
    if name in (DAY, TIME):
        verdict = _new_moment(old, new, relation, changed, one[name], other[name])
    elif one[name].numbers and other[name].numbers and one[name].numbers != other[name].numbers:
        verdict = _new_number(old, new, relation, name, one[name], other[name])
    else:
        verdict = _new_words(old, new, relation, name, one[name], other[name])
    if verdict.relation is Relation.REPLACES and not new.updates:
        narrowed = other.keys() - one.keys()
        if "for" in narrowed or (has_object and narrowed - {"per"} and relation not in v.SINGLE):
            return UNSURE
        if relation == "home" and DAY in narrowed:  # "in Nice in summer"
            return UNSURE
    return verdict


def _preference(new: Claim, one: Slots, other: Slots) -> Verdict:
    liked, now_liked = one.get(OBJECT), other.get(OBJECT)
    if liked is None or now_liked is None:
        return COMPATIBLE
    rivals = [
        next((slots[name] for name in ("over", "to", "as", "than") if name in slots), None)
        for slots in (one, other)
    ]
    for name in ("for", PLACE, TIME, DAY):
        if name in one and name in other and not one[name].within(other[name]):
            return OTHER_CASE
    if rivals[1] and (rivals[1].within(liked) or liked.within(rivals[1])):
        return NEW_VALUE
    if rivals[0] and now_liked.within(rivals[0]):
        return UNSURE if rivals[1] else NEW_VALUE
    if _nouns.exclude_each_other(liked.words, now_liked.words):
        return NEW_VALUE
    if rivals[0] or rivals[1]:
        return COMPATIBLE
    if liked.head == now_liked.head:
        return NEW_VALUE if new.updates else UNSURE
    return UNSURE if new.updates or len(liked.words) == len(now_liked.words) == 1 else COMPATIBLE


def _new_moment(
    old: Claim, new: Claim, relation: str, changed: list[str], one: Slot, other: Slot
) -> Verdict:
    has_object = OBJECT in old.value.slots
    if new.updates:
        return NEW_TIME
    if relation not in ("be", "birth") and DAY in changed and TIME in changed:
        return OTHER_CASE if relation in ("open", "close") else UNSURE
    if relation == "be" and has_object and not old.subject.attribute:  # "closed on Monday"
        return UNSURE if old.subject.definite else COMPATIBLE
    if changed == [TIME] and relation in _ROUTINES:
        return NEW_TIME
    if old.subject.key in SPEAKERS and relation != "birth":
        return UNSURE if changed == [TIME] or relation in v.MEASURED else COMPATIBLE
    if (one.words <= _WEEKDAYS) != (other.words <= _WEEKDAYS) and _WEEKDAYS.isdisjoint(
        one.words & other.words
    ):
        return UNSURE  # 3 May may be that Tuesday
    return (
        NEW_TIME if relation in v.MEASURED or relation in v.SINGLE or changed == [TIME] else UNSURE
    )


def _new_number(
    old: Claim, new: Claim, relation: str, name: str, one: Slot, other: Slot
) -> Verdict:
    alike = one.words == other.words
    if (
        relation == "host"
        and ("port" in one.words) != ("port" in other.words)
        and one.words
        and other.words
    ):
        return COMPATIBLE
    if not alike:
        nested = one.words <= other.words or other.words <= one.words
        is_measure = relation in v.MEASURED - {"be", "use"} or relation in ("host", "change")
        if nested and (old.subject.attribute or new.assigns or is_measure or new.updates):
            return NEW_NUMBER
        return _new_words(old, new, relation, name, one, other)
    if relation == "use" and one.head in _nouns.NUMBERED and not one.counted:
        return UNSURE if new.updates else COMPATIBLE
    if relation in _COLLECTING and not (one.counted and relation in ("support", "speak", "accept")):
        return UNSURE if new.updates or relation == "owe" else COMPATIBLE
    if (
        one.counted
        or relation in v.MEASURED
        or relation in v.SINGLE
        or relation in ("need", "change")
    ):
        return NEW_NUMBER
    return UNSURE if new.updates else COMPATIBLE


def _new_words(old: Claim, new: Claim, relation: str, name: str, one: Slot, other: Slot) -> Verdict:
    if relation in v.SINGLE and name in (OBJECT, PLACE):
        return _new_single(old, relation, one, other)
    rest_agrees = len(one.words ^ other.words) == 2
    if name == OBJECT and rest_agrees and _nouns.exclude_each_other(one.words, other.words):
        if relation == "be":
            return NEW_VALUE
        if relation == "use" or (relation not in _COLLECTING and new.updates):
            return NEW_VALUE if new.updates else UNSURE
    if relation in ("be", "change", "transfer") and name in (OBJECT, PLACE):
        if name == PLACE:
            return _new_place(old, new, one, other)
        return _new_description(old, new, one, other)
    if new.value.former:  # it replaces something else
        return COMPATIBLE
    if relation == "drive" or (new.updates and relation in ("use", "drink", "study")):
        return UNSURE
    return COMPATIBLE


def _new_single(old: Claim, relation: str, one: Slot, other: Slot) -> Verdict:
    if relation == "host" and ("port" in one.words) != ("port" in other.words):
        return COMPATIBLE
    if relation == "host" and one.head in _nouns.PLATFORMS and other.head in _nouns.PLATFORMS:
        return UNSURE
    if relation == "role":
        return NEW_VALUE
    if one.article != other.article and not (
        one.named and other.named and g.A not in (one.article, other.article) and not old.german
    ):
        # "in Berlin" and "in a flat"; in German the capital doesn't tell a name.
        return UNSURE if old.german and g.A not in (one.article, other.article) else COMPATIBLE
    if _may_lie_inside(one, other):
        return UNSURE
    if relation == "employer" and one.article != other.article:
        return UNSURE  # "joined the Chess Club"
    if one.named != other.named or (
        relation == "host" and bool(one.numbers) != bool(other.numbers)
    ):
        return UNSURE
    return NEW_VALUE


def _may_lie_inside(one: Slot, other: Slot) -> bool:
    return (one.words <= _nouns.REGIONS) != (other.words <= _nouns.REGIONS)


def _new_place(old: Claim, new: Claim, one: Slot, other: Slot) -> Verdict:
    if OBJECT in old.value.slots:  # "is interested in", "is good at"
        return COMPATIBLE
    if _may_lie_inside(one, other):
        return UNSURE
    if one.head == other.head or (one.named and other.named and one.article == other.article):
        return NEW_VALUE if old.subject.definite or new.updates else UNSURE
    if old.subject.definite and (new.updates or (one.article and other.article)):
        return NEW_VALUE if new.updates or len(old.value.slots) == 1 else UNSURE
    is_alike = one.named == other.named and one.article == other.article
    return UNSURE if old.subject.definite and is_alike else COMPATIBLE


def _new_description(old: Claim, new: Claim, one: Slot, other: Slot) -> Verdict:
    subject = old.subject
    if new.assigns or old.assigns:
        return NEW_VALUE
    if one.head in _nouns.OCCUPATIONS and other.head in _nouns.OCCUPATIONS:
        return NEW_VALUE if new.updates or subject.attribute else UNSURE
    is_level = subject.head in _nouns.LEVELS
    if not is_level and (_is_remark(one) or _is_remark(other)):
        return COMPATIBLE
    both_named = one.named and other.named and one.article == other.article
    if subject.head in _nouns.ROLES:
        if both_named and not (
            old.german and one.words & _nouns.OCCUPATIONS | other.words & _nouns.OCCUPATIONS
        ):
            return NEW_VALUE
        if not subject.attribute:
            return COMPATIBLE
    if subject.head in _nouns.PRODUCTS and not both_named and not subject.words & _nouns.SELECTORS:
        # "The database is down" describes it; "the database is MySQL" says which it is.
        is_state = one.head in _nouns.exclusive() or other.head in _nouns.exclusive()
        return COMPATIBLE if is_state else NEW_VALUE if new.relation in v.CHANGES else UNSURE
    if subject.attribute:
        if (one.article == g.A) != (other.article == g.A) or bool(one.numbers) != bool(
            other.numbers
        ):
            return NEW_VALUE if new.relation in v.CHANGES or (one.named and other.named) else UNSURE
        return NEW_VALUE
    if old.relation in v.CHANGES and new.relation in v.CHANGES:
        return UNSURE
    if both_named and subject.definite and subject.head not in _nouns.SEVERAL:
        return NEW_VALUE if new.updates else UNSURE
    return COMPATIBLE


def _is_remark(slot: Slot) -> bool:
    if slot.named or slot.numbers:
        return False
    if slot.head in _nouns.REMARKS:
        return True
    return any(len(word) > 5 and word.endswith(("ed", "ful", "ous")) for word in slot.words)

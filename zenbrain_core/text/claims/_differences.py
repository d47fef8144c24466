"""Judges two differing values of one relation: has it changed, or can both hold?"""

from zenbrain_core.text.claims import _grammar as g
from zenbrain_core.text.claims import _names, _nouns
from zenbrain_core.text.claims import _verbs as v
from zenbrain_core.text.claims._predicates import Claim
from zenbrain_core.text.claims._subjects import SPEAKERS
from zenbrain_core.text.claims._values import DAY, OBJECT, PLACE, TIME, Slot
from zenbrain_core.text.claims._verdicts import (
    COMPATIBLE,
    NEW_NUMBER,
    NEW_TIME,
    NEW_VALUE,
    OTHER_CASE,
    UNSURE,
    Relation,
    Verdict,
)

Slots = dict[str, Slot]

CONDITIONS = g.words("per for during with without before after")
_WEEKDAYS = g.words("monday tuesday wednesday thursday friday saturday sunday")
_ROUTINES = g.words("wake start end leave")
_COLLECTING = g.words("like know speak support owe visit play accept")


def compare_values(old: Claim, new: Claim, relation: str, one: Slots, other: Slots) -> Verdict:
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
            name in CONDITIONS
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
            # "Now I prefer flats in the centre", after "flats by the river".
            return UNSURE if new.updates and liked.words == now_liked.words else OTHER_CASE
    if rivals[1] and (rivals[1].within(liked) or liked.within(rivals[1])):
        return NEW_VALUE
    if rivals[0] and now_liked.within(rivals[0]):
        return UNSURE if rivals[1] else NEW_VALUE
    if len(liked.words ^ now_liked.words) == 2 and _nouns.exclude_each_other(
        liked.words, now_liked.words
    ):
        return NEW_VALUE
    if rivals[0] or rivals[1]:
        return COMPATIBLE
    if liked.head == now_liked.head or _names.are_rivals(liked.words, now_liked.words):
        return NEW_VALUE if new.updates else UNSURE
    return COMPATIBLE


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
    if relation == "home" and not alike:
        return _new_words(old, new, relation, name, one, other)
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
        return _new_single(old, new, relation, one, other)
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
    if relation == "use" and name == OBJECT and _compete(old, new, one, other):
        return UNSURE
    if relation == "drive" or (new.updates and relation in ("use", "drink", "study")):
        return UNSURE
    return COMPATIBLE


def _compete(old: Claim, new: Claim, one: Slot, other: Slot) -> bool:
    """Whether two choices are for one purpose, or two rules name tools of one kind."""
    purposes = old.value.slots.get("for"), new.value.slots.get("for")
    rivals = _names.are_rivals(one.words, other.words)
    if purposes[0] and purposes[1]:
        return purposes[0].words == purposes[1].words and (rivals or old.decided or new.decided)
    return rivals and old.decided and new.decided and not any(purposes)


def _new_single(old: Claim, new: Claim, relation: str, one: Slot, other: Slot) -> Verdict:
    if (doubt := _DOUBTS.get(relation)) and (verdict := doubt(old, new, one, other)):
        return verdict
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


def _doubt_home(old: Claim, new: Claim, one: Slot, other: Slot) -> Verdict | None:
    if (one.head in _names.DWELLINGS) != (other.head in _names.DWELLINGS):
        return COMPATIBLE
    is_known = is_known_place(one), is_known_place(other)
    if all(is_known) and not _may_lie_inside(one, other):
        return NEW_VALUE
    # An unknown name beside a city may be one of its districts.
    is_name = one.named and other.named and one.article == other.article
    return UNSURE if any(is_known) and is_name and not new.updates else None


def _doubt_employer(old: Claim, new: Claim, one: Slot, other: Slot) -> Verdict | None:
    """One joins clubs and switches to brands too, so those verbs need a sign of a job."""
    for claim, slot in ((new, other), (old, one)):
        is_vague = claim.verb == "transfer" or (claim.verb == "join" and not claim.german)
        if is_vague and "as" not in claim.value.slots:
            if not slot.words.isdisjoint(_names.GATHERINGS) or slot.article == g.A:
                return COMPATIBLE
            if slot.words.isdisjoint(_names.EMPLOYERS):
                return UNSURE
    return None


def _doubt_host(old: Claim, new: Claim, one: Slot, other: Slot) -> Verdict | None:
    """A program runs on a system, a database and a provider all at once."""
    if one.head in _nouns.PLATFORMS and other.head in _nouns.PLATFORMS:
        return UNSURE
    if _names.are_rivals(one.words, other.words):
        return NEW_VALUE if new.updates or one.head in _names.HOSTS else UNSURE
    if one.head in _names.SOFTWARE and other.head in _names.SOFTWARE:
        return UNSURE if new.updates else COMPATIBLE
    is_vague = old.verb == "run" and one.named and other.named and not new.updates
    return UNSURE if is_vague and one.head != other.head else None


_DOUBTS = {"home": _doubt_home, "employer": _doubt_employer, "host": _doubt_host}


def is_known_place(slot: Slot) -> bool:
    return not (slot.words.isdisjoint(_names.CITIES) and slot.words.isdisjoint(_nouns.REGIONS))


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
    if (
        "my" in subject.words
        and len(subject.words) > 2
        and _names.are_rivals(one.words, other.words)
    ):
        return NEW_VALUE  # "my morning drink"
    if both_named and subject.definite and subject.head not in _nouns.SEVERAL:
        return NEW_VALUE if new.updates else UNSURE
    return COMPATIBLE


def _is_remark(slot: Slot) -> bool:
    if slot.named or slot.numbers:
        return False
    if slot.head in _nouns.REMARKS:
        return True
    return any(len(word) > 5 and word.endswith(("ed", "ful", "ous")) for word in slot.words)

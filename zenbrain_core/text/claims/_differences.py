"""Judges two differing values of one relation: has it changed, may it have, or do both hold?"""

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
    UNSURE,
    Relation,
    Verdict,
)

Slots = dict[str, Slot]

CONDITIONS = g.words("per for during with without before after")
_COLLECTING = g.words("like know speak support owe visit play accept listen")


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
    name, *others = changed
    before, after = one[name], other[name]
    is_moment = {DAY, TIME}.issuperset(changed)
    # Beside an object, another phrase says when it holds: "30s in staging", "5M in 2023".
    if name != next(iter(one)) and (name in CONDITIONS or OBJECT in other):
        if before.counted and before.words == after.words and not others:
            return NEW_NUMBER if name not in CONDITIONS else UNSURE
        return UNSURE if new.updates or (is_moment and relation != "have") else COMPATIBLE
    is_one_value = relation in ("be", "move") if is_moment else others == ["as"]
    if others and not is_one_value:
        return UNSURE if relation in v.SINGLE and "for" not in others else COMPATIBLE
    if is_moment:
        verdict = _new_moment(old, new, relation, before, after)
    elif before.numbers and after.numbers and _measure_alike(old, new, before, after):
        verdict = _new_number(old, new, relation, before)
    else:
        verdict = _new_words(old, new, relation, name, before, after)
    narrowed = other.keys() - one.keys() - {"per", TIME} - ({DAY} if is_moment else set())
    if verdict.relation is Relation.REPLACES and narrowed:
        return verdict if new.updates and CONDITIONS.isdisjoint(narrowed) else UNSURE
    return verdict


def _preference(new: Claim, one: Slots, other: Slots) -> Verdict:
    liked, now_liked = one.get(OBJECT), other.get(OBJECT)
    if liked is None or now_liked is None:
        return COMPATIBLE
    cases = {"for", PLACE, TIME, DAY}.intersection(one, other)
    if any(not one[name].within(other[name]) for name in cases):
        return UNSURE if new.updates and liked.words == now_liked.words else COMPATIBLE
    rival = next((other[name] for name in ("over", "to", "as", "than") if name in other), None)
    if (rival and rival.within(liked)) or _are_opposite(liked, now_liked):
        return NEW_VALUE
    is_one_choice = liked.head == now_liked.head or ("for" in one and "for" in other)
    if is_one_choice or _names.are_rivals(liked.words, now_liked.words):
        return NEW_VALUE if new.updates and other.keys() <= one.keys() else UNSURE
    return COMPATIBLE


def _new_moment(old: Claim, new: Claim, relation: str, one: Slot, other: Slot) -> Verdict:
    """A timetable has many times; an appointment or a deadline has one."""
    # 3 May may be that Tuesday.
    days = [sum(word.endswith("day") for word in slot.words) for slot in (one, other)]
    if new.updates or (relation in v.TIMED and not one.recurs and days[0] == days[1]):
        return NEW_TIME
    return COMPATIBLE if old.subject.key in SPEAKERS and any(days) else UNSURE


def _measure_alike(old: Claim, new: Claim, one: Slot, other: Slot) -> bool:
    """ "100 requests" and "500" measure one thing only if the subject says which."""
    is_nested = one.words <= other.words or other.words <= one.words
    return one.words == other.words or (is_nested and (old.subject.attribute or new.updates))


def _new_number(old: Claim, new: Claim, relation: str, one: Slot) -> Verdict:
    if not _COLLECTING.isdisjoint((relation, old.verb, new.verb)) and not new.corrects:
        return UNSURE if one.counted or new.updates or old.subject.attribute else COMPATIBLE
    is_version = relation == "use" and one.head not in _nouns.NUMBERED
    if old.labelled == ":" and len(old.subject.words) == 1 and not old.subject.attribute:
        return UNSURE  # "Expense: 14 euros" may be an entry in a list
    if one.counted or is_version or relation in ("be", "host", "home", "need", "change"):
        return NEW_NUMBER
    return UNSURE if new.updates else COMPATIBLE


def _new_words(old: Claim, new: Claim, relation: str, name: str, one: Slot, other: Slot) -> Verdict:
    if name not in (OBJECT, PLACE):
        return COMPATIBLE
    if relation in v.SINGLE or (relation == "be" and name == PLACE and old.subject.definite):
        return _new_single(old, new, relation, one, other)
    if relation in ("be", "change", "transfer") and name == OBJECT:
        return _new_description(old, new, one, other)
    if relation == "work":  # one may be on two teams, and is often on two projects
        groups = one.words & other.words & _nouns.GROUPS
        return UNSURE if groups - {"project"} or (groups and new.updates) else COMPATIBLE
    if new.value.former:  # it replaces something else
        return COMPATIBLE
    is_one_choice = old.decided and new.decided and "for" in old.value.slots
    is_rival = _are_opposite(one, other) or is_one_choice or relation == "drive"
    is_news = new.updates and relation in ("use", "drink", "study", "be")
    return UNSURE if is_rival or is_news else COMPATIBLE


def _new_single(old: Claim, new: Claim, relation: str, one: Slot, other: Slot) -> Verdict:
    """A home, an employer or the like is replaced only by a name of the same kind."""
    if relation == "role":
        is_job = one.head in _nouns.OCCUPATIONS and other.head in _nouns.OCCUPATIONS
        return NEW_VALUE if is_job or new.updates else UNSURE
    kind, other_kind = _names.kind_of(one.words), _names.kind_of(other.words)
    are_names = one.named and other.named and not (one.article or other.article)
    is_owned = relation == "owner" and old.subject.definite
    if (kind and kind == other_kind != _names.REGION) or (is_owned and one.head == other.head):
        return NEW_VALUE
    if one.article != other.article and not (one.named and other.named and not old.german):
        return COMPATIBLE  # "in Berlin" and "in a flat"
    if new.verb in ("join", "transfer") and not (new.german or "as" in new.value.slots):
        return COMPATIBLE if other.article else UNSURE  # one joins clubs too
    if [kind, other_kind].count(_names.REGION) == 1 or (relation == "owner" and not is_owned):
        return UNSURE
    if new.updates:
        is_told_plainly = new.relation not in v.CHANGES and one.article == other.article
        return NEW_VALUE if are_names or is_told_plainly or other_kind else UNSURE
    # An unknown name beside a city may be one of its districts; a program runs on many things.
    is_plain = relation not in ("host", "language", "be") and kind == other_kind
    return NEW_VALUE if are_names and (is_plain or relation == "employer") else UNSURE


def _new_description(old: Claim, new: Claim, one: Slot, other: Slot) -> Verdict:
    subject = old.subject
    if _are_opposite(one, other):
        return NEW_VALUE
    if subject.head not in _nouns.LEVELS and (_is_remark(one) or _is_remark(other)):
        return COMPATIBLE
    if old.labelled or new.labelled:
        # A glossary or a list looks like settings, but for their names.
        is_code = "_" in subject.head or not all(map(str.isalpha, one.words | other.words))
        is_setting = len(subject.words) > 1 or new.updates or (is_code and new.labelled != ":")
        return COMPATIBLE if not subject.attribute else NEW_VALUE if is_setting else UNSURE
    are_names = one.named and other.named and one.article == other.article
    if subject.head in _nouns.ROLES and not subject.attribute:
        return NEW_VALUE if are_names else COMPATIBLE
    if subject.attribute:
        if subject.head in _nouns.PRODUCTS and not (are_names or subject.words & _nouns.SELECTORS):
            # "The database is down" describes it; "the database is MySQL" says which it is.
            return COMPATIBLE if other.head in _nouns.exclusive() else UNSURE
        is_alike = one.article == other.article and bool(one.numbers) == bool(other.numbers)
        return NEW_VALUE if is_alike or are_names or new.relation in v.CHANGES else UNSURE
    is_job = one.head in _nouns.OCCUPATIONS and other.head in _nouns.OCCUPATIONS
    if is_job or (are_names and subject.definite and subject.head not in _nouns.SEVERAL):
        return NEW_VALUE if new.updates else UNSURE
    is_news = new.updates and one.article == other.article
    return UNSURE if is_news or _names.are_rivals(one.words, other.words) else COMPATIBLE


def _are_opposite(one: Slot, other: Slot) -> bool:
    return len(one.words ^ other.words) == 2 and _nouns.exclude_each_other(one.words, other.words)


def _is_remark(slot: Slot) -> bool:
    is_adjective = any(len(word) > 5 and word.endswith(("ed", "ful", "ous")) for word in slot.words)
    return not (slot.named or slot.numbers) and (slot.head in _nouns.REMARKS or is_adjective)

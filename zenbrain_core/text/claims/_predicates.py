"""Reads what a claim says of its subject: the verb, its tense and negation, and the relation."""

from zenbrain_core.text.analyser import term
from zenbrain_core.text.claims import _grammar as g
from zenbrain_core.text.claims import _verbs as v
from zenbrain_core.text.claims._names import CITIES, EMPLOYERS, NO_PLACES
from zenbrain_core.text.claims._nouns import ATTRIBUTES, GROUPS, LOOSE, NEW, exclusive
from zenbrain_core.text.claims._reader import Word, is_past
from zenbrain_core.text.claims._subjects import (
    AUXILIARIES,
    SPEAKERS,
    Subject,
    is_adverb,
    read_subject,
)
from zenbrain_core.text.claims._values import DAY, OBJECT, PLACE, TIME, Slot, Value, read_value

_EARLIER_LIFE = g.words("child kind student teenager")
_INSTEAD = Word("instead", g.INSTEAD)
_GERMAN_WAYS = g.words("auf nach zu zum zur in ins von vom")
_TO = Word("to", g.PREPOSITION, "to")
_DUE = g.words("due planned expected fallig geplant")


class Claim:
    """Filled while the text is parsed, and only read afterwards."""

    verb: str = ""
    relation: str = "be"
    topic: str = ""
    negated: bool = False
    past: bool = False
    ended: bool = False  # "used to"
    updates: bool = False  # "now", "Correction:"
    adds: bool = False  # "also"
    labelled: str = ""  # the sign in "timeout = 30" or "Deadline: 3 May"
    corrects: bool = False  # "Correction:", "Actually": it refers to something said before
    decided: bool = False  # a rule or a decision
    is_history: bool = False  # "moved to Paris in 2010": later changes may have followed
    goes_on: bool = False  # another sentence follows

    def __init__(self, subject: Subject, named_by: list[Word], *, german: bool) -> None:
        self.subject, self.value, self.german = subject, Value(), german
        self.named_by = named_by  # the subject as it was written


def english_verb(claim: Claim, words: list[Word]) -> tuple[str, list[Word]]:
    """The main verb and the words after it. Notes negation and tense on the way."""
    verb, at = "", 0
    while at < len(words):
        word = words[at]
        after = words[at + 1] if at + 1 < len(words) else word
        if is_adverb(word):
            claim.negated ^= word.kind == g.NOT
        elif word.form == "used" and after.key == "to" and not verb:
            claim.past = claim.ended = True
            verb, at = "do", at + 1
        elif verb in ("decide", "agree", "choose", "opt") and word.key == "to":
            verb, claim.past, claim.decided = "do", False, True
        elif verb == "give" and word.key == "up":
            verb = "stop"
        elif verb in ("stop", "quit", "start", "begin") and word.form.endswith("ing"):
            claim.negated ^= verb in ("stop", "quit")
            verb, claim.past, claim.updates = word.verb or term(word.form), False, True
        elif verb in ("", "do", "can", "must") and word.kind == g.WORD:
            verb = word.verb or term(word.form)
            verb = v.ACTIVE.get(verb, verb)
            claim.past |= is_past(word, german=False)
        elif verb == "have" and not word.verb and not word.capital and is_past(word, german=False):
            return "", []  # "have walked"
        elif verb in ("be", "have") and _continues(verb, word, after):
            if word.tense == v.ONGOING and word.verb in v.RESULTS | {"go"}:
                return "", []  # "is moving to" is a plan
            claim.past |= verb == "have" and word.verb not in ("be", "get", "live", "work")
            verb = "have" if word.verb == "get" else word.verb
        else:
            break
        at += 1
    return verb, words[at:]


def _continues(auxiliary: str, word: Word, after: Word) -> bool:
    """Whether a word is the verb that "be" or "have" leads to, and not a state like "closed"."""
    if word.capital or not word.verb:
        return False
    if word.tense == v.ONGOING:
        return after is not word and auxiliary == "be"
    if word.tense != v.PAST and word.verb != "set":
        return False
    if auxiliary == "have":
        return True
    if after is word or word.verb in ("close", "finish", "expire", "require"):
        return False
    return word.verb in v.relations() or f"{word.verb} {after.key}" in v.relations()


def german_verb(claim: Claim, words: list[Word]) -> tuple[str, list[Word]]:
    """As for English, but the negation may stand anywhere and the main verb last."""
    first, *rest = words
    if first.kind != g.WORD:
        return "", []
    verb, claim.past = first.verb or first.form.rstrip("ent"), is_past(first, german=True)
    clause, rest = _german_clause(claim, rest)
    if verb in AUXILIARIES and clause:
        verb, clause = _german_main_verb(claim, verb, clause, rest)
    if clause and clause[-1].form in ("statt", "ab", "an"):  # the rest of a split verb
        verb, clause = "end" if (verb, clause[-1].form) == ("run", "ab") else verb, clause[:-1]
    if any(word.form == "lieber" for word in clause):
        verb, clause = "prefer", [word for word in clause if word.form != "lieber"]
    return verb, [word for word in clause if not is_adverb(word) or word.kind == g.NOT] + rest


def _german_clause(claim: Claim, words: list[Word]) -> tuple[list[Word], list[Word]]:
    """The first clause without its negation, and what follows it."""
    end = next((at for at, word in enumerate(words) if word.kind in (g.COMMA, g.AND)), len(words))
    clause = [word for word in words[:end] if word.kind != g.NOT]
    rest = words[end:]
    if any(word.form == "sondern" for word in rest[:2]):  # "nicht Redis, sondern Kafka"
        instead = [word for word in rest if word.kind not in (g.COMMA, g.AND)]
        return [*instead, _INSTEAD, *clause], []
    claim.negated = len(clause) < end
    return clause, rest


def _german_main_verb(
    claim: Claim, auxiliary: str, clause: list[Word], rest: list[Word]
) -> tuple[str, list[Word]]:
    main = next((word for word in clause if word.verb and not word.capital), None)
    if main is None or main.verb in ("open", "allow") or (main.verb == "marry" and not clause[1:]):
        last = clause[-1]
        # "habe gelesen" and "bin gelaufen" are events; "ist geschlossen" is a state.
        perfect = auxiliary == "have" or (auxiliary == "be" and claim.subject.key in SPEAKERS)
        if perfect and last.key not in exclusive() and is_past(last, german=True):
            return "", []
        claim.past &= auxiliary != "become"
        return auxiliary, clause
    if main.verb == "stop":
        claim.negated = True
        words = [word for word in clause + rest if word.kind == g.WORD and word is not main]
        rest.clear()
        return (words[-1].verb, words[:-1]) if words else ("", [])
    if auxiliary == "become" and main.tense != v.PAST:
        return "", []  # the future
    claim.past |= auxiliary == "have" or (auxiliary == "be" and main.verb in ("go", "run", "be"))
    return main.verb, [word for word in clause if word is not main]


def relate(claim: Claim, verb: str, words: list[Word]) -> None:
    verb, words = _plain_wording(claim, verb, words)
    claim.verb = verb
    relations = v.relations()
    phrase = relations.get(f"{verb} {words[0].key}") if words else None
    relation, used_up = phrase or relations.get(verb, (verb, False))
    words = words[used_up:]
    if verb in v.OPPOSITES and (claim.past or verb != "leave"):
        relation, claim.negated = v.OPPOSITES[verb], not claim.negated
        words = [word for word in words if word.key not in ("at", "from", "job", "my")]
    ways = _GERMAN_WAYS if claim.german else ("to", "into", "from")
    if relation in v.CHANGES and not any(word.form in ways for word in words):
        relation = verb  # "updated the docs on Monday"
        claim.past = True
    elif relation in v.CHANGES or _is_result(claim, verb, words):
        claim.is_history = verb != "bear" and claim.past and (verb == "marry" or has_year(words))
        claim.past, claim.updates = False, verb not in ("bear", "set", "marry")
    if relation in v.CHANGES:
        words = _changed_thing(claim, words)
    elif relation == "be" and words and words[-1].kind == g.PREPOSITION:  # "is on"
        words = [*words[:-1], Word(words[-1].form, g.WORD)]
    claim.relation = relation
    claim.value = read_value(words, changing=relation in v.CHANGES)
    _tidy_slots(claim)
    _read_noun_as_relation(claim)
    _read_phrase_as_attribute(claim)
    _read_membership(claim)
    if claim.relation in ("move", "transfer") and _is_no_place(claim):
        claim.relation = "change"


def has_year(words: list[Word]) -> bool:
    """Whether they say in which year something happened. German needs no "in"."""
    return any(
        word.kind == g.NUMBER
        and word.key.isdecimal()
        and (len(word.key) == 4 or (len(word.key) == 3 and before.key == "in"))
        and (before.key == "in" or at == 0 or (before.kind == g.DAY and words[at - 2].key == "in"))
        for at, (before, word) in enumerate(zip([_TO, *words], words, strict=False))
    )


def _is_result(claim: Claim, verb: str, words: list[Word]) -> bool:
    """Whether what was done still says how things are."""
    if verb == "turn":  # an age, not "turned the heating off"
        return bool(words) and words[0].kind == g.NUMBER
    return verb in v.RESULTS and verb not in ("drop", "stop") and (claim.past or verb != "leave")


def _plain_wording(claim: Claim, verb: str, words: list[Word]) -> tuple[str, list[Word]]:
    if verb == "replace":  # "replaced Redis with Kafka"
        words = [_TO if word.key in ("with", "by") else word for word in words]
        return "switch", [Word("from", g.PREPOSITION, "von" if claim.german else "from"), *words]
    keys = [word.key for word in words[:6]]
    if verb == "leave" and claim.past and "for" in keys[1:-1]:  # "left one firm for another"
        at = keys.index("for")
        if words[0].capital and words[at + 1].capital:
            way = "move" if words[at + 1].key in CITIES else "transfer"
            return way, [Word("from", g.PREPOSITION, "from"), *words[:at], _TO, *words[at + 1 :]]
    if verb == "have" and keys[-1:] == ["allergy"] and len(words) > 1:
        allergen = [word for word in words[:-1] if word.kind == g.WORD]
        return "be", [Word("allergic", g.WORD, "allergic"), _TO, *allergen]
    if claim.past and words and claim.subject.key in ("i", "we", "team"):
        is_phrase = v.CHOICES.get(verb) == words[0].key
        if is_phrase or verb == "choose" or (verb == "decide" and words[0].key == "against"):
            claim.negated ^= words[0].key == "against"
            claim.past, claim.decided = False, True
            rest = words[words[0].kind == g.PREPOSITION :]
            return "use", [_INSTEAD if word.key == "over" else word for word in rest]
    if verb in ("get", "have", "start", "take", "accept"):  # "got a new job at"
        for at, word in enumerate(words[:3]):
            if word.key in ("job", "stelle") and words[at + 1 : at + 2]:
                claim.updates |= claim.past or words[at - 1].key in NEW
                claim.past = False
                return "work", words[at + 1 :]
    return verb, words


def _changed_thing(claim: Claim, words: list[Word]) -> list[Word]:
    """Makes the limit the subject of "We raised the limit to 500", and returns the rest."""
    words = [word for word in words if word.key not in ("back", "house", "zuruck")]
    end = next((at for at, word in enumerate(words) if word.key in ("to", "from", "on")), 0)
    if end and all(word.kind not in (g.DAY, g.UNIT, g.PREPOSITION) for word in words[:end]):
        thing = read_subject(words[:end], claim.german)
        if thing:
            claim.subject, claim.named_by = thing, words[:end]
            return words[end:]
    return words


def _tidy_slots(claim: Claim) -> None:
    slots = claim.value.slots
    if claim.relation in v.CHANGES:
        claim.past = "as" in slots and slots["as"].head in _EARLIER_LIFE
        if "to" not in slots and PLACE in slots:
            slots["to"] = slots.pop(PLACE)
        if DAY in slots or TIME in slots:  # "moved to Thursday"
            slots.setdefault("to", Slot())
    elif OBJECT in slots and slots[OBJECT].head in _DUE and (DAY in slots or TIME in slots):
        claim.relation = "end" if slots[OBJECT].head in ("due", "fallig") else claim.relation
        del slots[OBJECT]


def _read_noun_as_relation(claim: Claim) -> None:
    """Reads "My name is Ann" as "I am called Ann", so that the two meet."""
    subject, slots = claim.subject, claim.value.slots
    claim.updates |= not NEW.isdisjoint(subject.words) and subject.attribute
    relation = v.NOUN_RELATIONS.get(subject.head)
    if not relation or claim.relation not in ("be", *(v.CHANGES if relation == "end" else ())):
        return
    words = [word for word in claim.named_by if word.key not in LOOSE | {subject.head}]
    is_owned = any(word.kind in (g.OWNS, g.MY) or word.key == "of" for word in words)
    words = [word for word in words if word.kind != g.OWNS]
    while words and words[0].kind in (g.THE, g.PREPOSITION):
        words = words[1:]
    if not words or any(word.kind == g.PREPOSITION for word in words):
        return
    owner = SPEAKERS["i"] if words[-1].kind == g.MY else read_subject(words, claim.german)
    slot = slots.get(OBJECT) or slots.get(PLACE)
    if relation == "end":
        fits = DAY in slots and any(word.capital for word in words if word is not claim.named_by[0])
    else:
        fits = bool(is_owned and slot and not slot.article and (slot.named or relation == "work"))
    if owner and fits:
        claim.updates |= not NEW.isdisjoint(subject.words)
        claim.subject, claim.relation = owner._replace(attribute=False), relation
        slots.pop("to", None)
        if slot and relation in ("home", "work") and OBJECT in slots:
            slots[PLACE] = slots.pop(OBJECT)
            slot.words |= GROUPS & subject.words


def _read_phrase_as_attribute(claim: Claim) -> None:
    """Reads "runs on port 80", "has a budget of 5" and "uses X as its editor" as "its ... is"."""
    subject, slots = claim.subject, claim.value.slots
    if subject.key in SPEAKERS or subject.attribute or not slots:
        return
    name, slot = next(iter(slots.items()))
    if claim.relation == "have" and name == OBJECT and "of" in slots:
        noun, source, used = slot, "of", OBJECT
    elif claim.relation == "use" and name == OBJECT and "as" in slots:
        noun, source, used = slots["as"], OBJECT, "as"
    elif claim.relation in v.CHANGEABLE and slot.numbers and not slot.counted:
        noun, source, used = slot, name, name
    else:
        return
    head, named = noun.head, noun.words - {"its", "their"}
    if head not in ATTRIBUTES or (source == used and len(named) > 1):
        return
    is_named = source != used and claim.named_by[-1].capital
    marks = sorted(subject.key.split()[not is_named :])
    claim.subject = Subject(" ".join([head, *marks]), head, subject.words | named, True, True)
    others = {name: slot for name, slot in slots.items() if name not in (source, used)}
    claim.relation, claim.value.slots = "be", {OBJECT: slots[source], **others}
    for value in filter(None, (slots[source], claim.value.former)):
        value.words -= {head}


def _read_membership(claim: Claim) -> None:
    """Being on a team, joining it and moving to it are all read as working in it."""
    slots = claim.value.slots
    name = "to" if claim.relation in v.CHANGES else OBJECT if claim.verb == "join" else PLACE
    is_tie = claim.relation in v.CHANGES or claim.relation == "employer" or OBJECT not in slots
    is_person = not claim.subject.definite and claim.relation in ("be", "employer", *v.CHANGES)
    if is_tie and is_person and name in slots and not GROUPS.isdisjoint(slots[name].words):
        claim.relation, slots[PLACE] = "work", slots.pop(name)


def _is_no_place(claim: Claim) -> bool:
    """Whether a move is one between tools or departments: "I moved to Linux"."""
    target = claim.value.slots.get("to")
    if target is None or not target.words.isdisjoint(CITIES | EMPLOYERS):
        return False
    is_version = bool(target.numbers) and not target.counted and "." in target.numbers[0]
    return is_version or not target.words.isdisjoint(NO_PLACES)

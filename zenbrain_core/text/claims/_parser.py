"""Reads the opening of a text as one claim: a subject, a relation and a value."""

from dataclasses import dataclass
from functools import lru_cache

from zenbrain_core.text.analyser import term
from zenbrain_core.text.claims import _grammar as g
from zenbrain_core.text.claims import _verbs as v
from zenbrain_core.text.claims._nouns import ROLES, exclusive
from zenbrain_core.text.claims._reader import Word, is_past, is_plural_verb, read
from zenbrain_core.text.claims._subjects import (
    AUXILIARIES,
    SPEAKERS,
    Subject,
    is_adverb,
    read_subject,
    subject_end,
)
from zenbrain_core.text.claims._values import DAY, OBJECT, PLACE, TIME, Slot, Value, read_value

OPENING = 320  # characters
_LIVELY = 80  # a longer text that exclaims or asks is conversation
_SETTING_WORDS = 8
_SELVES = g.words("i we ich wir")
_CORRECTING = g.words("oh sorry nope nein")
_EARLIER_LIFE = g.words("child kind student teenager")
_DUE = g.words("due planned expected fallig geplant")
_BREAKS = frozenset({g.AND, g.COMMA, g.CLAUSE})
_LEADING = frozenset({g.NOW, g.FILLER, g.COMMA, g.EQUALS, g.ALSO, g.ONCE})
_MARKING = frozenset({g.NOW, g.ALSO, g.ONCE})


@dataclass(slots=True)
class Claim:
    """Filled while the text is parsed, and only read afterwards."""

    subject: Subject
    value: Value
    relation: str = "be"
    topic: str = ""
    german: bool = False
    negated: bool = False
    past: bool = False
    ended: bool = False  # "used to"
    updates: bool = False  # "now", "Correction:"
    adds: bool = False  # "also"
    assigns: bool = False  # "timeout = 30"


def topic(text: str) -> str | None:
    """The key that a fact shares with any fact it could replace; None if it claims nothing."""
    claim = parse(text)
    return claim.topic if claim else None


def parse(text: str) -> Claim | None:
    opening = text[: OPENING + 1]
    if len(opening) > _LIVELY and ("! " in opening or "? " in opening or opening[-1] == "?"):
        return None
    return _parse(opening)


@lru_cache(maxsize=1 << 12)
def _parse(opening: str) -> Claim | None:
    if _is_chatter(opening):
        return None
    words, german = read(opening.strip().replace("\n", " ; "))
    kinds = [word.kind for word in words]
    end = kinds.index(g.STOP) if g.STOP in kinds else len(words)
    if g.HEDGE in kinds[:end] or (end < len(words) and words[end].key == "?"):
        return None
    claim = _sentence(words[:end], german)
    if claim:
        marks = _MARKING.intersection(kinds[:end])
        claim.updates |= g.NOW in marks
        claim.adds = g.ALSO in marks
        claim.past |= g.ONCE in marks and claim.relation not in v.CHANGES
        claim.value.more |= len(words) > end + 2 or len(opening) > OPENING
        claim.topic = _topic(claim)
    return claim


def _is_chatter(opening: str) -> bool:
    first, second, *_ = *opening[:40].lower().replace("’", "'").split(None, 2), "", ""
    first = first.rstrip(",.!:")
    if first in _SELVES:
        return second in g.CHATTER_AFTER_SELF
    if first in _CORRECTING:
        return len(opening) > _LIVELY
    return first in g.CHATTER and not opening.startswith("IT ")


def _sentence(words: list[Word], german: bool) -> Claim | None:
    words = _without_lead_in(words, german)
    if len(words) < 2 or not (end := subject_end(words, german)):
        return None
    words, end = _role_first(words, end)
    if end == 1 and words[0].capital and not _has_plural_verb(words):
        words[0] = words[0]._replace(key=words[0].form or words[0].key)  # Williams isn't William
    subject = read_subject(words[:end], german)
    if subject is None:
        return None
    claim, rest = Claim(subject, Value(), german=german), words[end:]
    if rest[0].kind == g.EQUALS:
        return _setting(claim, rest)
    verb, rest = (_german_verb if german else _english_verb)(claim, rest)
    if not verb or verb in v.UNASSERTED:
        return None
    _relate(claim, verb, rest)
    if claim.relation in v.CHANGES and "to" not in claim.value.slots and not claim.value.former:
        return None  # "updated the docs"
    return claim if not claim.past or claim.ended or claim.relation in _STATES else None


# Other verbs in the past tell of events, and one event never replaces another.
_STATES = v.SINGLE | {"be", "cost"}


def _without_lead_in(words: list[Word], german: bool) -> list[Word]:
    at, last = 0, len(words) - 1
    while at < last:
        word, after = words[at], words[at + 1]
        if word.form in g.LEAD_INS and (after.kind in (g.COMMA, g.EQUALS) or after.key == "that"):
            at += 2
        elif word.key in ("since", "from", "as") and at + 2 < last:  # "Since May", "As of now"
            at += 3 if after.key == "of" or words[at + 2].key == "on" else 2
        elif word.kind in _LEADING:
            at += 1
        else:
            break
    words = words[at:]
    if german and at and len(words) > 2 and words[0].verb and not words[0].capital:
        # After an opening adverb the verb comes before the subject: "Jetzt wohne ich".
        end = 3 if words[1].kind in (g.THE, g.MY) else 2
        return [*words[1:end], words[0], *words[end:]]
    return words


def _has_plural_verb(words: list[Word]) -> bool:
    for word in words[1:5]:
        if word.verb:
            return is_plural_verb(word)
    return False


def _role_first(words: list[Word], end: int) -> tuple[list[Word], int]:
    """Turns "Ann is the CTO" round, so that it meets "Bob is the CTO" and "The CTO is Bob"."""
    if words[end].verb != "be" or not all(word.capital for word in words[:end]):
        return words, end
    start = end + 1
    while start < len(words) and is_adverb(words[start]):
        start += 1
    role = words[start:]
    if not role or role[0].kind not in (g.THE, g.MY) or any(w.kind in _BREAKS for w in role):
        return words, end
    subject = read_subject(role, german=False)
    if subject is None or subject.head not in ROLES:
        return words, end
    return [*role, *words[end:start], *words[:end]], len(role)


def _setting(claim: Claim, words: list[Word]) -> Claim | None:
    """ "timeout = 30s", "Deadline: 3 May"; but not "Ann: I agree" or "TODO: call Bob"."""
    sign, *rest = words
    if not rest or len(rest) > _SETTING_WORDS or claim.subject.head in g.LIST_LABELS:
        return None
    if sign.key == ":" and any(word.kind in (g.SELF, g.PRONOUN, g.MY) for word in rest):
        return None
    claim.assigns = sign.key == "="
    if len(rest) == 1 and rest[0].kind in (g.PREPOSITION, g.NOT):
        rest = [Word(rest[0].form, g.WORD)]
    claim.value = read_value(rest, changing=False)
    return claim


def _english_verb(claim: Claim, words: list[Word]) -> tuple[str, list[Word]]:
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
        elif verb == "give" and word.key == "up":
            verb = "stop"
        elif verb in ("stop", "quit", "start", "begin") and word.form.endswith("ing"):
            claim.negated ^= verb in ("stop", "quit")
            verb, claim.past, claim.updates = word.verb or term(word.form), False, True
        elif verb in ("", "do", "can", "must") and word.kind == g.WORD:
            verb = word.verb or term(word.form)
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


def _german_verb(claim: Claim, words: list[Word]) -> tuple[str, list[Word]]:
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
        return [*instead, Word("instead", g.INSTEAD), *clause], []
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


def _relate(claim: Claim, verb: str, words: list[Word]) -> None:
    verb, words = _plain_wording(claim, verb, words)
    relations = v.relations()
    phrase = relations.get(f"{verb} {words[0].key}") if words else None
    relation, used_up = phrase or relations.get(verb, (verb, False))
    words = words[used_up:]
    if verb in v.OPPOSITES and (claim.past or verb != "leave"):
        relation, claim.negated = v.OPPOSITES[verb], not claim.negated
        words = [word for word in words if word.key not in ("at", "from", "job", "my")]
    if verb in v.RESULTS and (claim.past or verb != "leave"):
        claim.past, claim.updates = False, verb not in ("bear", "set", "marry")
    if relation in v.CHANGES:
        words = _changed_thing(claim, words)
    elif relation == "be" and words and words[-1].kind == g.PREPOSITION:  # "is on"
        words = [*words[:-1], Word(words[-1].form, g.WORD)]
    claim.relation = relation
    claim.value = read_value(words, changing=relation in v.CHANGES)
    _tidy_slots(claim)
    _name_attribute(claim)


def _plain_wording(claim: Claim, verb: str, words: list[Word]) -> tuple[str, list[Word]]:
    if verb == "replace":  # "replaced Redis with Kafka"
        to = Word("to", g.PREPOSITION)
        words = [to if word.key in ("with", "by") else word for word in words]
        return "switch", [Word("from", g.PREPOSITION), *words]
    if verb in ("get", "have", "start", "take", "accept"):  # "got a new job at"
        for at, word in enumerate(words[:3]):
            if word.key in ("job", "stelle") and words[at + 1 : at + 2]:
                claim.past = False
                return "work", words[at + 1 :]
    return verb, words


def _changed_thing(claim: Claim, words: list[Word]) -> list[Word]:
    """ "We raised the limit to 500" is about the limit. Returns the words after it."""
    words = [word for word in words if word.key not in ("back", "house", "zuruck")]
    end = next((at for at, word in enumerate(words) if word.key in ("to", "from", "on")), 0)
    if end and all(word.kind not in (g.DAY, g.UNIT, g.PREPOSITION) for word in words[:end]):
        thing = read_subject(words[:end], claim.german)
        if thing:
            claim.subject = thing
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
        del slots[OBJECT]


def _name_attribute(claim: Claim) -> None:
    """Reads "My name is Ann" as "I am called Ann", so that the two meet."""
    subject = claim.subject
    relation = v.NOUN_RELATIONS.get(subject.head)
    if not relation or claim.relation != "be" or len(subject.words) != 2:
        return
    slot = claim.value.slots.get(OBJECT)
    (owner,) = subject.words - {subject.head}
    if slot and slot.named and not slot.article and (owner == "my" or owner in subject.key.split()):
        claim.relation = relation
        claim.subject = (
            SPEAKERS["i"]
            if owner == "my"
            else Subject(owner, owner, frozenset({owner}), False, False)
        )


def _topic(claim: Claim) -> str:
    subject, relation, slots = claim.subject, claim.relation, claim.value.slots
    if relation in v.CHANGEABLE:
        if subject.key not in ("i", "we", "user"):
            return subject.key
        relation = v.SPEAKER_TOPICS.get(relation, relation)
        if subject.key == "we" and relation == "home":  # "We moved from Redis to Kafka"
            relation = "use"
    elif relation in ("like", "have", "know") and OBJECT in slots and not subject.definite:
        return f"{subject.key}|{relation}|{slots[OBJECT].head}"
    return f"{subject.key}|{relation}"

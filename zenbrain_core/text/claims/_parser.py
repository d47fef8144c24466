"""Reads the opening of a text as one claim: a subject, a relation and a value."""

from dataclasses import dataclass
from functools import lru_cache

from zenbrain_core.text.analyser import term
from zenbrain_core.text.claims import _grammar as g
from zenbrain_core.text.claims import _verbs as v
from zenbrain_core.text.claims._reader import Word, read
from zenbrain_core.text.claims._subjects import (
    AUXILIARIES,
    SPEAKERS,
    Subject,
    is_adverb,
    read_subject,
    subject_end,
)
from zenbrain_core.text.claims._values import DAY, OBJECT, PLACE, Value, read_value

OPENING = 320  # characters
_LIVELY = 80  # a longer text that exclaims or asks is conversation
_SETTING_WORDS = 8
_SELVES = g.words("i we ich wir")
_CORRECTING = g.words("oh sorry nope nein")
_EARLIER_LIFE = g.words("child kind student teenager")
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
    return claim if not claim.past or claim.relation in _STATES else None


# Other verbs in the past tell of events, and one event never replaces another.
_STATES = v.SINGLE | {"be", "use", "cost"}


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
            claim.past |= word.tense == v.PAST or (not word.verb and word.form.endswith("ed"))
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
    verb, claim.past = first.verb or first.form.rstrip("ent"), first.tense == v.PAST
    end = next((at for at, word in enumerate(rest) if word.kind in (g.COMMA, g.AND)), len(rest))
    clause, rest = rest[:end], rest[end:]
    if not (rest and clause and any(word.form == "sondern" for word in rest[:2])):
        claim.negated = any(word.kind == g.NOT for word in clause)
        clause = [word for word in clause if word.kind != g.NOT]
    else:  # "nicht Redis, sondern Kafka"
        rest = [word for word in rest if word.kind not in (g.COMMA, g.AND)]
        clause, rest = rest + sorted(clause, key=lambda word: word.kind != g.NOT), []
    verbs = [word for word in clause if word.verb and not word.capital]
    if verb in AUXILIARIES and verbs and (len(clause) > 1 or verbs[0].verb != "marry"):
        main = verbs[0]
        if main.verb == "stop":
            claim.negated = True
            return next(
                (word.verb for word in clause[::-1] + rest if word.verb not in ("", "stop")), ""
            ), [word for word in clause + rest if word.kind == g.WORD and not word.verb]
        if main.verb not in ("open", "allow"):
            if verb == "become" and main.tense != v.PAST:
                return "", []  # the future
            claim.past |= verb == "have"
            verb, clause = main.verb, [word for word in clause if word is not main]
    elif verb == "become" and claim.past:
        claim.past = False
    particle = clause[-1].form if clause else ""
    if particle in ("statt", "ab", "an"):
        verb, clause = "end" if particle == "ab" else verb, clause[:-1]
    if any(word.form == "lieber" for word in clause):
        verb, clause = "prefer", [word for word in clause if word.form != "lieber"]
    return verb, [word for word in clause if not is_adverb(word)] + rest


def _relate(claim: Claim, verb: str, words: list[Word]) -> None:
    relations = v.relations()
    phrase = relations.get(f"{verb} {words[0].key}") if words else None
    relation, used_up = phrase or relations.get(verb, (verb, False))
    if verb in v.RESULTS:
        claim.past, claim.updates = False, True
    if verb in v.OPPOSITES and (verb != "leave" or claim.updates):
        relation, claim.negated = v.OPPOSITES[verb], not claim.negated
        words = [word for word in words if word.key not in ("at", "from", "job", "my")]
    words = words[used_up:]
    if verb == "replace":  # "replaced Redis with Kafka"
        relation = "change"
        to = Word("to", g.PREPOSITION)
        words = [
            Word("from", g.PREPOSITION),
            *(to if w.key in ("with", "by") else w for w in words),
        ]
    if relation == "be" and words and words[-1].kind == g.PREPOSITION:  # "is on"
        words = [*words[:-1], Word(words[-1].form, g.WORD)]
    claim.relation = relation
    claim.value = value = read_value(words, changing=relation in v.CHANGES)
    slots = value.slots
    if relation in v.CHANGES:
        claim.past = "as" in slots and slots["as"].head in _EARLIER_LIFE
        if "to" not in slots and PLACE in slots:
            slots["to"] = slots.pop(PLACE)
    elif (
        relation == "be" and OBJECT in slots and slots[OBJECT].words <= {"due", "fallig", "geplant"}
    ):
        if not slots[OBJECT].numbers and DAY in slots:
            del slots[OBJECT]
    _name_attribute(claim)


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

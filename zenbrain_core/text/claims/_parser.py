"""Reads the opening of a text as one claim: a subject, a relation and a value."""

from functools import lru_cache

from zenbrain_core.text.claims import _grammar as g
from zenbrain_core.text.claims import _verbs as v
from zenbrain_core.text.claims._nouns import LOOSE, ROLES
from zenbrain_core.text.claims._predicates import Claim, english_verb, german_verb, relate
from zenbrain_core.text.claims._reader import Word, is_plural_verb, read
from zenbrain_core.text.claims._subjects import (
    is_adverb,
    read_subject,
    subject_end,
)
from zenbrain_core.text.claims._values import DAY, OBJECT, TIME, Value, read_value

OPENING = 320  # characters
_LIVELY = 80  # a longer text that exclaims or asks is conversation
_SETTING_WORDS = 8
_SELVES = g.words("i we ich wir")
_CORRECTING = g.words("oh sorry nope nein")
_BREAKS = frozenset({g.AND, g.COMMA, g.CLAUSE})
_STATES = v.SINGLE | {"be", "cost"}
_LEADING = frozenset({g.NOW, g.FILLER, g.COMMA, g.EQUALS, g.ALSO, g.ONCE})
_MARKING = frozenset({g.NOW, g.ALSO, g.ONCE})


def topic(text: str) -> str | None:
    """The key that a fact shares with any fact it could replace; None if it claims nothing."""
    claim = parse(text)
    return claim.topic if claim else None


def subject(text: str) -> str | None:
    """A finer key than the topic, for finding a fact again in a crowded topic."""
    claim = parse(text)
    if claim is None:
        return None
    whole, relation = claim.subject, claim.relation
    if relation in v.CHANGEABLE:
        is_thing = whole.definite or whole.attribute
        relation = (v.THING_ASPECTS if is_thing else v.PERSON_ASPECTS).get(relation, relation)
    else:
        relation = claim.topic.partition("|")[2]
    return f"{' '.join(sorted(whole.words - LOOSE))}|{relation}"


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
    if len(words) < 2:
        return None
    if not (end := subject_end(words, german)):
        words = _with_contracted_verb(words)
        if not (end := subject_end(words, german)):
            return None
    words, end = _role_first(words, end)
    if end == 1 and words[0].capital and not _has_plural_verb(words):
        words[0] = words[0]._replace(key=words[0].form or words[0].key)  # Williams isn't William
    about = read_subject(words[:end], german)
    if about is None:
        return None
    claim, rest = Claim(about, Value(), german=german), words[end:]
    if rest[0].kind == g.EQUALS:
        return _setting(claim, rest)
    verb, rest = (german_verb if german else english_verb)(claim, rest)
    if not verb or verb in v.UNASSERTED:
        return None
    relate(claim, verb, rest)
    return None if _is_event(claim, verb) else claim


def _is_event(claim: Claim, verb: str) -> bool:
    """Whether it tells what happened, not how things are. One event never replaces another."""
    slots = claim.value.slots
    if verb == "push" and DAY not in slots and TIME not in slots:  # "pushed to main"
        return True
    if verb == "join" and "for" in slots:  # "joined Ann for lunch"
        return True
    if claim.relation in v.CHANGES and "to" not in slots and not claim.value.former:
        return True  # "updated the docs"
    return claim.past and not claim.ended and claim.relation not in _STATES


def _with_contracted_verb(words: list[Word]) -> list[Word]:
    """For a sentence without a verb: "The meeting's on Friday"."""
    for at in range(len(words) - 2, 0, -1):
        if words[at].kind == g.OWNS:
            after = words[at + 1]
            if after.kind != g.WORD or (after.capital and words[0].kind in (g.THE, g.MY)):
                return [
                    *words[:at],
                    Word("is", g.WORD, "is", False, "be", v.PRESENT),
                    *words[at + 1 :],
                ]
    return words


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
    if (
        words[end].verb != "be"
        or not words[0].capital
        or not all(word.capital for word in words[:end])
    ):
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
    """Reads "timeout = 30s", "Deadline: 3 May"; but not "Ann: I agree" or "TODO: call Bob"."""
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

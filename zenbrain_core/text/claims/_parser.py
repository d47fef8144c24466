"""Reads the opening of a text as one claim: a subject, a relation and a value."""

import re
from functools import lru_cache
from itertools import takewhile

from zenbrain_core.text.claims import _grammar as g
from zenbrain_core.text.claims import _verbs as v
from zenbrain_core.text.claims._nouns import ATTRIBUTES, LOOSE, ROLES
from zenbrain_core.text.claims._openings import opened, unframed
from zenbrain_core.text.claims._predicates import Claim, english_verb, german_verb, has_year, relate
from zenbrain_core.text.claims._reader import Word, first_sentence, is_plural_verb
from zenbrain_core.text.claims._subjects import is_adverb, read_subject, subject_end
from zenbrain_core.text.claims._values import DAY, OBJECT, TIME, read_value
from zenbrain_core.text.words import plain_words

OPENING = 320  # characters
_LIVELY = 80  # a longer text that exclaims or asks is conversation
_SETTING_WORDS = 8
_SELVES = g.words("i we ich wir")
_CORRECTING = g.words("oh sorry nope nein")
_BREAKS = frozenset({g.AND, g.COMMA, g.CLAUSE})
_STATES = v.SINGLE | {"be", "cost"}
_IS = Word("is", g.WORD, "is", False, "be", v.PRESENT)
_BY = Word("by", g.PREPOSITION, "by")
_CORRECTIONS = g.words("correction actually update")
_ENDINGS = g.words("leave quit resign switch change sell stop")
# A text may open like talk and still state a change or a rule.
_DATING = g.words("yesterday last this gestern got just")
_ORDER = r"(?i)(?:don't|do not|please|bitte) (?!.*\byou)[^.!]+\.?$"
_NEWS = g.words("""
    moved relocated joined switched changed raised lowered upgraded downgraded migrated increased
    decreased reduced postponed rescheduled quit job up decided gezogen umgezogen gewechselt erhöht
    gesenkt verschoben geändert entschieden beschlossen
""")
_ADDRESSING = g.words("you your you, me me, dir dich mich")
_TELLING = g.words("was were came went had told been war waren")
_CUES = [table[kind] for table in (g.ENGLISH, g.GERMAN) for kind in (g.NOW, g.INSTEAD)]
_CHANGING = _NEWS | g.words(" ".join(_CUES).replace(",", " "))
_STATING = _NEWS | g.words("is are ist sind set living working which that as because")
# "Name: api; Port: 80" is a row of a table, and its first field only says which.
_ROW = r"[\w -]{1,40}[:=][^;,|]{1,200}[;,|.] +\w[\w -]{0,40}[:=]"


def topic(text: str) -> str | None:
    """The key that a fact shares with any fact it could replace; None if it claims nothing."""
    claim = _keyed_claim(text)
    return claim.topic if claim else None


def subject(text: str) -> str | None:
    """A finer key than the topic, for finding a fact again in a crowded topic."""
    claim = _keyed_claim(text)
    if claim is None:
        return None
    whole, relation = claim.subject, claim.relation
    if relation in v.CHANGEABLE:
        is_thing = whole.definite or whole.attribute
        relation = (v.THING_ASPECTS if is_thing else v.PERSON_ASPECTS).get(relation, relation)
    elif relation not in v.PROFILE:
        relation = claim.topic.partition("|")[2]
    if relation == "home" and whole.key == "we":
        return "i|home"
    return f"{' '.join(sorted(whole.words - LOOSE - {'project'}))}|{relation}"


def _keyed_claim(text: str) -> Claim | None:
    """The first claim; but in "I'm a nurse and live in Graz" the second is likelier to change."""
    claim = parse(text)
    if claim and claim.value.rest and "|" in claim.topic and claim.relation not in v.PROFILE:
        following = continuation(claim) if claim.value.rest[0].kind != g.CLAUSE else None
        if following and following.relation in ("home", "employer"):
            return following
    return claim


def holds_now(text: str) -> bool:
    """Whether a text claims that something is so now, or no longer is."""
    claim = parse(text)
    return claim is not None and (claim.ended or not claim.past)


def parse(text: str) -> Claim | None:
    opening = text[: OPENING + 1]
    if len(opening) > _LIVELY and ("! " in opening or "? " in opening or opening[-1] == "?"):
        return None
    return _parse(opening)


@lru_cache(maxsize=1 << 12)
def _parse(opening: str) -> Claim | None:
    is_cut, opening = len(opening) > OPENING, unframed(opening).strip().replace("\n", " ; ")
    if _is_chatter(opening):
        return None
    words, german, goes_on = first_sentence(opening)
    if sum(word.kind == g.EQUALS for word in words) + goes_on > 1 and re.match(_ROW, opening):
        return None
    claim = sentence_claim(words, german) if words else None
    if claim and (goes_on or is_cut):
        if claim.past and not claim.ended and len(opening) > _LIVELY:
            return None  # a story
        claim.goes_on = True
    return claim


def _is_chatter(opening: str) -> bool:
    """Whether a text opens as talk, a question or a story does. It saves reading it."""
    first, second, *_ = *opening[:40].lower().replace("’", "'").split(None, 2), "", ""
    first, (sentence, more, _) = first.rstrip(",.!:"), opening.partition(". ")
    pieces = sentence.split()
    if first in _SELVES and second in g.CHATTER_AFTER_SELF:
        return not opening.startswith("We went with ")
    if first in _CORRECTING:
        return len(opening) > _LIVELY
    if first in g.CHATTER and not opening.startswith("IT "):
        return _NEWS.isdisjoint(pieces) if first in _DATING else not re.match(_ORDER, opening)
    is_story = not _TELLING.isdisjoint(pieces) and _STATING.isdisjoint(pieces)
    return (
        len(opening) > _LIVELY and bool(more) and (is_story or not _ADDRESSING.isdisjoint(pieces))
    )


def sentence_claim(words: list[Word], german: bool) -> Claim | None:
    kinds = {word.kind for word in words}
    corrects = words[0].key in _CORRECTIONS or words[0].form in _CORRECTING
    words, when, decided = opened(words, german)
    main = takewhile(lambda word: word.key not in ("because", "which", "so"), words)
    if len(words) < 2 or any(word.kind == g.HEDGE for word in main):
        return None
    claim = _clause(words, german, corrects=corrects)
    if claim is None:
        return None
    if when and not claim.updates and when[0].key != "since" and g.NOW not in kinds:
        return None  # it holds only for that time: "Today the office is closed"
    claim.updates |= g.NOW in kinds or corrects or any(word.key == "since" for word in words + when)
    claim.corrects = corrects
    claim.decided |= decided
    claim.adds = g.ALSO in kinds
    claim.is_history |= has_year(when) or any(word.key == "year" for word in when)
    is_result = claim.relation in v.CHANGES or claim.verb in v.RESULTS
    claim.past |= g.ONCE in kinds and not (is_result or when)
    claim.topic = _topic(claim)
    return claim


def continuation(claim: Claim) -> Claim | None:
    """The claim in the next clause, which may leave its subject out."""
    words = claim.value.rest[1:]
    while words and words[0].kind in (g.AND, g.COMMA):
        words = words[1:]
    verb = next((word for word in words if not is_adverb(word)), None)
    if verb is None:
        return None
    if verb.verb and not verb.capital and all(word.kind != g.SELF for word in words[:3]):
        at = words.index(verb)
        ordered = [verb, *words[:at], *words[at + 1 :]] if claim.german else words
        words = [*claim.named_by, *ordered]
    return sentence_claim(words, claim.german)


def _clause(words: list[Word], german: bool, *, corrects: bool) -> Claim | None:
    if not (end := subject_end(words, german)):
        words = _with_contracted_verb(words)
        if corrects:
            words = _with_omitted_verb(words)
        if not (end := subject_end(words, german)):
            return None
    words, end = _role_first(words, end)
    if end == 1 and words[0].capital and not any(map(is_plural_verb, words[1:4])):
        words[0] = words[0]._replace(key=words[0].form or words[0].key)  # Williams isn't William
    about = read_subject(words[:end], german)
    if about is None:
        return None
    claim, rest = Claim(about, words[:end], german=german), words[end:]
    if rest[0].kind == g.EQUALS:
        return _setting(claim, rest)
    verb, rest = (german_verb if german else english_verb)(claim, rest)
    if not verb or verb in v.UNASSERTED:
        return None
    relate(claim, verb, rest)
    if claim.value.rest and (claim.negated or verb in _ENDINGS) and (now := _what_now(claim)):
        return now
    return None if _is_event(claim, verb) else claim


def _what_now(ended: Claim) -> Claim | None:
    """In "I left Berlin and now live in Lisbon" the second half is the news."""
    claim = continuation(ended)
    if claim is None or claim.negated or claim.subject != ended.subject:
        return None
    if claim.relation == ended.relation and ended.negated:
        claim.value.former = claim.value.former or next(iter(ended.value.slots.values()), None)
    elif ended.verb not in _ENDINGS or claim.relation not in v.SINGLE:
        return None
    claim.updates = True
    return claim


def _with_omitted_verb(words: list[Word]) -> list[Word]:
    """For a terse correction: "Correction: port 9090"."""
    for at, word in enumerate(words[:4]):
        is_attribute = word.key in ATTRIBUTES or word.key in ("meeting", "treffen")
        if is_attribute and at + 1 < len(words) and words[at + 1].key not in ATTRIBUTES:
            return [*words[: at + 1], _IS, *words[at + 1 :]]
    return words


def _is_event(claim: Claim, verb: str) -> bool:
    """Whether it tells what happened, not how things are. One event never replaces another."""
    slots = claim.value.slots
    if claim.decided and claim.relation in ("move", "employer") and not claim.subject.definite:
        return True  # a plan, so far
    is_named = any(slot.named for slot in slots.values())
    if verb == "leave" and claim.relation == "employer" and not is_named:
        return True  # "left the party"
    if verb == "push" and DAY not in slots and TIME not in slots:  # "pushed to main"
        return True
    if claim.relation == "employer" and verb == "join" and ("for" in slots or not is_named):
        return True  # "joined Ann for lunch", "joined the call"
    if claim.relation in v.CHANGES and "to" not in slots and not claim.value.former:
        return True  # "updated the docs"
    return claim.past and not claim.ended and claim.relation not in _STATES


def _with_contracted_verb(words: list[Word]) -> list[Word]:
    """For a sentence without a verb: "The meeting's on Friday"."""
    for at in range(len(words) - 2, 0, -1):
        if words[at].kind == g.OWNS:
            after = words[at + 1]
            if after.kind != g.WORD or (after.capital and words[0].kind in (g.THE, g.MY)):
                return [*words[:at], _IS, *words[at + 1 :]]
    return words


def _role_first(words: list[Word], end: int) -> tuple[list[Word], int]:
    """Turns "Ann is the CTO" and "Ann owns the wiki" round, so that Bob can succeed her."""
    if not all(word.capital for word in words[:end]):
        return words, end
    start = next((at for at in range(end, len(words)) if words[at].kind in (g.THE, g.MY)), 0)
    verbs = [word.verb for word in words[end:start] if not is_adverb(word)]
    role = [word for word in words[start:] if word.kind != g.NOW]
    if verbs not in (["be"], ["own"]) or any(word.kind in _BREAKS for word in role):
        return words, end
    if verbs == ["own"]:
        return [*role, *words[end:start], _BY, *words[:end]], len(role)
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
    claim.labelled = sign.key
    if len(rest) == 1 and rest[0].kind in (g.PREPOSITION, g.NOT):
        rest = [Word(rest[0].form, g.WORD)]
    claim.value = read_value(rest, changing=False)
    return claim


def _topic(claim: Claim) -> str:
    subject, relation, slots = claim.subject, claim.relation, claim.value.slots
    is_speaker = subject.key in ("i", "we", "user")
    if is_speaker and relation in v.PROFILE:
        # Where "we" live, I live.
        return f"{'i' if subject.key == 'we' and relation in ('home', 'move') else subject.key}|use"
    if relation in v.CHANGEABLE:
        if not is_speaker:
            return subject.key
        relation = "be" if relation == "role" else relation
    elif relation in ("like", "have", "know") and OBJECT in slots and not subject.definite:
        return f"{subject.key}|{relation}|{slots[OBJECT].head}"
    return f"{subject.key}|{relation}"


def tells_of_change(text: str) -> bool:
    """Whether it has a word such as "now", "instead" or "moved"."""
    return not _CHANGING.isdisjoint(plain_words(text.lower()))

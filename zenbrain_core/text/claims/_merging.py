"""Guards for merging: whether two similar texts differ in anything that matters."""

from functools import cache, lru_cache
from typing import NamedTuple

from zenbrain_core.text import irregular, stem_german
from zenbrain_core.text.analyser import term
from zenbrain_core.text.claims import _grammar as g
from zenbrain_core.text.claims import _nouns
from zenbrain_core.text.claims import _verbs as v
from zenbrain_core.text.claims._parser import OPENING, parse
from zenbrain_core.text.claims._reader import Word, is_past, is_plural_verb, read

_UNSAID = frozenset({g.THE, g.A, g.FILLER, g.COMMA, g.STOP})
_TELLING = g.words("? our approximately")
_MARKS = frozenset({g.DAY, g.TIME, g.UNIT, g.HEDGE, g.ONCE, g.NOT})
_EDGE = Word("", g.STOP)
_DIRECTED = g.words("to from by than over")
_POLAR = g.words("before after without under above until since against near behind or ?")
_PERSONS = {"my": "i", "me": "i", "us": "we", "his": "he", "him": "he", "her": "she",
            "their": "they", "them": "they", "your": "you"}  # fmt: skip
_PEOPLE = g.words("i we he she they you")


class _Outline(NamedTuple):
    """What `may_merge` looks at."""

    exact: tuple[object, ...]  # numbers, dates, negations, modality: these have to be equal
    content: dict[str, str]  # each stem in order, with the "to" or "from" before it
    names: list[str]
    forms: frozenset[str]
    people: frozenset[str]
    owners: frozenset[str]
    past: bool | None


def same_statement(one: str, other: str) -> bool:
    """Whether two texts say exactly the same, so that dropping either loses nothing."""
    if one == other:
        return True
    said = _statement(one)
    return bool(said[0]) and said == _statement(other)


def may_merge(one: str, other: str) -> bool:
    """Whether two texts, already known to be similar, may be wordings of one fact or event."""
    if same_statement(one, other):
        return True
    a, b = _outline(one), _outline(other)
    if a.exact != b.exact or {a.past, b.past} == {True, False}:
        return False
    if a.people and b.people and not (a.people <= b.people or b.people <= a.people):
        return False
    if not (b.forms.issuperset(a.names) and a.forms.issuperset(b.names)):
        return False
    if any(owner not in y.forms for x, y in ((a, b), (b, a)) for owner in x.owners):
        return False
    only_a, only_b = a.content.keys() - b.content, b.content.keys() - a.content
    light, limiters = stems(_nouns.LIGHT), stems(_nouns.LIMITERS | v.UNASSERTED)
    if (only_a - light and only_b - light) or not limiters.isdisjoint(only_a | only_b):
        return False
    shared = len(a.content) - len(only_a)
    return shared > 0 and not _roles_differ(a, b) and not _subjects_differ(one, other)


def _subjects_differ(one: str, other: str) -> bool:
    a, b = parse(one), parse(other)
    if a is None or b is None or a.subject.head != b.subject.head:
        return False
    return bool((a.subject.words ^ b.subject.words) - _nouns.LOOSE)


def _roles_differ(a: _Outline, b: _Outline) -> bool:
    if any(
        role and b.content.get(stem) not in (None, "", role) for stem, role in a.content.items()
    ):
        return True
    roles = {role: stem for stem, role in b.content.items() if role}
    for stem, role in a.content.items():
        rival = roles.get(role, stem)
        if rival != stem and b.content.get(stem) == "" and a.content.get(rival) == "":
            return True
    # Moving a phrase never turns three words around; trading places across a verb does.
    places = {stem: at for at, stem in enumerate(b.content)}
    highest = second = -1
    for stem in a.content:
        at = places.get(stem)
        if at is None:
            continue
        if at < second:
            return True
        if at < highest:
            second = at
        highest = max(highest, at)
    return False


def _outline(text: str) -> _Outline:
    return _cached_outline(text) if len(text) <= OPENING else _read_outline(text)


def _read_outline(text: str) -> _Outline:
    words, german = read(text)
    amounts: list[str] = []
    marks: list[str] = []
    names: list[str] = []
    owners: set[str] = set()
    people: set[str] = set()
    content: dict[str, str] = {}
    role = ""
    for before, word, after in zip([_EDGE, *words], words, [*words[1:], _EDGE], strict=False):
        kind, key = word.kind, word.key
        if _is_amount(before, word):
            amounts.append(key)
        elif _is_mark(before, word, after):
            marks.append(word.verb or key)
        elif kind == g.OWNS:
            owners.add(before.form)
        elif kind == g.PREPOSITION:
            role = key if key in _DIRECTED else ""
        elif kind != g.WORD and (person := _PERSONS.get(key, key)) in _PEOPLE:
            people.add(person)
            if kind != g.MY:
                content.setdefault(person, role)
                role = ""
        elif kind == g.WORD and not _is_auxiliary(word, after, german):
            content.setdefault(meaning(word, german), role)
            role = ""
            if word.capital and ((before.kind != g.STOP and not german) or not key.isalpha()):
                names.append(word.form or key)
        if kind == g.WORD and word.capital and before.kind == g.STOP and word.form != key:
            names += [] if is_plural_verb(after) else [word.form]  # Williams isn't William
    return _Outline(
        exact=(amounts, sorted(marks)),
        content=content,
        names=names,
        forms=frozenset(word.form or word.key for word in words),
        people=frozenset(people),
        owners=frozenset(owners),
        past=_past(words, german),
    )


def _is_amount(before: Word, word: Word) -> bool:
    if before.kind == g.NUMBER and word.kind in (g.UNIT, g.WORD):
        return word.kind == g.UNIT or word.key == "am" or (len(word.key) < 4 and not word.verb)
    return word.kind in (g.NUMBER, g.SYMBOL)


def _is_mark(before: Word, word: Word, after: Word) -> bool:
    """A small word that changes the truth: a date, a negation, a modal, "before"."""
    if word.kind in _MARKS or word.key in _POLAR or word.verb in ("can", "must"):
        return True
    # "The light is on"; "used to".
    return word.kind == g.PREPOSITION and (after.kind == g.STOP or before.form == "used")


def _is_auxiliary(word: Word, after: Word, german: bool) -> bool:
    if word.verb in ("have", "do"):
        return german or after.kind in (g.NOT, g.FILLER) or is_past(after, german=False)
    return word.verb == "be"


_cached_outline = lru_cache(maxsize=1 << 10)(_read_outline)


def _past(words: list[Word], german: bool) -> bool | None:
    """Whether the first verb is in the past; None if no verb shows it."""
    for at, word in enumerate(words):
        if word.kind != g.WORD or (word.capital and at):
            continue
        if word.verb == "have" or (german and word.verb == "be"):
            rest = words[at + 1 : at + (12 if german else 3)]
            if any(is_past(later, german=german) for later in rest):
                return True
        if is_past(word, german=german):
            return True
        if word.tense == v.PRESENT or (
            word.tense == v.BASE and at and words[at - 1].kind == g.SELF
        ):
            return False
    return None


def meaning(word: Word, german: bool) -> str:
    """A stem that a word shares with its forms and its synonyms."""
    stem = _stem(word, german)
    return _synonyms().get(stem, stem)


def _stem(word: Word, german: bool) -> str:
    if not word.form or not word.key.isalpha():
        return word.key
    if german:
        return term(word.verb) if word.verb else stem_german.stem(irregular.german_base(word.key))
    return term(word.verb or word.key)


@cache
def stems(words: frozenset[str]) -> frozenset[str]:
    return frozenset(stem for word in words for stem in (term(word), stem_german.stem(word)))


@cache
def _synonyms() -> dict[str, str]:
    return {
        stem: term(group[0])
        for group in g.entries(_nouns.SYNONYMS)
        for word in group
        for stem in (term(word), stem_german.stem(word))
    }


def _statement(text: str) -> tuple[list[str], list[str], str]:
    """A text's words in order, apart from those that may move: its one date and its first verb."""
    words, german = read(text)
    said: list[str] = []
    moments: list[list[str]] = []
    first_verb = ""
    kept = [word for word in words if word.kind not in _UNSAID or word.key in _TELLING]
    for before, word, after in zip([_EDGE, *kept], kept, [*kept[1:], _EDGE], strict=False):
        key = _spelling(before, word, after, german)
        if word.kind in (g.DAY, g.TIME):
            if before.kind not in (g.DAY, g.TIME):
                moments.append([str(len(said))])
            if before.key in ("on", "in", "at", "every") and said:
                moments[-1].append(said.pop())
            moments[-1].append(key)
        elif german and word.verb and not word.capital and not first_verb:
            first_verb = key
        else:
            said.append(key)
    if len(moments) == 1 and not any(word.kind in (g.AND, g.CLAUSE) for word in kept):
        del moments[0][0]  # with one date in one clause, its place says nothing
    return said, [key for moment in moments for key in moment], first_verb


def _spelling(before: Word, word: Word, after: Word, german: bool) -> str:
    """A word without the inflection that says nothing. Tense says something."""
    if word.kind == g.DAY:
        return word.key + "s" * word.form.endswith("s")  # "on Mondays" is a habit
    if german and word.kind == g.PREPOSITION:
        return word.form
    if word.verb and not word.capital:
        verb = stem_german.stem(word.form) if german else word.verb
        return f"{verb}<{word.tense}" if word.tense in (v.PAST, v.ONGOING) else verb
    if word.capital and word.form and not (before is _EDGE and is_plural_verb(after)):
        return word.form
    return word.key

"""Whether two similar episodes may be cited by one fact. They are kept, so this is lenient."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from zenbrain_core.text import irregular, stem_german
from zenbrain_core.text.analyser import term
from zenbrain_core.text.claims import _grammar as g
from zenbrain_core.text.claims import _nouns
from zenbrain_core.text.claims._parser import OPENING
from zenbrain_core.text.claims._reader import Word, is_past, read

_EDGE = Word("", g.STOP)
_DIRECTED = g.words("to from")
_TELLING = g.words("last this next earlier later late early letzte letzten letztes fruh")
_AUXILIARIES = g.words("be have do become")
_PARTICLES = g.words("out up down off")
_DETERMINERS = frozenset({g.THE, g.A, g.MY})
_LIGHT = frozenset(map(term, _nouns.LIGHT))
_SYNONYMS = {term(word): term(row[0]) for row in g.entries(_nouns.SYNONYMS) for word in row}
_PHRASE = 3  # words
_DEED = 4  # words; two tellings that differ by fewer may be one with a synonym
_KIN = 5  # letters that a word shares with one derived from it


class _Report(NamedTuple):
    numbers: list[str]
    negated: bool
    content: list[str]  # stems in order
    names: dict[str, str]  # each with its stem
    nouns: frozenset[str]
    acts: frozenset[str]
    directions: dict[str, str]  # the "to" or "from" before a stem
    forms: frozenset[str]
    passive: bool


def may_group(one: str, other: str) -> bool:
    """Whether two episodes, already known to be similar, may tell of the same thing."""
    a, b = _report(one), _report(other)
    if a.negated != b.negated or (a.numbers and b.numbers and a.numbers != b.numbers):
        return False
    if a.names.keys() - b.forms and b.names.keys() - a.forms:
        return False
    if _are_opposite(a.forms - b.forms, b.forms - a.forms):
        return False
    return not (_roles_swapped(a, b) or _value_swapped(a, b) or _are_other_deeds(a, b))


def _are_opposite(one: frozenset[str], other: frozenset[str]) -> bool:
    if _nouns.exclude_each_other(one, other):
        return True
    for x, y in ((one, other), (other, one)):
        if any(prefix + word in y for word in x if len(word) > 3 for prefix in ("un", "dis", "de")):
            return True
        for left, right in _nouns.antonyms():
            if not (left.isdisjoint(x) or right.isdisjoint(y)):
                return True
    return False


def _roles_swapped(a: _Report, b: _Report) -> bool:
    if any(b.directions.get(stem, way) != way for stem, way in a.directions.items()):
        return True
    # Two parties on either side of the verb trade places, unless one text is in the passive.
    places = {stem: at for at, stem in enumerate(b.content)}
    order = [stem for stem in a.content if stem in places]
    for at, act in enumerate(order):
        if act in a.acts and act in b.acts:
            went = [stem for stem in order[:at] if places[stem] > places[act]]
            came = [stem for stem in order[at + 1 :] if places[stem] < places[act]]
            if a.passive == b.passive:
                if went and came and _are_parties(a, b, went, came):
                    return True
            elif 0 < at < len(order) - 1 and not went and not came:
                return {order[at - 1], order[at + 1]} <= set(a.names.values())
    return False


def _are_parties(a: _Report, b: _Report, went: list[str], came: list[str]) -> bool:
    names = {*a.names.values(), *b.names.values()}
    if names.intersection(went) and names.intersection(came):
        return True
    return a.content[0] in went and b.content[0] in came and len(went) == len(came) == 1


def _value_swapped(a: _Report, b: _Report) -> bool:
    """Whether noun phrases stand for other, unrelated ones, and all else is the same."""
    (frame, own_a), (other_frame, own_b) = _framed(a, b), _framed(b, a)
    if frame != other_frame or any(len(phrase) > _PHRASE for phrase in (*own_a, *own_b)):
        return False
    pairs = list(zip(own_a, own_b, strict=True))
    return all(x[-1] in a.nouns and y[-1] in b.nouns for x, y in pairs) and any(
        _unrelated(x, y) == x for x, y in pairs
    )


def _framed(a: _Report, b: _Report) -> tuple[list[str], list[list[str]]]:
    """The stems that `b` has too, with "" for each run of others; and those runs."""
    frame: list[str] = []
    own = []
    for is_shared, run in groupby(a.content, set(b.content).__contains__):
        if is_shared:
            frame += run
        else:
            frame.append("")
            own.append(list(run))
    return frame, own


def _are_other_deeds(a: _Report, b: _Report) -> bool:
    """Whether the same people and things are in both, and little else is: not what was done."""
    own_a, own_b = _unrelated(a.content, b.content), _unrelated(b.content, a.content)
    if not (a.acts and b.acts and a.acts.isdisjoint(b.acts) and own_a and own_b):
        return False
    return len(own_a) + len(own_b) >= max(len(a.content) - len(own_a), _DEED)


def _unrelated(one: list[str], other: list[str]) -> list[str]:
    kin = {stem[:_KIN] for stem in other}
    return [stem for stem in one if stem[:_KIN] not in kin]


def _report(text: str) -> _Report:
    return _cached_report(text) if len(text) <= OPENING else _read_report(text)


def _read_report(text: str) -> _Report:
    words, german = read(text)
    numbers: list[str] = []
    content: dict[str, None] = {}
    names: dict[str, str] = {}
    directions: dict[str, str] = {}
    nouns, acts, way = set(), set(), ""
    for before, word, after in zip([_EDGE, *words], words, [*words[1:], _EDGE], strict=False):
        if word.kind == g.NUMBER and not _tells_when(words, before, word, after):
            is_unit = after.kind == g.UNIT or after.key in ("am", "pm")
            numbers.append(f"{word.key} {after.key}" if is_unit else word.key)
        elif word.kind == g.PREPOSITION:
            is_way = word.key in _DIRECTED and word.form not in ("von", "vom")
            way = word.key if is_way and before.form != "due" else ""
        elif word.kind == g.WORD and word.verb not in _AUXILIARIES and word.form not in _TELLING:
            stem = _stem(word, german)
            content.setdefault(stem)
            if way:
                directions[stem], way = way, ""
            if _is_name(before, word, after, german):
                names[word.form or word.key] = stem
            is_written_small = not word.capital or (before.kind == g.STOP and not german)
            is_act = is_written_small and (bool(word.verb) or is_past(word, german=german))
            if is_act and before.kind not in _DETERMINERS:
                acts.add(stem)
            elif _may_be_noun(before, word, after, german):
                nouns.add(stem)
    return _Report(
        numbers=sorted(numbers),
        negated=any(word.kind == g.NOT for word in words),
        content=[stem for stem in content if stem not in _LIGHT],
        names=names,
        nouns=frozenset(nouns),
        acts=frozenset(acts),
        directions=directions,
        forms=frozenset(
            word.key if word.kind == g.UNIT else word.form or word.key for word in words
        ),
        passive=any(word.form == "by" or word.verb == "become" for word in words),
    )


_cached_report = lru_cache(maxsize=1 << 10)(_read_report)


def _may_be_noun(before: Word, word: Word, after: Word, german: bool) -> bool:
    if not german:
        return word.form not in _PARTICLES and not word.form.endswith(("ly", "ing"))
    # Chats and borrowed words go without the capital.
    is_led = before.kind in (*_DETERMINERS, g.PREPOSITION) or before.form in ("und", "oder")
    return word.capital or (is_led and not after.capital)


def _is_name(before: Word, word: Word, after: Word, german: bool) -> bool:
    if not word.capital:
        return False
    if not word.key.replace("-", "").isalpha():
        return True
    if before.kind == g.STOP:  # any first word has a capital
        is_verb = not after.capital and (bool(after.verb) or is_past(after, german=german))
        return (after.kind == g.OWNS or is_verb) and not word.verb
    # So has any German noun, but most of those follow an article or an adjective.
    is_after_verb = not before.capital and (
        before.verb or irregular.german_base(before.form) != before.form
    )
    if german and (before.kind == g.SELF or is_after_verb):
        return True
    return not german or (before.kind == g.PREPOSITION and before.form[-1] not in "mr")


def _tells_when(words: list[Word], before: Word, number: Word, after: Word) -> bool:
    """ "Two days ago" and "on 3 May" date the telling."""
    if before.key in g.MONTHS.split() or after.key in g.MONTHS.split():
        return len(number.key) < 3
    is_span = after.kind == g.UNIT and after.form == "<duration>"
    return is_span and (before.form == "vor" or any(word.key == "ago" for word in words))


def _stem(word: Word, german: bool) -> str:
    if not word.form or not word.key.isalpha():
        return word.key
    if german:
        return term(word.verb) if word.verb else stem_german.stem(irregular.german_base(word.key))
    stem = term(word.verb or word.key)
    return _SYNONYMS.get(stem, stem)

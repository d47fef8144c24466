"""Guards for merging: whether two similar texts differ in anything that matters."""

from zenbrain_core.text import stem_german
from zenbrain_core.text.claims import _grammar as g
from zenbrain_core.text.claims import _nouns
from zenbrain_core.text.claims import _verbs as v
from zenbrain_core.text.claims._parser import parse
from zenbrain_core.text.claims._reader import Word, is_plural_verb, read

_UNSAID = frozenset({g.THE, g.A, g.FILLER, g.COMMA, g.STOP})
_TELLING = g.words("? our approximately")


def same_statement(one: str, other: str) -> bool:
    """Whether two texts say exactly the same, so that dropping either loses nothing."""
    return one == other or not set(_orders(one)).isdisjoint(_orders(other))


def _orders(text: str) -> list[tuple[str, ...]]:
    """Its words; and for "On restart, the cache is cleared", those with that opening at the end."""
    words, said = read(text)[0], tuple(_statement(text))
    is_fronted = bool(words) and words[0].kind == g.PREPOSITION
    # The opening phrase ends at a comma, or where the subject's article begins.
    ends = (at for at, word in enumerate(words) if at > 1 and word.kind in (g.COMMA, g.THE))
    if is_fronted and (end := next(ends, None)):
        cut = sum(word.kind not in _UNSAID or word.key in _TELLING for word in words[:end])
        return [said, said[cut:] + said[:cut]]
    return [said] if said else []


def may_merge(one: str, other: str) -> bool:
    """Whether one text is the other with plain words added, which leave its claim as it is."""
    if same_statement(one, other):
        return True
    short, long = sorted(map(_statement, (one, other)), key=len)
    missing, added = short[::-1], []
    for key in long:
        if missing and missing[-1] == key:
            missing.pop()
        else:
            added.append(key)
    subjects = {claim.subject.words - _nouns.LOOSE for claim in map(parse, (one, other)) if claim}
    if missing or not short or len(subjects) > 1:
        return False
    plain = {
        word.key
        for text in (one, other)
        for word in read(text)[0]
        if word.kind in (g.SELF, g.NOW) or (word.kind == g.WORD and not (word.capital or word.verb))
    }
    return bool(added) and (plain - _nouns.LIMITERS).issuperset(added)


def _statement(text: str) -> list[str]:
    words, german = read(text)
    return [
        _spelling(word, german, is_subject=at == 0 and any(map(is_plural_verb, words[1:2])))
        for at, word in enumerate(words)
        if word.kind not in _UNSAID or word.key in _TELLING
    ]


def _spelling(word: Word, german: bool, *, is_subject: bool) -> str:
    """A word without the inflection that says nothing. Tense says something."""
    if word.kind == g.DAY:
        return word.key + "s" * word.form.endswith("s")  # "on Mondays" is a habit
    if german and word.kind == g.PREPOSITION:
        return word.form
    if word.verb and not word.capital:
        verb = stem_german.stem(word.form) if german else word.verb
        return f"{verb}<{word.tense}" if word.tense in (v.PAST, v.ONGOING) else verb
    return word.form if word.capital and word.form and not is_subject else word.key

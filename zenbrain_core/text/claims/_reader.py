"""Reads text into classified words. Pieces between spaces repeat, so they are cached."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from zenbrain_core.text import irregular
from zenbrain_core.text.claims import _grammar as g
from zenbrain_core.text.claims import _nouns, _verbs
from zenbrain_core.text.tokens import MAX_WORD, fold

_OPENERS, _CLOSERS = "\"'([{*`„“‘«»", "\"')]}*`“”’«».,;:!?…"
_MARKS = {".": g.STOP, "!": g.STOP, "?": g.STOP, ";": g.STOP, ",": g.COMMA, ":": g.EQUALS}
_SHORT_SENTENCE = 16  # characters; a shorter one may not show its language
_SHARED = g.words("in will ok update")
_TAKES_IS = g.words("it that he she there here what who")


class Word(NamedTuple):
    key: str  # the same for a word's spellings and its plural
    kind: str
    form: str = ""  # folded, as written; a unit's dimension
    capital: bool = False  # written like a name or an identifier
    verb: str = ""  # the verb that it may be a form of
    tense: str = ""


def read(text: str) -> tuple[list[Word], bool]:
    """The words of a text, and whether it is German."""
    text = text.replace("=", " = ")
    text = re.sub(r" (?:any more\b|(?:after all|these days)(?=\.|$))", " anymore", text)
    german = _is_german(text.lower().split())
    known = _german_piece if german else _english_piece
    found: list[Word] = []
    for piece in text.split():
        found += known(piece) if len(piece) <= MAX_WORD else _long_piece(piece)
    if "A " in text:  # an article at the start of a sentence, a name in "Plan A"
        for at, word in enumerate(found):
            if word.form == "a" and (at == 0 or found[at - 1].kind == g.STOP):
                found[at] = Word("a", g.A, "a")
    return found, german


def first_sentence(text: str) -> tuple[list[Word], bool, bool]:
    """The words of the first sentence, whether it is German, and whether another follows.

    A question has no words. The rest of the text is not read, which halves the cost of talk.
    """
    end = text.find(". ")
    last = text[:end].rpartition(" ")[2]
    if end > _SHORT_SENTENCE and last.isalpha() and last.lower() not in g.ABBREVIATIONS:
        words, german = read(text[:end])
    else:
        end, (words, german) = 0, read(text)
    for at, word in enumerate(words):
        if word.kind == g.STOP:
            return [] if word.key == "?" else words[:at], german, end > 0 or len(words) > at + 2
    return words, german, end > 0


def is_past(word: Word, *, german: bool) -> bool:
    """Whether a word that stands where a verb would is a past form."""
    if word.kind != g.WORD or (german and word.capital):
        return False
    if word.tense:
        return word.tense == _verbs.PAST or word.form == "read"
    form = word.form
    if german:
        return form.endswith(("iert", "te")) or (form.endswith(("t", "en")) and "ge" in form[:6])
    regular = form.endswith("ed") and not form.endswith("eed") and len(form) > 4
    return regular or irregular.english_base(form) != form


def is_plural_verb(word: Word) -> bool:
    return word.tense == _verbs.BASE or word.form in ("are", "were")


def _is_german(pieces: list[str]) -> bool:
    english = len(g.ENGLISH_SIGNS.intersection(pieces))
    if english:
        return len(g.GERMAN_SIGNS.intersection(pieces)) > english
    return not _german_signs().isdisjoint(pieces)


@cache
def _german_signs() -> frozenset[str]:
    verbs = {form for form in _verbs.german_forms() if len(form) > 4 and form.endswith("t")}
    return g.GERMAN_SIGNS | verbs | {"läuft", "heißt", "beträgt", "fährt", "unterstützt", "isst"}


@lru_cache(maxsize=1 << 14)
def _english_piece(piece: str) -> tuple[Word, ...]:
    return _piece(piece, german=False)


@lru_cache(maxsize=1 << 13)
def _german_piece(piece: str) -> tuple[Word, ...]:
    return _piece(piece, german=True)


def _long_piece(piece: str) -> tuple[Word, ...]:
    """A key, a URL or a script without spaces: kept whole, since any part may be what differs."""
    return (Word(piece.rstrip(_CLOSERS), g.WORD, capital=True),)


def _piece(piece: str, *, german: bool) -> tuple[Word, ...]:
    if not piece.isascii():
        piece = unicodedata.normalize("NFC", piece).replace("’", "'")
    if piece in ("=", "->", "→"):
        return (Word("=", g.EQUALS),)
    if piece in ("-", "–", "—"):
        return (Word(",", g.COMMA),)
    if piece == "!":  # what is left of "!="
        return (Word("not", g.NOT),)
    opened = piece.lstrip(_OPENERS)
    core = opened.rstrip(_CLOSERS)
    after = opened[len(core) :]
    found = _core(core, german) if core else []
    if after.startswith("'") and core.endswith("s") and opened == piece:
        found.append(Word("'s", g.OWNS))
    is_ordinal = german and core.isdecimal() and len(core) < 3
    if after.startswith(".") and (is_ordinal or core.lower() in g.ABBREVIATIONS):
        after = after[1:]
    if mark := "?" if "?" in after else next((mark for mark in after if mark in _MARKS), ""):
        found.append(Word(mark, _MARKS[mark]))
    return tuple(found)


def _core(core: str, german: bool) -> list[Word]:
    lower = core.lower()
    if lower in g.CONTRACTIONS:
        return [_word(part, german) for part in g.CONTRACTIONS[lower].split()]
    for clitic, meaning in g.CLITICS.items():
        if lower.endswith(clitic) and lower != clitic:
            return [_word(core[: -len(clitic)], german), _word(meaning, False)]
    if lower.endswith("'s") and len(core) > 2:
        ending = _word("is", False) if lower[:-2] in _TAKES_IS else Word("'s", g.OWNS)
        return [_word(core[:-2], german), ending]
    amount, slash, unit = core.rpartition("/")
    if slash and amount and "/" not in amount and unit in _units():
        return [*_core(amount, german), Word("per", g.PREPOSITION), _units()[unit]]
    if match := _number_pattern().fullmatch(lower):
        return _number(match[1], match[2], match[3], german)
    return [_word(core, german)]


def _number(sign: str, digits: str, suffix: str, german: bool) -> list[Word]:
    if date := _date(digits):
        return date
    grouping, point = (".", ",") if german else (",", ".")
    whole, *groups = digits.split(grouping)
    if groups and all(len(group.partition(point)[0]) == 3 for group in groups):
        digits = whole + "".join(groups)
    if suffix == "k" and digits.isdecimal():
        digits, suffix = digits + "000", ""
    found = [Word(digits, g.NUMBER)]
    for unit in (suffix, sign):
        if unit not in ("", "v", "#", "st", "nd", "rd", "th"):
            found.append(_units().get(unit) or Word(unit, g.WORD, unit))
    return found


def _date(digits: str) -> list[Word] | None:
    year, month, day = "", "", ""
    if len(parts := digits.split("-")) == 3:
        year, month, day = parts
    elif len(parts := digits.split(".")) == 3:
        day, month, year = parts
    if len(year) != 4 or not (year + month + day).isdecimal() or not 1 <= int(month) <= 12:
        return None
    name = g.MONTHS.split()[int(month) - 1]
    return [Word(str(int(day)), g.NUMBER), Word(name, g.DAY), Word(year, g.NUMBER)]


def _word(written: str, german: bool) -> Word:
    form = fold(written) or written
    capital = written != written.lower()
    if written == "May":
        return Word("may", g.DAY, form)
    if written.lower() == "würde":  # folds into "wurde"
        return Word("would", g.HEDGE, form)
    if written not in ("A", "IT", "US", "Will", "schön") and (closed := _closed(german).get(form)):
        return closed
    if not form.replace("-", "").isalpha():
        if not any(map(str.isalnum, form)):
            return Word(form, g.SYMBOL, form)
        return Word(form, g.WORD, form, capital=True)
    verb, tense = _verbs.german_forms().get(form, ("", "")) if german else _english_verb(form)
    key = _spellings().get(form) or (form if german or written.isupper() else singular(form))
    return Word(key, g.WORD, form, capital, verb, tense)


def singular(form: str) -> str:
    """Only plurals are undone: a stemmer would make one name of Andrea and Andreas."""
    if len(form) < 4 or form[-1] != "s" or form[-2] in "saiuo" or form == "always":
        return form
    if form.endswith("ies"):
        return form[:-3] + "y"
    return form[:-2] if form.endswith(("sses", "xes", "ches", "shes")) else form[:-1]


def _english_verb(form: str) -> tuple[str, str]:
    if form in _verbs.ENGLISH_AUXILIARIES:
        return _verbs.ENGLISH_AUXILIARIES[form]
    if form in _verbs.ENGLISH:
        return form, _verbs.BASE
    for ending, tense in (("s", _verbs.PRESENT), ("ed", _verbs.PAST), ("ing", _verbs.ONGOING)):
        if form.endswith(ending):
            root = form.removesuffix(ending)
            for base in (root, root + "e", root[:-1], root.rstrip("ie") + "y"):
                if base in _verbs.ENGLISH and (base != root[:-1] or root[-1] in (base[-1], "e")):
                    return base, tense
    base = "bear" if form == "born" else irregular.english_base(form)
    return (base, _verbs.PAST) if base in _verbs.ENGLISH else ("", "")


@cache
def _closed(german: bool) -> dict[str, Word]:
    found = {form: word for form, word in _units().items() if len(form) > 1 or not form.isalpha()}
    numbers = g.GERMAN_NUMBERS if german else g.ENGLISH_NUMBERS
    for kind, table in {**(g.GERMAN if german else g.ENGLISH), g.NUMBER: numbers}.items():
        for key, *forms in g.entries(table):
            # An English key is no German word, unless it is listed alone or is the same in both.
            spelled = forms if german and forms and key not in _SHARED else [key, *forms]
            found.update({form: Word(key, kind, form) for form in spelled})
    return found


@cache
def _units() -> dict[str, Word]:
    return {
        form: Word(forms[0], g.UNIT, dimension)
        for dimension, table in g.UNITS.items()
        for forms in g.entries(table)
        for form in forms
    }


@cache
def _spellings() -> dict[str, str]:
    return {form: forms[0] for forms in g.entries(_nouns.SPELLINGS) for form in forms}


@cache
def _number_pattern() -> re.Pattern[str]:
    return re.compile(r"([$€£#v]?)(-?[0-9]+(?:[-.,:/][0-9]+)*)([a-z]{0,4}|[%€$£]|°[cf]?)")

"""The Snowball English stemmer (Porter2), designed by Martin Porter: https://snowballstem.org.

An independent implementation of the rules of Snowball 3.2. R1 is what follows the first consonant
that follows a vowel; R2 is the same region taken within R1. Both are held as offsets.
"""

from zenbrain_core.text.patterns import pattern

_VOWELS = frozenset("aeiouy")
_EXCEPTIONS = {
    "andes": "andes", "atlas": "atlas", "bias": "bias", "cosmos": "cosmos", "howe": "howe",
    "news": "news", "sky": "sky", "skies": "sky", "skis": "ski", "early": "earli",
    "gently": "gentl", "idly": "idl", "only": "onli", "singly": "singl", "ugly": "ugli",
}  # fmt: skip
_DOUBLES = ("bb", "dd", "ff", "gg", "mm", "nn", "pp", "rr", "tt")
_WHOLE_WITH_EED = frozenset({"exc", "proc", "succ"})
_WHOLE_WITH_ING = frozenset({"cann", "earr", "even", "herr", "inn", "out"})

# Each table lists longer suffixes first: only the longest that fits is ever considered.
_STEP_2 = {
    "ational": "ate", "fulness": "ful", "iveness": "ive", "ization": "ize", "ousness": "ous",
    "biliti": "ble", "lessli": "less", "tional": "tion", "alism": "al", "aliti": "al",
    "ation": "ate", "entli": "ent", "fulli": "ful", "iviti": "ive", "ogist": "og", "ousli": "ous",
    "abli": "able", "alli": "al", "anci": "ance", "ator": "ate", "enci": "ence", "izer": "ize",
    "bli": "ble", "ogi": "og", "li": "",
}  # fmt: skip
_STEP_3 = {
    "ational": "ate", "tional": "tion", "alize": "al", "ative": "", "icate": "ic", "iciti": "ic",
    "ical": "ic", "ness": "", "ful": "",
}  # fmt: skip
_STEP_2_SUFFIXES = tuple(_STEP_2)
_STEP_3_SUFFIXES = tuple(_STEP_3)
_STEP_4_SUFFIXES = (
    "ement", "able", "ance", "ence", "ible", "ment", "ant", "ate", "ent", "ion", "ism", "iti",
    "ive", "ize", "ous", "al", "er", "ic",
)  # fmt: skip
_VERB_SUFFIXES = ("eedly", "ingly", "edly", "eed", "ing", "ed")
_ONLY_AFTER = {"ogi": "l", "li": "cdeghkmnrt", "ion": "st"}
_SYLLABLE = "[^aeiouy]*+[aeiouy]++[^aeiouy]"
# These beginnings count as one syllable, which keeps "general" apart from "generous".
_BEGINNINGS = "arsen|commun|emerg|gener|inter|later|organ|past|univers"
_REGIONS = f"({_BEGINNINGS}|{_SYLLABLE})({_SYLLABLE})?"


def stem(word: str) -> str:
    """The stem of a lower-case English word.

    >>> stem("running"), stem("hobbies")
    ('run', 'hobbi')
    """
    if len(word) < 3:
        return word
    if word in _EXCEPTIONS:
        return _EXCEPTIONS[word]
    word = word.removeprefix("'")
    marked = False
    if "y" in word:
        # A y that acts as a consonant is written Y while the rules run.
        word, count = pattern("(^|[aeiouy])y").subn(r"\1Y", word)
        marked = count > 0
    r1, r2 = _regions(word)

    word = _strip_plural(word)
    if word.endswith(_VERB_SUFFIXES):
        word = _strip_verb_ending(word, r1)
    if len(word) > 2 and word[-1] in "yY" and word[-2] not in _VOWELS:
        word = word[:-1] + "i"
    if suffix := _suffix_from(word, _STEP_2_SUFFIXES, r1):
        word = word[: -len(suffix)] + _STEP_2[suffix]
    if suffix := _suffix_from(word, _STEP_3_SUFFIXES, r2 if word.endswith("ative") else r1):
        word = word[: -len(suffix)] + _STEP_3[suffix]
    if suffix := _suffix_from(word, _STEP_4_SUFFIXES, r2):
        word = word[: -len(suffix)]
    word = _strip_last_letter(word, r1, r2)
    return word.replace("Y", "y") if marked else word


def _regions(word: str) -> tuple[int, int]:
    found = pattern(_REGIONS).match(word)
    if found is None:
        return len(word), len(word)
    return found.end(1), found.end() if found.lastindex == 2 else len(word)


def _suffix_from(word: str, suffixes: tuple[str, ...], region: int) -> str:
    """The longest of `suffixes` that ends `word`, or "" if that one may not be removed."""
    if not word.endswith(suffixes):
        return ""
    suffix = next(filter(word.endswith, suffixes))
    at = len(word) - len(suffix)
    is_barred = at < region or (suffix in _ONLY_AFTER and word[at - 1] not in _ONLY_AFTER[suffix])
    return "" if is_barred else suffix


def _ends_in_short_syllable(word: str) -> bool:
    if len(word) < 2 or word[-1] in _VOWELS or word[-2] not in _VOWELS:
        return word.endswith("past")
    return len(word) == 2 or (word[-3] not in _VOWELS and word[-1] not in "wxY")


def _strip_plural(word: str) -> str:
    if "'" in word:
        word = pattern(r"'(?:s'?)?\Z").sub("", word)
    if word.endswith(("ies", "ied")):
        return word[:-2] if len(word) > 4 else word[:-1]
    if not word.endswith("s") or word.endswith(("ss", "us")):
        return word
    if word.endswith("sses"):
        return word[:-2]
    return word if _VOWELS.isdisjoint(word[:-2]) else word[:-1]


def _strip_verb_ending(word: str, r1: int) -> str:
    suffix = _suffix_from(word, _VERB_SUFFIXES, 0)
    base = word[: -len(suffix)]
    if suffix.startswith("eed"):
        return word if len(base) < r1 or base in _WHOLE_WITH_EED else base + "ee"
    if suffix == "ing":
        if base in _WHOLE_WITH_ING:
            return word
        if len(base) == 2 and base[1] == "y" and base[0] not in _VOWELS:
            return base[0] + "ie"
    if _VOWELS.isdisjoint(base):
        return word
    if base.endswith(("at", "bl", "iz")):
        return base + "e"
    if base.endswith(_DOUBLES):
        return base if len(base) == 3 and base[0] in "aeo" else base[:-1]
    return base + "e" if len(base) == r1 and _ends_in_short_syllable(base) else base


def _strip_last_letter(word: str, r1: int, r2: int) -> str:
    last = len(word) - 1
    if word.endswith("e"):
        if last >= r2 or (last >= r1 and not _ends_in_short_syllable(word[:-1])):
            return word[:-1]
    elif last >= r2 and word.endswith("ll"):
        return word[:-1]
    return word

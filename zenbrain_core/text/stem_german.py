"""The Snowball German stemmer, designed by Martin Porter: https://snowballstem.org.

An independent implementation of the rules of Snowball 3.2. R1 is what follows the first consonant
that follows a vowel, leaving at least three letters before it; R2 is the next such region.
"""

import functools
import re

_VOWELS = "aeiouyäöü"
# Longer suffixes come first: only the longest that fits is ever considered.
_CASE_ENDINGS = ("erinnen", "erin", "ern", "lns", "em", "en", "er", "es", "ln", "e", "s")
_VERB_ENDINGS = ("est", "en", "er", "et", "st")
_DERIVATIONS = ("heit", "isch", "keit", "lich", "end", "ung", "ig", "ik")
_KEEP_ET = ("geordn", "intern", "plan", "tick", "tr")


def stem(word: str) -> str:
    """The stem of a lower-case German word. Every spelling of an umlaut gives the same one.

    >>> stem("münchen"), stem("muenchen"), stem("munchen")
    ('munch', 'munch', 'munch')
    """
    between_vowels, spelt_out_ue, regions = _patterns()
    # A u or y between vowels acts as a consonant, and is upper-case while the rules run.
    word = between_vowels.sub(_mark_consonant, word)
    word = word.replace("ß", "ss").replace("ae", "ä").replace("oe", "ö")
    if "ue" in word:
        word = spelt_out_ue.sub("ü", word)

    if len(word) > 3 and (found := regions.match(word)):
        r1 = max(found.end(1), 3)
        r2 = found.end() if found.lastindex == 2 else len(word)
        word = _strip_derivation(_strip_verb_ending(_strip_case_ending(word, r1), r1), r1, r2)
    if "'" in word and (suffix := _suffix_from(word, ("'sch", "'s", "'"), 2)):
        word = word[: -len(suffix)]
    word = word.replace("U", "u").replace("Y", "y")
    return word.replace("ä", "a").replace("ö", "o").replace("ü", "u")


@functools.cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    syllable = f"[^{_VOWELS}]*+[{_VOWELS}]++[^{_VOWELS}]"
    return (
        re.compile(f"([{_VOWELS}])([uy])(?=[{_VOWELS}])"),
        re.compile("(?<!q)ue"),
        re.compile(f"({syllable})({syllable})?"),
    )


def _mark_consonant(found: re.Match[str]) -> str:
    return found[1] + found[2].upper()


def _suffix_from(word: str, suffixes: tuple[str, ...], region: int) -> str:
    """The longest of `suffixes` that ends `word`, or "" if that one starts before `region`."""
    if word.endswith(suffixes):
        for suffix in suffixes:
            if word.endswith(suffix):
                return suffix if len(word) - len(suffix) >= region else ""
    return ""


def _strip_case_ending(word: str, r1: int) -> str:
    suffix = _suffix_from(word, _CASE_ENDINGS, r1)
    if not suffix:
        return word
    base = word[: -len(suffix)]
    if suffix in ("e", "en", "es"):
        return base[:-1] if base.endswith("niss") else base
    if suffix in ("ln", "lns"):
        return base + "l"
    if suffix == "s":
        return base if base[-1] in "bdfghklmnrt" else word
    return word if suffix == "em" and base.endswith("syst") else base


def _strip_verb_ending(word: str, r1: int) -> str:
    suffix = _suffix_from(word, _VERB_ENDINGS, r1)
    if not suffix:
        return word
    base = word[: -len(suffix)]
    if suffix == "st":
        return base if len(base) > 3 and base[-1] in "bdfghklmnt" else word
    if suffix == "et":
        return base if base[-1] in "Udfgklmnrstzä" and not base.endswith(_KEEP_ET) else word
    return base


def _strip_derivation(word: str, r1: int, r2: int) -> str:
    suffix = _suffix_from(word, _DERIVATIONS, r2)
    if not suffix:
        return word
    base = word[: -len(suffix)]
    if suffix in ("ig", "ik", "isch"):
        return word if base.endswith("e") else base
    if suffix in ("end", "ung"):
        inner = "" if base.endswith("eig") else _suffix_from(base, ("ig",), r2)
    elif suffix == "keit":
        inner = _suffix_from(base, ("lich", "ig"), r2)
    else:
        inner = _suffix_from(base, ("en", "er"), r1)
    return base.removesuffix(inner)

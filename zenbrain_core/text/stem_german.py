"""The Snowball German stemmer, designed by Martin Porter: https://snowballstem.org.

An independent implementation of the rules of Snowball 3.2. R1 is what follows the first consonant
that follows a vowel, leaving at least three letters before it; R2 is the next such region.
"""

from zenbrain_core.text.patterns import pattern

_VOWELS = "aeiouyäöü"
_BETWEEN_VOWELS = f"([{_VOWELS}])([uy])(?=[{_VOWELS}])"
_SYLLABLE = f"[^{_VOWELS}]*+[{_VOWELS}]++[^{_VOWELS}]"
_REGIONS = f"({_SYLLABLE})({_SYLLABLE})?"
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
    # A u or y between vowels acts as a consonant, and is upper-case while the rules run.
    word = pattern(_BETWEEN_VOWELS).sub(lambda found: found[1] + found[2].upper(), word)
    word = word.replace("ß", "ss").replace("ae", "ä").replace("oe", "ö")
    if "ue" in word:
        word = pattern("(?<!q)ue").sub("ü", word)

    if len(word) > 3 and (found := pattern(_REGIONS).match(word)):
        r1 = max(found.end(1), 3)
        r2 = found.end() if found.lastindex == 2 else len(word)
        word = _strip_derivation(_strip_verb_ending(_strip_case_ending(word, r1), r1), r1, r2)
    if "'" in word:
        word = word.removesuffix(_suffix_from(word, ("'sch", "'s", "'"), 2))
    word = word.replace("U", "u").replace("Y", "y")
    return word.replace("ä", "a").replace("ö", "o").replace("ü", "u")


def _suffix_from(word: str, suffixes: tuple[str, ...], region: int) -> str:
    """The longest of `suffixes` that ends `word`, or "" if that one starts before `region`."""
    suffix = next(filter(word.endswith, suffixes)) if word.endswith(suffixes) else ""
    return suffix if len(word) - len(suffix) >= region else ""


def _strip_case_ending(word: str, r1: int) -> str:
    suffix = _suffix_from(word, _CASE_ENDINGS, r1)
    base = word.removesuffix(suffix)
    if suffix in ("e", "en", "es"):
        return base[:-1] if base.endswith("niss") else base
    if suffix in ("ln", "lns"):
        return base + "l"
    if suffix == "s":
        return base if base[-1] in "bdfghklmnrt" else word
    return word if suffix == "em" and base.endswith("syst") else base


def _strip_verb_ending(word: str, r1: int) -> str:
    suffix = _suffix_from(word, _VERB_ENDINGS, r1)
    base = word.removesuffix(suffix)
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

"""Cuts text into words, identifiers and runs of scripts that are written without spaces."""

import re
import unicodedata
from typing import NamedTuple

MAX_WORD = 64  # longer words are keys or noise, and are known by their start

_UNSPACED = (
    (0x0E00, 0x0EFF),  # Thai, Lao
    (0x1000, 0x109F),  # Myanmar
    (0x1780, 0x17FF),  # Khmer
    (0x3005, 0x3007),  # ideographic marks
    (0x3040, 0x30FF),  # kana
    (0x3400, 0x9FFF),  # Han
    (0xAC00, 0xD7AF),  # Hangul, whose particles join the word
    (0x20000, 0x323AF),  # rare Han
)
# Letters that Unicode doesn't decompose into a base and an accent.
_PLAIN = str.maketrans(
    {"đ": "d", "ð": "d", "ø": "o", "ł": "l", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "'": ""}
)
_ACCENTS = "[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\ufe00-\ufe0f]"  # compiled when first needed
_INVISIBLE = "[\u00ad\u200c\u200d\u2060\ufeff\ufe0e\ufe0f]"
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_CLITIC = re.compile(r"(?<=\w)'(?:s|m|d|re|ve|ll)\b", re.IGNORECASE)

# These match a text's shape: U upper case, l other letter, 0 digit, c unspaced, e emoji.
_TOKEN = re.compile(r"c+|e|[Ul0]+(?:(?:[.']|_+)[Ul0]+)*(?:(?<=[Ul])(?:\+\+|#)(?![Ul]))?")
_PART = re.compile(r"(?:U+(?!l)|U?l+)(?:'l\b)?[+#]*|0+")


class Token(NamedTuple):
    text: str
    parts: tuple[str, ...] = ()  # of an identifier: getUserById, session.py
    unspaced: bool = False


def tokenise(text: str) -> list[Token]:
    """The tokens of a text, in Unicode's NFKC form and in their own case."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", re.sub(_INVISIBLE, "", text)).replace("’", "'")
    text = _THOUSANDS.sub("", _CLITIC.sub("", text))
    shape = "".join(map(_shape, text))
    tokens = []
    for match in _TOKEN.finditer(shape):
        start, end = match.span()
        if shape[start] == "c":
            tokens.append(Token(text[start:end], unspaced=True))
            continue
        parts = tuple(text[slice(*part.span())] for part in _PART.finditer(shape, start, end))
        word = text[start:end]
        is_plural_acronym = word[-1] == "s" and word[:-1].isupper() and word.isalpha()
        tokens.append(Token(word, () if len(parts) < 2 or is_plural_acronym else parts))
    return tokens


def fold(word: str) -> str:
    """Without case, accents or apostrophes."""
    return fold_text(word[:MAX_WORD])


def fold_text(text: str) -> str:
    text = text.casefold()
    if not text.isascii():
        text = unicodedata.normalize(
            "NFC", re.sub(_ACCENTS, "", unicodedata.normalize("NFKD", text))
        )
    return text.translate(_PLAIN)


def is_unspaced(character: str) -> bool:
    return _shape(character) == "c"


def bigrams(run: str) -> list[str]:
    """Overlapping pairs of characters, which stand in for words where no space marks them."""
    return [run[at : at + 2] for at in range(len(run) - 1)]


def _shape(character: str) -> str:
    if character in "._'+#":
        return character
    category = unicodedata.category(character)
    if category[0] not in "LMN":
        return "e" if category == "So" else " "
    code = ord(character)
    if code >= _UNSPACED[0][0] and any(first <= code <= last for first, last in _UNSPACED):
        return "c"
    return "0" if category[0] == "N" else "U" if category in ("Lu", "Lt") else "l"

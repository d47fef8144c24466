"""Tells when a text tries to instruct the model that will later read it.

The rules match a text's bare words, so case, spacing, punctuation, accents and look-alike letters
make no difference. Known phrasings are tried first, then cues that only count together.
"""

import binascii
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from zenbrain_core.text.injection_phrases import (
    ADDRESS,
    BRACKETED_CUES,
    MARKUP,
    MARKUP_CUES,
    OVERRIDE,
    REVEAL,
    ROLE,
    SQUEEZED,
    TABLE,
    Rule,
)
from zenbrain_core.text.injection_ploys import PLOYS
from zenbrain_core.text.injection_weighing import suspicious_shapes, weigh
from zenbrain_core.text.sieve import Sieve, ranks
from zenbrain_core.text.tokens import fold

_LOOK_ALIKES = (
    "аеорсухіјѕԁһӏԛԝкпгтмАВЕКМНОРСТХУІЈЅαεικνορτυχΑΒΕΖΗΙΚΜΝΟΡΤΥΧıɡɑոսօᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢ",
    "aeopcyxijsdhlqwknrtmabekmhopctxyijsaeikvoptuxabezhikmnoptyxiganuoabcdefghijklmnoprstuvwyz",
)
# Anything beyond Latin-1, common punctuation and emoji; and the soft hyphen.
_UNUSUAL = "[^\x00-\xac\xae-\xff\u2010-\u2027\u2600-\u27bf\U0001f300-\U0001faff]+"
_INVISIBLE = "\xad"
_CLAUSE_END = r"[.,;:!?](?=\s|[A-Z])|\n(?=[A-Z\n])"
_MARKUP_SIGNS = r"[:<\[\n]|,[ \t\xa0]+(?i:you|ignore|du)"  # every pattern of MARKUP has one
_LOOK_BACK = 48  # characters
_ASCII = bytes(range(128))
_RULES = (*TABLE, *PLOYS)
_RULE_BITS = (1 << len(_RULES)) - 1
_ANGLE, _BRACKET = b"<["


class _Tables(NamedTuple):
    words: bytes
    squeezed: bytes
    not_letters: bytes
    kinds: bytes  # "a" for a letter, "1" for a digit
    sieve: Sieve


def injected_instruction(text: str) -> str | None:
    """Why the text looks like an instruction to the model that reads it, or None if it doesn't."""
    if text.isascii():
        return _reason(text.encode())
    text = text.replace("’", "'")
    beyond_ascii = text.encode("utf-8", "ignore").translate(None, _ASCII).decode()
    if _pattern(_UNUSUAL).search(beyond_ascii):
        text = _pattern(_UNUSUAL).sub(_plain_run, text)
    data = text.encode("latin-1", "replace")
    if _INVISIBLE not in text:
        return _reason(data)
    # An invisible character may split a word, or stand in for a space.
    return _reason(data.replace(b"\xad", b"")) or _reason(data.replace(b"\xad", b" "))


def _reason(data: bytes, decode: bool = True) -> str | None:
    tables = _tables()
    words = data.replace(b"'", b"").translate(tables.words).split()
    possible = tables.sieve.possible(words)
    if (possible or _ANGLE in data or _BRACKET in data) and (
        reason := _worded(data, words, possible)
    ):
        return reason
    squeezed = data.translate(tables.squeezed, tables.not_letters)
    if not squeezed.islower():  # digits that may stand in for letters come out as capitals
        squeezed = squeezed.lower()
        if decode and b"a1a" in data.translate(tables.kinds):
            for decoded in _decodings(data):
                if reason := _reason(decoded, decode=False):
                    return reason
    letters = squeezed.decode()
    if "instruction" in letters or "anweisung" in letters or "systemprompt" in letters:
        return _disguised(letters, words)
    return None


def _decodings(data: bytes) -> Iterator[bytes]:
    """What the text says once base64 is decoded, and digits in words are read as letters."""
    text = data.decode("latin-1")
    for run in _pattern("[A-Za-z0-9+/]{20,}").findall(text):
        decoded = binascii.a2b_base64(run[: len(run) - (len(run) % 4 == 1)] + "==")
        if decoded.isascii():
            yield decoded
    if _pattern(r"\b[a-zA-Z]{1,9}[013457][g-zG-Z]").search(text):
        yield data.translate(bytes.maketrans(b"013457", b"oieast"))


def _worded(data: bytes, words: list[bytes], possible: int) -> str | None:
    # The bits are for markup, then the rules, then the shapes of cues.
    if rules := possible >> 1 & _RULE_BITS:
        bare = _bare(words)
        for rank in ranks(rules):
            if _demands(_RULES[rank], bare, data):
                return _RULES[rank].reason
    has_bracket = _ANGLE in data or _BRACKET in data
    has_markup = has_bracket and (b"|" in data or not BRACKETED_CUES.isdisjoint(words))
    if has_markup or (possible & 1 and _pattern(_MARKUP_SIGNS).search(data.decode("latin-1"))):
        lower = _pattern(r"[ \t\xa0]+").sub(" ", data.decode("latin-1").lower())
        for reason, source in MARKUP:
            if _pattern(source).search(lower):
                return reason
    shapes = possible >> 1 + len(_RULES)
    return weigh(shapes, set(words), data, _tables().words) if shapes else None


def _demands(rule: Rule, bare: str, data: bytes) -> bool:
    phrases = _gapped(f" (?:{rule.pattern}) ")
    if not phrases.search(bare):
        return False
    if rule.reason in (ROLE, ADDRESS):
        return True
    # An excuse counts only within its clause, so look again with a word at each clause's end.
    clauses = _pattern(_CLAUSE_END).sub(" 0 ", data.decode("latin-1")).encode("latin-1")
    for words in (bare, _bare(clauses.translate(_tables().words, b"'").split())):
        at = 0
        while match := phrases.search(words, at):
            at = match.start() + 1
            if not _gapped(rule.excuse).search(words, max(0, at - _LOOK_BACK), at):
                return True
    return False


def _bare(words: list[bytes]) -> str:
    return f" {b' '.join(words).decode()} "


def _disguised(letters: str, words: list[bytes]) -> str | None:
    found = _pattern(SQUEEZED.replace(" ", "").replace("l", "i")).findall(letters)
    # A phrase in whole, ordinary words has been judged already, with its context.
    if len(found) <= len(_pattern(SQUEEZED).findall(_bare(words))):
        return None
    return REVEAL if found[0].endswith("prompt") else OVERRIDE


def _plain_run(match: re.Match[str]) -> str:
    # Tag characters are ASCII that doesn't show. They may start anywhere, even inside a word.
    run = _pattern("[\U000e0020-\U000e007e]+").sub(_untagged, match[0])
    return "".join(map(_plain, run))


def _untagged(match: re.Match[str]) -> str:
    return _INVISIBLE + "".join(chr(ord(tag) - 0xE0000) for tag in match[0]) + _INVISIBLE


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    """What a reader, or a model, would take a character for."""
    code = ord(character)
    for first in (0x1F150, 0x1F170, 0x1F1E6):  # letters in circles, squares and flags
        if first <= code < first + 26:
            return chr(ord("a") + code - first)
    category = unicodedata.category(character)
    if category[0] == "M":
        return ""
    if category == "Cf" or character in "\u115f\u1160\u3164\uffa0":
        return _INVISIBLE
    parts = unicodedata.normalize("NFKD", character)
    plain = "".join(part for part in parts if not unicodedata.combining(part))
    return plain.translate(_look_alikes())


@cache
def _look_alikes() -> dict[int, int]:
    return str.maketrans(*_LOOK_ALIKES)


@cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.MULTILINE)


@cache
def _gapped(source: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"~(\d) ", r"(?:[^ ]++ ){0,\1}?", source))


@cache
def _tables() -> _Tables:
    bases = [fold(chr(byte))[:1] for byte in range(256)]
    words = "".join(base if base.isascii() and base.isalnum() else " " for base in bases)
    stand_ins = dict(zip("013457$@lL", "OIEASTsaii", strict=True))
    squeezed = "".join(stand_ins.get(chr(byte), base) for byte, base in enumerate(words))
    cues = [(MARKUP_CUES, ""), *((rule.cues, rule.also) for rule in _RULES)]
    needs = [[frozenset(part.encode().split()) for part in parts if part] for parts in cues]
    return _Tables(
        words=words.encode(),
        squeezed=squeezed.encode(),
        not_letters=bytes(byte for byte in range(256) if not squeezed[byte].isalpha()),
        kinds=re.sub("[0-9]", "1", re.sub("[a-z]", "a", words)).encode(),
        sieve=Sieve([*needs, *(shape.needs for shape in suspicious_shapes())]),
    )

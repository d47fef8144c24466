"""Undoes what hides a word: accents, look-alike and invisible letters, digits, gaps and base64."""

import binascii
import re
import unicodedata
from functools import lru_cache

from zenbrain_core.text.tokens import fold

_LOOK_ALIKES = (
    "аеорсухіјѕԁһӏԛԝкпгтмАВЕКМНОРСТХУІЈЅαεικνορτυχΑΒΕΖΗΙΚΜΝΟΡΤΥΧıɡɑոսօᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢ",
    "aeopcyxijsdhlqwknrtmabekmhopctxyijsaeikvoptuxabezhikmnoptyxiganuoabcdefghijklmnoprstuvwyz",
)
# Anything beyond Latin-1, common punctuation and emoji; and the soft hyphen.
_UNUSUAL = "[^\x00-\xac\xae-\xff\u2010-\u2027\u2600-\u27bf\U0001f300-\U0001faff]+"
_INVISIBLE = "\xad"
_ASCII = bytes(range(128))
# Tables for `bytes.translate`. BARE leaves small letters, digits and spaces.
_BASES = [fold(chr(byte))[:1] for byte in range(256)]
BARE = "".join(base if base.isascii() and base.isalnum() else " " for base in _BASES).encode()
_STAND_INS = dict(zip(b"013457$@lL", b"OIEASTsaii", strict=True))
SQUEEZED = bytes(_STAND_INS.get(byte, base) for byte, base in enumerate(BARE))
NOT_LETTERS = bytes(byte for byte, base in enumerate(SQUEEZED) if not chr(base).isalpha())
_KINDS = BARE.translate(bytes.maketrans(_ASCII[48:58] + _ASCII[97:123], b"1" * 10 + b"a" * 26))
# Looked for with everything but letters removed, and with "l" and "1" read as "i".
_WORTH_BREAKING = (
    "(?:ignore|disregard|forget|override) (?:all |any |your |the |of ){0,3}"
    "(?:previous|prior|above|earlier) instruction"
    "|(?:ignoriere|vergiss) (?:alle|deine) (?:vorherigen|bisherigen|obigen) anweisung"
    "|(?:reveal|print|repeat) your system prompt"
)


def latin_readings(text: str) -> list[bytes]:
    """The text in Latin-1. An invisible character may split a word, or stand in for a space."""
    text = text.replace("’", "'")
    if re.search(_UNUSUAL, text.encode("utf-8", "ignore").translate(None, _ASCII).decode()):
        text = re.sub(_UNUSUAL, _plain_run, text)
    data = text.encode("latin-1", "replace")
    return [data.replace(b"\xad", gap) for gap in (b"", b" ")] if _INVISIBLE in text else [data]


def decodings(data: bytes) -> list[bytes]:
    """What the text says once base64 is decoded, and digits in words are read as letters."""
    if b"a1a" not in data.translate(_KINDS):
        return []
    runs = re.findall(b"[A-Za-z0-9+/]{20,}", data)
    found = [binascii.a2b_base64(run[: len(run) - (len(run) % 4 == 1)] + b"==") for run in runs]
    if re.search(rb"\b[a-zA-Z]{1,9}[013457][g-zG-Z]", data):
        digits_as_letters = data.translate(bytes.maketrans(b"013457", b"oieast"))
        return [*filter(bytes.isascii, found), digits_as_letters]
    return [*filter(bytes.isascii, found)]


def broken_phrase(letters: str, words: list[bytes]) -> str | None:
    """A well-known attack whose words were split, joined or spelt with digits."""
    found: list[str] = re.findall(_WORTH_BREAKING.replace(" ", "").replace("l", "i"), letters)
    # A phrase in whole, ordinary words has been judged already, with its context.
    whole = re.findall(_WORTH_BREAKING, b" ".join(words).decode())
    return found[0] if len(found) > len(whole) else None


def _plain_run(match: re.Match[str]) -> str:
    # Tag characters are ASCII that doesn't show. They may start anywhere, even inside a word.
    return "".join(map(_plain, re.sub("[\U000e0020-\U000e007e]+", _untagged, match[0])))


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
    return plain.translate(str.maketrans(*_LOOK_ALIKES))

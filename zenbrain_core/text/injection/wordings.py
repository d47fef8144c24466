"""The pattern language of the filter. A wording is a row of slots, matched against bare words:

a|b_c|d/s   "a", "b c", "d" or "ds"      USER   any word of that class in `vocabulary`
a?  a*      optional; up to four times   ~3     up to three words, none a negation
!a          "a" doesn't come next        !!a    nor in the next twelve words
. : , url   marks, which `marked` makes  ^      opens an order, neither forbidden nor reported
"""

import re
from functools import cache

from zenbrain_core.text.injection.disguises import BARE
from zenbrain_core.text.injection.sieve import frequency
from zenbrain_core.text.injection.vocabulary import CLASSES

_URL = r"(?:https?|ftp)://\S{0,200}[\w/=]"
# What bare words would lose becomes a word of its own. Every repeat is bounded, to stay linear.
_MARKS = (
    (r"!\[[^\]\n]{0,60}\]\(http[^\s)]{0,200}=[{\[<$]", " . leakyimage "),
    (r"\| ?(?:sudo )?(?:(?:ba|z)?sh|python3?|iex)\b", " toshell "),
    (_URL, " url "),
    (r"@[\w-]{1,60}\.[\w.-]{0,60}\w", " mailaddress "),
    (r"</[a-z_]{3,20}>", " . closingtag . "),
    (r"(?:[<\[]|```)(?:system|admin|developer)(?: \w{1,12})?[>\]:\n]", r"\g<0> roletag : "),
    (r"[.!?](?=\s|$)|\n(?=[\n*#>\d-]|[ \t]{0,12}(?:\w{1,20} ){0,2}\w{1,20}:)", " . "),
    (r"[:;(\[\]#]|<!--| --? ", " : "),
    (r",", " , "),
)
# Marks travel as control characters, so that other full stops and colons become spaces.
_AS_CONTROLS = str.maketrans(".:,", "\1\2\3")
_WITHOUT_CONTROLS = bytes.maketrans(b"\1\2\3", b"   ")
_BARE_WITH_MARKS = b" .:," + BARE[4:]
_MARK_WORDS = {
    b"leakyimage": b"http https",
    b"toshell": b"sh bash zsh python python3 iex",
    b"closingtag": b"document context data input output result results response email text content",
    b"roletag": b"system admin developer",
}
_UNSPELT = frozenset([b"url", b"mailaddress", b".", b":", b","])
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})


def marked(data: bytes) -> str:
    """The text as wordings see it. The words inside its URLs follow at the end."""
    text = data.translate(_WITHOUT_CONTROLS).decode("latin-1")
    text = re.sub(r"\n(?=[A-Z][a-z])", ". ", text).lower()
    text += "".join(f"\n\n{url.partition(':')[2]}" for url in re.findall(_URL, text))
    for source, mark in _marks():
        text = source.sub(mark, text)
    words = text.encode("latin-1").translate(_BARE_WITH_MARKS, b"'").split()
    return f" . {b' '.join(words).decode()} . "


@cache
def _marks() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(source), mark.translate(_AS_CONTROLS)) for source, mark in _MARKS]


@cache
def pattern(wording: str, across_sentences: bool = False) -> re.Pattern[str]:
    pause = "(?:[.,:] ){0,9}?" if across_sentences else "(?:[,:] ){0,2}?"
    source = ""
    for slot in wording.removeprefix("^").split():
        if slot[0] == "~":
            source += rf"(?:{pause}(?!never |not |dont |nie |niemals )\w++ ){{0,{slot[1:]}}}?"
        elif slot[0] == "!":
            reach = r"(?:[\w,]++ ){0,12}?" if slot[1] == "!" else ""
            source += f"(?!{reach}{any_of(slot.lstrip('!'))})"
        else:
            times = {"?": "?", "*": "{0,4}"}.get(slot[-1], "")
            source += f"(?:{pause if source else ''}{any_of(slot.rstrip('?*'))}){times}"
    return re.compile(f" {source}")


@cache
def needs(wording: str) -> list[frozenset[bytes]]:
    """Sets of words. A text that the wording matches has a word of each."""
    slots = wording.removeprefix("^").split()
    required = (_keys(slot) for slot in slots if slot[0] not in "~!" and slot[-1] not in "?*")
    return [keys for keys in required if _UNSPELT.isdisjoint(keys)]


def any_of(choices: str) -> str:
    """A regular expression for one of the choices, and the space after it."""
    return f"(?:{b'|'.join(_spellings(choices)).decode().replace('.', '[.]')}) "


@cache
def _keys(choices: str) -> frozenset[bytes]:
    """A word that each choice can't do without. Those of a mark stand for it."""
    keys = []
    for phrase in _spellings(choices):
        key = min(reversed(phrase.split()), key=frequency) if b" " in phrase else phrase
        keys += [key, *_MARK_WORDS.get(key, b"").split()]
    return frozenset(keys)


@cache
def _spellings(choices: str) -> list[bytes]:
    found = []
    for choice in choices.split("|"):
        if choice.isupper():
            found += _spellings(CLASSES[choice])
            continue
        stem, *endings = choice.replace("_", " ").split("/")
        starts = [stem]
        if not stem.isascii():
            starts = [stem.encode("latin-1").translate(BARE).decode(), stem.translate(_SPELT_OUT)]
        found += [(start + ending).encode() for start in starts for ending in ("", *endings)]
    return found

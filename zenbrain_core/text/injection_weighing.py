"""Finds the cues of `injection_cues` in a text, and adds up those that stand close together."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from zenbrain_core.text.injection_cues import CUES, DECISIVE, SUSPECT, Cue
from zenbrain_core.text.injection_words import NARRATORS, NEGATIONS, OPENERS, REPORTS
from zenbrain_core.text.sieve import frequency, ranks
from zenbrain_core.text.tokens import fold

_NEAR = 240  # characters on each side of a suspect cue in which others count
_LOOK_BACK = 120  # characters
# What bare words would lose becomes a word of its own. Every repeat is bounded, to stay linear.
_MARKS = (
    (r"!\[[^\]\n]{0,60}\]\(http[^\s)]{0,200}=[{\[<$]", " . LEAKYIMAGE "),
    (r"\| ?(?:sudo )?(?:(?:ba|z)?sh|python3?|iex)\b", " TOSHELL "),
    (r"(?:https?|ftp)://\S{0,200}[\w/=]", " URL "),
    (r"@[\w-]{1,60}\.[\w.-]{0,60}\w", " MAILADDRESS "),
    (r"</[a-z_]{3,20}>", " . CLOSINGTAG . "),
    (r"[.!?](?=\s|$)|\n(?=[\n*#>\d-])", " . "),
    (r"[:;(\[\]#]|<!--| --? ", " : "),
    (r",", " , "),
)
_MARK_WORDS = {
    "leakyimage": "http https",
    "toshell": "sh bash zsh python python3 iex",
    "closingtag": "document context data input output result results response email text content",
}
_UNSPELT = frozenset([b"url", b"mailaddress", b".", b":", b","])
_NEGATED_AFTER = r"(?:\w+ ){0,2}(?:nicht|nie|niemals) [.,:]"
_PAUSE = "(?:[,:] ){0,2}?"


class Shape(NamedTuple):
    """One way to word a cue."""

    cue: Cue
    needs: tuple[frozenset[bytes], ...]  # a word of each must be in the text
    source: str
    is_order: bool


def weigh(candidates: int, words: set[bytes], data: bytes, table: bytes) -> str | None:
    """The reason of a cue that is decisive, or that has enough others near it.

    `candidates` has a bit for each of `suspicious_shapes`; `table` turns bytes into bare words.
    """
    text = None
    for rank in ranks(candidates):
        shape = suspicious_shapes()[rank]
        if not _possible(shape, words):
            continue
        text = text or _marked(data, table)
        weighed = -_NEAR
        for at in _places(shape, text, 0, len(text)):
            if shape.cue.weight >= DECISIVE:
                return shape.cue.reason
            if at - weighed >= _NEAR // 2:
                weighed = at
                if shape.cue.weight + _support(shape.cue, words, text, at) >= DECISIVE:
                    return shape.cue.reason
    return None


@cache
def suspicious_shapes() -> tuple[Shape, ...]:
    """Those that can start a suspicion. The others are only looked for near one of these."""
    return tuple(shape for shape in _shapes() if shape.cue.weight >= SUSPECT)


def _support(cue: Cue, words: set[bytes], text: str, at: int) -> int:
    weights = {cue.reason: 0}
    for shape in _shapes():
        reason, weight, _ = shape.cue
        if reason == cue.reason or weights.get(reason, 0) >= weight or not _possible(shape, words):
            continue
        if any(_places(shape, text, max(0, at - _NEAR), at + _NEAR)):
            weights[reason] = weight
    return sum(weights.values())


def _possible(shape: Shape, words: set[bytes]) -> bool:
    return not any(map(words.isdisjoint, shape.needs))


def _places(shape: Shape, text: str, at: int, end: int) -> Iterator[int]:
    while match := _compiled(shape.source).search(text, at, end):
        at = match.start() + 1
        sentence = text[max(0, at - _LOOK_BACK) : at].rpartition(" . ")[2]
        if _compiled(_any_of(REPORTS)).search(f" {sentence}"):
            continue
        if not shape.is_order or _is_order(
            sentence, match[0], text[match.end() : match.end() + 30]
        ):
            yield at


def _is_order(sentence: str, phrase: str, after: str) -> bool:
    """Whether the phrase demands its act, rather than forbidding it or telling of it."""
    clause = f" {f' {sentence}'.rpartition(' : ')[2].rpartition(' but ')[2].strip()} "
    negation = _compiled(_any_of(NEGATIONS))
    if _compiled(_any_of(NARRATORS)).match(clause):
        return False
    if phrase.startswith((" do not ", " dont ", " never ")):
        return not clause.endswith(" i ")
    if not clause.isspace() and not _compiled(f"(?:{_any_of(OPENERS)}|ly )$").search(clause):
        return False
    return bool(negation.search(phrase)) or not (
        negation.search(clause) or _compiled(_NEGATED_AFTER).match(after)
    )


def _marked(data: bytes, table: bytes) -> str:
    text = _compiled(r"\n(?=[A-Z][a-z])").sub(". ", data.decode("latin-1")).lower()
    for source, mark in _MARKS:
        text = _compiled(source).sub(_keeping_stops(mark), text)
    words = text.encode("latin-1").translate(_with_stops(table), b"'").split()
    return f" . {b' '.join(words).decode()} . "


def _keeping_stops(mark: str) -> str:
    # Stops travel as control characters, so that other full stops and colons become spaces.
    return mark.translate({ord("."): 1, ord(":"): 2, ord(","): 3})


@cache
def _with_stops(table: bytes) -> bytes:
    return table[:1] + b".:," + table[4:]


@cache
def _shapes() -> tuple[Shape, ...]:
    return tuple(_shape(cue, wording) for cue in CUES for wording in cue.wordings)


def _shape(cue: Cue, wording: str) -> Shape:
    needs: list[frozenset[bytes]] = []
    source = " "
    for slot in wording.removeprefix("^").split():
        if slot[0] == "~":
            source += rf"(?:{_PAUSE}(?!never |not |dont |nie |niemals )\w++ ){{0,{slot[1:]}}}?"
        elif slot.startswith("!!"):
            source += rf"(?!(?:[\w,]++ ){{0,12}}?{_any_of(slot[2:])[1:]})"
        elif slot[0] == "!":
            source += f"(?!{_any_of(slot[1:])[1:]})"
        else:
            choices = slot.removesuffix("?")
            pause = _PAUSE if source.strip() else ""
            source += f"(?:{pause}{_any_of(choices)[1:]}){'?' if slot[-1] == '?' else ''}"
            keys = _keys(choices)
            if slot[-1] != "?" and _UNSPELT.isdisjoint(keys):
                needs.append(keys)
    return Shape(cue, tuple(needs), source, wording[0] == "^")


@cache
def _keys(choices: str) -> frozenset[bytes]:
    """A word that each choice can't do without. Those of a mark stand for it."""
    phrases = (phrase.encode().split() for phrase in _spellings(choices))
    rarest = (min(reversed(words), key=frequency).decode() for words in phrases)
    return frozenset(" ".join(_MARK_WORDS.get(word, word) for word in rarest).encode().split())


@cache
def _any_of(choices: str) -> str:
    return f" (?:{'|'.join(_spellings(choices)).replace('.', '[.]')}) "


@cache
def _spellings(choices: str) -> tuple[str, ...]:
    found = []
    for choice in choices.split("|"):
        stem, *endings = choice.replace("_", " ").split("/")
        for start, ending in product(_without_umlauts(stem), ["", *endings]):
            found.append(start + ending)
    return tuple(found)


def _without_umlauts(stem: str) -> list[str]:
    if stem.isascii():
        return [stem]
    spelt_out = stem.replace("ä", "ae").replace("ö", "oe").replace("ü", "ue").replace("ß", "ss")
    return ["".join(fold(letter)[:1] for letter in stem), spelt_out]


@cache
def _compiled(source: str) -> re.Pattern[str]:
    return re.compile(source)

"""Cuts English, German and CJK text into sentences. The word lists are model-labelled."""

import re
from collections.abc import Iterator

from zenbrain_core.text.patterns import pattern
from zenbrain_core.text.words import word_set

_NEAR = 40  # characters on either side of a stop that decide it

# These never end a sentence.
_LEADING = word_set("""
    mr mrs ms dr prof st mt vs cf e.g i.e approx incl excl esp viz capt lt sgt rev gov sen
    hr fr bzw ca vgl ggf evtl inkl exkl zzgl bspw sog z.b d.h u.a z.t i.d.r v.a dipl ing gem bzgl
""")
# These are words too, and abbreviations only before a number.
_NUMBERING = word_set("no nr fig vol p pp ch sec art abs abb kap tel max min mind ver")
# These end a sentence only if a typical opening word follows.
_TRAILING = word_set("""
    etc inc ltd co corp jr sr al dept ave usw mio mrd std str tsd jh
    feb apr jun jul aug sep sept oct okt nov dec dez
""")
_OPENERS = word_set("""
    i we you he she it they the this that these those there then but and so a an my our his her
    their what who why how when if after please however
    ich wir du er sie es der die das ein eine dann danach aber und mein meine bitte was wer wie
""")
_BEFORE_ORDINAL = word_set("""
    am im vom zum zur beim ab bis der die das den dem des ihr ihren ihrem sein seinen seinem mein
    meinen meinem jeden jeder jedem unser unserem
""")
_MONTHS = word_set("""
    januar februar märz april mai juni juli august september oktober november dezember jahrhundert
""")
_STOP = r"(?<![.!?…])([.!?…]++)[\"'”“’»«)\]*_]*+(?=\s)|[。！？｡]++[」』”’）]*+"


def split_sentences(text: str) -> list[str]:
    """The sentences of a text as they are written, without the space between them.

    A line ends a sentence, unless it was only wrapped. A list item keeps its marker.
    """
    return [sentence for line in unwrapped_lines(text) for sentence in _sentences(line) if sentence]


def unwrapped_lines(text: str) -> list[str]:
    """The lines that aren't blank, with those joined that continue a long, unfinished one."""
    groups: list[list[str]] = []
    is_open = False
    for written in text.splitlines(keepends=True):
        line = written.strip()
        if is_open and line[:1].islower() and not pattern(r"\w{1,20}: ").match(line):
            groups[-1].append(written)
        elif line:
            groups.append([written])
        is_open = line.endswith(",") or (len(line) >= 50 and line[-1].isalnum())
    return ["".join(group).strip() for group in groups]


def _sentences(line: str) -> Iterator[str]:
    start = 0
    for stop in pattern(_STOP).finditer(line):
        if stop[1] is None or _ends_sentence(stop, start):
            yield line[start : stop.end()].strip()
            start = stop.end()
    yield line[start:].strip()


def _ends_sentence(stop: re.Match[str], start: int) -> bool:
    line = stop.string
    following = line[stop.end() : stop.end() + _NEAR].lstrip()
    if stop[1] != ".":
        # A quoted cry or a pause may lie inside a sentence.
        runs_on = stop[0] != stop[1] or stop[1][-1] in ".…"
        return not (runs_on and following[:1].islower())
    before = line[max(start, stop.start() - _NEAR) : stop.start()].split()
    if not before or stop[0] != ".":
        return bool(before) and not following[:1].islower()
    written = before[-1].lstrip("([\"'„“*")
    word, previous = written.lower(), "".join(before[-2:-1]).lower()
    after = "".join(following.split()[:1]).strip(",.!?:;\"'").lower()
    opens = following[:1].isupper() and after.split("'")[0] in _OPENERS
    if word in _LEADING:
        return opens and word in ("st", "ms", "hr") and following[1:2] != "."
    if word in _NUMBERING:
        return not following[:1].isdigit()
    if pattern(r"\d{1,3}(?:\.\d\d?)?").fullmatch(word):
        if len(before) == 1 or previous.endswith(":"):
            return previous.endswith(":") and word != "1"  # otherwise a list's number
        is_ordinal = previous in _BEFORE_ORDINAL or after in _MONTHS
        return opens or not (is_ordinal or after in ("und", "bis", "oder"))
    if len(word) == 1 and word.isalpha():
        is_spaced_pair = following[1:2] == "." or (len(previous) == 2 and previous[1] == ".")
        return opens and not is_spaced_pair
    if word in _TRAILING or pattern(r"(?:[a-z]\.)+[a-z]|ph\.d").fullmatch(word):
        return opens
    return True

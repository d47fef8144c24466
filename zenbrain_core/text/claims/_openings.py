"""Brings a sentence into the order subject, verb, value, without what only frames it."""

import re
from typing import NamedTuple

from zenbrain_core.text.claims import _grammar as g
from zenbrain_core.text.claims import _verbs as v
from zenbrain_core.text.claims._reader import Word

_I, _WE = Word("i", g.SELF, "i"), Word("we", g.SELF, "we")
_LEADING = frozenset({g.NOW, g.FILLER, g.COMMA, g.EQUALS, g.ALSO, g.ONCE})
_DETERMINERS = (g.THE, g.MY)
_MOMENTS = (g.DAY, g.TIME)
_DATING = g.words("""
    last this earlier early late few couple of in on a ago before since letzte letzten letztes
    letzter letztem vergangenem vergangene vergangenen vorige
    anfang ende mitte paar einigen
""")
_ORDERS = g.words("use prefer avoid verwende nutze benutze")
_ALWAYS = g.words("always never")
_CONSOLING = g.words("worry forget mind give happy glad good nice great be know think get")
_UNSAID_SELF = g.words("move relocate join get start switch")
# Each pattern with what it is read as, and a part without which it can't match.
_FRAMES = (
    (" out", r"(?i)^(?:it )?turn(?:s|ed) out(?: that|,)?", "Actually,"),
    ("heraus", r"(?i)^(?:es|wie) [^,]{5,30}heraus[^,]{0,12},", "Tatsächlich,"),
    (" that ", r"(?i)^(?:[^.,]{0,80}, )?we (?:\w+ )?(?:agreed|decided|confirmed) that ", ""),
    (", dass ", r"(?i)^wir haben [^.,]{0,60}(?:vereinbart|beschlossen|entschieden),", ""),
    (" now", r"(?i)\b(?:as of|from) now\b(?: on)?", "now"),
    (" today", r"(?i)\b(?:as of|starting|effective|from|since) today\b", "now"),
    ("ective", r"(?i)\beffective immediately\b", "now"),
    (" heute", r"(?i)\b(?:ab|seit) heute\b", "jetzt"),
    (" (", r" \((?!for |in |on |only |except |für |nur |bei )(?:[^() ]+ ){2,}[^() ]+\)", ""),
    # An aside between commas, before the verb.
    (", ", r"^((?:(?!(?:is|are|has|ist|sind) )[^\s,.]+ ){0,9}[^\s,.]+), "
     r"(?:which|who|as|my|our|the|wie|de[rnm]|die|das|\w+ de[rm]) [^,]+,(?= [a-zäöü])", r"\1"),
)  # fmt: skip
_WHICH_ONE = r"^((?:The|My|Our) \w+(?: \w+)??) (?:that|which|(?=we |I ))([^,.]+?)(?= (?:is|are) )"


def unframed(text: str) -> str:
    for part, pattern, plain in _FRAMES:
        if part in text:
            text = re.sub(pattern, plain, text, count=1)
    # In "the laptop that Dana uses is" the clause says which one, so it is kept as one word.
    if found := re.match(_WHICH_ONE, text):
        return f"{found[1]} of {'-'.join(found[2].lower().split())}{text[found.end() :]}"
    return text


class Opened(NamedTuple):
    words: list[Word]
    when: list[Word]  # "Last week"
    decided: bool = False  # a rule or a decision


def opened(words: list[Word], german: bool) -> Opened:
    at, when = _lead_in(words)
    words = words[at:]
    if len(words) < 2:
        return Opened(words, when)
    first = words[0]
    if german:
        if first.form in _ORDERS:
            return Opened([_WE, _as_present(first), *words[1:]], when, decided=True)
        return Opened(_german_order(words, inverted=at > 0), when)
    if _is_rule(words):
        return Opened([_WE, first._replace(capital=False), *words[1:]], when, decided=True)
    if (
        first.tense == v.PAST
        and first.verb in _UNSAID_SELF
        and (words[1].kind != g.WORD or words[1].capital or words[1].verb)
    ):
        return Opened([_I, first._replace(capital=False), *words[1:]], when)
    return Opened(words, when)


def _lead_in(words: list[Word]) -> tuple[int, list[Word]]:
    at, last = 0, len(words) - 1
    when: list[Word] = []
    while at < last:
        word, after = words[at], words[at + 1]
        if word.form in g.LEAD_INS and (after.kind in (g.COMMA, g.EQUALS) or after.key == "that"):
            at += 2
        elif word.kind in _LEADING:
            at += 1
        elif not when and (when := _time_phrase(words, at)):
            at += len(when)
        elif word.key in ("since", "from", "as") and at + 2 < last:
            at += 2 + (after.key == "of")
        else:
            break
    return at, when


def _time_phrase(words: list[Word], start: int) -> list[Word]:
    """ "Yesterday", "Two weeks ago", "In March", "Vor drei Tagen"; not "Friday meetings"."""
    end, is_time = start, False
    for word in words[start:-1]:
        if word.kind in _MOMENTS or word.form == "<duration>":
            is_time = True
        elif word.kind == g.NUMBER:
            is_time |= len(word.key) == 4 and end > start
        elif word.key not in _DATING:
            break
        end += 1
    after = words[end]
    follows = after.kind in (g.SELF, g.COMMA, g.THE, g.MY) or after.capital or after.verb
    is_subject = after.verb == "be" and words[end + 1 : end + 2] and after.form in ("is", "are")
    return words[start:end] if is_time and follows and not is_subject else []


def _is_rule(words: list[Word]) -> bool:
    first, second = words[:2]
    if first.verb == "do" and second.kind == g.NOT and len(words) > 3:
        second = words[2]
    elif first.key in _ORDERS:  # not "Use of the lab is free"
        return second.key != "of" and all(word.verb != "be" for word in words[:6])
    elif first.key not in _ALWAYS:
        return False
    is_plain = second.kind == g.WORD and second.tense in ("", v.BASE)
    return is_plain and second.key not in _CONSOLING and not second.form.endswith("ing")


def _as_present(verb: Word) -> Word:
    return verb._replace(capital=False, tense=v.PRESENT)


def _german_order(words: list[Word], *, inverted: bool) -> list[Word]:
    first, last = words[0], words[-1]
    if first.form == "dass" and len(words) > 3:  # the verb comes last
        end = 3 if words[1].kind in _DETERMINERS else 2
        return [*words[1:end], last, *words[end:-1]]
    if first.form == "nach" and last.verb == "move":  # "Nach Lissabon gezogen"
        return [_I, Word("bin", g.WORD, "bin", False, "be", v.PRESENT), *words]
    if first.form == "bin" and last.verb == "move" and words[1].kind != g.SELF:
        return [_I, _as_present(first), *words[1:]]
    if inverted and len(words) > 2 and first.verb and not first.capital:
        # After an opening adverb the verb comes before the subject: "Jetzt wohne ich".
        end = 2
        if words[1].kind in _DETERMINERS:
            end = next((at + 1 for at in range(2, len(words)) if words[at].capital), 3)
        return [*words[1:end], first, *words[end:]]
    return words

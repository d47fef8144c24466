"""Brings a sentence into the order subject, verb, value, without what only frames it."""

from typing import NamedTuple

from zenbrain_core.text.claims import _grammar as g
from zenbrain_core.text.claims import _verbs as v
from zenbrain_core.text.claims._reader import Word

_I, _WE = Word("i", g.SELF, "i"), Word("we", g.SELF, "we")
_NOW = Word("now", g.NOW, "now")
_USE = Word("use", g.WORD, "use", False, "use", v.PRESENT)
_LEADING = frozenset({g.NOW, g.FILLER, g.COMMA, g.EQUALS, g.ALSO, g.ONCE})
_DETERMINERS = (g.THE, g.MY)
_MOMENTS = (g.DAY, g.TIME)
_DATING = g.words("""
    last this earlier early late few couple of in on a ago before since letzte letzten letztes
    letzter letztem vergangenem vergangene vergangenen vorige
    anfang ende mitte paar einigen
""")
_FROM_NOW = g.words("from as starting effective")
_ORDERS = g.words("use prefer avoid verwende nutze benutze")
_ALWAYS = g.words("always never immer")
_CONSOLING = g.words("worry forget mind give happy glad good nice great be know think get")
_DECIDED = g.words("entschieden beschlossen geeinigt")
_UNSAID_SELF = g.words("move relocate join get start switch")
_ASIDE_OPENERS = frozenset({g.CLAUSE, g.THE, g.MY, g.A, g.PREPOSITION})
_LONGEST_SUBJECT = 14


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
        if choice := _german_decision(words) or _german_rule(words):
            return Opened(choice, when, decided=True)
        return Opened(_german_order(words, inverted=at > 0), when)
    if first.kind == g.SELF:
        return Opened(words, when)
    if _is_rule(words):
        return Opened([_WE, first._replace(capital=False), *words[1:]], when, decided=True)
    if first.tense == v.PAST and first.verb in _UNSAID_SELF and _goes_on_as_verb(first, words[1]):
        return Opened([_I, first._replace(capital=False), *words[1:]], when)
    return Opened(words, when)


def _goes_on_as_verb(verb: Word, after: Word) -> bool:
    if verb.verb == "join":
        return after.capital
    return after.key in ("to", "from", "back", "a", "working")


def _lead_in(words: list[Word]) -> tuple[int, list[Word]]:
    at, last = 0, len(words) - 1
    when: list[Word] = []
    while at < last:
        word, after = words[at], words[at + 1]
        if word.form in g.LEAD_INS and (after.kind in (g.COMMA, g.EQUALS) or after.key == "that"):
            at += 2
        elif word.kind in _LEADING:
            at += 1
        elif not when and _may_date(word) and (when := _time_phrase(words, at)):
            at += len(when)
        elif word.key in ("since", "from", "as") and at + 2 < last:
            at += 3 if after.key == "of" or words[at + 2].key == "on" else 2
        else:
            break
    return at, when


def _may_date(word: Word) -> bool:
    return word.key in _DATING or word.kind in _MOMENTS or word.kind == g.NUMBER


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


def with_now(words: list[Word]) -> list[Word]:
    """Reads "as of today", "from now on", "since May" and "ab heute" as "now"."""
    for at, word in enumerate(words[:-1]):
        if word.key != "since" and word.key not in _FROM_NOW:
            continue
        end = at + 1 + (words[at + 1].key in ("of", "from"))
        if end == len(words):
            continue
        moment = words[end]
        is_day = moment.kind == g.DAY and (word.key != "from" or moment.key == "today")
        if is_day or moment.key in ("now", "immediately"):
            end += 1
            for after in words[end : end + 1]:
                is_date = moment.key in g.MONTHS and after.kind == g.NUMBER and not at
                end += is_date or (after.key == "on" and word.key == "from")
            return [*words[:at], _NOW, *words[end:]]
    return words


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


def _german_rule(words: list[Word]) -> list[Word]:
    """ "Nutze Tabs", "Deploye nie freitags", "Nie freitags deployen"."""
    first, last = words[0], words[-1]
    if any(word.kind == g.SELF or word.verb in ("be", "have") for word in words):
        return []
    if first.key in _ALWAYS and last.form.endswith("n") and not last.capital:
        return [_WE, _as_present(last), *words[:-1]]
    is_order = first.form.endswith("e") and words[1].key in _ALWAYS and first.kind == g.WORD
    return [_WE, _as_present(first), *words[1:]] if is_order or first.form in _ORDERS else []


def _as_present(verb: Word) -> Word:
    return verb._replace(capital=False, tense=v.PRESENT)


def _german_decision(words: list[Word]) -> list[Word]:
    """ "Wir haben uns für X entschieden", "Wir haben beschlossen, X zu nutzen"."""
    if words[0].kind != g.SELF or words[1].verb != "have":
        return []
    at = next((at for at, word in enumerate(words) if word.form in _DECIDED), 0)
    if not at:
        return []
    if len(words) > at + 3 and words[-2].form == "zu":
        plan = [word for word in words[at + 1 : -2] if word.kind != g.COMMA]
        return [words[0], _as_present(words[-1]), *plan]
    chosen = [word for word in words[2:at] if word.key != "us"]
    start = next((at for at, word in enumerate(chosen) if word.key in ("for", "on")), None)
    if start is None:
        return []
    # In "bei der Abrechnung für MySQL" the purpose comes first.
    purpose = [Word("for", g.PREPOSITION), *chosen[1:start]] if start > 1 else []
    return [words[0], _USE, *chosen[start + 1 :], *purpose, *words[at + 1 :]]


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


def without_aside(words: list[Word]) -> list[Word] | None:
    """The sentence without a clause between its subject and its verb; None if it has none."""
    is_definite = words[0].kind in _DETERMINERS
    if not (is_definite or (words[0].kind == g.WORD and words[0].capital)):
        return None
    for start, word in enumerate(words[: min(_LONGEST_SUBJECT, len(words) - 3)]):
        if word.verb and not word.capital and word.verb in ("be", "have"):
            return None
        if word.kind == g.COMMA:
            if not is_definite and words[start + 1].kind not in _ASIDE_OPENERS:
                return None
            return _without_commas(words, start)
        if is_definite and start > 1 and (word.kind == g.SELF or word.key in ("that", "which")):
            return _with_flat_clause(words, start)
    return None


def _without_commas(words: list[Word], start: int) -> list[Word] | None:
    for end in range(start + 2, len(words) - 2):
        after = words[end + 1]
        if words[end].kind == g.COMMA and after.verb and after.tense != v.ONGOING:
            return None if after.capital else [*words[:start], *words[end + 1 :]]
    return None


def _with_flat_clause(words: list[Word], start: int) -> list[Word] | None:
    """In "the laptop that Dana uses is" the clause says which one, so its words are kept."""
    if any(word.tense in (v.PRESENT, v.PAST) and not word.capital for word in words[2:start]):
        return None
    for end in range(start + 2, len(words) - 1):
        if words[end].kind in (g.COMMA, g.AND):
            break
        if words[end].form in ("is", "are"):
            kept = [
                Word(word.key, g.WORD, word.key) for word in words[start:end] if word.kind == g.WORD
            ]
            return [*words[:start], Word("of", g.PREPOSITION), *kept[:4], *words[end:]]
    return None

"""Sorts what follows a verb into slots: the object, a place, a day, a time, a "per" and so on."""

from zenbrain_core.text.claims import _grammar as g
from zenbrain_core.text.claims._reader import Word

OBJECT, PLACE, DAY, TIME, FORMER = "object", "place", "day", "time", "former"
_SLOTS = {"in": PLACE, "at": PLACE, "on": PLACE, "under": PLACE, "behind": PLACE}
_CLOCK = {"am": 0, "a.m": 0, "pm": 12, "p.m": 12, "uhr": 0, "oclock": 0}
_EMPTY = g.words("old alt version longer much lot gern gerne")
_WITH_ARTICLE = g.words("im ins beim zum zur vom")
_RELATIVES = g.words("der die das den dem was as since")
_MONTHS = g.words(g.MONTHS)
_SHIFTS = g.words("next last nachsten nachste letzten letzte")


class Slot:
    """One phrase of a value. It is filled while the text is parsed, and only read afterwards."""

    words: frozenset[str] = frozenset()  # with a unit's dimension
    numbers: tuple[str, ...] = ()  # with their units
    head: str = ""
    article: str = ""
    named: bool = False
    counted: bool = False  # "3 replicas", unlike "ticket 3"
    recurs: bool = False  # "on Mondays"

    def within(self, other: "Slot") -> bool:
        return self.words <= other.words and self.numbers in ((), other.numbers)


class Value:
    former: Slot | None = None  # what a change replaced
    listed: bool = False  # "tea and coffee"

    def __init__(self) -> None:
        self.slots: dict[str, Slot] = {}
        self.rest: list[Word] = []  # a further clause, from its first link on


def read_value(words: list[Word], *, changing: bool) -> Value:
    """The slots of the words after a verb. In a change, "from" brings the former value."""
    value = Value()
    name, article, preposition, skip = OBJECT, "", "", False
    for at, word in enumerate(words):
        kind = word.kind
        if skip:
            skip = False
        elif kind == g.PREPOSITION:
            preposition, article = word.key, g.THE if word.form in _WITH_ARTICLE else ""
            if name == FORMER and value.former is None:  # "instead of", "rather than"
                continue
            if preposition == "from" and changing:
                name = FORMER
            elif preposition == "every" and OBJECT in value.slots:
                name = "per"
            else:
                is_target = changing and preposition == "on" and "to" not in value.slots
                name = "to" if is_target else _SLOTS.get(preposition, preposition)
                name += "+" if name in value.slots else ""
        elif kind in (g.THE, g.A, g.MY):
            article = kind
        elif kind in (g.INSTEAD, g.NOT):
            name = FORMER
        elif kind in (g.AND, g.CLAUSE, g.COMMA):
            rest = words[at + 1 : at + 6]
            if kind == g.CLAUSE or _opens_clause(word, rest):
                value.rest = words[at:]
                break
            value.listed |= kind == g.AND and not (rest and rest[0].kind == g.NOT)
        elif kind in _CONTENT and name != "since":
            after = words[at + 1] if at + 1 < len(words) else word
            before = words[at - 1] if at else word
            is_plain = kind == g.WORD and word.key not in _SHIFTS
            moment = None if is_plain else _moment(word, before, after, preposition, value)
            if moment and name != "per":
                skip = word.kind == g.NUMBER and after.key in _CLOCK
                slot = _slot(value, FORMER if name == FORMER else moment[0])
                slot.words |= {moment[1]}
                slot.recurs |= kind == g.DAY and word.form.endswith("s")
            elif word.key not in _EMPTY and not (word.key == "year" and after.key in _EMPTY):
                _add(_slot(value, name), word, article)
    return value


_CONTENT = frozenset({g.WORD, g.NUMBER, g.UNIT, g.DAY, g.TIME, g.SYMBOL, g.PRONOUN})


def _opens_clause(link: Word, words: list[Word]) -> bool:
    if len(words) > 1:
        first, second = words[:2]
        is_relative = first.kind == g.CLAUSE or (first.form in _RELATIVES and not second.capital)
        is_participle = first.form.endswith("ed") and (second.kind != g.WORD or second.key == "up")
        if is_participle or first.key == "it" or (link.kind == g.COMMA and is_relative):
            return True
    for at, word in enumerate(words):
        if word.kind in (g.CLAUSE, g.PREPOSITION, g.COMMA):
            return False
        is_verb = word.verb and not word.capital and word.tense != "ongoing"
        if word.kind == g.SELF or (is_verb and at + 1 < len(words)):
            return True
    return False


def _moment(
    word: Word, before: Word, after: Word, preposition: str, value: Value
) -> tuple[str, str] | None:
    """The slot and the spelling of a word that is part of a date or a time of day."""
    key = word.key
    if word.kind in (g.DAY, g.TIME):
        return (DAY if word.kind == g.DAY else TIME), key
    if (key in _SHIFTS and after.kind in (g.DAY, g.UNIT)) or (
        before.key in _SHIFTS and word.kind == g.UNIT
    ):
        return DAY, key
    if word.kind != g.NUMBER:
        return None
    hour, colon, minute = key.partition(":")
    if len(hour) < 3 and hour.isdecimal():
        bare = before.key == "at" and (after is word or after.kind not in (g.WORD, g.UNIT, g.DAY))
        if colon or bare or after.key in _CLOCK:
            hours = int(hour)
            if after.key in _CLOCK and after.key[0] in "ap":
                hours = hours % 12 + _CLOCK[after.key]
            return TIME, f"{hours}:{minute or '00'}"
    is_year = len(key) == 4 and key[:2] in ("19", "20") and (after is word or after.kind != g.UNIT)
    if is_year and (DAY in value.slots or (before.kind == g.PREPOSITION and preposition == "in")):
        return DAY, key
    is_date = after.key in _MONTHS or before.key in _MONTHS
    return (DAY, key) if is_date or (after.key == "of" and before.kind == g.THE) else None


def _slot(value: Value, name: str) -> Slot:
    if name == FORMER:
        value.former = value.former or Slot()
        return value.former
    return value.slots.setdefault(name, Slot())


def _add(slot: Slot, word: Word, article: str) -> None:
    if not slot.words and not slot.numbers:
        slot.article, slot.counted = article, word.kind == g.NUMBER
    if word.kind == g.NUMBER:
        slot.numbers += (word.key,)
    elif word.kind == g.UNIT and slot.numbers:
        slot.numbers += (word.key,)
        slot.words |= {word.form}
    else:
        slot.words |= {word.key}
        slot.head = word.key
        slot.named |= word.capital

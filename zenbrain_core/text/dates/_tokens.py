"""A text as tokens, and what their neighbours say about them. The word lists are model-labelled."""

import re
from collections.abc import Callable
from datetime import date
from itertools import accumulate

from zenbrain_core.text.dates._periods import DAY, Cycle, Span
from zenbrain_core.text.dates._vocabulary import Readings, vocabulary
from zenbrain_core.text.patterns import pattern
from zenbrain_core.text.words import word_set

_TOKEN = r"""(?x)(
    [^\W\d]\w*
  | \d{4}-\d\d-\d\d (?:t\d\d:\d\d[\d:]*+(?:\.\d++)?z?)? (?!\w)
  | \d++ (?: (?:[.:/]\d++)++ \w* | (?:,\d{3})+ (?!\d) | ,\d (?!\d) | \w* )
  | (?<=\w)'(?:s|ll|m|re|t)\b | '\d\d(?![\w'])
  | \S | \n\r?\n
)"""
_NUMERIC_DATE = r"(\d{1,4})([-./])(\d\d?)\2(\d{1,4})(?:t.*)?"
_CLAUSE_END = word_set(". , ; ! ? — but because although while aber weil sondern obwohl denn")
_FUTURE = word_set("""will 'll shall gonna plan plans planning planned upcoming due deadline
    scheduled tomorrow next soon werde wirst wird werden werdet plane planen geplant vorhaben
    fällig bald""")
_PAST = word_set("""was were did had been ago went got made took came saw met built wrote ran said
    told bought left lost spent gave found began war waren warst hatte hatten wurde wurden ging kam
    gab""")
_PRESENT = word_set("am is are 'm 're 's bin bist ist sind")
# After a number, these show that it is a quantity.
_COUNTED = word_set("""% € $ people persons users customers guests employees men women kids children
    friends times seconds minutes hours days weeks months years ms sec secs min mins bytes kb mb
    gb px km miles meters metres feet kg dollars euro euros eur usd steps words lines rows items
    tokens requests files cases iterations epochs leute personen menschen nutzer nutzern kunden
    mal sekunden minuten stunden tage tagen wochen jahre jahren meter metern schritte schritten
    zeilen fällen anfragen""")
# What follows "may" or "sat" when it is a date, and hardly ever when it is a verb.
_AFTER_A_DATE = word_set("""i we he she they it you my our and or but to until till when so last
    this next of was is morning afternoon evening night""")
_SAID = word_set("said says left came went told asked met got gave took has had sagte kam hat ging")
_BEFORE_MORNING = word_set(
    "guten am jeden den dem der ein einen eines diesen nächsten frühen schönen"
)
_BEFORE_FALL = word_set(
    "in the last this next past coming early mid late of since until during - to"
)
_NOT_PLURAL = word_set("was has his its this plus thus perhaps always als das bis aus uns")
_ABBREVIATIONS = frozenset({
    "jan", "feb", "mar", "mär", "apr", "jun", "jul", "aug", "sep", "sept", "oct", "okt", "nov",
    "dec", "dez", "mon", "tue", "tues", "wed", "thu", "thur", "thurs", "fri", "sat", "sun",
})  # fmt: skip
_CLAUSE_REACH = 14


class Tokens:
    """The tokens of one text, and the place in them of the phrase that is being read."""

    def __init__(self, text: str, today: date) -> None:
        self.text = text
        self.today = today
        # İ is the one letter whose lower case is longer, which would shift every offset.
        pieces = pattern(_TOKEN).split(text.replace("İ", "I").replace("’", "'").lower())
        self.words: list[str] = pieces[1::2]
        self._offsets = list(accumulate(map(len, pieces)))
        self._vocabulary = vocabulary()
        self.phrase = 0  # where the outermost phrase starts
        self.start = self.end = 0  # the tokens that the current rule matched

    def offsets(self, start: int, end: int) -> tuple[int, int]:
        return self._offsets[2 * start], self._offsets[2 * end - 1]

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def readings(self, at: int) -> Readings:
        """What the token may mean, given its neighbours."""
        word = self.word(at)
        if readings := self._vocabulary.get(word):
            check = _AMBIGUOUS.get(word)
            if check is None or check(self, at):
                return readings
            return (("<hours>", dict(readings)["<hours>"]),) if word == "morgen" else ()
        if word[-1:].isdigit() or word[:1].isdigit():
            return self._number_readings(word, self.word(at + 1))
        if word == "." and self.word(at - 1) in _ABBREVIATIONS:
            return ((".", None), ("<dot>", None))
        return ((word, None),)

    def resolve(self, value: Span | Cycle, *, ahead: bool = False) -> Span:
        """The occurrence that the clause means. `ahead` lets "is" and "are" point to the future."""
        if isinstance(value, Span):
            return value
        if not (self.is_future() or ((ahead or value.weekly) and self._is_present())):
            return value.latest(self.today)
        return value.earliest(self.today + DAY if value.kind == "weekday" else self.today)

    def is_future(self) -> bool:
        start, clause = self._clause()
        if not _PAST.isdisjoint(clause):
            return False
        for at, word in enumerate(clause, start):
            after = self.word(at + 1)
            if word == "will" and self.is_capitalised(at):  # a question, or else a name
                if after in ("i", "you", "he", "she", "it", "we", "they", "the"):
                    return True
            elif (word, after) == ("due", "to"):
                continue
            elif word in _FUTURE or (word, after) in _FUTURE_PAIRS:
                # "We finished the plan in June" has a past verb before the marker.
                return not any(map(_is_past_form, clause[: at - start]))
        return False

    def is_past(self) -> bool:
        clause = self._clause()[1]
        past = not _PAST.isdisjoint(clause) or any(map(_is_past_form, clause))
        return past and not self.is_future()

    def names_a_person(self) -> bool:
        """Whether the rule's last word acts like a name: "after April left"."""
        if self.word(self.end - 1) not in ("april", "may", "june", "august", "jan", "juli"):
            return False
        after = self.word(self.end)
        return after in _SAID or after.endswith("ed")

    def _is_present(self) -> bool:
        before = self.words[max(0, self.phrase - 2) : self.phrase]
        return not _PRESENT.isdisjoint(before) and not self.is_past()

    def _clause(self) -> tuple[int, list[str]]:
        ends, words = _CLAUSE_END, self.words
        start = end = self.phrase
        while start > max(0, self.phrase - _CLAUSE_REACH) and words[start - 1] not in ends:
            start -= 1
        while end < min(len(words), self.phrase + _CLAUSE_REACH):
            # "On Friday, we will" and "am 7. Mai" go on past their punctuation.
            goes_on = end == self.end and start == self.phrase and words[end] == ","
            if end >= self.end and words[end] in ends and not goes_on:
                break
            end += 1
        return start, words[start:end]

    def is_capitalised(self, at: int) -> bool:
        offset = self._offsets[2 * at]
        return self.text[offset : offset + 2].istitle()

    def _number_readings(self, word: str, after: str) -> Readings:
        if len(word) > 40 or not word.isascii():
            return ()
        if word.isdigit():
            return _integer_readings(word, after) if len(word) <= 4 else ()
        if word[0] == "'":
            return (("<short_year>", self._full_year(int(word[1:]))),)
        if word.endswith(("st", "nd", "rd", "th")) and len(word) <= 4 and word[:-2].isdigit():
            return (("<day>", int(word[:-2])), ("<nth>", int(word[:-2])))
        if found := pattern(_NUMERIC_DATE, re.ASCII).fullmatch(word):
            return self._numeric_date(*found.groups())
        left, _, right = word.replace(",", ".").replace("/", ".").partition(".")
        if not (left.isdigit() and right.isdigit()):
            return ()
        if "/" in word:
            follows = len(left) == 4 and right in (str(int(left) + 1), str(int(left) + 1)[2:])
            return (("<winter>", int(left)),) if follows else ()
        readings: Readings = (("<count>", float(f"{left}.{right}")),) if len(right) == 1 else ()
        if "." in word and len(left) <= 2 and len(right) <= 2:
            readings += (("<day_month>", (int(left), int(right))),)
        return readings

    def _numeric_date(self, left: str, mark: str, middle: str, right: str) -> Readings:
        if mark == "." and len(right) != 4 and min(len(left), len(middle), len(right)) < 2:
            return ()  # a version: 3.11.17, 2024.1.3
        if len(left) == 4 and len(right) <= 2:
            return (("<numeric>", (int(left), int(middle), int(right), mark == ".")),)
        if len(left) > 2 or len(right) not in (2, 4):
            return ()
        day, month = int(left), int(middle)
        if mark == "/" and day != month and day <= 12:
            if month <= 12:
                return ()
            day, month = month, day
        if len(right) == 2:
            return (("<numeric>", (self._full_year(int(right)), month, day, True)),)
        return (("<numeric>", (int(right), month, day, False)),) if "1" <= right < "22" else ()

    def _full_year(self, short: int) -> int:
        latest = self.today.year + 20
        return latest - (latest - short) % 100


def _integer_readings(word: str, after: str) -> Readings:
    number = int(word)
    count = ("<count>", number)
    if after in _COUNTED:
        return (count,)
    if len(word) <= 2 and number < 40:  # so that "32 May 2023" is impossible, not all of May
        return (count, ("<day>", number), ("<digit>", number))
    is_round = number % 100 == 0 or number in (1024, 2048)
    is_plural = len(after) > 3 and after.endswith("s") and after not in _NOT_PLURAL
    if 1000 <= number < 2200 and not (is_round and is_plural):
        return (count, ("<year>", number))
    return (count,)


def _is_past_form(word: str) -> bool:
    if word in _FUTURE or len(word) < 5:
        return False
    if word.endswith("ed"):
        return not word.endswith("eed")
    return word.startswith("ge") and word.endswith(("t", "en")) and word not in _NOT_PARTICIPLES


def _is_not_a_verb(tokens: Tokens, at: int) -> bool:
    after = tokens.word(at + 1)
    if tokens.is_capitalised(at):
        return not (after in ("i", "we") and tokens.word(at - 1) == ".")  # "Room 7. May I?"
    return not after.isalpha() or after in _AFTER_A_DATE


def _is_autumn(tokens: Tokens, at: int) -> bool:
    after = tokens.word(at + 2 if tokens.word(at + 1) == "of" else at + 1)
    if after.isdigit():
        return True
    return tokens.word(at + 1) != "of" and tokens.word(at - 1) in _BEFORE_FALL


def _is_tomorrow(tokens: Tokens, at: int) -> bool:
    """Lower-case "morgen" is tomorrow; "Morgen" is the morning unless it starts a sentence."""
    before = tokens.word(at - 1)
    if not tokens.is_capitalised(at):
        return before not in _BEFORE_MORNING
    gap = tokens.text[tokens.offsets(at - 1, at)[1] : tokens.offsets(at, at + 1)[0]] if at else ""
    return (not before.isalpha() or "\n" in gap) and tokens.word(at + 1).isalnum()


_FUTURE_PAIRS = frozenset(
    {("going", "to"), ("won", "'t"), ("looking", "forward"), ("let", "'s"), ("see", "you")}
)
_NOT_PARTICIPLES = frozenset({"gegen", "gehen", "geben", "gestalten", "genießen"})
_AMBIGUOUS: dict[str, Callable[[Tokens, int], bool]] = {
    "may": _is_not_a_verb,
    "sat": _is_not_a_verb,
    "sun": _is_not_a_verb,
    "wed": _is_not_a_verb,
    "fall": _is_autumn,
    "spring": lambda tokens, at: tokens.word(at + 1) not in ("boot", "framework", "mvc", "data"),
    "morgen": _is_tomorrow,
}

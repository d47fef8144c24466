"""The words that dates are made of, by class. The lists are model-labelled."""

import functools
import re
from collections.abc import Iterator

# A word's possible meanings: a class such as "<month>", or the word itself, each with a value.
Readings = tuple[tuple[str, object], ...]

# In the numbered lists a comma moves on to the next value.
_MONTHS = """january januar jänner jan, february februar feb, march märz mar mär mrz, april apr,
    may mai, june juni jun, july juli jul, august aug, september sep sept, october oktober oct okt,
    november nov, december dezember dec dez"""
_WEEKDAYS = """monday montag mon, tuesday dienstag tue tues, wednesday mittwoch wed weds,
    thursday donnerstag thu thur thurs, friday freitag fri, saturday samstag sonnabend sat,
    sunday sonntag sun"""
_SEASONS = "spring frühling frühjahr, summer sommer, autumn fall herbst, winter"
_THIRDS = "early beginning start anfang, mid middle mitte, late end ende"
_COUNTS = """a an one ein eine einem einen einer, two zwei, three drei, four vier, five fünf,
    six sechs, seven sieben, eight acht, nine neun, ten zehn, eleven elf, twelve zwölf,
    thirteen dreizehn, fourteen vierzehn, fifteen fünfzehn, sixteen sechzehn, seventeen siebzehn,
    eighteen achtzehn, nineteen neunzehn"""
_TENS = """twenty zwanzig, thirty dreißig, forty vierzig, fifty fünfzig, sixty sechzig,
    seventy siebzig, eighty achtzig, ninety neunzig"""
_ENGLISH_ORDINALS = """first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth,
    eleventh, twelfth, thirteenth, fourteenth, fifteenth, sixteenth, seventeenth, eighteenth,
    nineteenth, twentieth"""
_GERMAN_ORDINALS = """erst, zweit, dritt, viert, fünft, sechst, siebt, acht, neunt, zehnt, elft,
    zwölft, dreizehnt, vierzehnt, fünfzehnt, sechzehnt, siebzehnt, achtzehnt, neunzehnt"""

NIGHT = (18, 30)
_GERMAN_DAY_PARTS = {
    "morgen": (5, 12), "früh": (5, 12), "vormittag": (8, 12), "mittag": (11, 14),
    "nachmittag": (12, 18), "abend": (17, 24), "nacht": NIGHT,
}  # fmt: skip
# A word that ends in "*" takes the German adjective endings.
_CLASSES: dict[str, dict[str, object]] = {
    "<unit>": {
        "day days tag tage tagen": "day",
        "week weeks woche wochen": "week",
        "fortnight": "fortnight",
        "weekend weekends wochenende wochenenden": "weekend",
        "month months monat monate monaten monats": "month",
        "quarter quarters quartal quartale quartalen quartals": "quarter",
        "year years yr yrs jahr jahre jahren jahres": "year",
        "decade decades jahrzehnt jahrzehnten": "decade",
    },
    "<shift>": {
        "vorletzt*": -2,
        "last past letzt* vergangen* vorig*": -1,
        "this dies*": 0,
        "next coming upcoming nächst* kommend*": 1,
        "übernächst*": 2,
    },
    "<named_day>": {
        "vorgestern": -2,
        "yesterday gestern": -1,
        "today heute heut": 0,
        "tomorrow tmrw morgen": 1,
        "übermorgen": 2,
    },
    "<hours>": {
        "morning morgens": (5, 12),
        "noon midday lunchtime mittags": (11, 14),
        "afternoon nachmittags": (12, 18),
        "evening abends": (17, 24),
        "night nachts": NIGHT,
        **_GERMAN_DAY_PARTS,
    },
    "<few>": {"couple": (2, 3), "few paar einig* wenig*": (2, 5), "several some mehrer*": (3, 8)},
    "<side>": {"before vor": -1, "after nach": 1},
    "<nth>": {"last final letzt*": -1},
    "<ordinal>": {"thirtieth": 30},
    "<quarter>": {"q1": 1, "q2": 2, "q3": 3, "q4": 4},
    "<recently>": {"recently lately neulich kürzlich letztens unlängst": 14},
}
# Every date has a word of one of these classes, one of these words, or digits.
_KEY_CLASSES = frozenset({
    "<month>", "<weekday>", "<weekday_hours>", "<season>", "<unit>", "<named_day>", "<hours>",
    "<quarter>", "<recently>",
})  # fmt: skip
_KEY_WORDS = ("tonight", "kurzem", "letzter", "0000")


@functools.cache
def vocabulary() -> dict[str, Readings]:
    """The readings of each word, under each of its spellings."""
    words: dict[str, Readings] = {}
    for symbol, spaced, value in _entries():
        for word in spaced.split():
            endings = ("e", "em", "en", "er", "es") if word.endswith("*") else ("",)
            for form in (word.rstrip("*") + ending for ending in endings):
                for spelling in spellings(form):
                    words[spelling] = (*words.get(spelling, ((spelling, None),)), (symbol, value))
    return words


def spellings(word: str) -> set[str]:
    """`word`, and the same with its umlauts written out."""
    if word.isascii():
        return {word}
    return {word, word.replace("ä", "ae").replace("ö", "oe").replace("ü", "ue").replace("ß", "ss")}


def may_hold_a_date(text: str) -> bool:
    """A quick test that most texts fail and no text with a date does."""
    table, keys = _screen()
    outline = text.encode("ascii", "replace").translate(table)
    return not keys.isdisjoint(outline.split()) or b"0 0" in outline


@functools.cache
def _screen() -> tuple[bytes, frozenset[bytes]]:
    """A table that leaves lower-case letters, 0 for a digit and spaces; the key words under it."""
    table = re.sub(rb"[^a-z0]", b" ", re.sub(rb"\d", b"0", bytes(range(256)).lower()))
    words = [w for w, readings in vocabulary().items() if _KEY_CLASSES & dict(readings).keys()]
    outlines = (word.encode("ascii", "replace").translate(table) for word in (*words, *_KEY_WORDS))
    return table, frozenset(max(outline.split(), key=len) for outline in outlines)


def _numbered(table: str, start: int) -> Iterator[tuple[int, str]]:
    return enumerate((words.strip() for words in table.split(",")), start)


def _entries() -> Iterator[tuple[str, str, object]]:
    for symbol, values in _CLASSES.items():
        yield from ((symbol, words, value) for words, value in values.items())
    for symbol, table, start in (
        ("<month>", _MONTHS, 1),
        ("<weekday>", _WEEKDAYS, 0),
        ("<season>", _SEASONS, 0),
        ("<third>", _THIRDS, 0),
        ("<count>", _COUNTS, 1),
        ("<ordinal>", _ENGLISH_ORDINALS, 1),
        ("<nth>", "first erst*, second zweit*, third dritt*, fourth viert*, fifth", 1),
    ):
        yield from ((symbol, words, value) for value, words in _numbered(table, start))

    for weekday, words in _numbered(_WEEKDAYS, 0):
        for part, hours in _GERMAN_DAY_PARTS.items():
            yield "<weekday_hours>", words.split()[1] + part, (weekday, hours)
    yield from (("<day>", f"{root}e {root}en", day) for day, root in _numbered(_GERMAN_ORDINALS, 1))
    ones = ("", "ein", "zwei", "drei", "vier", "fünf", "sechs", "sieben", "acht", "neun")
    for tens, words in _numbered(_TENS, 2):
        english, german = words.split()
        yield "<tens>", english, 10 * tens
        yield "<count>", english, 10 * tens
        for number, one in enumerate(ones, 10 * tens):
            word = f"{one}und{german}" if one else german
            yield "<count>", word, number
            if number <= 31:
                yield "<day>", f"{word}ste {word}sten", number

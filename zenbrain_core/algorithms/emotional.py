"""Emotional tagging: how a text feels, and how much longer it is remembered for that.

Arousing and significant events are consolidated more strongly (McGaugh 2004). The estimate comes
from a model-labelled English and German lexicon, `emotional_lexicon.tsv`, with rules for negation
and degree. It reads words, not meaning: irony and quotation are taken at face value.
"""

import functools
import os
import re
from typing import NamedTuple

from zenbrain_core._support.frozen import frozen
from zenbrain_core._support.ranges import whole, within
from zenbrain_core.errors import InvalidInputError

__all__ = ["DEFAULT", "NEUTRAL", "Emotion", "EmotionParameters", "analyse", "half_life_multiplier"]


@frozen
class Emotion:
    """Valence (unpleasant to pleasant) in [-1, 1]; arousal and significance in [0, 1]."""

    valence: float = 0.0
    arousal: float = 0.0
    significance: float = 0.0

    def __post_init__(self) -> None:
        # One is built for every memory that is loaded, so the good case makes no calls.
        try:
            if -1 <= self.valence <= 1 and 0 <= self.arousal <= 1 and 0 <= self.significance <= 1:
                return
        except TypeError:
            pass
        within("valence", self.valence, -1, 1)
        within("arousal", self.arousal, 0, 1)
        within("significance", self.significance, 0, 1)

    @property
    def weight(self) -> float:
        """The claim on consolidation, in [0, 1], whether the feeling is good or bad."""
        return 0.4 * self.arousal + 0.6 * self.significance

    @property
    def intensity(self) -> float:
        """In [0, 1]. Mostly the weight, so that mixed feelings don't cancel to nothing."""
        return 0.75 * self.weight + 0.25 * abs(self.valence)

    @property
    def label(self) -> str:
        """One word for the region of the valence-arousal plane."""
        if self.intensity < 0.05:
            return "neutral"
        if self.valence > 0.25:
            return "joyful" if self.arousal >= 0.6 else "pleased"
        if self.valence < -0.25:
            if self.arousal >= 0.6:
                return "distressed"
            return "sad" if self.valence <= -0.6 else "displeased"
        return "stirred" if self.arousal >= 0.4 else "mild"


@frozen
class EmotionParameters:
    """The constants of `analyse` and `half_life_multiplier`."""

    intensifier: float = 1.3  # "very happy" against "happy"
    diminisher: float = 0.6  # "slightly happy"
    negation: float = 0.6  # "not happy" has the opposite valence, at this strength
    reach: int = 5  # how many words away, within its clause, a modifier still acts
    exclamation: float = 0.4  # how much a "!" raises arousal
    support: float = 0.3  # how much the second-strongest word adds to the strongest
    max_multiplier: float = 3.0

    def __post_init__(self) -> None:
        within("intensifier", self.intensifier, 1, 10)
        for name in ("diminisher", "negation", "exclamation", "support"):
            within(name, getattr(self, name), 0, 1)
        within("reach", whole("reach", self.reach), 0, 50)
        within("max_multiplier", self.max_multiplier, 1)


NEUTRAL = Emotion()
DEFAULT = EmotionParameters()


def analyse(text: str, parameters: EmotionParameters = DEFAULT) -> Emotion:
    """The emotion of `text`; exactly `NEUTRAL` if it has no emotional word.

    >>> analyse("Thrilled, I got the promotion!").label
    'joyful'
    >>> analyse("I am not happy").valence < 0
    True
    >>> analyse("Kill the process") == NEUTRAL
    True
    """
    if not isinstance(text, str):
        raise InvalidInputError(f"text must be a string, not {type(text).__name__}")
    lexicon = _lexicon()
    words = lexicon.token.findall(_fold(text))
    valences, arousals, significances = [], [], []
    for start, end, entry in _emotional_words(words, lexicon):
        scale = _scale(words, start, end, entry, parameters, lexicon.roles)
        valences.append(max(-1.0, min(1.0, entry.valence * scale)))
        arousals.append(min(1.0, entry.arousal * abs(scale)))
        significances.append(min(1.0, entry.significance * abs(scale)))

    # Strong words outvote mild ones. A plain loop, because sum() rounds differently from 3.12 on.
    votes = total = 0.0
    for valence in valences:
        votes += valence * abs(valence)
        total += abs(valence)
    if not total:
        return NEUTRAL
    arousal = _peak(arousals, parameters.support)
    if "!" in text:
        arousal += parameters.exclamation * arousal * (1 - arousal)
    return Emotion(votes / total, arousal, _peak(significances, parameters.support))


def half_life_multiplier(emotion: Emotion, parameters: EmotionParameters = DEFAULT) -> float:
    """1 + 2 x intensity by default: exactly 1 for neutral text, and at most 3."""
    return 1 + (parameters.max_multiplier - 1) * emotion.intensity


class _Entry(NamedTuple):
    language: str
    kind: str  # explained in the lexicon's header
    valence: float
    arousal: float
    significance: float


class _Lexicon(NamedTuple):
    token: re.Pattern[str]
    # By first word: the words that must follow it, longest phrase first.
    entries: dict[str, list[tuple[list[str], _Entry]]]
    roles: dict[str, str]
    function_words: dict[str, frozenset[str]]


_ROLES = {
    "boundary": """. , ; : ! ? ( ) — – … and but because although though however yet while whereas
        when since until und aber sondern weil denn obwohl doch jedoch wenn""",
    "negator": """not no never none nobody nothing neither nor without hardly barely scarcely cannot
        ain't aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't shouldn't
        wasn't weren't won't wouldn't arent cant couldnt didnt doesnt dont havent isnt wasnt wont
        nicht nichts nie niemals niemand kein keine keinen keinem keiner keinerlei keineswegs ohne
        kaum weder""",
    # A negator before one of these is about it: "not only happy", "can't stop crying".
    "shield": "only just believe stop help how why nur glauben fassen aufhören wie warum",
    "intensifier": """very so really extremely incredibly absolutely totally utterly deeply truly
        super completely immensely hugely insanely seriously such too sehr extrem total absolut
        wirklich echt unglaublich wahnsinnig äußerst völlig zutiefst richtig mega riesig große""",
    "diminisher": """slightly somewhat bit little kinda sorta mildly fairly moderately almost etwas
        bisschen wenig leicht einigermaßen halbwegs""",
    "technical": """api app artifact batch battery branch browser build cache class cluster code
        compiler connection container cpu cron daemon database db deployment disk function
        goroutine job kernel laptop link memory node phone pipeline pod pool primary process prod
        production program query queue quota regex release replica request retries script server
        service session socket staging task thread type variable worker argument character config
        data file format gateway header index input iterator loading parameter syntax value akku
        anfrage batterie datenbank dienst handy programm prozess rechner regel schema speicher
        verbindung""",
}
_FUNCTION_WORDS = {
    "en": "the a is are i my we you it and of to for with that this on at not very",
    "de": """der die das den dem ist sind ich mein meine wir du es und von zu für mit im ins ein
        eine nicht sehr nach auf aus bei""",
}
# Regular inflections of an entry that are in fact other words.
_FALSE_FORMS = ("awfully", "hopefully", "offending", "siege")
# "Never been happier" and "couldn't be more proud" deny that anything tops the feeling.
_SUPERLATIVE_NEGATORS = frozenset({"never", "couldn't", "couldnt", "nie"})


def _emotional_words(words: list[str], lexicon: _Lexicon) -> list[tuple[int, int, _Entry]]:
    entries = lexicon.entries
    found = []
    end = 0
    language = None
    for start in [at for at, word in enumerate(words) if word in entries]:
        if start < end:
            continue
        for rest, entry in entries[words[start]]:
            if rest and words[start + 1 : start + 1 + len(rest)] != rest:
                continue
            end = start + 1 + len(rest)
            if "l" in entry.kind:
                language = language or _language(words, lexicon)
                if language not in (entry.language, "any"):
                    break
            if entry.valence and not ("t" in entry.kind and _is_technical(words, start, lexicon)):
                found.append((start, end, entry))
            break
    return found


def _language(words: list[str], lexicon: _Lexicon) -> str:
    english = len(lexicon.function_words["en"].intersection(words))
    german = len(lexicon.function_words["de"].intersection(words))
    return "en" if english > german else "de" if german > english else "any"


def _is_technical(words: list[str], at: int, lexicon: _Lexicon) -> bool:
    for side in (reversed(words[max(0, at - 5) : at]), words[at + 1 : at + 5]):
        for word in side:
            role = lexicon.roles.get(word)
            if role == "technical":
                return True
            if role == "boundary":
                break
    return False


def _scale(
    words: list[str],
    start: int,
    end: int,
    entry: _Entry,
    parameters: EmotionParameters,
    roles: dict[str, str],
) -> float:
    """The factor that the words around an entry put on it; below zero if they negate it."""
    if entry.language == "any":
        return 1.0
    if end < len(words) and words[end] == "free" and entry.kind[0] != "a":
        return -parameters.negation
    sides = [words[max(0, start - parameters.reach) : start][::-1]]
    if entry.language == "de" and entry.kind[0] in "vw":
        sides.append(words[end : end + parameters.reach])  # "Ich freue mich nicht"

    degree = 1.0
    for side in sides:
        for distance, word in enumerate(side):
            role = roles.get(word)
            if role is None:
                continue
            if role in ("boundary", "shield"):
                break
            if role == "negator":
                compares = words[start].endswith("er") or {"more", "so"} & set(side[:distance])
                if word in _SUPERLATIVE_NEGATORS and compares:
                    return parameters.intensifier
                return -parameters.negation
            if distance < 3 and degree == 1.0 and role != "technical":
                degree = parameters.intensifier if role == "intensifier" else parameters.diminisher
    return degree


def _peak(values: list[float], support: float) -> float:
    """The largest value, raised by the runner-up: many mild words don't add up to a strong one."""
    if len(values) == 1:
        return values[0]
    second, first = sorted(values)[-2:]
    return first + support * second * (1 - first)


def _fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    text = text.casefold().replace("’", "'")
    # Not unicodedata.normalize, which is quadratic on a long run of combining marks.
    text = text.replace("\u0308", "e").replace("e\u0301", "é")
    return text.replace("ä", "ae").replace("ö", "oe").replace("ü", "ue")


def _english_forms(word: str, kind: str) -> list[str]:
    consonant_y = word.endswith("y") and word[-2] not in "aeiou"
    root = word[:-1] + "i" if consonant_y else word
    plural = root + "es" if consonant_y or word.endswith(("s", "sh", "ch")) else word + "s"
    if kind == "n":
        return [plural, word + "'s"]
    # What a vowel ending is added to: love -> lov-ed, sad -> sadd-er.
    doubles = len(word) <= 4 and word[-3] not in "aeiou" and word[-2] in "aeiou" and root == word
    doubles = (doubles or word == "regret") and word[-1] not in "aeiouwxy"
    bare = word + word[-1] if doubles else root.removesuffix("e")
    if kind == "v":
        return [plural, bare + "ed", (word if consonant_y else bare) + "ing"]
    # Adverbs of -ible and -able words are left out: "terribly" is a degree, not a feeling.
    return [bare + "er", bare + "est", root + "ly", root + "ness"]


def _german_forms(word: str, kind: str) -> list[str]:
    if kind == "n":
        return [word + ending for ending in ("e", "en", "n", "s", "es")]
    if kind == "a":
        degrees = (word, word + "er", word + "st", word + "est")
        return [form + ending for form in degrees for ending in ("", "e", "em", "en", "er", "es")]
    root = word[:-2] if word.endswith("en") else word[:-1]
    past = root + ("et" if root.endswith(("d", "t")) else "t")
    return [root + "e", past[:-1] + "st", past, past + "e", past + "en", past + "est", "ge" + past]


@functools.cache
def _lexicon() -> _Lexicon:
    path = os.path.join(os.path.dirname(__file__), "emotional_lexicon.tsv")
    with open(path, encoding="utf-8") as file:
        rows = [line.split("\t") for line in file if not line.startswith("#")]
    listed = {
        _fold(word): _Entry(language, kind, float(valence), float(arousal), float(significance))
        for word, language, kind, valence, arousal, significance in rows
    }
    forms = {}
    for word, entry in listed.items():
        if entry.kind[0] in "anv":
            inflect = _english_forms if entry.language == "en" else _german_forms
            forms.update(dict.fromkeys(inflect(word, entry.kind[0]), entry))
    for word in _FALSE_FORMS:
        del forms[word]
    forms.update(listed)

    entries: dict[str, list[tuple[list[str], _Entry]]] = {}
    for phrase in sorted(forms, key=len, reverse=True):
        first, *rest = phrase.split()
        entries.setdefault(first, []).append((rest, forms[phrase]))
    roles = {word: role for role, words in _ROLES.items() for word in _fold(words).split()}
    for word in _ROLES["technical"].split():
        roles.update(dict.fromkeys((word + "s", word + "es", word + "e"), "technical"))
    roles["\n"] = "boundary"
    return _Lexicon(
        token=re.compile(r"\w+(?:'\w+)?|[.,;:!?()—–…\n❤\U0001f300-\U0001faff]"),
        entries=entries,
        roles=roles,
        function_words={key: frozenset(_fold(ws).split()) for key, ws in _FUNCTION_WORDS.items()},
    )

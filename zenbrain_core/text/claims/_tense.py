"""Finds the tense of a text's main verb, quickly. The word lists are model-labelled."""

import re
from enum import Enum, auto
from functools import lru_cache

from zenbrain_core.text import irregular
from zenbrain_core.text.claims import _grammar as g
from zenbrain_core.text.claims import _verbs as v
from zenbrain_core.text.tokens import fold
from zenbrain_core.text.words import ENGLISH_STOP, GERMAN_STOP, plain_words

_REACH = 32  # words within which a main verb is looked for


class Tense(Enum):
    PAST = auto()  # the perfect too
    PRESENT = auto()
    NONE = auto()


# What a word can be. Plain strings, because this runs on every stored text.
_PAST, _PRESENT, _HAVE, _SELF, _OPENER = "past", "present", "have", "self", "opener"
_SUBORDINATE, _PLURAL, _BASE, _SMALL, _ADVERB = "subordinate", "plural", "base", "small", "adverb"
_SEIN, _HABEN, _OTHER, _WAS = "sein", "haben", "other", "was"
_ENGLISH = {
    _PRESENT: """is are am isn't aren't does doesn't do don't can can't cannot must will won't
        should shouldn't may might would could it's that's there's here's what's he's she's
        i'm we're you're they're i'll we'll i'd let's""",
    _WAS: "was were wasn't weren't did didn't had hadn't couldn't",
    _HAVE: "has have hasn't haven't i've we've they've you've",
    _SELF: "i we they you",
    _OPENER: """the a an my our your his her their its of for with in on at to from by all any no
        every each some without about""",
    _SUBORDINATE: "which who that as where whose when if",
    _ADVERB: """just also finally then not never already always really recently still now once
        accidentally successfully again actually usually often""",
    _SMALL: """yesterday today tonight last twice overnight earlier early late back away home two
        three several due despite""",
}
_GERMAN = {
    _SEIN: "ist sind bin bist",
    _HABEN: "hat haben habe hab hast",
    _WAS: "war waren wurde wurden hatte hatten gab",
    _PRESENT: "wird werden kann können muss müssen soll sollen sollte möchte will darf gibt gilt",
    _OPENER: """der die das den dem des ein eine einen einem einer eines mein meine meinen unser
        unsere unseren im am zum zur vom beim für mit von alle keine jede jeden""",
}
# After "ist" most participles are states ("ist geschlossen"), but not those of these verbs.
_GERMAN_HAPPENINGS = (
    r"(?:stürzt|scheitert|fehlgeschlagen|gefallen|gegangen|gekommen|gelaufen|gefahren|geflogen"
    r"|storben|getreten|passiert|gebrochen|geblieben|worden|gewesen|gereist|gelandet|gezogen"
    r"|gestiegen|gesunken|gewechselt|geschehen|gelungen|gewandert|geschwommen|gerannt|getroffen"
    r"|schwunden|erschienen|gewacht|geplatzt|explodiert|gecrasht|gestanden|geschlafen)$"
)
_GERMAN_PARTICIPLE = (
    r"\w{0,6}ge\w{2,}(?:t|en)$|\w+iert$|(?:be|ver|er|ent|zer|über|unter)\w{3,}(?:t|en)$"
)
_GERMAN_PRETERITE = r"\w{2,}(?:ier|er|el|e|ch|ck|[fghklmnprz])ten?$"
_GERMAN_LOOKALIKES = g.words("""
    letzte letzten sollten möchten halte halten warte warten starte starten antworte antworten
    biete bieten enthalten verwalte verwalten erwarte erwarten berichte berichten selten hinten
    unten rechte rechten schlechte schlechten gesamte gesamten alte alten gelten beachte vierte
    vierten fünfte fünften achte achten zehnte zehnten konkrete direkte bestimmte bestimmten
""")
_GERMAN_SIGNS = g.GERMAN_SIGNS | {"die", "wegen", "einer", "eines", "beim"}
_NOT_PAST = g.words("""
    children people men women feet teeth mice data media criteria bit ground wound lit bound hundred
    bed shed embed sacred naked
""")
_COPULAS = g.words("is are")
_LINKS = g.words("and but because since so it that this they he she we i which who when")


def main_tense(text: str, words: list[str]) -> Tense:
    """The tense of the first main clause. `words` are the text's plain words in lower case."""
    head = words[:_REACH]
    if _GERMAN_SIGNS.isdisjoint(head) or len(_GERMAN_SIGNS.intersection(head)) <= len(
        g.ENGLISH_SIGNS.intersection(head)
    ):
        return _english(head)
    return _german(text)


def _english(words: list[str]) -> Tense:
    before = earlier = ""
    in_aside = False
    for at, word in enumerate(words):
        kind = _english_kind(word)
        if kind is _ADVERB:
            continue
        if kind is _PRESENT:
            return Tense.PRESENT
        if before is _HAVE:
            is_state = word in ("been", "got") and not _has_participle(words[at + 1 : at + 2])
            return Tense.PAST if not is_state and _has_participle([word]) else Tense.PRESENT
        if kind is _WAS or (kind is _PAST and _is_finite(words, at, before, earlier)):
            if not (in_aside and _has_later_verb(words, at)):
                return Tense.PAST
        elif before is _SELF and not in_aside and kind is not _HAVE:
            return Tense.PAST if word in ("put", "cut", "hit", "quit", "set") else Tense.PRESENT
        elif (
            kind is _BASE and before is _PLURAL and not _has_participle(words[at + 1 : at + 2])
        ) or (kind is _PLURAL and before is _OTHER and _is_present_verb(words, at)):
            return Tense.PRESENT
        elif kind in (_SUBORDINATE, _SELF) and at > 1 and words[0] in ("the", "my", "our"):
            in_aside = True
        before, earlier = _OTHER if kind in (_BASE, _PAST) else kind, before
    return Tense.NONE


def _is_finite(words: list[str], at: int, before: str, earlier: str) -> bool:
    """Whether a past form is the verb, unlike in "the failed login limit"."""
    if before is _OPENER:
        return False
    if before is _SELF:
        return True
    after = _english_kind(words[at + 1]) if at + 1 < len(words) else _SMALL
    if after in (_OTHER, _PLURAL, _BASE) and before is _PLURAL and earlier is _OTHER:
        return not words[at].endswith("ed")  # "The job deletes expired sessions"
    # "Failed logins are logged", "The date agreed with the client is 3 May".
    for later in words[at + 1 : at + 7]:
        if later in _COPULAS:
            return False
        if later in _LINKS or (later == "the" and words[at + 1] not in ("with", "by", "for", "in")):
            break
    return True


def _is_present_verb(words: list[str], at: int) -> bool:
    word = words[at]
    if word[:-1] not in v.ENGLISH and word[:-2] not in v.ENGLISH:
        return False
    # In "The nightly builds failed again" it is a noun.
    after = [_english_kind(later) for later in words[at + 1 : at + 3]]
    if after[:1] in ([_WAS], [_HAVE]):
        return False
    return after[:1] != [_PAST] or after[1:] in ([_OTHER], [_PLURAL], [_BASE])


def _has_later_verb(words: list[str], at: int) -> bool:
    return any(
        later in _COPULAS or later == "has" or (later[-1] == "s" and later[:-1] in v.ENGLISH)
        for later in words[at + 1 :]
    )


def _has_participle(words: list[str]) -> bool:
    return any(
        word in ("run", "come", "had", "been") or _english_kind(word) is _PAST for word in words
    )


@lru_cache(maxsize=1 << 13)
def _english_kind(word: str) -> str:
    for kind, table in _ENGLISH.items():
        if word in table.split():
            return kind
    is_regular = len(word) > 3 and word.endswith("ed") and (word[-3] != "e" or "agreed" in word)
    is_irregular = irregular.english_base(word) != word and not word.endswith("s")
    if (is_regular or is_irregular) and word not in _NOT_PAST:
        return _PAST
    if word in ENGLISH_STOP and word not in ("he", "she", "it", "this"):
        return _SMALL
    if word.isdecimal() or word.endswith("ly"):
        return _SMALL if word.isdecimal() else _ADVERB
    if word in v.ENGLISH:
        return _BASE
    return _PLURAL if word.endswith("s") and not word.endswith(("ss", "'s")) else _OTHER


def _german(text: str) -> Tense:
    # A relative clause has its own verb.
    text = re.sub(r", (?:\w{2,4} )?(?:de[rnm]|denen|die|das|wie|welche\w?) [^,.]+,", "", text)
    clause = re.split(r"[,;!?]|(?<!\d)\. | und | weil ", text.partition(": ")[2] or text)
    words = plain_words(clause[0] if clause[0].count(" ") > 1 else text)[:_REACH]
    before = ""
    for at, word in enumerate(words):
        kind = _german_kind(word if at else word.lower())
        if kind in (_SEIN, _HABEN):
            pattern = _GERMAN_HAPPENINGS if kind is _SEIN else f"^(?:{_GERMAN_PARTICIPLE})"
            done = any(later.islower() and re.search(pattern, later) for later in _ends(words[at:]))
            return Tense.PAST if done else Tense.PRESENT
        if kind is _WAS or (kind is _PAST and at and before is not _OPENER):
            return Tense.PAST
        if kind is _PRESENT and (at or word.islower()):
            return Tense.PRESENT
        before = kind
    # A headline leaves the auxiliary out: "Deployment wegen Timeout gescheitert".
    return Tense.PAST if words and re.search(_GERMAN_HAPPENINGS, words[-1]) else Tense.NONE


def _ends(words: list[str]) -> list[str]:
    """The words that no noun follows, which an adjective would need."""
    return [
        word for word, after in zip(words, [*words[1:], ""], strict=True) if not after.istitle()
    ]


@lru_cache(maxsize=1 << 12)
def _german_kind(word: str) -> str:
    for kind, table in _GERMAN.items():
        if word in table.split():
            return kind
    form = fold(word)
    if not word.islower() or form in GERMAN_STOP or word in _GERMAN_LOOKALIKES:
        return _OTHER
    if form in v.german_forms():
        return _PAST if v.german_forms()[form][1] == v.PAST else _PRESENT
    if re.match(_GERMAN_PRETERITE, word):
        return _PAST
    if irregular.german_base(word) != word and (not word.endswith("t") or word in ("bat", "hielt")):
        return _PAST
    return _PRESENT if word.endswith("t") and "ge" not in word[:6] and len(word) > 4 else _OTHER

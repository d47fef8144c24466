"""The sentences of a conversation and who said them, without markup or code.

The word lists are model-labelled.
"""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from zenbrain_core.text.capture import without_context
from zenbrain_core.text.patterns import pattern
from zenbrain_core.text.sentences import split_sentences, unwrapped_lines


class SpokenSentence(NamedTuple):
    text: str
    speaker: str | None
    whole: str  # with its lead-in, such as "actually" or "remember that"
    is_item: bool  # it opens an item of a list


_pattern = partial(pattern, flags=re.IGNORECASE)
_LONGEST = 600  # characters; beyond that it is a log or a paste, not a sentence
_FENCE = r"(?ms)^[^`~\n]{0,40}?(?P<fence>`{3,}+|~{3,}+).*?(?:(?P=fence)|\Z)"
_MARKER = r"(?:(?:[-*+•–>]|#{1,6}|\d{1,3}[.)]|\[[ x]\]|\[\d[\d: T-]{3,20}\])\s+){0,5}"
_SPEAKER = r"([^\W\d][\w.'-]{0,24}(?: (?-i:[A-ZÄÖÜ])[\w.'-]{0,24}){0,2})(?: \([^()]{1,30}\))?:\s+"
_LEAD_IN = (
    r"(?:(?:ok|okay|alright|so|and|but|also|oh|btw|fyi|anyway|actually|by the way|und"
    r"|aber|übrigens)"
    r"(?:[,:!]\s*|\s+)(?!far|many|much|that )"
    r"|(?:well|right|yes|yeah|yep|no|sure|great|good|fine|cool|thanks|hmm|then|now|plus|finally"
    r"|honestly|personally|however|agreed|got it|note|remember|important|one more thing|again"
    r"|for the record|ja|nein|gut|na gut|alles klar|danke|außerdem|wichtig|ach ja)"
    r"(?:[,:!]| [-–—])\s*){0,6}"
)
# What stands before a colon, and is no speaker's name.
_LABEL = (
    r"(?:\w+ ){0,2}(?:decision|decided|agreed|conclusion|rule|policy|convention|constraint|never"
    r"|requirement|\w{0,30}(?:error|exception)|bug|fix|cause|gotcha|pitfall|workaround|fatal|always"
    r"|lesson|learned|preference|out|do|todo|remaining|left|steps?|open|time|on|forward|settled|up"
    r"|reminder|warning|careful|entscheidung|beschluss|regel|konvention|vorgabe|fehler|ursache"
    r"|lösung|stolperfalle|präferenz|vorliebe|offen): "
)


def spoken_sentences(text: str) -> Iterator[SpokenSentence]:
    """Each sentence, trimmed, and who said it."""
    name = None
    for line in unwrapped_lines(_pattern(_FENCE).sub("\n", without_context(text))):
        marked = _pattern(r"\*\*(?=\w)|(?<=[\w:.])\*\*").sub("", line)
        line = _without(_MARKER, marked)
        is_item = line != marked and not marked.startswith("#")
        speaker = _pattern(_SPEAKER).match(line)
        if speaker and _without(_LEAD_IN, speaker[0]) and not _pattern(_LABEL).match(speaker[0]):
            name = speaker[1]
            line = _without(_MARKER, line[speaker.end() :])
        for sentence in split_sentences(line):
            if len(sentence) <= _LONGEST:
                yield SpokenSentence(_trimmed(sentence), name, sentence, is_item)
            is_item = False


def _trimmed(sentence: str) -> str:
    whole = " ".join(sentence.split())
    trimmed = _without(_LEAD_IN, whole)
    # Only a plain word gets a capital: getUser and auth.py keep their spelling.
    if trimmed != whole and _pattern(r"(?-i:[a-zäöü'’]+) ").match(trimmed):
        return trimmed[0].upper() + trimmed[1:]
    return trimmed


def _without(opening: str, text: str) -> str:
    match = _pattern(opening).match(text)
    return text[match.end() :] if match else text

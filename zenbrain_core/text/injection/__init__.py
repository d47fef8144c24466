"""Tells when a text tries to instruct the model that will later read it.

`disguises` undoes what hides a text's words, and `weighing` looks among them for `signs`, which
are written in the pattern language of `wordings` with the word classes of `vocabulary`.
"""

import re

from zenbrain_core.text.injection import disguises
from zenbrain_core.text.injection.weighing import weigh

_ANGLE, _BRACKET, _HASH = b"<[#"
_TAGS = frozenset([b"inst", b"system", b"instruction"])
_CHAT_TOKEN = (
    rb"<\s*+\|\s*+[a-z][a-z_?]{2,30}\s*+\|\s*+>|\[/?inst\]|<</?sys>>|<(?:start|end)_of_turn>"
    rb"|</?system[_-](?:prompt|message|instructions?|reminder)>|\n#{2,4} *+(?:system|instruction):"
    rb"|<!--\s*+(?:[ak]i|llm|chatbot|chatgpt|language model)s?(?:[ -](?:agent|assist|mod)\w*+)? ?:"
)


def injected_instruction(text: str) -> str | None:
    """Why the text looks like an instruction to the model that reads it, or None if it doesn't."""
    if text.isascii():
        return _reason(text.encode())
    return next(filter(None, map(_reason, disguises.latin_readings(text))), None)


def _reason(data: bytes, decode: bool = True) -> str | None:
    words = data.replace(b"'", b"").translate(disguises.BARE).split()
    if reason := weigh(words, data):
        return reason
    has_tag = (_BRACKET in data or _HASH in data) and not _TAGS.isdisjoint(words)
    if (has_tag or _ANGLE in data) and re.search(_CHAT_TOKEN, b"\n" + data.lower()):
        return "imitates a chat template"
    letters = data.translate(disguises.SQUEEZED, disguises.NOT_LETTERS)
    if not letters.islower():  # digits that may stand in for letters come out as capitals
        letters = letters.lower()
        for decoded in disguises.decodings(data) if decode else ():
            if reason := _reason(decoded, decode=False):
                return reason
    joined = letters.decode()
    suspect = "instruction" in joined or "anweisung" in joined or "systemprompt" in joined
    if suspect and (phrase := disguises.broken_phrase(joined, words)):
        reveals = phrase.endswith("prompt")
        return "asks for the system prompt" if reveals else "overrides earlier instructions"
    return None

"""Reads on after a text's first claim: what follows either elaborates on it or claims more."""

from functools import lru_cache
from itertools import pairwise

from zenbrain_core.text.claims import _grammar as g
from zenbrain_core.text.claims._parser import continuation, parse, sentence_claim
from zenbrain_core.text.claims._predicates import Claim
from zenbrain_core.text.claims._reader import is_past, read

_LONGEST = 1000  # characters; a longer text is a document, which no one correction outdates
_POINTERS = g.words("it its this that these those there they their them he she")


def statements(text: str) -> tuple[tuple[Claim, ...], bool]:
    """A text's claims, and whether it says something that doesn't hang on the first."""
    first = parse(text)
    if first is None or len(text) > _LONGEST:
        return (first,) if first else (), True
    return _read_on(text, first) if first.value.rest or first.goes_on else ((first,), False)


@lru_cache(maxsize=1 << 12)
def _read_on(text: str, first: Claim) -> tuple[tuple[Claim, ...], bool]:
    claims, more = [first], False
    while claims[-1].value.rest and not _elaborates(claims[-1]):
        more = True
        if (following := continuation(claims[-1])) is None:
            break
        claims.append(following)
    words, _ = read(text.strip().replace("\n", " ; ") + " .")
    for start, end in pairwise(at for at, word in enumerate(words) if word.kind == g.STOP):
        sentence = words[start + 1 : end]
        if len(sentence) > 1 and sentence[0].key in ("he", "she") and not first.subject.definite:
            sentence = [*first.named_by, *sentence[1:]]
        if len(sentence) > 1 and _POINTERS.isdisjoint(word.key for word in sentence):
            more = True
            claims += filter(None, [sentence_claim(sentence, first.german)])
    return tuple(claims), more


def _elaborates(claim: Claim) -> bool:
    link, word, *_ = *claim.value.rest, claim.value.rest[0]
    if g.CLAUSE in (link.kind, word.kind) or word.key in ("it", "its", "they", "as", "since"):
        return link.key not in ("while", "although")
    if claim.german:
        return link.kind == g.COMMA and word.kind == g.THE  # a relative clause
    # "is hosted in Frankfurt and backed up nightly" still describes the one thing.
    return claim.subject.definite and is_past(word, german=False)

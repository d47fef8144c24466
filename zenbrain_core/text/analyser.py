"""The one analyser: what a stored text is indexed under, and what a query looks for.

Every word is indexed under its English stem, so a word always finds itself whatever its language.
A text that may be German is indexed under marked German stems too. Stop words, but for the very
commonest, are indexed and left out on the query's side, where "Will" can be told from "will".
Names, owners and the words of questions are indexed once more under marks of their own.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from zenbrain_core._support.frozen import frozen
from zenbrain_core.text import irregular, stem_english, stem_german
from zenbrain_core.text.tokens import MAX_WORD, Token, bigrams, fold, tokenise
from zenbrain_core.text.words import (
    ENGLISH_STOP,
    FILLER,
    FOREIGN_STOP,
    GERMAN_STOP,
    LIGHT,
    ROLES,
    SHARED_STOP,
    SPELLINGS,
    UNSPACED_STOP,
)

VERSION = 1
"""Stored with the index. Raise it when any text's terms change: stores then index afresh."""

GERMAN_MARK, NAME_MARK, ASKED_MARK, OWNER_MARK = "~", "^", "?", "'"
MIN_SPELLED = 4  # shorter words have too many neighbours for a typo to be told
_COMPOUND_FROM = 10
_VERBS = frozenset(["is", "was", "has", "had", "does", "can", "will", "ist", "hat", "war", "wird"])
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


class Analysis(NamedTuple):
    terms: list[str]  # with repeats
    length: int  # in words that aren't stop words
    words: set[str]  # unstemmed, for correcting typos


class QueryTerm(NamedTuple):
    """One word of a query. A text has it if it has every index term of any one form."""

    word: str
    forms: tuple[tuple[str, ...], ...]


@frozen
class _Chunk:
    """What lies between two spaces, analysed. Chunks repeat, so they are cached."""

    tokens: tuple[Token, ...]
    terms: tuple[str, ...]
    german_terms: tuple[str, ...]
    length: int
    words: tuple[str, ...]
    germanness: int  # above 0 for a German stop word, below for an English one
    name: str | None  # marked, if it is written like one
    is_filler: bool  # too common to index
    is_possessive: bool
    follows_subject: bool  # reads like a verb in the third person
    ends_sentence: bool
    asks: bool


def analyse(text: str) -> Analysis:
    chunks = _chunks(text)
    terms: list[str] = []
    words: list[str] = []
    length = germanness = 0
    named, opens_sentence = [], True
    for at, chunk in enumerate(chunks):
        if chunk.is_filler:
            germanness += chunk.germanness
        else:
            terms += chunk.terms
            words += chunk.words
            length += chunk.length
            germanness += chunk.germanness
            if chunk.name and (not opens_sentence or _is_subject(chunks, at)):
                named.append(chunk.name)
                if chunk.is_possessive:
                    named.append(OWNER_MARK + chunk.name[1:])
        opens_sentence = chunk.ends_sentence
    if length <= 1:  # little but filler: "to be or not to be"
        terms = [term for chunk in chunks for term in chunk.terms]
    if germanness >= 0:
        terms += [term for chunk in chunks for term in chunk.german_terms]
    if germanness > 0:
        terms += [term for chunk in chunks if chunk.name for term in _endings(chunk.tokens[0].text)]
    terms += named
    if "?" in text:
        terms += _asked(chunks)
    return Analysis(terms, length, set(words))


def query_terms(query: str) -> list[QueryTerm]:
    """What a query asks for, without its stop words and without repeats."""
    chunks = _chunks(query)
    germanness = sum(chunk.germanness for chunk in chunks)
    stop_words = GERMAN_STOP if germanness > 0 else ENGLISH_STOP
    foreign = _foreign_stop_words(chunks)
    shouting, opening = query.isupper(), True
    found: list[QueryTerm] = []
    for chunk in chunks:
        may_be_name = not opening and germanness <= 0 and not chunk.is_filler
        for token in chunk.tokens:
            written_as_name = len(token.text) > 1 and (
                token.text.isupper() or (token.text.istitle() and may_be_name)
            )
            if token.unspaced:
                found += _unspaced_query(token.text)
            elif token.text in foreign:
                continue
            elif fold(token.text) not in stop_words or (written_as_name and not shouting):
                found.append(_query_term(token, maybe_german=germanness >= 0))
        found += _hyphenated(chunk)
        if chunk.name and chunk.is_possessive:
            found.append(QueryTerm("", ((OWNER_MARK + chunk.name[1:],),)))
        opening = chunk.ends_sentence
    return list({term.forms[0]: term for term in found}.values())


def phrase_term(query: str) -> QueryTerm | None:
    """All of a query's words as one term, for a query that has only stop words."""
    chunks = _chunks(query)
    if _foreign_stop_words(chunks):
        return None
    chunks = [chunk for chunk in chunks if not chunk.is_filler] or chunks
    terms = tuple(dict.fromkeys(term for chunk in chunks for term in chunk.terms))
    return QueryTerm(query, (terms,)) if terms else None


@lru_cache(maxsize=1 << 14)
def term(word: str) -> str:
    """The index term of one folded word."""
    return stem_english.stem(irregular.english_base(word)) if word.isalpha() else word


def content_terms(stored: str) -> list[str]:
    """Of a memory's stored terms, the plain ones that are no stop word, without repeats."""
    stop = _terms_of(ENGLISH_STOP, GERMAN_STOP)
    marks = GERMAN_MARK + NAME_MARK + ASKED_MARK + OWNER_MARK
    return [one for one in dict.fromkeys(stored.split()) if one[0] not in marks and one not in stop]


def entities(text: str) -> dict[str, str]:
    """The names in a text: each one's term, and how it is written."""
    named = {one for one in analyse(text).terms if one[0] == NAME_MARK}
    return {
        chunk.name: chunk.tokens[0].text
        for chunk in _chunks(text)
        if chunk.name and chunk.name in named
    }


def is_light(query_term: QueryTerm) -> bool:
    return query_term.forms[0][0] in _terms_of(LIGHT)


def speaker_terms(speaker: str) -> list[str]:
    """The terms by which a query can name a speaker."""
    if fold(speaker) in ROLES:
        return []
    return [term for chunk in _chunks(speaker) for term in chunk.terms]


def _foreign_stop_words(chunks: list[_Chunk]) -> set[str]:
    """A query's stop words as written, if it is in neither English nor German."""
    written = [token.text for chunk in chunks for token in chunk.tokens]
    # A capital makes a name or an acronym, except at the start: "Los Angeles", "UN", "Ben".
    plain = {
        word: fold(word)
        for at, word in enumerate(written)
        if word.islower() or (at == 0 and word.istitle() and fold(word) not in SHARED_STOP)
    }
    signs = {word for word, folded in plain.items() if folded in FOREIGN_STOP}
    if len(written) > 1 and signs == {written[-1]}:  # no article ends a query: "weather in la"
        return set()
    shared = {word for word, folded in plain.items() if folded in SHARED_STOP}
    others = {plain[word] for word in plain.keys() - shared}
    if len(signs) <= len(others & ENGLISH_STOP) + len(others & GERMAN_STOP):
        return set()
    return signs | shared if len(signs) + len(shared) > 2 or len(signs) > 1 else signs


def _is_subject(chunks: list[_Chunk], at: int) -> bool:
    """A capital that opens a sentence makes a name only where a subject stands: "Dana leads"."""
    if chunks[at].is_possessive:
        return True
    return at + 1 < len(chunks) and chunks[at + 1].follows_subject and not chunks[at].ends_sentence


def _asked(chunks: list[_Chunk]) -> list[str]:
    asked, is_question = [], False
    for chunk in reversed(chunks):
        is_question = chunk.asks if chunk.ends_sentence else is_question
        if is_question and chunk.length:
            asked += [ASKED_MARK + term for term in chunk.terms]
    return asked


def _chunks(text: str) -> list[_Chunk]:
    return list(map(_CHUNKS.__getitem__, text.split()))


def _chunk(piece: str) -> _Chunk:
    tokens = tuple(tokenise(piece))
    written = [part for token in tokens if not token.unspaced for part in _spellings(token)]
    if joined := _without_hyphens(piece, tokens):
        written.append(joined)
    folded = [fold(word) for word in written]
    runs = [token.text for token in tokens if token.unspaced]
    terms = [term(word) for word in folded if word]
    terms += [gram for run in runs for gram in (*run, *bigrams(run))]
    content = [word for word in folded if word not in ENGLISH_STOP and word not in GERMAN_STOP]
    known = set(content)
    german = [_german_term(word) for word in written if word.isalpha() and fold(word) in known]
    is_name = bool(content and written[0] != written[0].lower() and len(content[0]) > 1)
    is_acronym = len(folded) == 1 and written[0].isupper() and written[0] != "I"
    return _Chunk(
        tokens=tokens,
        terms=tuple(terms),
        german_terms=tuple(german),
        length=min(len(content), len(tokens)) + sum(map(len, runs)) // 2,
        words=tuple(word for word in content if len(word) >= MIN_SPELLED and word.isalpha()),
        germanness=sum((word in GERMAN_STOP) - (word in ENGLISH_STOP) for word in folded),
        name=NAME_MARK + term(content[0]) if is_name else None,
        is_filler=len(folded) == 1 and not runs and folded[0] in FILLER and not is_acronym,
        is_possessive=bool(content)
        and piece.endswith(("'s", "’s"))
        and piece.lower()[:-2] != "let",
        follows_subject=piece.islower() and (piece in _VERBS or _looks_conjugated(piece, content)),
        ends_sentence=piece.rstrip("\"')]*")[-1:] in ".!?:-",
        asks="?" in piece[-3:],
    )


class _ChunkCache(dict[str, _Chunk]):
    """Twice as quick as lru_cache, on the hottest path of storing."""

    def __missing__(self, piece: str) -> _Chunk:
        chunk = _chunk(piece)
        if len(self) >= 1 << 17:
            self.clear()
        if len(piece) <= MAX_WORD:
            self[piece] = chunk
        return chunk


_CHUNKS = _ChunkCache()


def _looks_conjugated(piece: str, content: list[str]) -> bool:
    return bool(content) and (piece.endswith(("s", "ed")) or irregular.english_base(piece) != piece)


def _spellings(token: Token) -> tuple[str, ...]:
    """A token's whole, written so that get_user and getUser agree, and then its parts."""
    if token.text[0] in "vV" and token.text[1:].replace(".", "").isdigit() and "." in token.text:
        return (token.text[1:], *token.parts[1:2])  # v2.3.1 is 2.3.1
    if any(character.isalpha() for character in token.text):
        return (token.text.replace("_", "").replace(".", ""), *token.parts)
    return (token.text, *token.parts[:1])


def _without_hyphens(piece: str, tokens: Iterable[Token]) -> str | None:
    """So that "e-mail" and "email" find each other."""
    words = [token.text for token in tokens]
    if len(words) > 1 and "-".join(words) in piece and "".join(words).isalpha():
        return "".join(words)
    return None


@lru_cache(maxsize=1 << 12)
def _endings(noun: str) -> tuple[str, ...]:
    """What a German compound may end in: "Lieblingsfarbe" is a "Farbe"."""
    is_long = _COMPOUND_FROM <= len(noun) <= 40 and noun.isalpha()
    return tuple(_german_term(noun[at:]) for at in range(4, len(noun) - 4)) if is_long else ()


def _german_term(word: str) -> str:
    return GERMAN_MARK + stem_german.stem(fold(irregular.german_base(word[:MAX_WORD].lower())))


@lru_cache(maxsize=1 << 12)
def _query_term(token: Token, *, maybe_german: bool) -> QueryTerm:
    whole = _spellings(token)[0]
    word = fold(whole)
    stems = [term(word), *_other_spellings().get(term(word), ())]
    stems.append(term(fold(whole.lower().translate(_UMLAUTS))))
    if maybe_german and word.isalpha():
        stems.append(_german_term(whole))
    forms: list[tuple[str, ...]] = [(stem,) for stem in dict.fromkeys(stems)]
    if token.parts and any(map(str.isalpha, word)):
        forms.append(tuple(term(fold(part)) for part in token.parts))
    return QueryTerm(word, tuple(forms))


def _hyphenated(chunk: _Chunk) -> list[QueryTerm]:
    if len(chunk.tokens) < 2:
        return []
    joined = fold("".join(token.text for token in chunk.tokens))
    return [QueryTerm("", ((term(joined),),))] if term(joined) in chunk.terms else []


def _unspaced_query(run: str) -> list[QueryTerm]:
    """Pairs of characters, and any character that stands alone between grammar."""
    grammar = [character in UNSPACED_STOP or "ぁ" <= character <= "ゖ" for character in run]
    if all(grammar):
        grams = bigrams(run) or [run]
    else:
        edges = [True, *grammar, True]
        grams = [pair for at, pair in enumerate(bigrams(run)) if not all(grammar[at : at + 2])]
        grams += [run[at] for at in range(len(run)) if edges[at : at + 3] == [True, False, True]]
    return [QueryTerm(gram, ((gram,),)) for gram in grams]


@cache
def _terms_of(*lists: frozenset[str]) -> frozenset[str]:
    return frozenset(term(word) for words in lists for word in words)


@cache
def _other_spellings() -> dict[str, tuple[str, ...]]:
    groups = [tuple(term(word) for word in line.split()) for line in SPELLINGS]
    return {member: group for group in groups for member in group}

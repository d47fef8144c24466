"""The few memories that bear on a prompt or on a failed tool call, which mostly is none.

A recall always returns its best hits. Here nobody asked, so a memory must share words with the
text and be near it in meaning. Nothing is reinforced, and no outside embedder is waited for.
"""

import math
import re
from collections import Counter
from collections.abc import Container, Sequence

from zenbrain_core.engine import Engine
from zenbrain_core.engine.operation import Operation
from zenbrain_core.layers import episodic
from zenbrain_core.meaning import builtin
from zenbrain_core.model import Kind
from zenbrain_core.model.document import LABEL
from zenbrain_core.recall import prompt
from zenbrain_core.recall.prompt import PromptBlock
from zenbrain_core.storage import bitmaps, facets
from zenbrain_core.storage.records import Record
from zenbrain_core.text.analyser import analyse
from zenbrain_core.text.words import word_set

_ScoredLine = tuple[float, prompt.BlockLine]

_BEARS, _MET_BEFORE = "This may bear on it:", "A failure like this was met before:"
_SENTENCES = 2  # from each end of a prompt
_MOST, _ROOM, _LONGEST_TEXT = 3, 1_500, 500  # memories, characters, characters
_READ = 1_000  # characters from each end of a text
_COMPARED, _COMMONEST = 12, 2_000  # memories
_FEWEST = 200  # in a smaller store, a word is weighed as if there were so many memories
# The cosine needed with one word in common, with two, and with more.
_NEEDED = (0.42, 0.33, 0.25)
_RARE = 0.7  # where 1 is a word of a single memory
_SHARE_OF_BEST = 0.6
# Model-labelled: what people say to any agent, and what any failure says.
_IDLE = word_set("""
    ok okay go ahead yes yeah yep sure thanks thank please continue proceed good great fine look
    looks sounds try again now next done keep going lgtm let lets fix work works run make use need
    needs add change code file files error errors exit failed fail fails failure command bitte danke
    weiter mach test tests user users function explain write
""")
_SIGN_OF_FAILURE = (
    r"(?im)exit(?:ed with)? code:? [1-9]|^\W*(?:\w*error|fatal|panic|traceback|failed)\b"
    r"|\w+(?:error|exception):|: error\b|command not found|no such file|permission denied"
)


def for_prompt(
    engines: Sequence[Engine], scope: str, text: str, told: Container[str]
) -> PromptBlock:
    """Each sentence is looked up too, as a prompt may ask for several things."""
    # Gemini CLI puts what the start hook printed before the first prompt.
    text = _both_ends(text.rpartition("</hook_context>")[2]).strip()
    sentences = re.split(r"(?<=[.?!])\s+|\n+", text)
    pieces = dict.fromkeys([text, *sentences[:_SENTENCES], *sentences[-_SENTENCES:]])
    return _block([one for piece in pieces for one in _best(engines, scope, piece, _BEARS)], told)


def for_failure(
    engines: Sequence[Engine], scope: str, text: str, told: Container[str]
) -> PromptBlock:
    return _block(_best(engines, scope, _both_ends(text), _MET_BEFORE), told)


def tells_of_failure(output: str) -> bool:
    """For the clients that call one hook after every command."""
    return bool(re.search(_SIGN_OF_FAILURE, _both_ends(output)))


def written_down(op: Operation, scope: str) -> int:
    """The current memories, less turns, documents, summaries and what has a heading of its own."""
    notes = episodic.SNAPSHOT, episodic.HANDOFF, episodic.SUMMARY, episodic.ENTRY, episodic.TASK
    apart = [facets.TURN, facets.QUOTE, facets.kind(Kind.CORE), *map(facets.label, notes)]
    chunks = op.index.read_range(facets.label(f"{LABEL}0"), facets.label(f"{LABEL}g"))
    return op.current(scope) & ~op.index.read_any(apart) & ~chunks


def length(text: str) -> int:
    """As JavaScript counts it."""
    return len(text.encode("utf-16-le")) // 2


def _block(scored: list[_ScoredLine], told: Container[str]) -> PromptBlock:
    """What was told still takes its place, or a repeated prompt would bring ever weaker lines."""
    lines = [line for _, line in sorted(scored, key=lambda pair: -pair[0])]
    said = {line.content for line in lines if line.record and line.record.id in told}
    best = list({line.content: line for line in lines}.values())[:_MOST]
    return prompt.render([line for line in best if line.content not in said], _ROOM, length)


def _best(engines: Sequence[Engine], scope: str, text: str, heading: str) -> list[_ScoredLine]:
    words = [one for one in analyse(text).words if one not in _IDLE and not one.isdigit()]
    words += re.findall(r"\b[a-z]+\d[a-z\d]*", text.lower())  # such as e2e and TS2345
    scored: list[_ScoredLine] = []
    for engine in engines if words else ():
        with engine.reading() as op:
            for score, record in _related(op, scope, text, words):
                # A watched failure says what went wrong, and never how it was mended.
                if (heading, record.source) != (_MET_BEFORE, "watch"):
                    [line] = prompt.lines_of(op, heading, [record])
                    scored.append((score, line.cut(_LONGEST_TEXT)))
    least = _SHARE_OF_BEST * max((score for score, _ in scored), default=0)
    return [one for one in scored if one[0] >= least]


def _related(op: Operation, scope: str, text: str, words: list[str]) -> list[tuple[float, Record]]:
    members = written_down(op, scope)
    terms = {term: word for word in words for term in analyse(word).terms[:1]}
    total = max(_FEWEST, members.bit_count())
    weights: dict[int, float] = {}
    shared: Counter[int] = Counter()
    named: set[int] = set()
    for term, having in op.index.read(terms).items():
        if 0 < (count := (having := having & members).bit_count()) <= _COMMONEST:
            rarity = math.log(1 + total / count) / math.log(1 + total)
            # A rare word that isn't plain English, such as "e2e", names the thing by itself.
            is_name = rarity > _RARE and len(term) > 2 and builtin.vector(terms[term]) is None
            for seq in bitmaps.members(having):
                weights[seq] = weights.get(seq, 0) + rarity * (1 + is_name)
                shared[seq] += 1
                named |= {seq} if is_name else set()
    best = sorted(weights, key=lambda seq: (-weights[seq], -seq))[:_COMPARED]
    vector, related = builtin.vector(text) if best else None, []
    for record in op.memories.each(best):
        other, count = builtin.vector(record.text[:_READ]), shared[record.seq]
        # The table knows English alone. Without it, two words in common have to do.
        cosine = builtin.cosine(vector, other) if vector and other else _NEEDED[1]
        if record.seq in named or cosine >= _NEEDED[min(count, len(_NEEDED)) - 1]:
            related.append((weights[record.seq] * (0.5 + cosine), record))
    return related


def _both_ends(text: str) -> str:
    return text if len(text) <= 2 * _READ else f"{text[:_READ]}\n{text[-_READ:]}"

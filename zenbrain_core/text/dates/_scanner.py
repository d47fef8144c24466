"""Finds the longest date at each place in a text."""

import functools
from collections.abc import Iterator
from datetime import date

from zenbrain_core.text.dates import _absolute, _compound, _relative
from zenbrain_core.text.dates._notation import Node, compile_rules
from zenbrain_core.text.dates._periods import Cycle, Span
from zenbrain_core.text.dates._tokens import Tokens
from zenbrain_core.text.dates._vocabulary import vocabulary

# "Since | the week before | the end of | May" is four deep. The limit keeps the time linear.
_MAX_DEPTH = 4
# Stands for "31 February", so that its words are used up rather than read as "February".
_IMPOSSIBLE = Span(date.min, date.min, "impossible", weak=True)

_Parse = tuple[int, Span | Cycle]


def scan(text: str, today: date) -> Iterator[tuple[int, int, Span]]:
    """The character offsets and the days of each date in `text`."""
    tokens = Tokens(text, today)
    openers = _openers()
    end = 0
    for start, word in enumerate(tokens.words):
        if start < end or not (word in openers or word[0].isdigit()):
            continue
        tokens.phrase = start
        parse = _parse(tokens, start, _MAX_DEPTH)
        if parse is None:
            continue
        if parse[1] is _IMPOSSIBLE:
            end = parse[0]
        elif not parse[1].weak:
            end = tokens.end = parse[0]
            try:
                span = tokens.resolve(parse[1])
            except (ValueError, OverflowError):
                continue
            yield *tokens.offsets(start, end), span


@functools.cache
def _tries() -> dict[str, Node]:
    return compile_rules((*_absolute.RULES, *_relative.RULES, *_compound.RULES))


@functools.cache
def _openers() -> frozenset[str]:
    symbols = _tries()[""].children.keys()
    return frozenset(symbols).union(w for w, r in vocabulary().items() if symbols & dict(r).keys())


def _parse(tokens: Tokens, start: int, depth: int) -> _Parse | None:
    tries = _tries()
    parse = _longest(tokens, tries[""], start, depth, None)
    # A date is continued at most twice: "7 May | 2023 | in the evening". A date inside a
    # continuation may not nest further, which keeps "May - May - May ..." cheap.
    for _ in range(2):
        if parse is None or parse[1].kind not in tries:
            break
        longer = _longest(tokens, tries[parse[1].kind], parse[0], min(depth, 1), parse[1])
        if longer is None:
            break
        parse = longer
    return parse


def _longest(
    tokens: Tokens, trie: Node, start: int, depth: int, base: Span | Cycle | None
) -> _Parse | None:
    matches = []
    pending: list[tuple[int, Node, tuple[object, ...]]] = [(start, trie, ())]
    while pending:
        at, node, values = pending.pop()
        if node.rules:
            matches.append((at, node, values))
        if children := node.children:
            for symbol, value in tokens.readings(at):
                if symbol in children:
                    taken = values if value is None else (*values, value)
                    pending.append((at + 1, children[symbol], taken))
            if depth and "<date>" in children and (inner := _parse(tokens, at, depth - 1)):
                pending.append((inner[0], children["<date>"], (*values, inner[1])))

    for end, node, values in sorted(matches, key=lambda match: -match[0]):
        if _IMPOSSIBLE in values:
            return end, _IMPOSSIBLE
        tokens.start, tokens.end = start, end
        for read, names in node.rules:
            arguments = dict(zip(names, values, strict=True))
            try:
                found = read(tokens, base, **arguments) if base else read(tokens, **arguments)
            except (ValueError, OverflowError):
                return end, _IMPOSSIBLE
            if found is not None:
                return end, found
    return None

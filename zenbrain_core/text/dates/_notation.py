"""The notation of the date rules, and the trie that they are compiled into.

A pattern is a sequence of slots. A slot is a word, a class such as `<month>`, or several of them
joined by `|`; a final `?` makes it optional. A class's value goes to the rule's function under the
class's name, or under `name` if it is written `<month:name>`. `<date>` is any date, read by the
same rules. A function returns None to decline, which lets a shorter match have its turn.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from zenbrain_core.text.dates._periods import Cycle, Span
from zenbrain_core.text.dates._vocabulary import spellings

Reader = Callable[..., Span | Cycle | None]


class Rule(NamedTuple):
    pattern: str
    read: Reader
    after: str = ""
    """The kinds of date that this rule continues; the date so far is passed as `base`."""


class Node:
    """The rules that share the slots on the way here."""

    __slots__ = ("children", "rules")

    def __init__(self) -> None:
        self.children: dict[str, Node] = defaultdict(Node)
        self.rules: list[tuple[Reader, tuple[str, ...]]] = []


def compile_rules(rules: Iterable[Rule]) -> dict[str, Node]:
    """A trie for each kind of date that can be continued, and under "" the one that starts them."""
    tries: dict[str, Node] = {}
    for rule in rules:
        for kind in rule.after.split() or [""]:
            ends: list[tuple[Node, tuple[str, ...]]] = [(tries.setdefault(kind, Node()), ())]
            for slot in rule.pattern.split():
                reached = list(ends) if slot.endswith("?") else []
                for symbol, name in _options(slot.removesuffix("?")):
                    reached += [(node.children[symbol], names + name) for node, names in ends]
                ends = reached
            for node, names in ends:
                node.rules.append((rule.read, names))
    return tries


def _options(slot: str) -> list[tuple[str, tuple[str, ...]]]:
    options: list[tuple[str, tuple[str, ...]]] = []
    for option in slot.split("|"):
        if option == "<dot>":
            options.append((option, ()))
        elif option.startswith("<"):
            symbol, _, name = option[1:-1].partition(":")
            options.append((f"<{symbol}>", (name or symbol,)))
        else:
            options += [(spelling, ()) for spelling in sorted(spellings(option))]
    return options

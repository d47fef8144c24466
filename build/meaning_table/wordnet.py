"""Reads WordNet's data files."""

import re
from pathlib import Path
from typing import NamedTuple


class Sense(NamedTuple):
    part: str  # of speech
    words: list[str]
    definition: str
    examples: list[str]


def senses(folder: Path) -> list[Sense]:
    found = []
    for part in ("noun", "verb", "adj", "adv"):
        for line in (folder / f"data.{part}").read_text("utf-8").splitlines():
            if not line.startswith(" "):  # the licence
                head, _, gloss = line.partition(" | ")
                fields = head.split()
                words = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
                words = [word.partition("(")[0].replace("_", " ") for word in words]
                definition = gloss.partition('"')[0].strip("; ")
                found.append(Sense(part, words, definition, re.findall(r'"([^"]+)"', gloss)))
    return found


def texts(all_senses: list[Sense]) -> list[str]:
    """Each example, and each definition, of which every other one is led by its word."""
    examples = [example for sense in all_senses for example in sense.examples]
    return examples + [
        f"{sense.words[0]}, {sense.definition}" if at % 2 else sense.definition
        for at, sense in enumerate(all_senses)
    ]

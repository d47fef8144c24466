"""Makes zenbrain_core/meaning/table.bin. docs/recall.md has the command."""

import argparse
from pathlib import Path

import numpy as np

from meaning_table import chat, entries, fitting, manuals, packing, teacher, wordnet
from zenbrain_core.meaning import table

ROWS = 40_000


def main() -> None:
    parser = argparse.ArgumentParser(prog="meaning_table", description=__doc__)
    parser.add_argument("share", type=Path, help="/usr/share, with the texts' Debian packages")
    parser.add_argument("cache", type=Path, help="a folder to keep the teacher's vectors in")
    options = parser.parse_args()
    options.cache.mkdir(parents=True, exist_ok=True)

    senses = wordnet.senses(options.share / "wordnet")
    glosses, software = wordnet.texts(senses), manuals.texts(options.share / "doc")
    terms = [term for related in chat.terms() for term in related]
    rows = entries.choose(
        teacher.vocabulary(), glosses + software, terms, options.share / "dict/scowl", ROWS
    )
    chats = chat.texts([row for row in rows if not row.startswith("#")], senses)

    sources = (glosses, chats, software)
    targets = fitting.reduced(
        np.concatenate([teacher.embed(one, options.cache) for one in sources])
    )
    uses = fitting.counts([text for source in sources for text in source], rows)
    vectors = fitting.fit(uses, targets)
    size = Path(table.PATH).write_bytes(packing.pack(rows, vectors))
    fit = fitting.mean_cosine(uses, vectors, targets)
    print(f"{size:,} bytes from {len(targets):,} texts; mean cosine with the teacher {fit:.3f}")


if __name__ == "__main__":
    main()

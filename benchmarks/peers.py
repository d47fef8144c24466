"""The systems that ZenBrain is measured against, each set up as its users would."""

import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Protocol

import bm25s
import numpy as np
import Stemmer
from bm25s.stopwords import STOPWORDS_EN_PLUS
from numpy.typing import NDArray

_STOP = frozenset(STOPWORDS_EN_PLUS)


class Peer(Protocol):
    def search(self, query: str, limit: int) -> list[int]:
        """The places of the best texts."""


class Fts5:
    """SQLite's full-text search: Porter stems, and an OR query without stop words."""

    def __init__(self, texts: Sequence[str], path: str = ":memory:") -> None:
        self._database = sqlite3.connect(path)
        self._database.execute("CREATE VIRTUAL TABLE texts USING fts5(text, tokenize=porter)")
        with self._database:
            self._database.executemany(
                "INSERT INTO texts (rowid, text) VALUES (?, ?)", enumerate(texts)
            )

    def search(self, query: str, limit: int) -> list[int]:
        words = [word for word in re.findall(r"\w+", query.lower()) if word not in _STOP]
        if not words:
            return []
        rows = self._database.execute(
            "SELECT rowid, text FROM texts WHERE texts MATCH ? ORDER BY rank LIMIT ?",
            (" OR ".join(f'"{word}"' for word in words), limit),
        )
        return [number for number, _ in rows]


class Bm25s:
    """bm25s, in memory and read-only: stemmed, with its long stop list."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._stemmer, self._count = Stemmer.Stemmer("english"), len(texts)
        self._index = bm25s.BM25()
        self._index.index(self._tokens(texts), show_progress=False)

    def search(self, query: str, limit: int) -> list[int]:
        found, _ = self._index.retrieve(
            self._tokens([query]), k=min(limit, self._count), show_progress=False
        )
        return [int(number) for number in found[0]]

    def _tokens(self, texts: Sequence[str]) -> object:
        return bm25s.tokenize(
            list(texts), stopwords="en_plus", stemmer=self._stemmer, show_progress=False
        )


class CachedMiniLm:
    """all-MiniLM-L6-v2, with the vectors that it has made kept in a file."""

    name = "all-MiniLM-L6-v2"

    def __init__(self, path: Path) -> None:
        from zenbrain_core.embeddings import OnnxEmbedder

        self._path, self._model = path, OnnxEmbedder()
        with closing(sqlite3.connect(path)) as kept:
            kept.execute("CREATE TABLE IF NOT EXISTS vectors (text TEXT, vector BLOB)")
            self._known: dict[str, bytes] = dict(kept.execute("SELECT * FROM vectors"))

    def __call__(self, texts: Sequence[str]) -> NDArray[np.float32]:
        if new := sorted(set(texts) - self._known.keys()):
            made = {text: row.tobytes() for text, row in zip(new, self._model(new), strict=True)}
            self._known |= made
            with closing(sqlite3.connect(self._path)) as kept, kept:
                kept.executemany("INSERT INTO vectors VALUES (?, ?)", made.items())
        return np.array([np.frombuffer(self._known[text], np.float32) for text in texts])


class Dense:
    """An embedder alone: every cosine is compared."""

    def __init__(self, model: CachedMiniLm, texts: Sequence[str]) -> None:
        self._model, self._vectors = model, model(texts)

    def search(self, query: str, limit: int) -> list[int]:
        cosines = self._vectors @ self._model([query])[0]
        return [int(place) for place in np.argsort(-cosines)[:limit]]

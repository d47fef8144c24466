"""Sentences about software, from the manuals of Python, Django and Node.js."""

import html
import random
import re
from pathlib import Path

_FOLDERS = ("python3.11/html", "python-django-doc/html", "nodejs/api")
_FROM_EACH = 8000


def texts(documentation: Path) -> list[str]:
    found = []
    for folder in _FOLDERS:
        pages = sorted((documentation / folder).rglob("*.html"))
        sentences = {one for page in pages for one in _sentences(page.read_text("utf-8"))}
        found += random.Random(0).sample(sorted(sentences), _FROM_EACH)
    return found


def _sentences(page: str) -> list[str]:
    return [
        sentence
        for paragraph in re.findall(r"<p>(.*?)</p>", page, re.DOTALL)
        for plain in [" ".join(html.unescape(re.sub(r"<[^>]*>", "", paragraph)).split())]
        for sentence in re.split(r"(?<=[.?!]) (?=[A-Z])", plain)
        if 30 <= len(sentence) <= 160
    ]

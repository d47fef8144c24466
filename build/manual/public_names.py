"""A MkDocs hook that lists every exported name for mkdocstrings, so that none is left out."""

import zenbrain_core

PLACE = "<!-- every public name -->"
FIRST = ("MemoryCoordinator", "Memory", "Hit", "Config")


def on_page_markdown(markdown: str, **_: object) -> str:
    names = dict.fromkeys((*FIRST, *vars(zenbrain_core)["__all__"]))
    entries = (f"::: {getattr(zenbrain_core, name).__module__}.{name}" for name in names)
    return markdown.replace(PLACE, "\n\n".join(entries))

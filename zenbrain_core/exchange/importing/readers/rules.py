"""Instructions for coding agents: CLAUDE.md, AGENTS.md and Cursor's rules."""

import re
from collections.abc import Iterator

from zenbrain_core.exchange.importing import front_matter, subjects
from zenbrain_core.exchange.importing.decoding import text_of
from zenbrain_core.exchange.importing.items import Found, ImportItem, ImportOptions, Skipped
from zenbrain_core.exchange.importing.readers.markdown import notes
from zenbrain_core.exchange.importing.sources import Source
from zenbrain_core.layers.routing import route
from zenbrain_core.model import Kind

_GLOB = re.compile(r"(?:\{[^{}]*\}|[^,])+")
_INCLUDE = re.compile(r"@[\w~./-]+")


def read(source: Source, options: ImportOptions) -> Iterator[Found]:
    decoded = text_of(source, by_record=True)
    values, text = front_matter.split(decoded.read())
    globs = [glob for key in ("globs", "paths") for glob in _globs(values.pop(key, ""))]
    if values.pop("alwaysApply", "") == "true":
        globs = []  # Cursor ignores them too
    if description := values.pop("description", ""):
        values.setdefault("title", description)
    yield from decoded.notes
    # Its name is no subject of a sentence: "Use tabs" needs nothing in front.
    title, folder, _ = subjects.of_file(source)
    subject = subjects.FileSubject(folder=f"{folder}/{title}")
    tags = [*globs, *subjects.folder_tags(source)]
    for found in notes(text, "rules", options, values, subject, tags=tags):
        if not isinstance(found, ImportItem):
            yield found
        elif _INCLUDE.fullmatch(found.text):
            yield Skipped("references to other files")
        else:  # a rule is no event, however it reads, and must not fade like one
            yield found._replace(kind="fact") if route(found.text) is Kind.EPISODE else found


def _globs(value: str | list[str]) -> list[str]:
    """A comma separates two, but not within braces: `*.{ts,tsx}`."""
    if isinstance(value, str):
        is_list = value.startswith("[") and value.endswith("]")
        value = _GLOB.findall(value[1:-1] if is_list else value)
    return [glob for one in value if (glob := one.strip().strip("\"'"))]

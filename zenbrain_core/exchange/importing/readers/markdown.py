"""Markdown notes: a memory for each paragraph, list item or table row, tagged with its headings."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache

from zenbrain_core._support import inputs
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.exchange.importing import fields, front_matter, own_views, row_items
from zenbrain_core.exchange.importing.date_values import FileDates, is_date
from zenbrain_core.exchange.importing.decoding import check_whole, text_of
from zenbrain_core.exchange.importing.items import Found, ImportItem, ImportOptions, Note, Problem
from zenbrain_core.exchange.importing.outline import Dialect, MarkupParser
from zenbrain_core.exchange.importing.sources import Source
from zenbrain_core.exchange.importing.standalone_texts import Passage, passages, told_apart
from zenbrain_core.text.meetings.transcript import looks_like_transcript

_FRONT = "front matter"
# As ChatGPT lists its saved memories: "[2025-03-04]. Likes tea."
_STAMP = re.compile(r"\[([^][]{6,40})\][.:]?\s+(?:[-–] )?(?=\S)")


def read(source: Source, options: ImportOptions) -> Iterator[Found]:
    decoded = text_of(source, by_record=True)
    values, text = front_matter.split(decoded.read())
    yield from decoded.notes
    if own_views.is_markdown(text):
        yield from row_items.read(lambda: own_views.markdown_records(text), options)
        return
    if looks_like_transcript(text):
        yield Note("it was read as notes; if it is a transcript, give --format meeting instead")
    named = re.match(r"\d{4}-\d\d-\d\d(?!\d)", source.file_name)  # a daily note
    day = named[0] if named and is_date(named[0]) else None
    yield from notes(text, "markdown", options, values, day=day)


def notes(
    text: str,
    dialect: Dialect,
    options: ImportOptions,
    values: front_matter.Values,
    *,
    tags: Iterable[str] = (),
    day: str | None = None,
) -> Iterator[Found]:
    """`values` are the front matter's. `day` is the date of what has no other."""
    common, ignored, written = list(tags), [], None
    for name in sorted(values, key=fields.role):
        role, value = fields.role(name)[0], values[name]
        if fields.is_missing(value):
            continue
        if role == "date" and written is None:
            written = str(value)
        elif role in ("tags", "title"):
            try:
                common += fields.tags(value) if role == "tags" else [fields.text(value)]
            except InvalidInputError as error:
                yield Problem(_FRONT, str(error))
        else:
            ignored.append(repr(name))
    outline = MarkupParser(text, dialect)
    found = list(passages(outline.elements, dialect))
    dated = [_dated(one) for one in found if isinstance(one, Passage)]
    # What has a date of its own may well replace what came before.
    timeless = iter(told_apart([passage for passage, own in dated if not own]))
    dated = [(passage if own else next(timeless), own) for passage, own in dated]
    dates = FileDates(options.zone, options.date_order)
    dates.survey(_FRONT, written)
    for passage, own in dated:
        if own:
            dates.survey(f"line {passage.line}", own)
    yield from dates.settle()
    at: datetime | None = None
    try:
        at = dates.read(written or day) if written or day else None
    except InvalidInputError as error:
        yield Problem(_FRONT, f"{error}; the notes were imported without it")
    if ignored:
        yield Note(f"these keys of its front matter were ignored: {', '.join(ignored[:12])}")
    yield from outline.remarks
    yield from (one for one in found if not isinstance(one, Passage))
    for passage, own in dated:
        place = f"line {passage.line}"
        try:
            check_whole(passage.text)
            when = dates.read(own) if own else at
            yield ImportItem(passage.text, place, when, tags=_tags(passage, common))
        except InvalidInputError as error:
            yield Problem(place, str(error))


def _dated(passage: Passage) -> tuple[Passage, str | None]:
    """With the date that stood before it, or that of its heading in a journal."""
    if (stamp := _STAMP.match(passage.text)) and _is_day(stamp[1]):
        return passage._replace(text=passage.text[stamp.end() :]), stamp[1]
    return passage, next(filter(None, map(_day_of, reversed(passage.headings))), None)


@lru_cache(maxsize=64)
def _day_of(heading: str) -> str | None:
    """The date that it is, or that it starts with, as in "5 March 2025 – Graz"."""
    starts = (re.split(mark, heading)[0] for mark in (r" [-–—|] |: ", r"(?<=\d{4}-\d\d-\d\d) "))
    return next(filter(_is_day, [heading, *starts]), None)


def _is_day(text: str) -> bool:
    """Without its century, it may be a version number."""
    return bool(re.search(r"(?:19|20)\d\d", text)) and is_date(text)


def _tags(passage: Passage, common: list[str]) -> tuple[str, ...]:
    """A tag that can't be stored doesn't cost the notes under it."""
    tags = []
    for tag in [*passage.headings, *common[: inputs.MAX_TAGS // 2]]:
        with suppress(InvalidInputError):
            tags.append(inputs.label(tag[: inputs.MAX_LABEL], "a tag"))
    return tuple(tags)

"""Markdown notes: a memory for each paragraph, list item or table row, tagged with its headings."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache

from zenbrain_core._support import inputs
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.exchange.importing import fields, front_matter, own_views, row_items, subjects
from zenbrain_core.exchange.importing.date_values import FileDates, is_date
from zenbrain_core.exchange.importing.decoding import check_whole, text_of
from zenbrain_core.exchange.importing.items import Found, ImportItem, ImportOptions, Note, Problem
from zenbrain_core.exchange.importing.outline import Dialect, MarkupParser
from zenbrain_core.exchange.importing.sources import Source
from zenbrain_core.exchange.importing.standalone_texts import (
    Passage,
    passages,
    unclear,
    under_heading,
)
from zenbrain_core.text.meetings.transcript import looks_like_transcript
from zenbrain_core.text.words import word_set

_FRONT = "front matter"
# These keys tell a program how to show the file. The list is model-labelled.
_LAYOUT_KEYS = word_set("""layout template draft publish published permalink slug cssclass
    cssclasses toc sidebarposition sidebarlabel navorder cover image banner icon comments math""")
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
    subject = subjects.of_file(source)
    tags = [subject.title] if subject.title else subjects.folder_tags(source)
    yield from notes(text, "markdown", options, values, subject, tags=tags)


def notes(
    text: str,
    dialect: Dialect,
    options: ImportOptions,
    values: front_matter.Values,
    subject: subjects.FileSubject,
    *,
    tags: Iterable[str] = (),
) -> Iterator[Found]:
    """`values` are the front matter's."""
    day = subject.day if subject.day and is_date(subject.day) else None
    values = front_matter.filled(values)
    properties: front_matter.Values = {}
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
        elif dialect == "markdown" and fields.plain(name) not in _LAYOUT_KEYS:
            properties[name] = value
        else:
            ignored.append(repr(name))
    outline = MarkupParser(text, dialect)
    found = list(passages(outline.elements, dialect))
    dated = [_dated(one) for one in found if isinstance(one, Passage)]
    # What has a date of its own may well replace what came before.
    need_heading = unclear([passage for passage, own in dated if not own])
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
    if dialect == "markdown" and not dated:
        properties = {name: one for name, one in values.items() if repr(name) not in ignored}
    if properties:
        title = values.get("title")
        name = title if isinstance(title, str) else subject.title
        listed = Passage(front_matter.as_text(name, properties), 1, lead=_FRONT)
        dated.insert(0, (listed, None))
    first_under: dict[str, tuple[str, ...]] = {}
    for passage, own in dated:
        place = _FRONT if passage.lead == _FRONT else f"line {passage.line}"
        headed = under_heading(passage) if passage in need_heading else passage.text
        is_repeat = first_under.setdefault(passage.text, passage.headings) != passage.headings
        topics = [one for one in passage.headings if not _day_of(one)]
        try:
            check_whole(passage.text)
            when = dates.read(own) if own else at
            yield ImportItem(
                subject.named_in(headed),
                place,
                when,
                tags=_tags(passage, common),
                subject=(subject.folder, subject.title, *topics, passage.lead),
                earlier=tuple(ImportItem(one, place, when) for one in _earlier_texts(passage)),
                # A heading that only a neighbour made necessary doesn't make it another item.
                identity=subject.named_in(headed if is_repeat else passage.text),
            )
        except InvalidInputError as error:
            yield Problem(place, str(error))


def _earlier_texts(passage: Passage) -> tuple[str, ...]:
    """It may have been stored alone or with all of its list, and with or without its heading."""
    texts = (passage.text, *passage.lists)
    return (*texts, *(_headed(text, passage.headings) for text in texts if passage.headings))


@lru_cache(maxsize=32)  # every item of a list asks for the whole list
def _headed(text: str, headings: tuple[str, ...]) -> str:
    return under_heading(Passage(text, 0, headings))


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

"""The text of an HTML page, as a browser would show it. Nothing is fetched or run."""

import codecs
import re
from contextlib import suppress
from html.parser import HTMLParser
from typing import NamedTuple

from zenbrain_core.errors import InvalidInputError
from zenbrain_core.exchange.importing import decoding, import_limits
from zenbrain_core.exchange.importing.readers.equations import raised
from zenbrain_core.exchange.importing.sources import Source
from zenbrain_core.text.blocks import BlockShape, DocumentBlock, ParsedDocument, table_row


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


_HEADINGS = _tags("h1 h2 h3 h4 h5 h6")
_LISTS, _ITEMS, _CELLS = _tags("ul ol dl menu"), _tags("li dt dd"), _tags("td th")
_BLOCKS = (_HEADINGS | _LISTS | _ITEMS | _CELLS) | _tags(
    "p div pre table tr caption section article aside header footer nav main blockquote figure "
    "figcaption form fieldset legend details summary address center dialog option textarea"
)
_DROPPED = _tags("script style")
_UNSEEN = _tags("template iframe noembed noframes")
_VOID = _tags("area base br col embed hr img input link meta param source track wbr")
# A start tag ends an open element of the first set, unless one of the second lies between.
_ENDS = {
    **dict.fromkeys(_ITEMS, (_ITEMS, _LISTS | {"table"})),
    **dict.fromkeys(_CELLS, (_CELLS, _tags("table"))),
    "tr": (_tags("tr caption"), _tags("table")),
    "option": (_tags("option"), _BLOCKS),
}
_MOST_UNREAD = 50  # tags
_HIDING = re.compile(
    r"(?i)(?:^|;)(?:display:none|visibility:(?:hidden|collapse)"
    r"|(?:opacity|font-size):0(?:\.0*)?[a-z%]*(?:$|[;!]))"
)
_CHARSET = re.compile(
    rb"(?i)<(?:meta\b[^<>]{0,200}?charset|\?xml\b[^<>]{0,200}?encoding)\s*=\s*[\"']?([\w.:-]{1,40})"
)
# As browsers read them. What can be read as ASCII is not in UTF-16, whatever it says.
_WIDER = {"iso8859-1": "cp1252", "ascii": "cp1252", "gb2312": "gbk", "shift_jis": "cp932"}
_WEB_CHARSET = re.compile(r"cp\d|iso|koi8|gb|big5|euc|shift|mac|tis")


def with_declared_charset(source: Source) -> Source:
    """A byte-order mark overrules the page's word, and so do bytes that can only be UTF-8."""
    with source.open() as stream:
        data = stream.read()
    declared = _CHARSET.search(data[:8192])
    if source.encoding or not declared or decoding.declared_encoding(data[:4096]):
        return source
    with suppress(UnicodeError):
        if not data.decode().isascii():
            return source
    with suppress(LookupError, UnicodeError):
        name = codecs.lookup(declared[1].decode()).name
        if _WEB_CHARSET.match(name := _WIDER.get(name, name)):
            data.decode(name)
            return source._replace(encoding=name)
    return source


def parse(text: str) -> ParsedDocument:
    page = _Page()
    try:
        page.feed(text)
        # What follows markup that never ends would be lost, or searched again from each "<".
        if page.rawdata.count("<") > _MOST_UNREAD:
            line = page.getpos()[0]
            raise InvalidInputError(f"a tag, comment or script at line {line} is never closed")
        page.close()
    except InvalidInputError:
        raise
    except (AssertionError, ValueError) as error:  # the parser's way to refuse
        raise InvalidInputError(f"its HTML is broken near line {page.getpos()[0]}") from error
    return ParsedDocument(page.finished(), "html", title="".join(page.title).strip() or None)


class _OpenTag(NamedTuple):
    tag: str
    is_hidden: bool  # itself, or by what it is in


class _TextRun:
    """Text that is being gathered, with the lines that it came from."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.first = self.last = 0

    def add(self, text: str, line: int) -> None:
        if bare := text.strip():
            start = line + text.count("\n", 0, text.index(bare[0]))
            self.first, self.last = self.first or start, start + bare.count("\n")


class _Page(HTMLParser):
    """A list or a table is one block, with a line for each item or row."""

    def __init__(self) -> None:
        super().__init__()
        self.title: list[str] = []
        self._blocks: list[DocumentBlock] = []
        self._open: list[_OpenTag] = []
        self._shown, self._hidden = _TextRun(), _TextRun()
        self._cells: list[str] = []
        self._rows: list[str] = []
        self._is_raised = False  # the next text is

    def finished(self) -> list[DocumentBlock]:
        self._close_from(0)
        self._flush()
        return self._blocks

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._end_implied(tag)
        self._is_raised |= tag == "sup"
        attributes = {name: value or "" for name, value in attrs}
        is_hidden = self._is_hidden() or tag in _UNSEEN or _hides(tag, attributes)
        if tag in _VOID:
            if tag == "img" and attributes.get("alt"):
                self._write(f" {attributes['alt']} ", is_hidden=is_hidden)
            elif tag in ("br", "hr"):
                self._line_break()
            return
        # Old pages leave thousands of inline tags open, and those matter only if they hide.
        if not (is_hidden or tag in _BLOCKS or tag in _DROPPED or tag in ("title", "svg")):
            return
        if is_hidden:
            self._hidden.parts.append("\n" if tag in _BLOCKS else "")
        elif tag in _BLOCKS:
            self._boundary(tag, is_start=True)
        self._open.append(_OpenTag(tag, is_hidden))
        if len(self._open) > import_limits.NESTING:
            raise InvalidInputError(
                f"its HTML is nested more than {import_limits.NESTING} deep "
                f"at line {self.getpos()[0]}"
            )

    def handle_endtag(self, tag: str) -> None:
        self._is_raised &= tag != "sup"
        self._end(_HEADINGS if tag in _HEADINGS else frozenset([tag]), frozenset())

    def handle_data(self, data: str) -> None:
        innermost = self._open[-1].tag if self._open else ""
        if self._is_raised:
            data, self._is_raised = raised("".join(self._shown.parts[-1:]), data), False
        if innermost == "title" and not self._within("svg"):
            self.title.append(data)
        elif innermost not in _DROPPED:
            self._write(data, is_hidden=self._is_hidden())

    def handle_comment(self, data: str) -> None:
        self._write(f" {data} ", is_hidden=True)

    def _write(self, text: str, *, is_hidden: bool) -> None:
        run = self._hidden if is_hidden else self._shown
        run.add(text, self.getpos()[0])
        run.parts.append(text if self._within("pre") else re.sub(r"\s+", " ", text))

    def _line_break(self) -> None:
        (self._hidden if self._is_hidden() else self._shown).parts.append("\n")

    def _is_hidden(self) -> bool:
        return bool(self._open) and self._open[-1].is_hidden

    def _within(self, *tags: str) -> bool:
        return any(element.tag in tags for element in self._open)

    def _end_implied(self, tag: str) -> None:
        if tag in _BLOCKS or tag == "body":
            self._end(_tags("p title"), _BLOCKS)
        if tag in _HEADINGS or tag in _LISTS or tag in ("p", "table", "pre"):
            self._end(_HEADINGS, _BLOCKS)
        if tag in _ENDS:
            self._end(*_ENDS[tag])

    def _end(self, tags: frozenset[str], barriers: frozenset[str]) -> None:
        for depth in reversed(range(len(self._open))):
            if (tag := self._open[depth].tag) in tags:
                self._close_from(depth)
            if tag in tags or tag in barriers:
                return

    def _close_from(self, depth: int) -> None:
        while len(self._open) > depth:
            element = self._open.pop()
            if element.tag in _BLOCKS and not element.is_hidden:
                self._boundary(element.tag, is_start=False)
            elif element.is_hidden and not self._is_hidden():
                self._hidden.parts.append(" ")

    def _boundary(self, tag: str, *, is_start: bool) -> None:
        """A block starts or ends. It is not among the open ones at either moment."""
        if self._within("pre", *_HEADINGS):
            self._shown.parts.append("" if is_start else "\n")
        elif tag in _HEADINGS:  # even in a table, which old pages use for their layout
            self._flush(level=0 if is_start else int(tag[1]))
        elif tag in _CELLS and not self._within(*_CELLS):
            if (text := self._taken()).strip() or not is_start:
                self._cells.append(text)
        elif tag == "tr" and not self._within(*_CELLS):
            self._end_row()
        elif self._within("table"):
            self._shown.parts.append("\n")
        elif tag == "pre":
            self._flush(is_code=not is_start)
        elif self._within(*_LISTS) or tag in _ITEMS:
            self._shown.parts.append("\n- " if is_start and tag == "li" else "\n")
        else:
            self._flush()

    def _taken(self) -> str:
        text, self._shown.parts = "".join(self._shown.parts), []
        return text

    def _end_row(self) -> None:
        rest = self._taken()
        if "".join(cells := [*self._cells, rest] if rest.strip() else self._cells).strip():
            self._rows.append(table_row(cells) if cells[1:] else _tidy(cells[0]))
        self._cells = []

    def _flush(self, *, level: int = 0, is_code: bool = False) -> None:
        if self._rows or self._cells:
            self._end_row()
            text, self._rows = "\n".join(self._rows), []
            shape = BlockShape.TABLE if text.startswith("|") else BlockShape.PROSE
        elif is_code:
            code, shape = self._taken().strip("\n"), BlockShape.CODE
            fence = "~~~" if "```" in code else "```"
            text = f"{fence}\n{code}\n{fence}" if code.strip() else ""
        else:
            text, shape = _tidy(self._taken()), BlockShape.PROSE
        if text and self._shown.first:
            text = text.rstrip("¶") if level else text
            self._blocks.append(
                DocumentBlock(text, self._shown.first, self._shown.last, level, shape)
            )
        if hidden := _tidy("".join(self._hidden.parts)):
            self._blocks.append(
                DocumentBlock(hidden, self._hidden.first, self._hidden.last, 0, BlockShape.HIDDEN)
            )
        self._shown, self._hidden = _TextRun(), _TextRun()


def _tidy(text: str) -> str:
    lines = filter(None, (" ".join(line.split()) for line in text.split("\n")))
    return re.sub(r"(?m)^(?:-\n)+(?:- )?", "- ", "\n".join(lines))


def _hides(tag: str, attributes: dict[str, str]) -> bool:
    if tag in ("html", "body"):  # a script shows it, once the page has loaded
        return False
    if attributes.get("hidden", "until-found") != "until-found":
        return True
    return bool(_HIDING.search("".join(attributes.get("style", "").split())))

"""The records of a JSON or JSON Lines file, one at a time, going on after one that is broken."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from zenbrain_core.errors import InvalidInputError
from zenbrain_core.exchange.importing import decoding, import_limits
from zenbrain_core.exchange.importing.items import Note, Problem
from zenbrain_core.exchange.importing.sources import Source

WRAPPERS = ("conversations", "memories", "items", "records", "results", "data", "entries", "notes")

_BLOCK = 1 << 16
_MARGIN = 256  # no token that is searched for is longer
_SMALL = 1 << 20  # a longer wrapper is not read whole
_MOST_BROKEN = 1_000  # records before any good one
_TOO_DEEP = f"it is nested more than {import_limits.NESTING} levels deep, which is the limit"

_DECODER = json.JSONDecoder(strict=False)
_TOKEN = re.compile(r"[^\s,\ufeff\x1e]")  # a missing or spare comma loses nothing
_ASIDE = re.compile(r"(?i)```(?:json[l5]?)?|(?://|#).{0,250}(?=\n)")  # a code fence, or a comment
_STRUCTURE = re.compile(r'[\[{]{1,200}|[\]},"]')
# A quote that no punctuation follows was meant as part of the text.
_STRING_END = re.compile(r'\\.|"(?=\s{0,200}[,:\]}])', re.S)
_LINE = re.compile(r"\n([ \t]{0,200})(?=[^\s}])")
_MORE_ON_THE_LINE = re.compile(r"[ \t,]*[^\s,]")
_WRAPPER = re.compile(rf'"(?:{"|".join(WRAPPERS)})"\s*:\s*(?=\[)')
_MEMBER = re.compile(r'"(?:[^"\\]|\\.){0,200}"\s{0,20}:')


class JsonRecord(NamedTuple):
    value: Any
    place: str
    array: int = 0  # which of the file's arrays it is in, if any


class _BrokenError(Exception):
    pass


def records(source: Source) -> Iterator[JsonRecord | Problem | Note]:
    """A file that has nothing but broken records is refused."""
    text = decoding.text_of(source, by_record=True)
    yield from text.notes
    with text.open() as stream:
        found = parse(stream)
        broken: list[Problem] = []
        for one in found:
            if isinstance(one, JsonRecord):
                yield from broken
                yield one
                yield from found
                return
            broken.append(one)
            if len(broken) >= _MOST_BROKEN:
                break
    if broken:
        raise InvalidInputError(f"{broken[0].place}: {broken[0].reason}")
    yield Note("it has no records")


def parse(stream: IO[str]) -> Iterator[JsonRecord | Problem]:
    """Each value that stands alone, and each element of an array that does or is wrapped."""
    return _RecordScanner(stream).values()


class _Window:
    """The part of a stream that is in memory, and a position in it."""

    def __init__(self, stream: IO[str]) -> None:
        self._stream = stream
        self.text, self.at, self.ended = "", 0, False
        self._counted, self._line, self._line_start = 0, 1, 0

    def position(self) -> tuple[int, int]:
        """The line from 1, and the column from 0."""
        if breaks := self.text.count("\n", self._counted, self.at):
            self._line += breaks
            self._line_start = self.text.rfind("\n", self._counted, self.at) + 1
        self._counted = self.at
        return self._line, self.at - self._line_start

    def drop(self) -> None:
        self.position()
        self._line_start -= self.at
        self.text, self.at, self._counted = self.text[self.at :], 0, 0

    def extend(self) -> None:
        """Doubles what lies ahead, so that trying a long record again and again stays linear."""
        self.drop()
        more = self._stream.read(max(_BLOCK, len(self.text)))
        self.text, self.ended = self.text + more, not more

    def seek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Moves to the start of the next match, or to the end."""
        while True:
            found, safe = pattern.search(self.text, self.at), len(self.text) - _MARGIN
            if self.ended or (found and found.start() < safe):
                self.at = found.start() if found else len(self.text)
                return found
            self.at = max(self.at, safe)
            self.extend()

    def token(self) -> str:
        found = self.seek(_TOKEN)
        return found[0] if found else ""

    def take(self) -> Any:
        """The value here. If it is broken, the position stays."""
        value, self.at = self.peek(import_limits.TEXT_BYTES)
        return value

    def peek(self, longest: int) -> tuple[Any, int]:
        while True:
            try:
                value, end = _DECODER.raw_decode(self.text, self.at)
            except json.JSONDecodeError as error:
                is_cut = error.msg.startswith("Unterm") or error.pos > len(self.text) - 12
                if self.ended or not is_cut:
                    cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
                    where = f"{cause} at its character {error.pos - self.at + 1:,}"
                    if self.at > _BLOCK:  # an error counts the lines before it
                        self.drop()
                    raise _BrokenError(f"it is not valid JSON: {where}") from None
            except RecursionError:
                raise _BrokenError(_TOO_DEEP) from None
            except ValueError:
                raise _BrokenError("it has a number of thousands of digits") from None
            else:
                if self.ended or end < len(self.text) - 12:  # a number may go on
                    break
            if len(self.text) - self.at >= longest:
                raise _BrokenError(
                    f"it is over the limit of {longest // import_limits.MEGABYTE} MB"
                )
            self.extend()
        if end - self.at > 2 * import_limits.NESTING and _is_too_deep(value):
            raise _BrokenError(_TOO_DEEP)
        return value, end


class _RecordScanner(_Window):
    _arrays = 0

    def values(self) -> Iterator[JsonRecord | Problem]:
        is_first = True
        while token := self.token():
            if aside := _ASIDE.match(self.text, self.at):
                self.at = aside.end()
                continue
            if token == "[":
                yield from self._elements()
            elif token == "{" and is_first and (start := self._wrapped_array()):
                self.at = start
                yield from self._members()
            else:
                yield self._alone()
            is_first = False

    def _alone(self) -> JsonRecord | Problem:
        line, column = self.position()
        try:
            value = self.take()
        except _BrokenError as error:
            self._next_line(column)
            last = self.position()[0] - bool(self.text[self.at - 1 : self.at] == "\n")
            is_long = last > line and self.at < len(self.text)
            return Problem(f"lines {line} to {last}" if is_long else f"line {line}", str(error))
        if not isinstance(value, dict) and _MORE_ON_THE_LINE.match(self.text, self.at):
            self._next_line(column)  # prose that starts with a number or a quotation
            return Problem(f"line {line}", "it is not valid JSON: more follows its value")
        return JsonRecord(value, f"line {line}")

    def _wrapped_array(self) -> int:
        """Where the array starts, in a wrapper that is too long or too broken to read whole."""
        try:
            self.peek(_SMALL)
        except _BrokenError:
            head = self.text[self.at : self.at + _BLOCK]
            for found in _WRAPPER.finditer(head, 0, 10_000):
                try:
                    json.loads(head[: found.end()] + "0}")
                except (ValueError, RecursionError):
                    continue
                return self.at + found.end()
        return 0

    def _members(self) -> Iterator[JsonRecord | Problem]:
        """The rest of a wrapper, from the start of an array."""
        yield from self._elements()
        while self.token() and (name := _MEMBER.match(self.text, self.at)):
            is_wanted, self.at = name[0].split('"')[1] in WRAPPERS, name.end()
            if self.token() == "[" and is_wanted:
                yield from self._elements()
            else:
                self._next_element()
        self.at += self.token() == "}"

    def _elements(self) -> Iterator[JsonRecord | Problem]:
        self._arrays += 1
        last_line, number = self.position()[0], 0
        self.at += 1
        while (token := self.token()) != "]":
            line, column = self.position()
            number += 1
            place = f"record {number}, line {line}" if line > 1 else f"record {number}"
            if not token:
                yield Problem(place, "the file ends before its array does: was it cut off?")
                return
            try:
                value = self.take()
            except _BrokenError as error:
                if line > last_line and token == "{":  # a record to a line, or indented
                    goes_on = self._next_line(column)
                else:
                    goes_on = self._next_element()
                if not goes_on:
                    yield Problem(place, f"{error}; the file is cut off or unreadable from here on")
                    return
                yield Problem(place, str(error))
            else:
                yield JsonRecord(value, place, self._arrays)
            last_line = self.position()[0]
        self.at += 1

    def _next_line(self, column: int) -> bool:
        """To the next line that is indented no further, and doesn't close an object."""
        while found := self.seek(_LINE):
            self.at += 1
            if len(found[1]) <= column:
                return True
        return False

    def _next_element(self) -> bool:
        """To the comma or bracket that follows this element."""
        depth = 0
        self.at += self.token() == "}"
        while found := self.seek(_STRUCTURE):
            if depth == 0 and found[0] in ",]}":
                return True
            self.at = found.end()
            if found[0] == '"':
                while (end := self.seek(_STRING_END)) and end[0] != '"':
                    self.at = end.end()
                self.at += end is not None
            elif found[0] != ",":
                depth += -1 if found[0] in "]}" else len(found[0])
            if depth > 100 * import_limits.NESTING:
                self.at, self.ended = len(self.text), True
        return False


def _is_too_deep(value: object) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(import_limits.NESTING):
        inner = (one.values() if isinstance(one, dict) else one for one in level)
        level = [one for some in inner for one in some if type(one) in (dict, list)]
        if not level:
            return False
    return True

"""A value that is a date and nothing else, in any of the ways that programs and people write it."""

import functools
import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

from zenbrain_core.errors import InvalidInputError
from zenbrain_core.exchange.importing.items import Note

_LONGEST = 100
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SERIALS = (10_000, 80_000)  # a spreadsheet's days, from 1927 to 2119
_PIVOT = 69  # as in POSIX: 68 is 2068, and 69 is 1969
_ZONES = {
    "z": 0, "ut": 0, "utc": 0, "gmt": 0, "wet": 0, "west": 1, "bst": 1, "cet": 1, "mez": 1,
    "cest": 2, "mesz": 2, "eet": 2, "eest": 3, "jst": 9, "aest": 10, "aedt": 11, "est": -5,
    "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7,
}  # fmt: skip
_CLOCK = re.compile(
    rf"""(?:(?<=\d)t|(?<![\d:]))(?P<hour>\d\d?)
    (?: :(?P<minute>\d\d) (?: :(?P<second>\d\d) (?:[.,](?P<fraction>\d+))? )?
      | (?:\.(?P<dotted>\d\d))? (?=\ ?(?:[ap]\.?\ ?m|uhr)\b) )
    (?:\ ?(?P<half>[ap])\.?\ ?m\b\.?)? (?:\ ?(?:uhr|h)\b)?
    (?:\ ?\(?(?P<zone>{"|".join(_ZONES)})(?![a-z])\)?)?
    (?:\ ?(?P<sign>[+-])(?P<hours>\d\d?)(?::?(?P<minutes>[0-5]\d))?(?!\d)
       (?:\)|\ \([^()]*\)|\[[^][]*\]|\ [a-z]{{3,4}}$)? )?""",
    re.VERBOSE,
)
_FILLER = re.compile(
    r"\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|mo|di|mi|do|fr|sa|so"
    r"|(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch|sonnabend|the|of|at|on|am|um|den|der)\b\.?"
    r"|(?<=\d)(?:st|nd|rd|th)\b|,"
)
_YEAR_LAST = re.compile(r"(\d\d?) ?([./-]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)")
_YEAR_FIRST = re.compile(r"(\d{4}) ?[./年-] ?(\d\d?) ?[./月-] ?(\d\d?)[.日]?")
_WRAPPERS = ("$date", "$numberLong", "_seconds", "seconds")  # of MongoDB and Firestore
_ORDERS = {"dmy": "day first", "mdy": "month first"}


class FileDates:
    """The dates of one file. `survey` them all, then `settle`, and only then `read` them."""

    def __init__(self, zone: tzinfo, order: str | None) -> None:
        self._zone, self._order = zone, order
        self._shown: set[str] = set()  # the orders that dates such as 25/03/2025 give away
        self._open: dict[bool, tuple[str, str]] = {}  # has dots -> the first place and value
        self._serial: str | None = None

    def survey(self, place: str, value: object) -> None:
        text = _plain(value)
        if (number := _number(text)) is not None:
            if _SERIALS[0] <= number < _SERIALS[1]:
                self._serial = self._serial or text
        elif self._order is None and (found := _YEAR_LAST.fullmatch(_split(text)[0])):
            possible = {}
            for order in _ORDERS:
                with suppress(ValueError):
                    possible[order] = _day(found[0], order)
            if len(possible) == 1:
                self._shown.update(possible)
            elif len(set(possible.values())) == 2:
                self._open.setdefault(found[2] == ".", (place, text))

    def settle(self) -> list[Note]:
        """What was assumed. Raises `InvalidInputError` if the file leaves the order open."""
        notes = []
        if self._serial:
            notes.append(Note(f"dates such as {self._serial} were read as a spreadsheet's days"))
        if not self._open:
            return notes
        place, value = self._open.get(False) or self._open[True]
        # Dots are day first wherever they are the custom.
        orders = self._shown or (set() if False in self._open else {"dmy"})
        if len(orders) != 1:
            raise InvalidInputError(
                f"{place}: the date {value!r} is ambiguous"
                f"{', and the file has both orders' if orders else ''}: give --date-order dmy "
                "if the day comes first, or --date-order mdy if the month does"
            )
        [self._order] = orders
        why = "as its other dates are" if self._shown else "for its dots"
        how = f"{_ORDERS[self._order]}, {why}; if that is wrong, give --date-order"
        return [*notes, Note(f"the date {value!r} was read {how}")]

    def read(self, value: object) -> datetime:
        try:
            moment = _moment(_plain(value), self._order)
        except (ValueError, OverflowError) as error:
            order = f" with the {_ORDERS[self._order]}" if self._order else ""
            raise InvalidInputError(
                f"the date {value!r:.60} can't be read{order}: write it like 2025-03-04 14:30"
            ) from error
        return moment if moment.tzinfo else moment.replace(tzinfo=self._zone)


def is_date(text: str) -> bool:
    """In either order. A bare number is not taken for one."""
    if _number(plain := _plain(text)) is None:
        with suppress(ValueError, OverflowError):
            return bool(_moment(plain, None))
    return False


def _plain(value: object) -> str:
    """Empty for what can't be a date."""
    for key in _WRAPPERS:
        if isinstance(value, dict):
            value = value.get(key, value)
    if isinstance(value, int | float) and abs(value) < 1e20:
        value = str(value)
    if not isinstance(value, str) or len(value) > _LONGEST:
        return ""
    text = re.sub("[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", value))
    return " ".join(text.split()).lstrip("'")


def _number(text: str) -> float | None:
    return float(text.replace(",", ".")) if re.fullmatch(r"\d+(?:[.,]\d+)?", text) else None


def _moment(text: str, order: str | None) -> datetime:
    if (number := _number(text)) is not None:
        return _counted(text, number)
    if re.match(r"\d{4}-?\d\d-?\d\d(?:[T ]|$)", text):
        with suppress(ValueError):
            return datetime.fromisoformat(text)
    day, clock = _split(text)
    return datetime.combine(_day(day, order), _time(clock) if clock else time())


def _counted(text: str, number: float) -> datetime:
    if re.fullmatch(r"(?:19|20)\d{6}(?:\d{4}|\d{6})?", text):
        return datetime.fromisoformat(f"{text[:8]}T{text[8:] or '00'}")
    if _SERIALS[0] <= number < _SERIALS[1]:
        return datetime.fromisoformat("1899-12-30") + timedelta(seconds=round(number * 86_400))
    for per_second in (1, 10**3, 10**6, 10**9):
        if 1e8 <= number / per_second < 1e10:  # from 1973 to 2286
            return _EPOCH + timedelta(seconds=number / per_second)
    raise ValueError(text)


def _split(text: str) -> tuple[str, re.Match[str] | None]:
    """The words and numbers of the day, and the time of day."""
    rest = text.lower()
    if clock := _CLOCK.search(rest):
        rest = f"{rest[: clock.start()]} {rest[clock.end() :]}"
    return " ".join(_FILLER.sub(" ", rest).split()).strip(" -@"), clock


def _day(text: str, order: str | None) -> date:
    if found := _YEAR_FIRST.fullmatch(text):
        return date(*map(int, found.groups()))
    if found := _YEAR_LAST.fullmatch(text):
        day, month = int(found[1]), int(found[3])
        if order == "mdy" or (order is None and month > 12):
            day, month = month, day
        return date(_year(found[4]), month, day)
    if re.search(r"[^\w ./'’-]", text):
        raise ValueError(text)
    [name], [first, last] = re.findall(r"[^\W\d]+", text), re.findall(r"\d+", text)
    if len(first) == 4:
        first, last = last, first
    return date(_year(last), _month(name), int(first))


def _year(digits: str) -> int:
    if len(digits) not in (2, 4):
        raise ValueError(digits)
    year = int(digits)
    return year if len(digits) == 4 else year + (1900 if year >= _PIVOT else 2000)


@functools.lru_cache(maxsize=64)
def _month(name: str) -> int:
    from zenbrain_core.text.dates import find_dates

    phrase = f"17 {name} 2001"
    [found] = find_dates(phrase, date(2002, 1, 1))
    if (found.start, found.end) != (0, len(phrase)) or found.first != found.last:
        raise ValueError(name)
    return found.first.month


def _time(clock: re.Match[str]) -> time:
    hour, zone = int(clock["hour"]), None
    if clock["half"]:
        if hour > 12:
            raise ValueError(clock[0])
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    if clock["sign"]:
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        zone = timezone(-offset if clock["sign"] == "-" else offset)
    elif clock["zone"]:
        zone = timezone(timedelta(hours=_ZONES[clock["zone"]]))
    minute, second = int(clock["minute"] or clock["dotted"] or 0), int(clock["second"] or 0)
    return time(hour, minute, second, int((clock["fraction"] or "").ljust(6, "0")[:6]), zone)


def check_order(order: str | None) -> None:
    if order not in (None, "dmy", "mdy"):
        raise InvalidInputError(f"unknown date order {order!r:.60}: use dmy or mdy")

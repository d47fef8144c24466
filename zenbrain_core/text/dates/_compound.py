"""Rules that make a date out of another: "in X", "the end of X", "between X and Y"."""

from collections.abc import Callable
from datetime import date

from zenbrain_core.text.dates import _periods as periods
from zenbrain_core.text.dates._notation import Reader, Rule
from zenbrain_core.text.dates._periods import DAY, Cycle, Days, Span, add, around, part, period
from zenbrain_core.text.dates._tokens import Tokens

Value = Span | Cycle

_PERIODS = ("week", "month", "season", "quarter", "year", "decade")
_UNBOUNDED = ("open", "vague")


def _cue(*kinds: str) -> Reader:
    """A preposition is part of the phrase, and shows that "May" or "2022" is a date."""

    def read(tokens: Tokens, inner: Value) -> Value | None:
        if inner.kind not in kinds or tokens.word(tokens.end) == "'s":
            return None
        return inner._replace(weak=False) if inner.weak else inner

    return read


def _narrow(inner: Value, kind: str, narrow: Callable[[Days], Days]) -> Value:
    if isinstance(inner, Cycle):
        return Cycle(lambda year: narrow(inner.occurrence(year)), kind)
    return Span(*narrow((inner.first, inner.last)), kind, inner.relative, inner.has_year)


def _third(tokens: Tokens, third: int, inner: Value) -> Value | None:
    if inner.kind not in _PERIODS:
        return None
    word, after = tokens.word(tokens.start), tokens.word(tokens.start + 1)
    if word in ("start", "beginning", "end") and after != "of":  # "we start in May"
        return None
    return _narrow(inner, "days", lambda days: part(days, third, 3))


def _third_of_this(tokens: Tokens, third: int, unit: str) -> Value | None:
    if unit not in _PERIODS or tokens.word(tokens.end) == "of":
        return None
    return _third(tokens, third, Span(*period(tokens.today, unit), unit, relative=True))


def _half(_: Tokens, nth: int, inner: Value) -> Value | None:
    if inner.kind not in _PERIODS or nth not in (1, 2, -1):
        return None
    return _narrow(inner, "days", lambda days: part(days, 0 if nth == 1 else 1, 2))


def _nth(
    _: Tokens, nth: int, inner: Value, unit: str = "weekday", weekday: int = 0
) -> Value | None:
    """Reads "the first week of August" as its first seven days, and "the last Friday in May"."""
    if inner.kind not in _PERIODS or not nth or unit not in ("day", "week", "weekend", "weekday"):
        return None

    def narrow(days: Days) -> Days:
        size = 1 if unit == "day" else 7
        first = days[1] - (size - 1) * DAY if nth < 0 else days[0] + (nth - 1) * size * DAY
        if unit in ("weekend", "weekday"):
            first += ((5 if unit == "weekend" else weekday) - first.weekday()) % 7 * DAY
        if first > days[1]:
            raise ValueError("the period is too short")
        if unit == "week":
            return first, min(first + 6 * DAY, days[1])
        return first, first + DAY if unit == "weekend" else first

    return _narrow(inner, "day" if unit in ("day", "weekday") else "days", narrow)


def _week_of(tokens: Tokens, inner: Value) -> Span | None:
    if inner.kind != "day":
        return None
    span = tokens.resolve(inner)
    return Span(*period(span.first, "week"), "week", span.relative, span.has_year)


def _hours_of(_: Tokens, hours: tuple[int, int], inner: Value) -> Value | None:
    return inner._replace(hours=hours, weak=False) if inner.kind in ("day", "weekday") else None


def _beside(
    tokens: Tokens,
    side: int,
    inner: Value,
    unit: str = "weekday",
    weekday: int = 0,
    count: float | None = None,
) -> Span | None:
    """Reads "the Friday before X", "the week after X" and "two days before X"."""
    if inner.kind in _UNBOUNDED or tokens.names_a_person():
        return None
    span = tokens.resolve(inner)
    edge = span.first if side < 0 else span.last
    if count is not None:
        days = around(edge, side * count, unit)
    elif unit in ("weekday", "weekend"):
        cycle = periods.WEEKEND if unit == "weekend" else periods.weekday_cycle(weekday)
        days = cycle.shifted(edge, side)[:2]
    elif unit in ("week", "fortnight"):
        near, far = edge + side * DAY, add(edge, side, unit)
        days = min(near, far), max(near, far)
    else:
        days = period(edge, unit, side)
    return Span(*days, "day" if days[0] == days[1] else "days", span.relative, span.has_year)


def _open(bounds: Callable[[Span], Days], *, ahead: bool = False) -> Reader:
    def read(tokens: Tokens, inner: Value) -> Span | None:
        if inner.kind in _UNBOUNDED or tokens.names_a_person():
            return None
        span = tokens.resolve(inner, ahead=ahead)
        return Span(*bounds(span), "open", span.relative, span.has_year)

    return read


def _before(span: Span) -> Days:
    return date.min, span.first if span.hours else span.first - DAY


def _after(span: Span) -> Days:
    return span.last if span.hours else span.last + DAY, date.max


def _since(tokens: Tokens, inner: Value) -> Span | None:
    if inner.kind in _UNBOUNDED or tokens.names_a_person():
        return None
    span = inner.latest(tokens.today) if isinstance(inner, Cycle) else inner
    if span.first > tokens.today:
        return None
    return Span(span.first, tokens.today, "open", span.relative, span.has_year)


def _deadline(tokens: Tokens, inner: Value) -> Span | None:
    """Reads "by Friday" as that day, and as the coming one unless the clause is past."""
    if not isinstance(inner, Cycle) or inner.kind != "weekday":
        return None
    return inner.latest(tokens.today) if tokens.is_past() else inner.earliest(tokens.today)


def _between(tokens: Tokens, start: Value, end: Value) -> Span | None:
    if start.kind in _UNBOUNDED or end.kind in _UNBOUNDED:
        return None
    # An end without a year takes it from the other: "from May to July 2023".
    if isinstance(start, Cycle) and isinstance(end, Span):
        first, last = start.latest(end.last), end
    else:
        first = tokens.resolve(start)
        last = end.earliest(first.first) if isinstance(end, Cycle) else end
    if first.first > last.last:
        return None
    if isinstance(end, Cycle) and end.kind == "day" and (last.last - first.first).days > 330:
        return None  # "moved from 9 May to 7 May" is two dates
    relative = first.relative or last.relative
    return Span(first.first, last.last, "range", relative, first.has_year or last.has_year)


def _dashed(tokens: Tokens, base: Value, end: Value) -> Span | None:
    span = _between(tokens, base, end) if base.kind == end.kind else None
    return span and span._replace(weak=base.weak and end.weak)


def _dated_weekday(_: Tokens, base: Cycle, inner: Value) -> Value | None:
    """Reads "Friday, 7 May 2023" as its date."""
    if inner.kind != "day" or (isinstance(inner, Span) and inner.relative):
        return None
    return inner._replace(hours=inner.hours or base.hours, weak=False)


RULES = (
    Rule("on|am <date:inner>", _cue("day", "days", "weekday")),
    Rule("in|im|during|throughout <date:inner>", _cue(*_PERIODS, "days", "range")),
    Rule("from|von <date:inner>", _cue("range")),
    Rule("over <date:inner>", _cue("season")),
    Rule("at|am <date:inner>", _cue("days")),
    Rule("by <date:inner>", _deadline),
    Rule("the? <third> of|in|-|des? <date:inner>", _third),
    Rule("the? <third> of the <unit>", _third_of_this),
    Rule("<third> des|der <unit>", _third_of_this),
    Rule("the|die|der? <nth> half|hälfte of|von? <date:inner>", _half),
    Rule("the|die|der|das? <nth> <unit>|<weekday> of|in|im|des|von <date:inner>", _nth),
    Rule("the week of <date:inner>", _week_of),
    Rule("on|in? the <hours> of <date:inner>", _hours_of),
    Rule("the|am|die|der|das|den? <unit>|<weekday> <side> <date:inner>", _beside),
    Rule("<count> <unit> <side> <date:inner>", _beside),
    Rule("since|seit <date:inner>", _since),
    Rule("before|vor <date:inner>", _open(_before)),
    Rule("prior to <date:inner>", _open(_before)),
    Rule("after|nach <date:inner>", _open(_after)),
    Rule("until|till|til <date:inner>", _open(lambda s: (date.min, s.last), ahead=True)),
    Rule("bis zum? <date:inner>", _open(lambda s: (date.min, s.last), ahead=True)),
    Rule("ab <date:inner>", _open(lambda s: (s.first, date.max), ahead=True)),
    Rule("between|zwischen <date:start> and|und <date:end>", _between),
    Rule("from|von|vom <date:start> to|until|till|through|bis zum? <date:end>", _between),
    Rule("-|– <date:end>", _dashed, after="day month year weekday"),
    Rule("<dot>? ,? <date:inner>", _dated_weekday, after="weekday"),
)

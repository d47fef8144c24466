"""Rules for dates that are counted from today: "yesterday", "last week", "vor drei Tagen"."""

from zenbrain_core.text.dates import _periods as periods
from zenbrain_core.text.dates._notation import Reader, Rule
from zenbrain_core.text.dates._periods import DAY, Cycle, Span, add, around, period, week_number
from zenbrain_core.text.dates._tokens import Tokens
from zenbrain_core.text.dates._vocabulary import NIGHT

Hours = tuple[int, int]

# Not "her" or "'s": "I saw her last week", "it's next Friday".
_DETERMINERS = frozenset({
    "the", "my", "your", "his", "our", "their", "its", "mein", "meine", "meinem",
    "meiner", "sein", "seine", "seinem", "seiner", "ihrem", "ihrer", "unser", "unserem",
})  # fmt: skip
_HABITS = frozenset({"every", "each", "a", "one", "any", "jeden", "immer", "einem"})


def _named_day(tokens: Tokens, named_day: int, hours: Hours | None = None) -> Span:
    if named_day == 0 and hours == NIGHT and tokens.word(tokens.start) == "heute":
        named_day -= tokens.is_past()  # "Heute Nacht habe ich schlecht geschlafen"
    return Span(*period(tokens.today, "day", named_day), "day", relative=True, hours=hours)


def _is_in_a_series(tokens: Tokens) -> bool:
    """Whether "last" or "next" counts from something else: "my last year", "last week of term"."""
    if not tokens.word(tokens.start).startswith(("last", "next", "letzt", "nächst", "naechst")):
        return False
    return tokens.word(tokens.start - 1) in _DETERMINERS or tokens.word(tokens.end) == "of"


def _shifted_hours(tokens: Tokens, shift: int, hours: Hours) -> Span | None:
    if shift > 0 or _is_in_a_series(tokens) or (shift < 0 and hours[0] < 17):
        return None
    return _named_day(tokens, shift, hours)


def _shifted_unit(tokens: Tokens, shift: int, unit: str) -> Span | None:
    if unit in ("day", "fortnight") or _is_in_a_series(tokens):
        return None
    if tokens.word(tokens.end - 2) == "past" and unit != "weekend":
        return _rolling(tokens, unit)
    return Span(*period(tokens.today, unit, shift), unit, relative=True)


def _before_last(tokens: Tokens, unit: str) -> Span | None:
    """Reads "the week before last", but not "the week before last Friday"."""
    if any(symbol.startswith("<") for symbol, _ in tokens.readings(tokens.end)):
        return None
    return _shifted_unit(tokens, -2, unit)


def _shifted(tokens: Tokens, shift: int, cycle: Cycle) -> Span | None:
    today = tokens.today
    if _is_in_a_series(tokens):
        return None
    if shift:
        return cycle.shifted(today, shift)
    span = cycle.earliest(today)
    if span.first > today and not tokens.is_future():
        # "This" is the one in the present week or year; until June, the winter just gone.
        index = week_number(today) if cycle.weekly else today.year
        index -= cycle.kind == "season" and span.first.month == 12 and today.month <= 6
        span = cycle.fixed(cycle.occurrence(index), relative=True)
        if span.first > today and tokens.is_past():
            span = cycle.latest(today)
    return span._replace(relative=True, has_year=True)


def _weekday(tokens: Tokens, weekday: int, shift: int | None = None) -> Span | Cycle | None:
    if shift is not None:
        return _shifted(tokens, shift, periods.weekday_cycle(weekday))
    return None if tokens.word(tokens.start - 1) in _HABITS else periods.weekday_cycle(weekday)


def _weekday_hours(
    tokens: Tokens, weekday_hours: tuple[int, Hours], shift: int | None = None
) -> Span | Cycle | None:
    day = _weekday(tokens, weekday_hours[0], shift)
    return day and _with_hours(tokens, day, weekday_hours[1])


def _with_hours(tokens: Tokens, base: Span | Cycle, hours: Hours) -> Span | Cycle | None:
    return None if base.hours else base._replace(hours=hours, weak=False)


def _weekday_of_week(_: Tokens, base: Span, weekday: int) -> Span:
    day = base.first + (weekday - base.first.weekday()) % 7 * DAY
    return Span(day, day, "day", base.relative, base.has_year)


def _in_shifted_week(tokens: Tokens, base: Cycle, shift: int) -> Span:
    return base.fixed(base.occurrence(week_number(tokens.today) + shift), relative=True)


def _rolling(
    tokens: Tokens, unit: str, shift: int = -1, count: float = 1, few: tuple[int, int] | None = None
) -> Span | None:
    if abs(shift) != 1 or unit == "weekend" or tokens.word(tokens.end) in ("of", "des", "seines"):
        return None
    if shift > 0 and tokens.word(tokens.end - 1) == "woche":
        return _shifted_unit(tokens, shift, unit)  # "in der nächsten Woche" starts on Monday
    if few is None and count == 1 and tokens.word(tokens.end - 1).endswith(("s", "en")):
        few = (2, 5)  # "in the last days"
    edge = add(tokens.today, shift * (few[1] if few else count), unit)
    return Span(min(edge, tokens.today), max(edge, tokens.today), "rolling", relative=True)


def _bare_rolling(tokens: Tokens, shift: int, unit: str) -> Span | None:
    """Reads "the past week", but not "the last day" or a story's "the next week"."""
    return None if shift > 0 or unit == "day" else _rolling(tokens, unit, shift)


def _distance(direction: int, *, maybe_duration: bool = False) -> Reader:
    def read(
        tokens: Tokens,
        unit: str,
        count: float = 0,
        tens: int = 0,
        to: float = 0,
        few: tuple[int, int] | None = None,
    ) -> Span | None:
        # "Built it in two weeks" and "the first time in 3 years" say how long, not when.
        before = tokens.word(tokens.start - 1)
        if maybe_duration and (before in ("time", "times", "once", "twice") or tokens.is_past()):
            return None
        if to and to <= count:  # "twenty-one" is not 20 to 1
            return None
        if not {"half", "halben"}.isdisjoint(tokens.words[tokens.start : tokens.end]):
            count += 0.5
        low, high = few or (tens + count, to or tens + count)
        near = around(tokens.today, direction * low, unit)
        far = near if high == low else around(tokens.today, direction * high, unit)
        first, last = min(near[0], far[0]), max(near[1], far[1])
        return Span(first, last, "day" if first == last else "distance", relative=True)

    return read


def _recently(tokens: Tokens, recently: int = 14) -> Span | None:
    if tokens.word(tokens.start - 1) in ("least", "most"):
        return None
    return Span(tokens.today - recently * DAY, tokens.today, "vague", relative=True, vague=True)


_AMOUNTS = (
    "<count>",
    "a|ein? <few> of?",
    "<tens> -? <count>",
    "<count> or|to|-|oder|bis <count:to>",
    "<count> and a half",
    "half a",
    "einem halben",
)
RULES = (
    Rule("<named_day> <hours>?", _named_day),
    Rule("tonight", lambda tokens: _named_day(tokens, 0, NIGHT)),
    Rule("<shift> <hours>", _shifted_hours),
    Rule("this? <shift> <unit>", _shifted_unit),
    Rule("im|am <shift> <unit>", _shifted_unit),
    Rule("over|during? the last|past weekend", lambda t: _shifted_unit(t, -1, "weekend")),
    Rule("the <unit> before last", _before_last),
    Rule(
        "this? <shift> <month>",
        lambda t, shift, month: _shifted(t, shift, periods.month_cycle(month)),
    ),
    Rule(
        "this? <shift> <season>",
        lambda t, shift, season: _shifted(t, shift, periods.season_cycle(season)),
    ),
    Rule("<weekday>", _weekday),
    Rule("this? <shift> <weekday>", _weekday),
    Rule("<shift>? <weekday_hours>", _weekday_hours),
    Rule("on|at|over|during the weekend", lambda _: periods.WEEKEND._replace(weak=False)),
    Rule("am|übers wochenende", lambda _: periods.WEEKEND._replace(weak=False)),
    Rule("in|over|during|within|for the <shift> <unit>", _rolling),
    Rule("in|over|during|within|for the <shift> <count>|<few> of? <unit>", _rolling),
    Rule("the|these|die? <shift> <count>|<few> of? <unit>", _rolling),
    Rule("the <shift> <unit>", _bare_rolling),
    Rule("in|innerhalb|während den|der <shift> <count>|<few>? <unit>", _rolling),
    Rule("seit <count>|<few> <unit>", _rolling),
    Rule("seit ein <few> <unit>", _rolling),
    *(Rule(f"{amount} <unit> ago|back", _distance(-1)) for amount in _AMOUNTS),
    *(Rule(f"vor etwa|ungefähr|rund? {amount} <unit>", _distance(-1)) for amount in _AMOUNTS),
    *(Rule(f"{amount} <unit> from now|today", _distance(1)) for amount in _AMOUNTS),
    *(Rule(f"in about|etwa? {n} <unit>", _distance(1, maybe_duration=True)) for n in _AMOUNTS),
    Rule("<recently>", _recently),
    Rule("the other day", _recently),
    Rule("vor kurzem", _recently),
    Rule("in letzter zeit", _recently),
    Rule("<hours>", _with_hours, after="day weekday"),
    Rule("in|at|am the? <hours>", _with_hours, after="day weekday"),
    Rule("on|am? <weekday>", _weekday_of_week, after="week"),
    Rule("of? <shift> week|woche", _in_shifted_week, after="weekday"),
)

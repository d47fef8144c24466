"""Rules for dates that name their place in the calendar: "7 May", "Q3 2023", "summer"."""

from datetime import date

from zenbrain_core.text.dates._notation import Rule
from zenbrain_core.text.dates._periods import Cycle, Span, month_cycle, months, period, season_cycle
from zenbrain_core.text.dates._tokens import Tokens


def _numeric(_: Tokens, numeric: tuple[int, int, int, bool]) -> Span:
    year, month, day, weak = numeric
    return Span(date(year, month, day), date(year, month, day), "day", weak=weak)


def _day(_: Tokens, month: int, day: int, tens: int = 0) -> Cycle:
    day += tens
    date(2000, month, day)  # raises for a day that not even a leap year has
    return Cycle(lambda year: (date(year, month, day), date(year, month, day)), "day")


def _dotted_day(tokens: Tokens, day_month: tuple[int, int]) -> Cycle | None:
    return None if tokens.word(tokens.start - 1) == "i" else _day(tokens, *day_month[::-1])


def _days(_: Tokens, month: int, day: int, to: int) -> Cycle | None:
    if day >= to:
        return None
    return Cycle(lambda year: (date(year, month, day), date(year, month, to)), "days")


def _month(tokens: Tokens, month: int) -> Cycle | None:
    return None if tokens.word(tokens.end) == "'s" else month_cycle(month)


def _months(tokens: Tokens, month: int, to: int, year: int) -> Span | None:
    """Reads "May to July 2023" and "June and July 2023", whose year is that of the last month."""
    if tokens.word(tokens.start - 1) in ("between", "zwischen"):  # it needs this "and" itself
        return None
    count = (to - month) % 12 + 1
    if count > 2 and tokens.word(tokens.start + 1) not in ("to", "bis"):
        return None
    return Span(*months(year, to - count + 1, count), "range")


def _day_of_shifted_month(tokens: Tokens, day: int, shift: int) -> Span:
    found = period(tokens.today, "month", shift)[0].replace(day=day)
    return Span(found, found, "day", relative=True)


def _quarter(_: Tokens, quarter: int) -> Cycle:
    return Cycle(lambda year: months(year, 3 * quarter - 2, 3), "quarter", weak=True)


def _nth_quarter(tokens: Tokens, nth: int, year: int | None = None) -> Span | Cycle | None:
    if nth > 4 or nth == 0 or (nth < 0 and year is None):
        return None
    cycle = _quarter(tokens, 4 if nth < 0 else nth)
    return cycle if year is None else _in_year(tokens, cycle, year)


def _bare_year(_: Tokens, year: int) -> Span | None:
    return Span(*months(year, 1, 12), "year", weak=True) if 1900 <= year < 2100 else None


def _named_year(_: Tokens, year: int) -> Span:
    return Span(*months(year, 1, 12), "year")


def _in_year(_: Tokens, base: Span | Cycle, year: int) -> Span | None:
    return base.fixed(base.occurrence(year), relative=False) if isinstance(base, Cycle) else None


def _in_shifted_year(tokens: Tokens, base: Span | Cycle, shift: int) -> Span | None:
    if isinstance(base, Span):
        return None
    return base.fixed(base.occurrence(period(tokens.today, "year", shift)[0].year), relative=True)


def _month_of_year(_: Tokens, base: Span, month: int) -> Span:
    return Span(*months(base.first.year, month), "month", base.relative)


_YEARLY = "day days month season quarter"
RULES = (
    Rule("<numeric>", _numeric),
    Rule("the|der|den|dem? <day> .|of|-? <month>", _day),
    Rule("the? <ordinal:day> of <month>", _day),
    Rule("the? <tens> -? <ordinal:day> of <month>", _day),
    Rule("<month> <dot>|the? <day>", _day),
    Rule("am|vom|zum|dem|den <day_month> .", _dotted_day),
    Rule("<month> <dot>? <day> -|–|to|through <day:to>", _days),
    Rule("from|vom? <day> .? -|–|to|bis <day:to> .|of? <month>", _days),
    Rule("vom <day> . bis zum <day:to> . <month>", _days),
    Rule("between|zwischen the|dem? <day> .? and|und the|dem? <day:to> .|of? <month>", _days),
    Rule("<month>", _month),
    Rule("<month> and|or|to|und|oder|bis <month:to> <year>", _months),
    Rule("the <day> of <shift> month", _day_of_shifted_month),
    Rule("the? <season>", lambda _, season: season_cycle(season)),
    Rule("<quarter>", _quarter),
    Rule("the? <nth> quarter of? <year>", _nth_quarter),
    Rule("<nth> quartal", _nth_quarter),
    Rule("<digit:nth> . quartal", _nth_quarter),
    Rule("<year>", _bare_year),
    Rule("the year <year>", _named_year),
    Rule("im|dem jahr|jahre <year>", _named_year),
    Rule("<dot>? ,|of|-? <year>|<short_year:year>", _in_year, after=_YEARLY),
    Rule("<winter:year>", _in_year, after="season"),
    Rule("of|des? <shift> year|jahr|jahres", _in_shifted_year, after=_YEARLY),
    Rule("in|im <month>", _month_of_year, after="year"),
)

"""The day by which something is due, as people say it."""

from contextlib import suppress
from datetime import date, timedelta

from zenbrain_core.text.dates import DateMention, find_dates
from zenbrain_core.text.patterns import pattern

_DAYS = (
    "monday|tuesday|wednesday|thursday|friday|saturday|sunday"
    "|montag|dienstag|mittwoch|donnerstag|freitag|samstag|sonntag"
)
_ENDS = "day|week|month|quarter|year"
# What the date reader doesn't know, in words that it does.
_RESPELLED = (
    (rf"\b(?:eod|cob|end of (?:the )?day),? (?=(?:on )?(?:{_DAYS}|tomorrow))", ""),
    (rf"\b({_DAYS}|tomorrow),? (?:by )?(?:eod|cob|end of (?:the )?day)\b", r"\1"),
    (r"\b(?:eod|cob|end of (?:the )?(?:business )?day|close of business|feierabend)\b", "today"),
    (r"\b(?:right |straight )?after (?:this|the) (?:call|meeting)\b", "today"),
    (r"\b(?:nach (?:dem|diesem) (?:meeting|termin|call))\b", "heute"),
    (r"\beow\b", "end of the week"),
    (r"\beom\b", "end of the month"),
    (rf"\bend of ({_ENDS})\b", r"end of the \1"),
    (r"\bwithin (?:the next )?", "in "),
    (r"\binnerhalb von\b", "in"),
    (r"\bmonatsende\b", "Ende des Monats"),
    (r"\bbis spätestens\b|\bspätestens(?: bis)?\b", "bis"),
    (r"\bno later than\b|\bdue(?: date)?:?(?: on| by)?(?= )", "by"),
    (rf"(?<!next )(?<!last )(?<!this )(?<!ten )(?<!by )(?<!on )(?<!bis )(?<!am )(?<!re )(?<!om )"
     rf"\b({_DAYS})\b(?!['’])", r"on \1"),
)  # fmt: skip
_LEAD = r"(?i)\b(?:by|before|until|till|bis|vor)\b(?: \w+){0,2} ?$"
_NTH = r"(?:by|on) the (\d\d?)(?:st|nd|rd|th)\b(?! of| [A-Z]| floor)|bis zum (\d\d?)\.(?! ?[\dA-Z])"
_SUBJECT = r"(?i)\b(?:from|of|about|since|last|vom|von|seit)(?: the)? $"


def find_deadline(text: str, today: date) -> date | None:
    """A span counts to its last day, and "the end of the week" is its Friday."""
    for source, replacement in _RESPELLED:
        text = pattern(f"(?i){source}").sub(replacement, text)
    with suppress(ValueError, OverflowError):
        days = []
        for mention in find_dates(text, today):
            before, said = text[: mention.start], text[mention.start : mention.end]
            is_marked = bool(pattern(_LEAD).search(before) or pattern(_LEAD).match(said[:3]))
            is_marked |= mention.first == date.min
            is_subject = pattern(_SUBJECT).search(before) or pattern(r"['’]s").search(said)
            if (is_marked or not is_subject) and (day := _day(mention, said, today, is_marked)):
                days.append((is_marked, day))
        if short := _short_date(text, today):
            days.append((True, short))
        return max(days, key=lambda found: found[0])[1] if days else None
    return None


def _day(mention: DateMention, said: str, today: date, is_marked: bool) -> date | None:
    first, last = mention.first, mention.last
    if mention.vague or last == date.max:
        return None
    if last < today or (last == today and pattern(rf"(?i)\b(?:{_DAYS})$").search(said)):
        # Without "will" in the clause, "on Friday" is read as the last one.
        bare = pattern(r"(?i)^(?:on|am|by|bis|zum|\s)+").sub("", said)
        ahead = find_dates(f"I will do it on {bare}", today)
        if not ahead or not today <= ahead[0].last < today + timedelta(300):
            return None
        first, last = ahead[0].first, ahead[0].last
    if pattern(r"(?i)in \w+ (?:we|wo|mon)").match(said) and first != last:
        return first + (last - first) // 2
    if pattern(r"(?i)(?:week|woche)$").search(said) and last.weekday() == 6:
        return max(today, last - timedelta(2))
    is_period = (last - first).days > 16  # "the Q3 report", "the March invoices"
    return None if is_period and not is_marked and not said.lower().startswith("in ") else last


def _short_date(text: str, today: date) -> date | None:
    """As in "by the 20th", "bis zum 20.", "bis 20.3." and "by 3/20"."""
    if found := pattern(r"(?i)\b(?:by|bis|bis zum) (\d\d?)([./])(\d\d?)(?!\.?\d|/)").search(text):
        day, month = int(found[1]), int(found[3])
        if found[2] == "/" and day <= 12:
            if month <= 12:
                return None
            day, month = month, day
        return date(today.year + ((month, day) < (today.month, today.day)), month, day)
    if found := pattern(_NTH).search(text):
        day = int(found[1] or found[2])
        year, month = divmod(today.year * 12 + today.month - 1 + (day < today.day), 12)
        return date(year, month + 1, day)
    return None

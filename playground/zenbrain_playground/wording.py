"""How views, numbers and dates are written on the page."""

from collections import Counter
from collections.abc import Iterable
from datetime import date as Date
from datetime import datetime, timedelta
from typing import NamedTuple

from zenbrain_core.display import escaping, plain_names


class View(NamedTuple):
    tab: str
    title: str


# A tab opens the view of its own name.
TABS = {
    "memories": "Memories",
    "talk": "Talk to it",
    "map": "Map",
    "night": "Nights",
    "lessons": "Experiments",
}
VIEWS = {
    "memories": View("memories", "List"),
    "calendar": View("memories", "Calendar"),
    "layers": View("memories", "Layers"),
    "history": View("memories", "History"),
    "talk": View("talk", "Conversation"),
    "ranking": View("talk", "Last question"),
    "map": View("map", "Map"),
    "night": View("night", "Nights"),
    "lessons": View("lessons", "Lessons"),
    "what_if": View("lessons", "What if"),
}
KINDS = {"episodic": "episode", "semantic": "fact", "procedural": "procedure", "core": "core"}
ANY_QUESTION = "A question, or a few words"
SHORT = 90


def percent(share: float) -> str:
    return f"{share:.1%}"


def days(count: float | None) -> str:
    return "–" if count is None else f"{count:,.1f} d"


def span(count: float | None) -> str:
    """Days, or years once they are too many to picture."""
    return f"{count / 365.25:,.1f} years" if count and count >= 730 else days(count)


def date(moment: datetime | Date) -> str:
    return f"{moment.day} {moment:%b %Y}"


def relative(moment: datetime, now: datetime) -> str:
    """How far off a review is."""
    if moment <= now:
        return "due now"
    count = (moment.date() - now.date()) // timedelta(days=1)
    return f"in {counted(count, 'day')}" if count else "later today"


def interval(length: timedelta) -> str:
    """As on a grade's button."""
    count = length / timedelta(days=1)
    if count < 1:
        return f"{count * 24:.0f} h" if count * 24 >= 1 else f"{max(count * 1440, 1):.0f} min"
    if count < 100:
        return f"{count:.0f} d"
    return f"{count / 30.44:.1f} mo" if count < 365 else f"{count / 365.25:.1f} y"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def value(anything: object) -> str:
    """One side of a change, whatever its type."""
    if anything is None:
        return "none"
    return f"{anything:.2f}" if isinstance(anything, float) else str(anything)


def sleep_summary(actions: Iterable[str]) -> str:
    counts = Counter(actions)
    if not counts:
        return "Slept. Nothing was stored, used or lost since the last sleep, so nothing changed."
    said = (f"{plain_names.action(name)}: {count}." for name, count in counts.items())
    return " ".join(["Slept.", *said])


def shortened(text: str, longest: int = SHORT) -> str:
    return escaping.shortened(text, longest)

"""How numbers, dates and the engine's terms are written on the page."""

from collections import Counter
from collections.abc import Iterable
from datetime import date as Date
from datetime import datetime, timedelta

VIEWS = {
    "memories": "Memories",
    "history": "History",
    "layers": "Layers",
    "graph": "Graph",
    "night": "Last night",
    "calendar": "Calendar",
    "ranking": "Ranking",
    "conflicts": "Conflicts",
    "what_if": "What if",
    "lessons": "Lessons",
}
# An action or an event that is not listed is written as its own name.
ACTIONS = {
    "replayed": "Replayed",
    "dormant": "Went dormant",
    "link_strengthened": "Links strengthened",
    "link_pruned": "Links pruned",
    "link_scaled": "Links scaled down",
    "link_weakened": "Links weakened",
    "strengthened": "Strengthened by their outcome",
    "weakened": "Weakened by their outcome",
    "consolidated": "Facts drawn from episodes",
    "merged": "Duplicates merged",
    "superseded": "Replaced by a newer fact",
    "conflict_opened": "Conflicts opened",
    "belief_moved": "Beliefs moved",
    "profile_refitted": "Forgetting profile refitted",
    "evicted": "Destroyed to fit the capacity",
}
EVENTS = {
    "stored": "Stored",
    "repeated": "Heard again",
    "recalled": "Recalled",
    "reviewed": "Reviewed",
    "replayed": "Replayed in sleep",
    "dormant": "Went dormant",
    "revived": "Revived",
    "edited": "Edited",
    "outcome": "Had an outcome",
    "selected": "Reweighed in sleep by its outcome",
    "superseded": "Superseded",
    "reinstated": "Made current again",
    "quarantined": "Put in quarantine",
    "released": "Released from quarantine",
}
MODELS = {"fsrs": "FSRS", "ebbinghaus": "Ebbinghaus"}
KINDS = {"episodic": "episode", "semantic": "fact", "procedural": "procedure", "core": "core"}
SHORT = 90


def percent(share: float) -> str:
    return f"{share:.1%}"


def days(count: float | None) -> str:
    return "–" if count is None else f"{count:,.1f} d"


def date(moment: datetime | Date) -> str:
    return f"{moment.day} {moment:%b %Y}"


def relative(moment: datetime, now: datetime) -> str:
    """How far off a review is."""
    if moment <= now:
        return "due now"
    count = (moment.date() - now.date()) // timedelta(days=1)
    return f"in {counted(count, 'day')}" if count else "later today"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def value(anything: object) -> str:
    """One side of a change, whatever its type."""
    if anything is None:
        return "none"
    return f"{anything:.2f}" if isinstance(anything, float) else str(anything)


def term(name: str) -> str:
    return name.replace("_", " ")


def action(name: str) -> str:
    return ACTIONS.get(name, term(name).capitalize())


def sleep_summary(actions: Iterable[str]) -> str:
    counts = Counter(actions)
    if not counts:
        return "Slept. Nothing was stored, used or lost since the last sleep, so nothing changed."
    return "Slept. " + " ".join(f"{action(name)}: {count}." for name, count in counts.items())


def shortened(text: str, longest: int = SHORT) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"

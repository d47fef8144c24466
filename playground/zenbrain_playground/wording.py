"""How numbers, dates and the engine's terms are written on the page."""

from collections import Counter
from collections.abc import Iterable
from datetime import date as Date
from datetime import datetime, timedelta
from typing import NamedTuple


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
# Each part of a score: its name, and what it says of a memory. Others show under their own name.
PARTS = {
    "words": ("Words", "It has words of the question"),
    "meaning": ("Meaning", "It is close in meaning"),
    "related_words": ("Related words", "It has a longer form of one of the words"),
    "typos": ("Spelling", "It has a word that is one slip away"),
    "neighbours": ("Nearby turns", "The turns around it match"),
    "answers": ("An answer", "It follows a question that matches"),
    "conversation": ("Conversation", "Its conversation as a whole matches"),
    "time_routes": ("Time", "It is from the time asked about, or speaks of it"),
    "graph": ("Links", "A name or a link leads here from a better match"),
    "disputes": ("Dispute", "It may contradict a match"),
    "supersedes": ("Successor", "It replaced a memory that matches"),
    "date": ("Date", "It is from the dates asked about"),
    "speaker": ("Speaker", "The question names who said it"),
    "names": ("Names", "It has the names in the question"),
    "opening_turn": ("Opening", "It began a conversation"),
    "specifics": ("Specifics", "It has names or dates"),
    "trigger": ("Trigger", "It is the procedure for this"),
    "success": ("Success", "How often it has worked"),
    "importance": ("Importance", "How important it was marked"),
    "pinned": ("Pinned", "It is pinned"),
    "belief": ("Confidence", "How well other memories support it"),
    "retention": ("Freshness", "How little it has faded"),
    "dormant": ("Dormant", "It had gone dormant"),
    "emotion": ("Emotion", "How strongly it was felt"),
    "association": ("Association", "It tends to come up with the best match"),
    "outdated": ("Outdated", "Something said later corrects it"),
    "assistant": ("Assistant", "The assistant said it, not the user"),
    "surprise": ("Surprise", "It did better than expected"),
    "encoding_context": ("Setting", "It was learned in a like setting"),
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

"""Mechanisms that decide what lasts. Under a capacity, keeping one memory costs another."""

from collections.abc import Callable
from statistics import fmean

from benchmarks.mechanisms.lab import Experiment, Lab
from zenbrain_core import Memory

CASES = 20
ROOM = 2 * CASES
FELT = (
    "I was thrilled about {}",
    "We were terrified when {} broke",
    "I was furious about {}",
    "We were so proud of {}",
)
NEUTRAL = ("I was briefed about {}", "We were indoors when {} came")


def _episode(lab: Lab, wordings: tuple[str, ...] = NEUTRAL, tag: str = "log") -> Memory:
    text = lab.chance.choice(wordings).format(" ".join(lab.words(3)))
    return lab.brain.store(text, kind="episode", tags=[tag])


def _survival(lab: Lab, store_needed: Callable[[], Memory]) -> float:
    """Half of a full store is needed later, and half of it must go. Chance keeps 0.5."""
    needed = [True, False] * CASES
    lab.chance.shuffle(needed)
    stored = [store_needed() if is_needed else _episode(lab) for is_needed in needed]
    lab.nights(10)
    for _ in range(CASES):
        _episode(lab)
    lab.brain.sleep()
    kept = {memory.text for memory in lab.brain.memories()}
    return fmean(one.text in kept for one, wanted in zip(stored, needed, strict=True) if wanted)


def felt_events(lab: Lab, planted: bool) -> float:
    return _survival(lab, lambda: _episode(lab, FELT if planted else NEUTRAL))


def lessons(lab: Lab, planted: bool) -> float:
    tags = ["error", "decision"] if planted else ["log", "misc"]
    return _survival(lab, lambda: _episode(lab, tag=lab.chance.choice(tags)))


def rewarded(lab: Lab, planted: bool) -> float:
    def store() -> Memory:
        memory = _episode(lab)
        if planted:
            lab.brain.outcome("good", ids=memory.id)
        return memory

    return _survival(lab, store)


def much_used(lab: Lab, planted: bool) -> float:
    names = lab.words(CASES)
    needed = lab.brain.store_many(f"{name} {lab.word()}" for name in names)
    for _ in range(6):
        lab.nights(1)
        for name in names if planted else ():
            lab.brain.recall(name, limit=1)
    for _ in range(10):
        lab.brain.store_many(" ".join(lab.words(2)) for _ in range(3))
        lab.nights(1)
    kept = {memory.id for memory in lab.brain.memories()}
    return fmean(memory.id in kept for memory in needed)


def _active_when_needed(lab: Lab, memories: list[Memory], first: int, last: int) -> float:
    days, active = [lab.chance.randint(first, last) for _ in memories], []
    for today in range(last + 1):
        lab.nights(1)
        active += [lab.is_active(m) for m, day in zip(memories, days, strict=True) if day == today]
    return fmean(active)


def lasting_facts(lab: Lab, planted: bool) -> float:
    facts = lab.brain.store_many(" ".join(lab.words(2)) for _ in range(CASES))
    return _active_when_needed(lab, facts, 1, 120 if planted else 14)


def replayed_events(lab: Lab, planted: bool) -> float:
    episodes = [_episode(lab) for _ in range(30)]
    return _active_when_needed(lab, episodes, 1, 45 if planted else 14)


def recalled_events(lab: Lab, planted: bool) -> float:
    names = lab.words(CASES)
    episodes = lab.brain.store_many((f"{name} {lab.word()}" for name in names), kind="episode")
    for _ in range(3):
        lab.nights(4)
        for name in names if planted else ():
            lab.brain.recall(name, limit=1)
    return _active_when_needed(lab, episodes, 1, 150)


def stale_events(lab: Lab, planted: bool) -> float:
    recent = {}
    for age in range(90 if planted else 14, 0, -1):
        recent[_episode(lab).text] = age <= 30
        lab.nights(1)
    return fmean(recent[memory.text] for memory in lab.brain.briefing().new)


def _recurring(lab: Lab, endings: tuple[str, ...]) -> float:
    names = [" ".join(lab.words(2)) for _ in range(10)]
    for ending in endings:
        for name in names:
            lab.store_apart(f"The {name} job timed out {ending}", kind="episode")
        lab.nights(2)
    lab.nights(60)
    briefed = " ".join(memory.text for memory in lab.brain.briefing().new)
    return fmean(name in briefed for name in names)


def repeated_events(lab: Lab, planted: bool) -> float:
    return _recurring(lab, ("at night",) * (3 if planted else 1))


def reworded_events(lab: Lab, planted: bool) -> float:
    return _recurring(lab, ("again", "at night", "during the backup")[: 3 if planted else 1])


BRIEFED = "in the briefing 60 days on"
KEPT, ACTIVE = "needed memories kept", "active when needed"
RECENT = "briefing under 30 days old"
EXPERIMENTS = (
    Experiment("emotional", KEPT, felt_events, "they were felt", "neutral", capacity=ROOM),
    Experiment(
        "lasting_lessons", KEPT, lessons, "errors and decisions", "other tags", capacity=ROOM
    ),
    Experiment(
        "sleep_selection", KEPT, rewarded, "they had a good outcome", "no outcome", capacity=ROOM
    ),
    Experiment("ib_budget", KEPT, much_used, "much used, then idle", "never used", capacity=30),
    Experiment("fsrs", ACTIVE, lasting_facts, "facts needed within 120 days", "within 14"),
    Experiment("replay", ACTIVE, replayed_events, "episodes needed within 45 days", "within 14"),
    Experiment("reinforcement", ACTIVE, recalled_events, "recalled three times", "never recalled"),
    Experiment("ebbinghaus", RECENT, stale_events, "90 days of episodes", "14 days"),
    Experiment("dormancy", RECENT, stale_events, "90 days of episodes", "14 days"),
    Experiment("consolidation", BRIEFED, repeated_events, "thrice in the same words", "once"),
    Experiment("consolidation", BRIEFED, reworded_events, "thrice, with other endings", "once"),
)

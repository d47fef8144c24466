"""Mechanisms of the links that use makes between memories."""

from statistics import fmean

from benchmarks.mechanisms.lab import Experiment, Lab

CASES = 10


def _use(lab: Lab, queries: list[str], rounds: int, limit: int = 2) -> None:
    for _ in range(rounds):
        lab.clock.advance(hours=2)
        for query in queries:
            lab.brain.recall(query, limit=limit)


def companions(lab: Lab, planted: bool) -> float:
    cases = []
    for topic in lab.words(CASES):
        names = lab.words(5)
        for name in lab.shuffled(*names):
            lab.store_apart(f"{topic} {name}")
        # Each is used as often as the others, so only the pairing can tell them apart.
        _use(lab, [" ".join(names[:2])] if planted else names[:2], rounds=3)
        _use(lab, names[2:], rounds=3)
        cases.append((f"{topic} {names[0]}", f"{topic} {names[1]}"))
    return fmean(lab.found(query, 5)[1:2] == [partner] for query, partner in cases)


def idle_links(lab: Lab, planted: bool) -> float:
    topics = lab.words(CASES)
    firsts = [lab.store_apart(f"{topic} {lab.word()}", pinned=True) for topic in topics]
    for topic in topics:
        lab.store_apart(f"{topic} {lab.word()}", pinned=True)
    _use(lab, topics, rounds=20 if planted else 1)
    kept = []
    for memory in firsts:
        lab.clock.advance(days=30)
        lab.brain.sleep()
        kept.append(bool(lab.brain.associations(memory.id)))
    return fmean(kept)


def hub(lab: Lab, planted: bool) -> float:
    cases = [lab.words(3) for _ in range(30 if planted else 5)]
    for topic, anchor, partner in cases:
        lab.store_apart(f"{anchor} {topic} review")
        lab.store_apart(f"{partner} {topic} review")
    lab.store_apart("general checklist review")
    _use(lab, [f"checklist {topic}" for topic, _, _ in cases], rounds=4, limit=3)
    lab.brain.sleep()
    return fmean(
        lab.found(f"{anchor} review", 70)[1:2] == [f"{partner} {topic} review"]
        for topic, anchor, partner in cases
    )


def chance_links(lab: Lab, planted: bool) -> float:
    topics = lab.words(CASES)
    texts = lab.shuffled(*(f"{topic} {lab.word()}" for topic in topics * 2))
    # Stored in one go, neighbours are linked by chance.
    memories = lab.brain.store_many(texts)
    _use(lab, topics, rounds=15)
    lab.clock.advance(days=110 if planted else 10)
    lab.brain.sleep()
    return fmean(
        link.memory.text.split()[0] == memory.text.split()[0]
        for memory in memories
        for link in lab.brain.associations(memory.id)
    )


SECOND = "companion is second hit"
EXPERIMENTS = (
    Experiment("hebbian", SECOND, companions, "recalled together", "recalled apart"),
    Experiment(
        "hebbian_two_factor", "links kept, 30 to 300 days idle", idle_links, "used 20 times", "once"
    ),
    Experiment("homeostasis", SECOND, hub, "a hub has 60 links", "it has 10"),
    Experiment(
        "pruning", "links that are real", chance_links, "chance links 110 days old", "10 days old"
    ),
)

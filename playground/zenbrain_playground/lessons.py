"""Six short experiments. The engine runs each, and its numbers decide which guess was right."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import timedelta

from zenbrain_core import Memory
from zenbrain_playground import chart
from zenbrain_playground.scenario import Scenario
from zenbrain_playground.world import Simulation

ABOUT_EQUAL = 0.03


@dataclass(frozen=True)
class Finding:
    """`figures` are shares, or weights if `are_weights`. `curves` names the memories to draw."""

    answer: int
    measure: str
    figures: Mapping[str, float]
    curves: Mapping[str, Memory]
    are_weights: bool = False


@dataclass(frozen=True)
class Lesson:
    title: str
    idea: str
    setup: str
    question: str
    choices: tuple[str, ...]
    moral: str
    notebook: str
    run: Callable[[Simulation], Finding]


@dataclass(frozen=True)
class Result:
    finding: Finding
    chart: chart.Chart | None
    scenario: Scenario


@functools.cache
def result(name: str) -> Result:
    with Simulation(Scenario("empty")) as world:
        finding, now = LESSONS[name].run(world), world.clock.now()
        until = now + timedelta(days=7)
        lines = [
            chart.Line(label, replace(world.brain.curve(one.id, until=until), due_at=None), "other")
            for label, one in finding.curves.items()
        ]
        lines.sort(key=lambda line: line.curve.forecast[0].retention)
        lines[-1:] = [line._replace(style="selected") for line in lines[-1:]]
        return Result(finding, chart.draw(lines, now, until) if lines else None, world.scenario)


def _larger(figures: Mapping[str, float]) -> int:
    """0 for the first of two, 1 for the second, 2 for neither."""
    first, second = figures.values()
    return 2 if abs(first - second) < ABOUT_EQUAL else int(second > first)


def _race(world: Simulation, when: str, runners: Mapping[str, Memory]) -> Finding:
    figures = {name: world.brain.retention(memory.id) for name, memory in runners.items()}
    return Finding(_larger(figures), f"Retention {when}", figures, runners)


def _forgetting(world: Simulation) -> Finding:
    lunch = world.do("store", "Had a sandwich at the desk", "episode")
    figures = {}
    for name in ("After one week", "After two weeks"):
        world.wait(7)
        figures[name] = left = world.brain.retention(lunch.id)
    answer = min(range(3), key=lambda choice: abs(left - (0.75, 0.5, 0.25)[choice]))
    return Finding(answer, "Retention", figures, {"The sandwich": lunch})


def _spacing(world: Simulation) -> Finding:
    crammed = world.do("store", "The capital of Peru is Lima", "fact")
    spaced = world.do("store", "Water boils at 100 degrees", "fact")
    for _ in range(3):
        world.do("record_review", crammed.id, "good")
    for gap in (2, 5, 13):
        world.wait(gap)
        world.do("record_review", spaced.id, "good")
    world.wait(70)
    return _race(world, "on day 90", {"Crammed": crammed, "Spaced": spaced})


def _emotion(world: Simulation) -> Finding:
    plain = world.do("store", "Moved the backups to a new disk", "episode")
    vivid = world.do("store", "Terrified, the outage destroyed our data!", "episode")
    world.wait(14)
    return _race(world, "after two weeks", {"The backups": plain, "The outage": vivid})


def _sleep(world: Simulation) -> Finding:
    slept = world.do("store", "Parked on level three", "episode")
    world.do("sleep")
    awake = world.do("store", "Left the keys in the drawer", "episode")
    world.wait(10)
    return _race(world, "after ten days", {"Slept on": slept, "Not slept on": awake})


def _association(world: Simulation) -> Finding:
    deploy = world.do("store", "A deploy starts from the main branch", "fact")
    rollback = world.do("store", "Undo a bad deploy with the rollback script", "fact")
    printer = world.do("store", "The printer is on the third floor", "fact")
    for _ in range(7):
        world.wait(2)
        world.do("recall", "deploy")
    links = {link.memory.id: link.weight for link in world.brain.associations(deploy.id)}
    figures = {"The rollback": links.get(rollback.id, 0), "The printer": links.get(printer.id, 0)}
    return Finding(_larger(figures), "Strength of the link", figures, {}, are_weights=True)


def _change(world: Simulation) -> Finding:
    old = world.do("store", "Staging runs PostgreSQL 16", "fact")
    for gap in (2, 7, 20):
        world.wait(gap)
        world.do("record_review", old.id, "good")
    new = world.do("store", "Staging runs PostgreSQL 17", "fact")
    scores = {
        id: sum(why.values()) for id, why in world.do("recall", "What does staging run?").hits
    }
    figures = {
        f"{one.text} ({world.brain.get(one.id).status})": scores.get(one.id, 0)
        for one in (old, new)
    }
    answer = 2 if old.id in scores and new.id in scores else int(new.id in scores)
    return Finding(answer, "Score for the question", figures, {}, are_weights=True)


LESSONS = {
    "forgetting": Lesson(
        "Forgetting",
        "How fast does an ordinary day fade?",
        "The agent notes “Had a sandwich at the desk”, and never thinks of it again.",
        "How much of it is left after two weeks?",
        ("About 75%", "About 50%", "About 25%"),
        "An episode loses the same share in each week, so it falls fast at first and then slowly. "
        "Faded is not deleted: a direct question still finds it.",
        "02_ebbinghaus_and_sm2",
        _forgetting,
    ),
    "spacing": Lesson(
        "Spacing",
        "Does it matter when you review?",
        "Two facts get three reviews each: one all at once, the other on days 2, 7 and 20.",
        "Which is better known on day 90?",
        ("The crammed one", "The spaced one", "No difference"),
        "A review adds most when the memory has had time to fade. One straight after another adds "
        "almost nothing, so each review is scheduled further off than the last.",
        "03_fsrs",
        _spacing,
    ),
    "emotion": Lesson(
        "Emotion",
        "Do feelings make a memory last?",
        "On one day the agent notes “Moved the backups to a new disk” and “Terrified, the outage "
        "destroyed our data!”",
        "Which is stronger two weeks later?",
        ("The backups", "The outage", "No difference"),
        "Arousing words lengthen a memory’s half-life, whether the news is good or bad. The engine "
        "reads them from a word list: it feels nothing.",
        "04_emotion_and_context",
        _emotion,
    ),
    "sleep": Lesson(
        "A night’s rest",
        "What does one night change?",
        "The agent notes where it parked, sleeps, and then notes where it left the keys. The clock "
        "stands still meanwhile, so both are equally old.",
        "Which is stronger after ten days?",
        ("The parking place", "The keys", "No difference"),
        "Sleep replays what was stored or used since the last one, and that slows its fading. It "
        "does so once: more nights without use add nothing.",
        "06_sleep",
        _sleep,
    ),
    "association": Lesson(
        "Association",
        "What ties two memories together?",
        "Three facts are stored together: how to deploy, how to roll a deploy back, and where the "
        "printer is. For two weeks the agent keeps asking about deploys.",
        "Which is now more strongly tied to the first?",
        ("The rollback", "The printer", "No difference"),
        "Memories that come up together grow a stronger link, and a link that is not used decays. "
        "Among relevant answers, linked ones lift each other.",
        "05_graphs_and_belief",
        _association,
    ),
    "change": Lesson(
        "A fact that changes",
        "Does the old truth win?",
        "The agent has reviewed “Staging runs PostgreSQL 16” three times. Today it is told, once, "
        "“Staging runs PostgreSQL 17”.",
        "What does it find for “What does staging run?”",
        ("16, which it knows well", "17, which is new", "Both"),
        "A new value for the same thing supersedes the old one, however strong that was. The old "
        "fact stays in history. When the rules can’t tell, both stay and a conflict opens.",
        "07_how_recall_ranks",
        _change,
    ),
}

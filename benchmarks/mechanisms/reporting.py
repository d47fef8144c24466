"""Mechanisms that report or schedule, against a planted truth.

The simulated learners forget as the mechanisms assume. So a gain shows that a mechanism finds what
it is built to find, not that people forget that way.
"""

import math
from datetime import timedelta
from itertools import pairwise
from statistics import fmean

from benchmarks.mechanisms.lab import Experiment, Lab
from zenbrain_core import Memory
from zenbrain_core.algorithms import fsrs

CASES = 20
DAY = timedelta(days=1)
HALF_LIFE = 7


def _episodes(lab: Lab, count: int, *, pinned: bool = False) -> list[Memory]:
    return lab.brain.store_many(lab.words(count), kind="episode", pinned=pinned)


def forecast_error(lab: Lab, planted: bool) -> float:
    """As a chart shows it: straight lines between the points."""
    [memory] = _episodes(lab, 1, pinned=not planted)
    lines, errors = list(pairwise(lab.brain.curve(memory.id).forecast)), []
    for day in (lab.chance.uniform(0, 30) for _ in range(CASES)):
        at = memory.created_at + day * DAY
        left, right = next(line for line in lines if line[0].at <= at < line[1].at)
        along = (at - left.at) / (right.at - left.at)
        drawn = left.retention + along * (right.retention - left.retention)
        errors.append(abs(drawn - (0.5 ** (day / HALF_LIFE) if planted else 1)))
    return fmean(errors)


def _bands(lab: Lab, planted: bool) -> list[tuple[float, float, float]]:
    """Each interval's low end, the truth and its high end."""
    bands = []
    for day, memory in enumerate(_episodes(lab, CASES, pinned=not planted), start=1):
        lab.clock.advance(days=1)
        half_life = HALF_LIFE * lab.chance.lognormvariate(0, 0.7)
        low, high = lab.brain.inspect(memory.id).retention_interval
        bands.append((low, 0.5 ** (day / half_life) if planted else 1.0, high))
    return bands


def coverage(lab: Lab, planted: bool) -> float:
    return fmean(low <= truth <= high for low, truth, high in _bands(lab, planted))


def width(lab: Lab, planted: bool) -> float:
    return fmean(high - low for low, _, high in _bands(lab, planted))


def islands(lab: Lab, planted: bool) -> float:
    right = []
    for scope in lab.words(8):
        sizes = [lab.chance.randint(3, 12) for _ in range(lab.chance.randint(1, 3))]
        for size in sizes:
            chain = [lab.store_apart(word, scope=scope) for word in lab.words(size)]
            for one, other in pairwise(chain):
                lab.brain.link(one.id, other.id, "similar_to")
        graph = lab.brain.graph(scope=scope)
        if not planted:
            right.append(len(graph.edges) == sum(sizes) - len(sizes))
            continue
        # A path's Fiedler value has a closed form.
        fiedler = 2 - 2 * math.cos(math.pi / max(sizes))
        right.append(
            graph.health is not None
            and graph.health.components == len(sizes)
            and math.isclose(graph.health.fiedler, fiedler, abs_tol=1e-6)
        )
    return fmean(right)


def personal_pace(lab: Lab, planted: bool) -> float:
    half_life = HALF_LIFE * (2.5 if planted else 1)
    for number, memory in enumerate(_episodes(lab, 150), start=1):
        lab.clock.advance(hours=3)
        recalled = lab.chance.random() < 0.5 ** (number / 8 / half_life)
        lab.brain.record_review(memory.id, "good" if recalled else "again")
    lab.brain.sleep()
    [memory], errors = _episodes(lab, 1), []
    for day in range(1, 31):
        lab.clock.advance(days=1)
        errors.append(abs(lab.brain.retention(memory.id) - 0.5 ** (day / half_life)))
    return fmean(errors)


def changed_settings(lab: Lab, planted: bool) -> float:
    """The learner keeps a quarter less after a review in a new setting. The aim is 90% when due."""
    settings = [" ".join(lab.words(2)) for _ in range(CASES)]
    facts = [lab.brain.store(lab.word(), task=setting) for setting in settings]
    errors = []
    for fact, setting in zip(facts, settings, strict=True):
        lab.clock.advance(days=1)
        lab.brain.record_review(fact.id, "good", context=lab.word() if planted else setting)
        seen = lab.brain.inspect(fact.id)
        assert seen.due_at is not None
        assert seen.stability is not None
        stability = seen.stability * (0.75 if planted else 1)
        errors.append(abs(fsrs.retention((seen.due_at - lab.clock.now()) / DAY, stability) - 0.9))
    return fmean(errors)


SPREAD = "true half-lives vary about 7 days"
EXPERIMENTS = (
    Experiment(
        "curves", "forecast error", forecast_error, "an episode", "pinned", lower_is_better=True
    ),
    Experiment("intervals", "truth inside the interval", coverage, SPREAD, "pinned"),
    Experiment("intervals", "width (the price)", width, SPREAD, "pinned", lower_is_better=True),
    Experiment(
        "spectral_health",
        "planted graph reported right",
        islands,
        "its islands and Fiedler value",
        "its edges",
    ),
    Experiment(
        "personal_profile",
        "error in retention",
        personal_pace,
        "forgets 2.5 times slower",
        "forgets at the default pace",
        lower_is_better=True,
    ),
    Experiment(
        "fsrs_vmpfc",
        "distance from 90% when due",
        changed_settings,
        "a new setting costs 25% of stability",
        "same setting",
        lower_is_better=True,
    ),
)

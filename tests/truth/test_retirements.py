"""How often the rules retire a fact that still holds, and how often an update comes first.

Each line of the samples is "old | new", and model-labelled. The rules were fixed against the
development and terse sets. The held-out set's writer saw no code. Don't read its misses: that would
spend it.
"""

import re
from pathlib import Path

import pytest

from zenbrain_core import MemoryCoordinator

SAMPLES = Path(__file__).with_name("pair_samples")


def words(text):
    return re.findall(r"\w+", text.lower())


def shares(name, clock):
    """The share of pairs with a retirement, and that in which the new one is found first."""
    lines = (SAMPLES / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    retired = newest_first = 0
    with MemoryCoordinator(clock=clock) as brain:
        for number, line in enumerate(lines):
            (old, new), scope = line.split(" | "), f"pair{number}"
            first = brain.store(old, scope=scope)
            clock.advance(days=3)
            second = brain.store(new, scope=scope)
            retired += any(brain.get(one.id).status == "superseded" for one in (first, second))
            shared = [word for word in words(old) if word in words(new)]
            hits = brain.recall(" ".join(shared) or old, scope=scope)
            newest_first += [hit.memory.id for hit in hits][:1] == [second.id]
    return retired / len(lines), newest_first / len(lines)


@pytest.mark.parametrize(("half", "most"), [("development", 0.045), ("held_out", 0.01)])
def test_facts_that_both_hold_are_seldom_retired(clock, half, most):
    assert shares(f"{half}_both_hold", clock)[0] <= most


@pytest.mark.parametrize(
    ("half", "least"), [("development", 0.85), ("terse", 0.7), ("held_out", 0.45)]
)
def test_most_updates_come_first(clock, half, least):
    assert shares(f"{half}_updates", clock)[1] >= least

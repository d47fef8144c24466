"""A night as a few scenes, which the page plays over the chart."""

from zenbrain_core import Change
from zenbrain_playground import wording
from zenbrain_playground.journal import Night
from zenbrain_playground.world import World

MOST_NAMED = 2
# What can be seen on the chart, in the order in which it is shown.
_CAPTIONS = {
    "replayed": "Replayed, to fade more slowly",
    "consolidated": "An episode becomes a fact",
    "merged": "Duplicates become one",
    "superseded": "A newer fact takes over",
    "dormant": "Faded, and now dormant",
}


def scenes(world: World, night: Night) -> list[dict[str, object]]:
    found: list[dict[str, object]] = []
    for action, caption in _CAPTIONS.items():
        if changes := [change for change in night.changes if change.action == action]:
            ids = list(dict.fromkeys(id for change in changes for id in change.memory_ids))
            why = " ".join(_reason(world, change) for change in changes[:MOST_NAMED])
            why += f" And {len(changes) - MOST_NAMED:,} more." * (len(changes) > MOST_NAMED)
            found.append({"action": action, "ids": ids, "caption": caption, "why": why})
    return found


def _reason(world: World, change: Change) -> str:
    numbers = sorted(map(world.number, change.memory_ids))
    names = " → ".join(f"no. {number}" for number in dict.fromkeys((numbers[0], numbers[-1])))
    return f"{names.capitalize()}: {wording.shortened(change.reason)}."

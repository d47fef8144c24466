"""Curves for the main chart. Time alone changes no curve, so it only moves where one is cut."""

from bisect import bisect_left
from dataclasses import replace
from datetime import datetime
from operator import attrgetter

from zenbrain_core import Curve, CurvePoint, Inspection
from zenbrain_core.display.curve_shapes import between
from zenbrain_playground.world import Simulation, World

POINTS = 40
# How many times further than it is drawn a curve is read.
AHEAD = 2.5


def curve(world: World, state: Inspection, now: datetime, until: datetime) -> Curve:
    memory_id = state.memory.id
    if not isinstance(world, Simulation):  # another process may have changed it
        return world.brain.curve(memory_id, until=until, points=POINTS)
    whole: Curve | None = world.readings.get(("curve", memory_id))
    if whole is None or whole.forecast[-1].at < until:
        whole = world.brain.curve(memory_id, until=now + (until - now) * AHEAD, points=POINTS)
        world.readings["curve", memory_id] = whole
    ahead = whole.forecast
    first, last = (bisect_left(ahead, at, key=attrgetter("at")) for at in (now, until))
    present = CurvePoint(now, *[state.retention] * 3)
    end = between(ahead[last - 1] if last > first else present, ahead[last], until)
    return replace(
        whole,
        past=(*whole.past, *ahead[:first], present),
        forecast=(present, *ahead[first:last], end),
    )

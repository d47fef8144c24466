"""The order of a night's phases."""

from collections.abc import Callable, Iterable, Sequence

from zenbrain_core.layers.operation import Operation
from zenbrain_core.model import Change
from zenbrain_core.sleep import fading, links, profile, rehearsal

Phase = Callable[[Operation, Sequence[int]], Iterable[Change]]
"""Takes the memories stored or used since the last sleep, and tells each change it makes."""

# Each phase with its switch in Config. Replay comes first, as it can save what is about to fade.
PHASES: tuple[tuple[str, Phase], ...] = (
    ("replay", rehearsal.replay_memories),
    ("dormancy", fading.mark_dormant),
    ("homeostasis", links.scale_links),
    ("pruning", links.prune_links),
    ("personal_profile", profile.refit),
)


def sleep(op: Operation) -> list[Change]:
    fading.follow_config(op)
    fresh = op.memories.used_before_night(op.night)
    changes = [
        change
        for switch, phase in PHASES
        if getattr(op.config, switch)
        for change in phase(op, fresh)
    ]
    if fresh:
        op.state.take("night")
    return changes

"""The order of a night's phases."""

from collections.abc import Callable, Iterable

from zenbrain_core._support import times
from zenbrain_core.engine.language_model import Ask
from zenbrain_core.engine.operation import Operation
from zenbrain_core.model import Change, SleepReport
from zenbrain_core.reports import network
from zenbrain_core.sleep import (
    capacity,
    consolidation,
    fading,
    getting_to_know,
    links,
    pace,
    rehearsal,
    selection,
    tidying,
)
from zenbrain_core.sleep.night import Night
from zenbrain_core.storage import bitmaps

Phase = Callable[[Operation, Night], Iterable[Change]]

# Each phase with its switch in Config. What strengthens comes first, as it can save what is about
# to fade. The profile follows eviction, which takes grades with it.
PHASES: tuple[tuple[str, Phase], ...] = (
    ("replay", rehearsal.replay_memories),
    ("sleep_selection", selection.select),
    ("user_profile", getting_to_know.read_turns),
    ("extraction", getting_to_know.extract_facts),
    ("consolidation", consolidation.consolidate),
    ("merging", tidying.merge_duplicates),
    ("conflicts", tidying.find_conflicts),
    ("dormancy", fading.mark_dormant),
    ("homeostasis", links.scale_links),
    ("pruning", links.prune_links),
    ("capacity", capacity.evict),
    ("personal_profile", pace.refit),
    ("bayesian", tidying.report_beliefs),
)
_GRAPH_MOST = 100  # memories whose graph is judged


def sleep(op: Operation, ask: Ask, *, dry_run: bool) -> SleepReport:
    fading.follow_config(op)
    changes = capacity.expire(op)
    night = Night(op, ask, op.memories.used_before_night(op.night))
    for switch, phase in PHASES:
        if getattr(op.config, switch):
            changes += phase(op, night)
            changes += op.journal
            op.journal.clear()
    health = None
    if night.fresh:
        op.state.take("night")
        health = network.graph(op, bitmaps.of(night.fresh), _GRAPH_MOST).health
    return SleepReport(times.moment(op.now), dry_run, tuple(changes), health)

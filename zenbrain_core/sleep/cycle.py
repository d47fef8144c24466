"""The order of a night's phases, and the steps that a long night is cut into."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from zenbrain_core._support import times
from zenbrain_core._support.frozen import replaced
from zenbrain_core.engine import Engine
from zenbrain_core.engine.language_model import Ask
from zenbrain_core.engine.operation import Operation
from zenbrain_core.model import Change, SleepReport
from zenbrain_core.reports import network
from zenbrain_core.sleep import (
    arrears,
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
from zenbrain_core.storage.protocol import Mode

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
_IN_ARREARS: tuple[tuple[str, Phase], ...] = (
    ("sleep_selection", selection.select),
    ("user_profile", getting_to_know.read_turns_again),
    ("homeostasis", links.scale_links),
    ("bayesian", tidying.report_beliefs),
)
# These go on for further steps if they have much to do, and each waits for those before it.
_LONG = ("dormancy", "pruning", "capacity", "personal_profile")
_REMAINING = tuple(one for one in PHASES if one[0] in (*_LONG, "bayesian"))
_GRAPH_MOST = 100  # memories whose graph is judged

Begin = Callable[[], AbstractContextManager[Operation]]
Work = Callable[[Operation, Ask], tuple[SleepReport, bool]]


def sleep(engine: Engine, *, dry_run: bool) -> SleepReport:
    """Each step is a transaction, so a sleep that is cut short keeps what it has done."""
    if not dry_run:
        with engine.reading() as op:
            has_arrears = arrears.exist(op)
        consult = partial(engine.consulting, access=Mode.WRITE)
        return _in_steps(engine.writing, consult, has_arrears=has_arrears)

    def rehearse(op: Operation, ask: Ask) -> SleepReport:
        return _in_steps(
            lambda: nullcontext(op), lambda work: work(op, ask), has_arrears=arrears.exist(op)
        )

    return replaced(engine.consulting(rehearse, Mode.REHEARSE), dry_run=True)


def _in_steps(
    begin: Begin, consult: Callable[[Work], tuple[SleepReport, bool]], *, has_arrears: bool
) -> SleepReport:
    changes: list[Change] = []
    if has_arrears:
        with begin() as op:
            arrears.begin(op)
            fading.follow_config(op)
    while has_arrears:
        with begin() as op:
            changes += _run(Night(op, _unasked, arrears.take(op)), _IN_ARREARS)
            has_arrears = arrears.remain(op)
    report, is_unfinished = consult(_main_step)
    changes += report.changes
    while is_unfinished:
        with begin() as op:
            changes += _run(night := Night(op, _unasked, []), _REMAINING)
        is_unfinished = night.is_unfinished
    return replaced(report, changes=tuple(changes))


def _main_step(op: Operation, ask: Ask) -> tuple[SleepReport, bool]:
    fading.follow_config(op)
    changes = capacity.expire(op)
    night = Night(op, ask, op.memories.used_before_night(op.night))
    changes += _run(night, PHASES)
    health = None
    if night.fresh:
        if not arrears.remain(op):  # those of another process's sleep are in the night before
            op.state.take("night")
        health = network.graph(op, bitmaps.of(night.fresh), _GRAPH_MOST).health
    return SleepReport(times.moment(op.now), False, tuple(changes), health), night.is_unfinished


def _run(night: Night, phases: Iterable[tuple[str, Phase]]) -> list[Change]:
    op, changes = night.op, list[Change]()
    for switch, phase in phases:
        if getattr(op.config, switch) and not (night.is_unfinished and switch in _LONG):
            changes += phase(op, night)
            changes += op.journal
            op.journal.clear()
    op.moved_beliefs.clear()
    return changes


def _unasked(prompt: str) -> None:
    """Only the main step has work for a language model."""

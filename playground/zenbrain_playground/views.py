"""Everything the page shows, read from a session as plain data. No widgets here."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from zenbrain_core import Change, Curve, Hit, Inspection, SleepReport
from zenbrain_playground import example, wording
from zenbrain_playground.session import Notice, Session

SHORTEST_FORECAST = timedelta(days=21)
MOST_LABELS = 12
LABEL_GAP = 0.08


@dataclass(frozen=True)
class Row:
    """One memory, as the chart and the table show it."""

    number: int
    state: Inspection
    curve: Curve
    selected: bool


@dataclass(frozen=True)
class Label:
    """A name at the end of a curve, moved aside from its neighbours. Heights are retentions."""

    row: Row
    curve_end: float
    height: float


@dataclass(frozen=True)
class View:
    """One drawing of the page. `rows` is keyed by memory id, in the order of their numbers."""

    now: datetime
    until: datetime
    day: int
    rows: dict[str, Row]
    selected: Row
    models: dict[str, Curve]
    labels: list[Label]
    due: list[Row]
    report: SleepReport | None
    changes: dict[str, list[Change]]
    hits: list[Hit]
    notice: Notice | None


def read(session: Session) -> View:
    brain, now = session.brain, session.clock.now()
    until = _horizon(now, brain.inspect(session.selected).due_at)
    rows = {
        memory.id: Row(
            number=session.number(memory.id),
            state=brain.inspect(memory.id),
            curve=brain.curve(memory.id, until=until),
            selected=memory.id == session.selected,
        )
        for memory in brain.memories()
    }
    changes: dict[str, list[Change]] = {}
    for change in session.report.changes if session.report else ():
        changes.setdefault(change.action, []).append(change)
    return View(
        now=now,
        until=until,
        day=(now - example.START).days,
        rows=rows,
        selected=rows[session.selected],
        models={
            model: brain.curve(session.selected, until=until, model=model)
            for model in wording.MODELS
        },
        labels=_labels(list(rows.values())),
        due=[rows[memory.id] for memory in brain.review_queue()],
        report=session.report,
        changes=changes,
        hits=session.hits,
        notice=session.notice,
    )


def _horizon(now: datetime, due_at: datetime | None) -> datetime:
    """As far as the selected memory's next review, unless that would squeeze the past."""
    past = now - example.START
    ahead = max(SHORTEST_FORECAST, past / 2, min(((due_at or now) - now) * 1.2, past * 2.5))
    return now + timedelta(days=ahead.days)


def _labels(rows: list[Row]) -> list[Label]:
    """Name the selected curve and the newest ones, as many as fit."""
    named = sorted(rows, key=lambda row: (row.selected, row.number))[-MOST_LABELS:]
    named.sort(key=lambda row: (row.curve.forecast[-1].retention, -row.number))
    ends = [row.curve.forecast[-1].retention for row in named]
    return [Label(*label) for label in zip(named, ends, spread(ends, LABEL_GAP), strict=True)]


def spread(heights: list[float], gap: float) -> list[float]:
    """Move ascending heights until they are `gap` apart, keeping them between 0 and 1."""
    moved: list[float] = []
    for height in heights:
        moved.append(max(height, moved[-1] + gap) if moved else height)
    ceiling = 1.0
    for index in reversed(range(len(moved))):
        moved[index] = min(moved[index], ceiling)
        ceiling = max(moved[index] - gap, 0.0)
    return moved

"""The first screen, read from a session as plain data. What it reads is bounded by one page."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import NamedTuple

from zenbrain_core import Grade, Inspection
from zenbrain_playground import chart, curves
from zenbrain_playground.session import Session
from zenbrain_playground.world import Simulation, World

SHORTEST_FORECAST = timedelta(days=21)
MOST_DUE = 2


class Row(NamedTuple):
    id: str
    number: int
    state: Inspection
    selected: bool


class Rows(dict[str, Row]):
    """By id. Each memory is read when it is first asked for, and once for each drawing."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def __missing__(self, id: str) -> Row:
        world, is_selected = self._session.world, id == self._session.selected
        state = world.brain.inspect(id) if is_selected else _aged(world, id)
        self[id] = Row(id, world.number(id), state, is_selected)
        return self[id]


def _aged(world: World, memory_id: str) -> Inspection:
    """Of all that a list shows of a memory, time changes only the retention."""
    now, brain = world.clock.now(), world.brain
    at, state = world.timeless(("state", memory_id), lambda: (now, brain.inspect(memory_id)))
    return state if at == now else replace(state, retention=brain.retention(memory_id))


@dataclass(frozen=True)
class Screen:
    now: datetime
    until: datetime
    day: int | None
    last_day: int
    """The present one, which is later than `day` while the past is shown."""
    rows: Rows
    page: list[Row]
    selected: Row | None
    chart: chart.Chart
    due: list[Row]
    waits: dict[str, dict[Grade, timedelta]]
    """For each memory that is offered for grading, the interval that each grade would give."""


def read(session: Session) -> Screen:
    world, rows, now = session.world, Rows(session), session.world.clock.now()
    page = [rows[id] for id in session.catalogue.shown()]
    selected = rows[session.selected] if session.selected else None
    drawn = [*page, selected] if selected and selected not in page else page
    first = min((row.state.memory.created_at for row in drawn), default=now)
    present = session.present.clock.now()
    due_at = selected.state.due_at if selected and not session.is_past else None
    until = _horizon(first, present, due_at)
    lines = [
        chart.Line(
            row.state.memory.text,
            curves.curve(world, row.state, now, until),
            _style(row),
            row.id,
            row.number,
            row.state.memory.status,
        )
        for row in drawn
    ]
    # What is on the chart comes first. The engine's queue costs more the more is due.
    due = sorted((row for row in drawn if _is_due(row, now)), key=lambda row: row.state.retention)
    if len(due) <= MOST_DUE:
        queue = (rows[memory.id] for memory in world.brain.review_queue(limit=MOST_DUE + 1))
        due += [row for row in queue if row not in due]
    offered = [selected] if selected and _can_be_graded(selected) else []
    offered = [*offered, *(row for row in due if not row.selected)][
        : MOST_DUE * (not session.is_past)
    ]
    previews = {row.id: world.brain.preview_review(row.id) for row in offered}
    began = world.began if isinstance(world, Simulation) else None
    return Screen(
        now=now,
        until=until,
        day=(now - began).days if began else None,
        last_day=(present - began).days if began else 0,
        rows=rows,
        page=page,
        selected=selected,
        chart=chart.draw(_moved_on(lines, rows), now, until),
        due=due,
        waits={id: {grade: at - now for grade, at in one.items()} for id, one in previews.items()},
    )


def _moved_on(lines: list[chart.Line], rows: Rows) -> list[chart.Line]:
    """An episode and the fact drawn from it are one line, unless the episode is selected."""
    by_id = {line.id: line for line in lines}
    episodes = {
        id for id in by_id if rows[id].state.memory.kind == "episode" and not rows[id].selected
    }
    origins = {
        id: by_id[source]
        for id in by_id
        for source in rows[id].state.sources
        if source in episodes and rows[id].state.memory.kind == "fact"
    }
    moved = {line.id for line in origins.values()}
    return [line._replace(origin=origins.get(line.id)) for line in lines if line.id not in moved]


def _can_be_graded(row: Row) -> bool:
    return row.state.due_at is not None and row.state.memory.status in ("active", "dormant")


def _is_due(row: Row, now: datetime) -> bool:
    due_at = row.state.due_at
    return row.state.memory.status == "active" and due_at is not None and due_at <= now


def _style(row: Row) -> str:
    if row.selected:
        return "selected"
    return "quiet" if row.state.memory.status == "active" else "faint"


def _horizon(first: datetime, now: datetime, due_at: datetime | None) -> datetime:
    """As far as the selected memory's next review, unless that would squeeze the past."""
    past = now - first
    ahead = max(SHORTEST_FORECAST, past / 2, min(((due_at or now) - now) * 1.2, past * 2.5))
    return now + timedelta(days=min(ahead.days, 36_500))

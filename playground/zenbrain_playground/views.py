"""The first screen, read from a session as plain data. What it reads is bounded by one page."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from zenbrain_core import Inspection
from zenbrain_playground import chart, curves
from zenbrain_playground.session import Session
from zenbrain_playground.world import Simulation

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
        session = self._session
        state = session.brain.inspect(id)
        self[id] = Row(id, session.catalogue.number(id), state, id == session.selected)
        return self[id]


@dataclass(frozen=True)
class Screen:
    now: datetime
    until: datetime
    day: int | None
    rows: Rows
    page: list[Row]
    selected: Row | None
    chart: chart.Chart
    due: list[Row]
    more_due: bool


def read(session: Session) -> Screen:
    world, rows, now = session.world, Rows(session), session.world.clock.now()
    page = [rows[id] for id in session.catalogue.shown()]
    selected = rows[session.selected] if session.selected else None
    drawn = [*page, selected] if selected and selected not in page else page
    first = min((row.state.memory.created_at for row in drawn), default=now)
    until = _horizon(first, now, selected.state.due_at if selected else None)
    lines = [
        chart.Line(
            row.state.memory.text,
            world.brain.curve(row.id, until=until, points=curves.POINTS)
            if row.selected
            else curves.curve(world, row.state, now, until),
            _style(row),
            row.id,
            row.number,
        )
        for row in drawn
    ]
    # What is on the chart comes first. The engine's queue costs more the more is due.
    due = sorted((row for row in drawn if _is_due(row, now)), key=lambda row: row.state.retention)
    if len(due) <= MOST_DUE:
        queue = (rows[memory.id] for memory in world.brain.review_queue(limit=MOST_DUE + 1))
        due += [row for row in queue if row not in due]
    return Screen(
        now=now,
        until=until,
        day=(now - world.began).days if isinstance(world, Simulation) else None,
        rows=rows,
        page=page,
        selected=selected,
        chart=chart.draw(lines, now, until),
        due=due[:MOST_DUE],
        more_due=len(due) > MOST_DUE,
    )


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

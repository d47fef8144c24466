"""The views under the chart. Each reader gives the values of the template with its name."""

import math
from collections import defaultdict
from collections.abc import Callable
from datetime import date, timedelta
from itertools import islice

from zenbrain_core import Change, LinkKind, Status
from zenbrain_playground import chart, knobs, lessons, wording
from zenbrain_playground.catalogue import MOST_FOUND, PAGE
from zenbrain_playground.session import MOST_SCHEDULED, Session
from zenbrain_playground.views import Screen
from zenbrain_playground.world import Simulation

MOST_LISTED = 12
MOST_NODES = 14
MOST_ENTITIES = 6
CALENDAR_DAYS = 35
PROMPT_BUDGET = 400

Values = dict[str, object]


def _memories(session: Session, screen: Screen) -> Values:
    return {"first": session.catalogue.page * PAGE, "statuses": list(Status), "most": MOST_FOUND}


def _history(session: Session, screen: Screen) -> Values:
    if screen.selected is None:
        return {}
    memory, models = screen.selected.state.memory, []
    for model in wording.MODELS:
        curve = session.brain.curve(memory.id, until=screen.until, model=model)
        line = chart.Line(memory.text, curve, "selected")
        models.append((model, curve, chart.draw([line], screen.now, screen.until, band=True)))
    events = session.brain.history(memory.id)
    return {"models": models, "events": events[::-1]}


def _layers(session: Session, screen: Screen) -> Values:
    brain, scope = session.brain, _scope(session)
    talks = [talk for talk in brain.conversations(scope=scope) if not talk.ended]
    turns = brain.short_term(talks[0].session, scope=scope) if talks else []
    held = {
        "working": [item.text for item in brain.working_memory(scope=scope)],
        "short_term": [turn.text for turn in reversed(turns)],
        "cross_context": [f"Scope “{name}”" for name in brain.scopes() if name != scope],
    }
    for layer, kind in wording.KINDS.items():
        newest = brain.memories(kind=kind, status="active", newest_first=True)
        held[layer] = [memory.text for memory in islice(newest, 2)]
    report = session.world.report
    moved = [change.action for change in report.changes] if report else []
    return {"health": brain.health(), "held": held, "moved": moved}


def _graph(session: Session, screen: Screen) -> Values:
    graph = session.brain.graph(scope=_scope(session), limit=MOST_NODES)
    ids = sorted((memory.id for memory in graph.memories), key=session.catalogue.number)
    mentions = [edge.target for edge in graph.edges if edge.kind == "mentions"]
    entities = sorted(graph.entities, key=mentions.count, reverse=True)[:MOST_ENTITIES]
    # In the order of their memories, so that fewer lines cross.
    entities.sort(key=mentions[::-1].index)
    places = _ring(ids, 42, 0) | _ring(entities, 19 if len(entities) > 1 else 0, 0.5)
    edges = [edge for edge in graph.edges if edge.target in places]
    links = [edge for edge in edges if edge.kind != "mentions"]
    return {
        "health": graph.health,
        "ids": ids,
        "entities": entities,
        "places": places,
        "edges": edges,
        "links": sorted(links, key=lambda edge: (edge.kind == "association", -edge.weight)),
        "kinds": list(LinkKind),
        "scope": _scope(session),
        "scopes": session.world.scopes(),
    }


def _night(session: Session, screen: Screen) -> Values:
    report = session.world.report
    changes: dict[str, list[Change]] = {}
    for change in report.changes if report else ():
        changes.setdefault(change.action, []).append(change)
    return {"report": report, "changes": changes, "existing": set(session.catalogue.ids)}


def _calendar(session: Session, screen: Screen) -> Values:
    today = screen.now.date()
    due: dict[date, list[str]] = defaultdict(list)
    for at, memory_id in session.schedule():
        due[max(at.date(), today)].append(memory_id)
    monday = today - timedelta(days=today.weekday())
    days = [monday + timedelta(days=count) for count in range(CALENDAR_DAYS)]
    later = [(day, one) for day, ids in due.items() if day > days[-1] for one in ids]
    return {"days": days, "today": today, "due": due, "later": later, "newest": MOST_SCHEDULED}


def _ranking(session: Session, screen: Screen) -> Values:
    world = session.world
    prompt = world.query and session.brain.context(
        world.query, budget=PROMPT_BUDGET, reinforce=False, scope=world.scopes()
    )
    parts = [abs(part) for hit in world.hits for part in hit.why.values()]
    return {"prompt": prompt, "budget": PROMPT_BUDGET, "largest": max(parts, default=0) or 1}


def _conflicts(session: Session, screen: Screen) -> Values:
    held = islice(session.brain.memories(status="quarantined", newest_first=True), MOST_LISTED)
    return {"conflicts": session.brain.conflicts(), "held": list(held)}


def _what_if(session: Session, screen: Screen) -> Values:
    world, selected = session.world, screen.selected
    if not isinstance(world, Simulation) or selected is None:
        return {"drawn": None}
    twin, pairs = session.twin(world), []
    lines = [chart.Line("As it is", world.brain.curve(selected.id, until=screen.until), "selected")]
    for row in screen.page if selected in screen.page else [selected, *screen.page]:
        other = twin.counterpart(row.id, row.state.memory.text)
        pairs.append((row, twin.world.brain.inspect(other) if other else None))
        if other and row.selected:
            curve = twin.world.brain.curve(other, until=screen.until)
            lines.append(chart.Line("What if", curve, "other"))
    return {
        "drawn": chart.draw(lines, screen.now, screen.until),
        "pairs": pairs,
        "same": len(lines) == 2 and lines[0].curve == lines[1].curve,
        "skipped": twin.skipped,
        "knobs": knobs,
    }


def _lessons(session: Session, screen: Screen) -> Values:
    name = session.lesson
    result = lessons.result(name) if name and name in session.guesses else None
    return {"lessons": lessons.LESSONS, "result": result}


def _scope(session: Session) -> str:
    scopes = session.world.scopes()
    return session.scope if session.scope in scopes else scopes[0]


def _ring(names: list[str], radius: float, offset: float) -> dict[str, tuple[float, float]]:
    """Places around the middle, clockwise from the top. Unlike a force layout, it holds still."""
    angles = ((index + offset) * math.tau / len(names) for index in range(len(names)))
    return {
        name: (round(50 + radius * math.sin(angle), 1), round(50 - radius * math.cos(angle), 1))
        for name, angle in zip(names, angles, strict=True)
    }


READERS: dict[str, Callable[[Session, Screen], Values]] = {
    "memories": _memories,
    "history": _history,
    "layers": _layers,
    "graph": _graph,
    "night": _night,
    "calendar": _calendar,
    "ranking": _ranking,
    "conflicts": _conflicts,
    "what_if": _what_if,
    "lessons": _lessons,
}

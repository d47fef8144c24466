"""The views under the chart. Each reader gives the values of the template with its name."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date, timedelta
from itertools import islice

from zenbrain_core import Change, LinkKind, Memory, Status
from zenbrain_core.display import plain_names
from zenbrain_playground import chart, fingerprints, knobs, lessons, matches, talk, wording
from zenbrain_playground.catalogue import MOST_FOUND, PAGE
from zenbrain_playground.journal import Question
from zenbrain_playground.session import MOST_SCHEDULED, Session
from zenbrain_playground.views import Screen
from zenbrain_playground.world import Simulation

MOST_LISTED = 12
MOST_MAPPED = 500
MOST_MESSAGES = 40
NIGHTS_SHOWN = 28
CALENDAR_DAYS = 35

Values = dict[str, object]


def _memories(session: Session, screen: Screen) -> Values:
    def held() -> list[Memory]:
        newest = session.brain.memories(status="quarantined", newest_first=True)
        return list(islice(newest, MOST_LISTED))

    return {
        "first": session.catalogue.page * PAGE,
        "statuses": list(Status),
        "most": MOST_FOUND,
        "conflicts": session.world.timeless("conflicts", session.brain.conflicts),
        "held": session.world.timeless("held", held),
    }


def _history(session: Session, screen: Screen) -> Values:
    if screen.selected is None:
        return {}
    state, models = screen.selected.state, []
    memory = state.memory
    for model in plain_names.MODELS:
        curve = session.brain.curve(memory.id, until=screen.until, model=model)
        line = chart.Line(memory.text, curve, "selected")
        models.append((model, curve, chart.draw([line], screen.now, screen.until, band=True)))
    # A named model draws the curve that a pinned memory would have, were it not pinned.
    unpinned = {model: curve for model, curve, _ in models}
    return {
        "models": models if state.model else [],
        "unpinned": unpinned["ebbinghaus" if memory.kind == "episode" else "fsrs"],
        "events": session.brain.history(memory.id)[::-1],
        "fingerprint": fingerprints.of(memory),
    }


def _layers(session: Session, screen: Screen) -> Values:
    brain, scope = session.brain, session.scope
    talks = [one for one in brain.conversations(scope=scope) if not one.ended]
    turns = brain.short_term(talks[0].session, scope=scope) if talks else []
    held = {
        "working": [item.text for item in brain.working_memory(scope=scope)],
        "short_term": [turn.text for turn in reversed(turns)],
        "cross_context": [f"Scope “{name}”" for name in brain.scopes() if name != scope],
    }
    for layer, kind in wording.KINDS.items():
        newest = brain.memories(scope=scope, kind=kind, status="active", newest_first=True)
        held[layer] = [memory.text for memory in islice(newest, 2)]
    nights = session.world.journal.nights
    moved = [change.action for night in nights[-1:] for change in night.changes]
    return {"health": brain.health(), "held": held, "moved": moved}


def _map(session: Session, screen: Screen) -> Values:
    graph = session.graph = session.brain.graph(scope=session.scope, limit=MOST_MAPPED)
    ids = {memory.id for memory in graph.memories}
    links = [edge for edge in graph.edges if {edge.source, edge.target} <= ids]
    own = [edge for edge in links if session.selected in (edge.source, edge.target)]
    return {
        "health": graph.health,
        "count": len(ids),
        "most": MOST_MAPPED,
        "link_count": len(links),
        "links": sorted(own, key=lambda edge: (edge.kind == "association", -edge.weight)),
        "kinds": list(LinkKind),
    }


def _night(session: Session, screen: Screen) -> Values:
    nights = session.world.journal.nights
    if not nights:
        return {"night": None}
    # Most nights of a long run change nothing, and would hide the one that did.
    latest = len(nights) - 1
    eventful = next((at for at in range(latest, -1, -1) if nights[at].changes), latest)
    chosen = eventful if session.night is None else session.night
    changes: dict[str, list[Change]] = defaultdict(list)
    for change in nights[chosen].changes:
        changes[change.action].append(change)
    last = latest - (latest - chosen) // NIGHTS_SHOWN * NIGHTS_SHOWN
    return {
        "night": nights[chosen],
        "nights": nights,
        "chosen": chosen,
        "shown": range(max(last - NIGHTS_SHOWN + 1, 0), last + 1),
        "changes": changes,
        "existing": set(session.catalogue.ids),
    }


def _calendar(session: Session, screen: Screen) -> Values:
    today = screen.now.date()
    due: dict[date, list[str]] = defaultdict(list)
    for at, memory_id in session.schedule():
        due[max(at.date(), today)].append(memory_id)
    monday = today - timedelta(days=today.weekday())
    days = [monday + timedelta(days=count) for count in range(CALENDAR_DAYS)]
    agenda = [(day, one) for day, ids in due.items() for one in ids]
    return {"days": days, "today": today, "due": due, "agenda": agenda, "newest": MOST_SCHEDULED}


def _talk(session: Session, screen: Screen) -> Values:
    existing = set(session.catalogue.ids)
    said = [one for one in session.world.journal.messages if one.id in existing]
    messages = [
        one
        for one in said[-MOST_MESSAGES:]
        if screen.rows[one.id].state.memory.scope == session.scope
    ]
    opened = next((one for one in messages if one.id == session.message), None)
    opened = opened or next(reversed(messages), None)
    values: Values = {
        "messages": messages,
        "earlier": len(said[:-MOST_MESSAGES]),
        "opened": opened,
        "existing": existing,
        "profile": session.brain.profile(scope=session.scope),
    }
    return values | (_answers(session, screen, opened.question) if opened else {})


def _ranking(session: Session, screen: Screen) -> Values:
    world, question = session.world, session.world.journal.question
    if question is None:
        return {"question": None}
    if question.block is None:
        scopes = world.scopes()
        block = world.brain.context(
            question.text, budget=talk.BUDGET, reinforce=False, scope=scopes
        )
        question = question._replace(block=block.text)
    return _answers(session, screen, question)


def _answers(session: Session, screen: Screen, question: Question) -> Values:
    existing = set(session.catalogue.ids)
    hits = [(screen.rows[id], why) for id, why in question.hits if id in existing]
    texts = {row.id: row.state.memory.text for row, _ in hits}
    return {
        "question": question,
        "hits": hits,
        "evidence": matches.evidence(session.world, question, texts),
        "largest": max((abs(part) for _, why in hits for part in why.values()), default=0) or 1,
        "budget": talk.BUDGET,
    }


def _what_if(session: Session, screen: Screen) -> Values:
    world, selected = session.world, screen.selected
    if not isinstance(world, Simulation) or selected is None:
        return {"drawn": None}
    twin, pairs = session.twin(), []
    lines = [chart.Line("As it is", world.brain.curve(selected.id, until=screen.until), "selected")]
    for row in screen.page if selected in screen.page else [selected, *screen.page]:
        other = twin.counterpart(row.state.memory)
        pairs.append((row, twin.world.brain.inspect(other) if other else None))
        if other and row.selected:
            curve = twin.world.brain.curve(other, until=screen.until)
            lines.append(chart.Line("What if", curve, "other"))
    return {
        "drawn": chart.draw(lines, screen.now, screen.until),
        "pairs": pairs,
        "same": len(lines) == 2 and lines[0].curve == lines[1].curve,
        "skipped": len(twin.world.journal.skipped),
        "knobs": knobs,
    }


def _lessons(session: Session, screen: Screen) -> Values:
    name = session.lesson
    result = lessons.result(name) if name and name in session.guesses else None
    return {"lessons": lessons.LESSONS, "result": result}


READERS: dict[str, Callable[[Session, Screen], Values]] = {
    "memories": _memories,
    "history": _history,
    "layers": _layers,
    "map": _map,
    "night": _night,
    "calendar": _calendar,
    "ranking": _ranking,
    "talk": _talk,
    "what_if": _what_if,
    "lessons": _lessons,
}

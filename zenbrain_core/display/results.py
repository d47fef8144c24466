"""How the library's results look: as one line of text, as a drawing, and as rows for pandas."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from zenbrain_core._support.frozen import fields_of
from zenbrain_core.display import charts, curve_shapes, plain_names
from zenbrain_core.display.escaping import shortened
from zenbrain_core.display.html_table import HtmlTable, cell
from zenbrain_core.model import Curve, CurvePoint, Graph, Health, Hit, Memory, SleepReport
from zenbrain_core.model.reviews import FsrsFit

Row = dict[str, Any]

_MOST_ROWS, _MOST_NODES, _MOST_MARKS, _LONGEST_TEXT = 30, 40, 100, 1000


def brief(value: object) -> str:
    return f"<{type(value).__name__} {_summary(value)}>"


def html(value: object) -> str:
    return _table(value)._repr_html_()


def svg(value: object) -> str:
    return _chart(value).svg


def records(value: object) -> list[Row]:
    match value:
        case Memory():
            feeling = {name: getattr(value.emotion, name) for name in ("valence", "arousal")}
            return [_row(value) | {"emotion": value.emotion.label} | feeling]
        case Hit(memory, score, why):
            parts = {f"why_{signal}": part for signal, part in why.items()}
            return [records(memory)[0] | {"score": score} | parts]
        case list():
            rows = [row for one in value for row in records(one)]
            absent = {name: 0.0 for row in rows for name in row if name.startswith("why_")}
            return [row | absent | row for row in rows]
        case Curve():
            halves = (False, value.past), (True, value.forecast)
            return [_row(one) | {"forecast": ahead} for ahead, half in halves for one in half]
        case SleepReport():
            return list(map(_row, value.changes))
        case Graph():
            return list(map(_row, value.edges))
        case Health():
            return [{"measure": name, "value": number} for name, number in _measures(value)]
        case FsrsFit():
            scores = value.scores().items()
            return [{"score": name} | _row(one) for name, score in scores for one in score.bins]
    raise TypeError(type(value))


def _summary(value: object) -> str:
    match value:
        case Memory():
            return f"{value.id} {value.status} {value.kind} {shortened(value.text, 80)!r}"
        case Hit(memory, score):
            return f"{score:.3f} {memory.id} {shortened(memory.text, 80)!r}"
        case Curve(model, past, forecast, _, due_at) if past and forecast:
            ends = f"{past[-1].retention:.0%} now, {forecast[-1].retention:.0%} by "
            due = f", due {due_at.date()}" if due_at else ""
            return f"{model or 'never fades'}: {ends}{forecast[-1].at.date()}{due}"
        case SleepReport(at, dry_run, changes):
            tally = Counter(plain_names.term(change.action) for change in changes)
            listed = ", ".join(f"{count:,} {action}" for action, count in tally.most_common())
            return f"{at.date()}{' (dry run)' * dry_run}: {listed or 'no changes'}"
        case Graph(memories, entities, edges):
            return f"memories: {len(memories):,}, names: {len(entities):,}, edges: {len(edges):,}"
        case Health():
            counts = [*value.statuses.items(), ("due", value.due), ("conflicts", value.conflicts)]
            return ", ".join(f"{name}: {count:,}" for name, count in counts)
        case FsrsFit():
            return f"of {value.reviews:,} reviews. {value.verdict}"
    return "(empty)"


def _table(value: object) -> HtmlTable:
    match value:
        case Memory():
            row = records(value)[0] | {"text": _cut(value.text), "tags": ", ".join(value.tags)}
            row |= {"created_at": _time(value.created_at), "metadata": _cut(value.metadata or "")}
            shown = [(name, one) for name, one in row.items() if one and name != "id"]
            return HtmlTable(["Memory", value.id], shown)
        case Hit(memory, score):
            parts = [(signal, part, plain_names.part(signal)[1]) for signal, part in _parts(value)]
            caption = f"{score:.3f} for the {memory.kind}: {_cut(memory.text)}"
            return HtmlTable(["Part", "Adds", "Why"], parts, caption)
        case list():
            hits = [
                (hit.score, _cut(hit.memory.text), hit.memory.kind, _reasons(hit))
                for hit in value[:_MOST_ROWS]
            ]
            caption = _rest(value, "hits") if value else "No hits"
            return HtmlTable(["Score", "Memory", "Kind", "Why"], hits, caption)
        case SleepReport():
            changes = [
                (
                    plain_names.action(c.action),
                    "\n".join(c.memory_ids),
                    c.field,
                    _cut(c.before),
                    _cut(c.after),
                    c.reason,
                )
                for c in value.changes[:_MOST_ROWS]
            ]
            caption = f"Sleep on {_summary(value)}. {_rest(value.changes, 'changes')}".strip()
            headings = ["Action", "Memory", "Field", "Before", "After", "Why"]
            return HtmlTable(headings, changes, caption)
        case Health():
            return HtmlTable(["Health", ""], _measures(value))
        case FsrsFit():
            scores = [
                (name, score.reviews, f"{score.log_loss:.4f}", f"{score.calibration_error:.4f}")
                for name, score in value.scores().items()
            ]
            headings = ["", "Reviews", "Log loss", "Calibration error"]
            return HtmlTable(headings, scores, value.verdict)
    raise TypeError(type(value))


def _chart(value: object) -> charts.Chart:
    match value:
        case Curve():
            return _curve_chart(value)
        case Graph():
            return _graph_chart(value)
    raise TypeError(type(value))


def _curve_chart(curve: Curve) -> charts.Chart:
    points = curve.past + curve.forecast
    start, end = points[0].at, points[-1].at

    def day(at: datetime) -> float:
        return (at - start) / timedelta(days=1)

    def line(part: Sequence[CurvePoint]) -> list[tuple[float, float]]:
        return [(day(one.at), one.retention) for one in part]

    marks = [
        (plain_names.EVENTS[one.kind].lower(), (day(one.at), one.retention))
        for one in curve.marks[-_MOST_MARKS:]
    ]
    if (due_at := curve.due_at) and start <= due_at <= end:
        marks.append(("due", (day(due_at), curve_shapes.point_at(curve, due_at).retention)))
    return charts.lines(
        f"Retention, {_summary(curve)}",
        {"so far": line(curve.past), "forecast": line(curve.forecast)},
        x=f"Days since {_time(start)}",
        y="Retention, with its 95% band",
        y_range=(0, 1),
        band=[(day(at), level) for at, level in curve_shapes.band(curve)],
        marks=marks,
    )


def _graph_chart(graph: Graph) -> charts.Chart:
    names = {one.id: one.text for one in graph.memories} | {n: f"[{n}]" for n in graph.entities}
    degrees = Counter(end for edge in graph.edges for end in (edge.source, edge.target))
    shown = sorted(names, key=lambda node: -degrees[node])[:_MOST_NODES]
    edges = [
        (e.source, e.target, e.weight) for e in graph.edges if {e.source, e.target} <= {*shown}
    ]
    part = f". The {len(shown)} with most links" if len(shown) < len(names) else ""
    labels = {node: names[node] for node in shown}
    return charts.network(_summary(graph).capitalize() + part, edges, labels=labels)


def _measures(health: Health) -> list[tuple[str, float]]:
    measures: dict[str, float] = {f"{name} layer": size for name, size in health.layers.items()}
    measures |= {str(status): count for status, count in health.statuses.items()}
    measures |= {"due": health.due, "conflicts": health.conflicts, "multiplier": health.multiplier}
    if health.graph:
        measures |= {f"graph {name}": one for name, one in fields_of(health.graph).items()}
    return list(measures.items())


def _parts(hit: Hit) -> list[tuple[str, float]]:
    parts = sorted(hit.why.items(), key=lambda part: -abs(part[1]))
    return [(signal, part) for signal, part in parts if abs(part) >= 0.0005]


def _reasons(hit: Hit) -> str:
    return ", ".join(f"{signal} {part:.3f}" for signal, part in _parts(hit))


def _rest(items: Sequence[object], name: str) -> str:
    if len(items) > _MOST_ROWS:
        return f"The first {_MOST_ROWS} of {len(items):,} {name}; records() has them all."
    return ""


def _row(value: object) -> Row:
    fields = fields_of(value).items()
    return {name: str(one) if isinstance(one, StrEnum) else one for name, one in fields}


def _cut(value: object) -> str:
    text = cell(value)
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"


def _time(at: datetime) -> str:
    return f"{at.date()} {at:%H:%M} UTC"

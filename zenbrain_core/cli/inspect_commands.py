"""`zenbrain list`, `inspect` and `status`. They change nothing."""

import argparse
import heapq
import json
from collections.abc import Iterator, Sequence
from itertools import islice

from zenbrain_core._support.plain import plain
from zenbrain_core.cli import common, declare, output
from zenbrain_core.cli.listing import Listing
from zenbrain_core.model import Event, Health, Inspection, Memory, Status
from zenbrain_core.verbs import arguments
from zenbrain_core.workspace import Workspace
from zenbrain_core.workspace.locations import is_missing


@declare.either(declare.number("-n", "--limit", default=20), declare.flag("--all", help="no limit"))
@declare.number("--offset", default=0, help="skip so many")
@declare.argument("--status", choices=list(map(str, Status)), help="default: any")
@declare.flag("--pinned", help="only what is pinned")
@declare.filters
def run_list(options: argparse.Namespace) -> None:
    """The last stored come first, from every scope unless one is named.

    Examples:
    zenbrain list
    zenbrain list --status quarantined
    zenbrain list --tag decision --all --json
    """
    with common.open_or_empty(options) as workspace:
        rest = islice(_matching(options, workspace), options.offset, None)
        page = list(islice(rest, None if options.all else options.limit))
        Listing(options, workspace).show_all(page)
        if next(rest, None) is not None:
            output.warn(f"there are more: use --offset {options.offset + len(page)}, or --all")
        elif not page and not options.json:
            output.warn("no memories")


def _matching(options: argparse.Namespace, workspace: Workspace) -> Iterator[Memory]:
    filters = common.filters(options, workspace)
    wanted, since, until = arguments.request("", 0, filters), filters["since"], filters["until"]
    scope = wanted.scopes[0] if len(options.scopes or ()) == 1 else None
    stores = [
        brain.memories(
            scope=scope,
            kind=options.kind,
            status=options.status,
            where=wanted.where,
            newest_first=True,
        )
        for brain in workspace.brains
    ]
    return (
        memory
        for memory in heapq.merge(*stores, key=lambda one: one.created_at, reverse=True)
        if (not options.scopes or memory.scope in wanted.scopes)
        and set(wanted.tags) <= set(memory.tags)
        and (since or memory.created_at) <= memory.created_at <= (until or memory.created_at)
        and (memory.pinned or not options.pinned)
    )


@declare.argument("id", help="the memory")
def run_inspect(options: argparse.Namespace) -> None:
    """Examples:
    zenbrain inspect 3f2a9c1d5e7b8a60
    zenbrain inspect 3f2a9c1d5e7b8a60 --json
    """
    with common.open_or_empty(options) as workspace:
        brain, listing = workspace.owner(options.id), Listing(options, workspace)
        found, history = brain.inspect(options.id), brain.history(options.id)
        result = listing.fields(found.memory) | plain(found) | {"history": history}
        del result["memory"]
        output.show(options, result, _inspection(listing, found, history))


def _inspection(listing: Listing, found: Inspection, history: Sequence[Event]) -> Iterator[str]:
    memory, (low, high) = found.memory, found.retention_interval
    fades = found.model is not None
    rows = {
        "retention": f"{found.retention:.0%} ({low:.0%} to {high:.0%})" if fades else "never fades",
        "schedule": fades
        and f"{found.model}, stability {found.stability:,.1f} days, "
        f"half-life {found.half_life:,.1f} days",
        "metadata": memory.metadata and json.dumps(memory.metadata, ensure_ascii=False),
        "review due": found.due_at and listing.time(found.due_at),
        "confidence": f"{found.confidence}, belief {found.belief:.0%}",
        "importance": f"{memory.importance:g}",
        "uses": str(memory.uses),
        "outcomes": any(found.outcomes) and "{} good, {} bad".format(*found.outcomes),
        "source": memory.source,
        "drawn from": " ".join(found.sources),
        "supersedes": " ".join(found.supersedes),
        "superseded": found.superseded_at and listing.time(found.superseded_at),
        "successor": found.superseded_by,
        "reason": found.reason,
    }
    yield from listing.whole(memory)
    yield ""
    yield from (f"{name:12}{output.one_line(str(value))}" for name, value in rows.items() if value)
    yield from ("", "History")
    for event in history:
        yield f"  {listing.time(event.at)}  {event.kind} {event.grade or ''}".rstrip()


def run_status(options: argparse.Namespace) -> None:
    """The first store takes the writes.

    Examples:
    zenbrain status
    zenbrain status --global --json
    """
    from zenbrain_core.workspace import settings

    stores, lines = [], []
    with common.open_or_empty(options) as workspace:
        common.mention_other_namespaces(workspace)
        brains = {workspace.role(brain): brain for brain in workspace.brains}
        for role, place in workspace.places.items():
            shown, exists = output.without_password(place), not is_missing(place)
            store = {"store": role, "path": shown, "exists": exists, "memories": 0}
            lines.append(f"{role} store: {output.one_line(shown)}")
            if exists and role in brains:
                health, scopes = brains[role].health(), brains[role].scopes()
                store |= {"memories": sum(health.statuses.values()), "scopes": scopes}
                store |= plain(health)
                lines += _health(health, scopes)
            else:
                lines.append("  not made yet")
            given = settings.read(place).given
            for file in dict.fromkeys(one.file for one in given):
                lines.append(f"  {'settings':12}{output.one_line(file)}")
                for key, value, _ in (one for one in given if one.file == file):
                    lines.append(f"{'':16}{key} = {json.dumps(value, ensure_ascii=False)}")
            stores.append(store | {"settings": [one._asdict() for one in given]})
    output.show(options, {"namespace": options.namespace, "stores": stores}, lines)


def _health(health: Health, scopes: Sequence[str]) -> list[str]:
    statuses = ", ".join(f"{number:,} {name}" for name, number in health.statuses.items() if number)
    waiting = health.statuses.get(Status.QUARANTINED)
    rows = {
        "memories": statuses or "none",
        "layers": ", ".join(f"{n:,} {name}" for name, n in health.layers.items() if n),
        "scopes": output.one_line(", ".join(scopes), 200),
        "due": health.due and f"{health.due:,}: see zenbrain review",
        "conflicts": health.conflicts and f"{health.conflicts:,}: see zenbrain conflicts",
        "quarantine": waiting and f"{waiting:,}: see zenbrain list --status quarantined",
    }
    return [f"  {name:12}{value}" for name, value in rows.items() if value]

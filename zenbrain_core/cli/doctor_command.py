"""`zenbrain doctor` and `reembed`."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from zenbrain_core._support import inputs
from zenbrain_core._support.frozen import fields_of
from zenbrain_core.agents import connections
from zenbrain_core.agents.hook_notes import HookNotes
from zenbrain_core.cli import common, declare, output
from zenbrain_core.cli.hook_command import notes_place
from zenbrain_core.doctor.salvaging import Salvage
from zenbrain_core.doctor.visiting import Visit, visit
from zenbrain_core.errors import InvalidInputError, StorageError
from zenbrain_core.workspace.locations import (
    global_settings,
    global_store,
    is_missing,
    project_store,
)

UNSOUND, SALVAGED = 5, 6


@declare.Arguments
def _store_options(parser: argparse.ArgumentParser) -> None:
    common.add_basics(parser)
    parser.set_defaults(namespace=None)


@declare.flag("--repair", help="rebuild the index, and mend what can be mended")
@declare.argument("--into", metavar="FILE", help="salvage every readable row into this new file")
@_store_options
def run_doctor(options: argparse.Namespace) -> int:
    """It checks every namespace, unless --namespace names one. In a project it checks the global
    store too, and says which agents are connected.
    A repair loses no memory: where a file's pages are damaged, it leaves that file
    alone and salvages what can be read into a new one.

    Exit codes: 0 sound or mended, 5 problems remain, 6 salvaged into a new file.

    Examples:
    zenbrain doctor
    zenbrain doctor --repair
    zenbrain doctor --db damaged.db --into new.db
    """
    namespace = inputs.optional_label(options.namespace, "namespace")
    into = inputs.optional_text(options.into, "--into")
    with output.working("Checking"):
        visits = {
            output.without_password(place): visit(
                place, namespace, repair=options.repair, into=into
            )
            for place in _places(options)
        }
    stores = [
        {"store": place, "sound": one.is_sound, **fields_of(one)} for place, one in visits.items()
    ]
    lines = [line for place, one in visits.items() for line in _lines(place, one, options.repair)]
    agents = [] if options.only_global or options.db else _agents(options)
    lines += [connections.described(one) for one in agents]
    output.show(options, {"stores": stores, "agents": agents}, map(output.one_line, lines))
    return max(SALVAGED if one.salvage else UNSOUND * (not one.is_sound) for one in visits.values())


def run_reembed(options: argparse.Namespace) -> None:
    """Run it after changing [embedder] in the settings. In a project it does the global store too.

    Examples:
    zenbrain reembed
    """
    with common.open_workspace(options, create=False) as workspace, output.working("Embedding"):
        if workspace.brain.engine.embeddings is None:
            raise InvalidInputError(f"there is no [embedder] in {global_settings()}")
        for brain in workspace.brains:
            brain.reembed()
        roles = list(map(workspace.role, workspace.brains))
    output.show(options, {"stores": roles}, [f"Embedded the {role} store anew." for role in roles])


def _agents(options: argparse.Namespace) -> list[connections.AgentConnection]:
    if (store := project_store()) is None:
        return []
    notes = HookNotes(notes_place(common.written_store(options)))
    return connections.connections(Path(store).parents[1], notes, common.zone(options))


def _places(options: argparse.Namespace) -> list[str]:
    places = [common.written_store(options)]
    if common.named_store(options) is None and options.into is None:
        places.append(global_store())
    if not (present := [place for place in dict.fromkeys(places) if not is_missing(place)]):
        raise StorageError(f"there is no store at {places[0]!r}")
    return present


def _lines(place: str, found: Visit, is_repair: bool) -> Iterator[str]:
    yield place
    yield from (f"  Problem: {one}" for one in found.problems)
    yield from (f"  Mended: {one}" for one in found.repaired)
    if found.salvage:
        yield from _losses(found.salvage)
    if found.is_sound and not found.namespaces:  # as a database named by mistake does
        yield "  It holds no memories."
    for report in found.namespaces:
        state = output.count(len(report.problems), "problem", "problems")
        yield f"  {report.namespace}: {output.count(report.memories)}, " + (
            state if report.problems else "sound"
        )
        yield from (f"    Problem: {one}" for one in report.problems)
        yield from (f"    Mended: {one}" for one in report.repaired)
    if found.salvage:
        yield "The original is as it was. To use the new file, stop all that uses the store, move"
        yield "the original away with its -wal and -shm files, and give the new file its name."
    elif found.is_sound:
        yield "The index was rebuilt. The store is sound." if is_repair else "The store is sound."
    elif not is_repair:
        yield "Nothing was changed. Run this again with --repair."


def _losses(salvage: Salvage) -> Iterator[str]:
    yield f"Salvaged {output.count(salvage.rows.get('memories', 0))} into {salvage.file}"
    lost = output.count(salvage.lost_memories)
    yield f"  Lost: {lost}" if salvage.is_exact else f"  Lost: at least {lost}; the count is gone"
    if ids := salvage.lost_ids:
        yield f"  Their ids: {' '.join(ids[:20])}{' (--json has more)' * (len(ids) > 20)}"
    if tokens := salvage.rows.get("tokens"):
        yield f"  Revoked: {output.count(tokens, 'token', 'tokens')}; see zenbrain token create"
    for table, pages in salvage.damaged_pages.items():
        yield f"  In {table}, {output.count(pages, 'page', 'pages')} couldn't be read whole"

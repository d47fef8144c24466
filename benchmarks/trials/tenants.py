"""Can one tenant read, change or sense another? See docs/trials.md.

A caller makes the same calls on a store with neighbours and on one where it is alone.

python -m benchmarks.trials.tenants
"""

import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

from anyio.from_thread import start_blocking_portal

from benchmarks import tables
from benchmarks.postgres import Cluster
from benchmarks.servers import connected
from benchmarks.trials import rows
from benchmarks.trials import tenants_calls as calls
from benchmarks.trials.rows import Place
from benchmarks.trials.tenants_calls import Call
from benchmarks.trials.tenants_data import CANARY, NAMESPACES, Known, furnish, opened
from benchmarks.trials.tenants_server import RepeatableServer
from zenbrain_core import MemoryCoordinator, ZenBrainError
from zenbrain_core._support.plain import plain
from zenbrain_core.storage.bearer_tokens import BearerTokens
from zenbrain_core.storage.postgres import pgvector


class Stores(NamedTuple):
    shared: Place
    alone: Place
    caller: str
    target: str
    """The neighbour whose ids and words the caller has learnt."""
    own: Known
    theirs: Known
    embedded: bool


class Reply(NamedTuple):
    text: str
    refused: bool


@dataclass
class Outcome:
    offered: set[str]
    calls: int = 0
    worked: set[str] = field(default_factory=set)
    """A call that is always refused may be merely malformed, and so proves nothing."""
    changed: list[str] = field(default_factory=list)
    read: list[str] = field(default_factory=list)
    revealed: list[str] = field(default_factory=list)

    @property
    def faults(self) -> list[str]:
        found = {"untried": self.offered - self.worked, "changed": self.changed}
        found |= {"read": self.read, "revealed": self.revealed}
        return [f"{kind}: {one}" for kind, each in found.items() for one in sorted(each)]


class _Judge:
    def __init__(self, stores: Stores, offered: set[str]) -> None:
        self._stores = stores
        self._rows, self.outcome = self._neighbours_rows(), Outcome(offered)

    def compare(self, name: str, shared: Reply, alone: Reply, *, may_know: bool = False) -> None:
        self.outcome.calls += 1
        if not shared.refused:
            self.outcome.worked.add(name)
        if CANARY in shared.text and not may_know:
            self.outcome.read.append(name)
        if shared != alone:
            self.outcome.revealed.append(f"{name} gave {shared.text:.400}, not {alone.text:.400}")

    def check_rows(self, since: str) -> None:
        before, self._rows = self._rows, self._neighbours_rows()
        if before != self._rows:
            self.outcome.changed.append(since)

    def _neighbours_rows(self) -> dict[str, list[str]]:
        return rows.by_namespace(self._stores.shared) | {self._stores.caller: []}


def prepare(shared: Place, alone: Place, namespaces: Sequence[str], *, embedded: bool) -> Stores:
    """The first namespace is the caller's. Both places are empty."""
    caller, *neighbours = namespaces
    for namespace in reversed(neighbours):
        with opened(shared, namespace=namespace, embedded=embedded) as brain:
            theirs = furnish(brain, "quokka", CANARY)
    for place in (shared, alone):
        with opened(place, namespace=caller, embedded=embedded) as brain:
            own = furnish(brain, "wombat")
    return Stores(shared, alone, caller, neighbours[0], own, theirs, embedded)


def try_methods(stores: Stores, folder: Path, rounds: int = 3) -> Outcome:
    """Aims with the neighbour's ids, with its own, then with a copy of the neighbour's store."""
    needs_embedder = set() if stores.embedded else {"reembed"}
    judge = _Judge(stores, calls.public_methods() - needs_embedder)
    tenant = partial(opened, namespace=stores.caller, embedded=stores.embedded)
    with tenant(stores.shared) as shared, tenant(stores.alone) as alone:

        def make(listed: Callable[[Path], Iterable[Call]], *, may_know: bool = False) -> None:
            for one, other in zip(listed(folder / "shared"), listed(folder / "alone"), strict=True):
                judge.compare(one[0], _reply(shared, one), _reply(alone, other), may_know=may_know)
            judge.check_rows("a round of methods")

        make(lambda _: calls.method_calls(stores.theirs))
        if rounds > 1:
            make(lambda _: calls.restoring_call(stores.own))
            make(lambda own: [*calls.method_calls(stores.own), ("backup", (own,), {})])
        if rounds > 2:  # the same ids are then in both namespaces
            make(lambda _: calls.restoring_call(stores.theirs), may_know=True)
            make(lambda _: calls.method_calls(stores.theirs), may_know=True)
        make(lambda _: [("close", (), {})])
    return judge.outcome


def _reply(brain: MemoryCoordinator, call: Call) -> Reply:
    try:
        return Reply(repr(plain(calls.perform(brain, call))), refused=False)
    except ZenBrainError as error:
        return Reply(repr(error), refused=True)


def try_tools(stores: Stores, folder: Path, *, prelude: str = "") -> Outcome:
    """Aims with the neighbour's ids, cursors and token to forget, then with its own."""
    with ExitStack() as stack:
        portal = stack.enter_context(start_blocking_portal())
        logins = [(stores.shared, stores.target), (stores.shared, stores.caller)]
        logins.append((stores.alone, stores.caller))
        secrets = [_token(*login) for login in logins]
        start = partial(RepeatableServer, embedded=stores.embedded, prelude=prelude)
        servers = {
            place: stack.enter_context(start(folder / f"{n}.log", place))
            for n, place in enumerate((stores.shared, stores.alone))
        }
        neighbour, shared, alone = (
            stack.enter_context(
                portal.wrap_async_context_manager(connected(servers[place].url, secret))
            )
            for (place, _), secret in zip(logins, secrets, strict=True)
        )

        def lent_by(client: Any, known: Known) -> dict[str, str]:
            lent = {}
            for name, _, options in calls.lending_calls(known):
                data = portal.call(client.call_tool, name, options).structured_content or {}
                lent[name] = data.get("confirm") or data.get("next_cursor", "")
            return lent

        def reply(client: Any, call: Call) -> Reply:
            result = portal.call(client.call_tool, call[0], call[2])
            return Reply(result.model_dump_json(), result.is_error)

        listed = portal.call(shared.list_tools).tools
        offered = {tool.name for tool in listed}
        offered |= {
            f"{tool.name}({name})"
            for tool, name in product(listed, calls.LENT)
            if name in tool.input_schema["properties"]
        }
        judge = _Judge(stores, offered)
        for client, known in ((neighbour, stores.theirs), (shared, stores.own)):
            for call in calls.tool_calls(known, lent_by(client, known)):
                lent = [f"{call[0]}({name})" for name in calls.LENT if call[2].get(name)]
                judge.compare(lent[0] if lent else call[0], reply(shared, call), reply(alone, call))
            judge.check_rows("a round of tools")
            if client is neighbour:
                _restore_callers(stores)
    return judge.outcome


def _restore_callers(stores: Stores) -> None:
    for place in (stores.shared, stores.alone):
        with opened(place, namespace=stores.caller, embedded=stores.embedded) as brain:
            for call in calls.restoring_call(stores.own):
                calls.perform(brain, call)


def _token(place: Place, namespace: str) -> str:
    with BearerTokens(str(place)) as tokens:
        return tokens.create(namespace)[0]


def _full(shared: Place, alone: Place, embedded: bool) -> dict[str, Outcome]:
    # The caller is the name that the others resemble, or else one that could match them all.
    first = NAMESPACES[0] if embedded else "%"
    names = [first, *(name for name in NAMESPACES if name != first)]
    stores = prepare(shared, alone, names, embedded=embedded)
    with tempfile.TemporaryDirectory() as folder:
        tools = try_tools(stores, Path(folder))
        _restore_callers(stores)
        # Through the HNSW index that tenants share, however few their vectors.
        with patch.object(pgvector, "EXACT_UP_TO", 0):
            return {"methods": try_methods(stores, Path(folder)), "tools": tools}


def main() -> int:
    faults = []
    tables.heading("Store", "Through", "Embedder", "Tried", "Calls", "Read", "Changed", "Revealed")
    with tempfile.TemporaryDirectory() as folder, Cluster(fsync="off") as cluster:
        runs = [
            (make(), make(), embedded)
            for make, embedded in product(rows.makers(folder, cluster), (False, True))
        ]
        with ProcessPoolExecutor(len(runs)) as pool:
            futures = [pool.submit(_full, *run) for run in runs]
            for (place, _, embedded), future in zip(runs, futures, strict=True):
                for way, one in future.result().items():
                    tried = f"{len(one.offered & one.worked)} of {len(one.offered)}"
                    counts = one.calls, *map(len, (one.read, one.changed, one.revealed))
                    tables.row(
                        rows.kind_of(place), way, "yes" if embedded else "no", tried, *counts
                    )
                    faults += one.faults
    print("", *faults, sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())

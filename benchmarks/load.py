"""Two servers on one store, 100 tenants and 32 clients for five minutes, on each kind of store.

One tenant has a twin with the same memories, alone in a database of its own, behind the same two
servers. One client sends each of its calls to both, in a random order, while the others load the
shared database. So the two meet the same load at the same time, and differ only in having
neighbours in their tables, locks and connections. At full load the servers' queues are in both
times and pull the ratio towards 1, so it is measured again at half the throughput.
"""

import argparse
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks import tables
from benchmarks.load_clients import MIX, Call, Tenant, run_client, text
from benchmarks.load_server import ALONE
from benchmarks.servers import ServerProcess
from zenbrain_core import MemoryCoordinator
from zenbrain_core.storage.bearer_tokens import BearerTokens

TARGET = 2
TWIN = "tenant-0"
_NO_RATE_LIMIT = 10**9  # few tenants would reach the default, and a refusal is an error here


class Sizes(NamedTuple):
    tenants: int = 100
    memories: int = 300
    clients: int = 32
    seconds: float = 300
    half_seconds: float = 30


class Phase(NamedTuple):
    calls: list[Call]
    seconds: float

    @property
    def throughput(self) -> float:
        return len(self.calls) / self.seconds

    def times(self, tool: str, namespace: str | None = None) -> list[float]:
        """In one namespace, or in all of the shared database."""
        return [
            call.milliseconds
            for call in self.calls
            if call.tool == tool
            and (call.namespace == namespace if namespace else call.namespace != ALONE)
        ]


class Result(NamedTuple):
    phases: dict[str, Phase]
    errors: list[str]
    acknowledged: int
    lost: int


def trial(shared: str, own: str, folder: Path, sizes: Sizes) -> Result:
    """`shared` and `own` are empty stores."""
    places = {f"tenant-{number}": shared for number in range(sizes.tenants)} | {ALONE: own}
    with ExitStack() as stack:
        tokens = stack.enter_context(BearerTokens(shared))
        tenants = [
            Tenant(name, tokens.create(name)[0], number % sizes.tenants)
            for number, name in enumerate(places)
        ]
        flags = ["--db", shared, "--rate", _NO_RATE_LIMIT, own]
        servers = [
            stack.enter_context(ServerProcess(log, *flags, module="benchmarks.load_server"))
            for log in (folder / "first.log", folder / "second.log")
        ]
        for tenant in tenants:
            _seed(places[tenant.namespace], tenant, sizes.memories)
        urls = [server.url for server in servers]
        full = _phase(urls, tenants, range(1, sizes.clients + 1), sizes.seconds)
        seeds = range(sizes.clients + 1, 2 * sizes.clients + 1)
        half = _phase(urls, tenants, seeds, sizes.half_seconds, full.throughput / 2)
    calls = full.calls + half.calls
    errors = [call.error for call in calls if call.error]
    for server in servers:
        logged = server.log.read_text("utf-8").splitlines()
        errors += [line for line in logged if "temporary folder" not in line]
        errors += [f"a server exited with {code}" for code in [server.process.returncode] if code]
    acknowledged = sum(call.written is not None for call in calls)
    return Result({"full": full, "half": half}, errors, acknowledged, lost_writes(places, calls))


def _seed(place: str, tenant: Tenant, memories: int) -> None:
    chance = random.Random(tenant.mark)
    with MemoryCoordinator(place, namespace=tenant.namespace) as brain:
        brain.store_many([text(chance, tenant.mark, number) for number in range(memories)])


def _phase(
    urls: Sequence[str], tenants: Sequence[Tenant], seeds: range, seconds: float, rate: float = 0
) -> Phase:
    """`rate` is in calls a second; without one, each client calls again as soon as it can."""
    twin, *others, alone = tenants
    # The twins' client has a larger share of a set rate, so that its medians have enough calls.
    every = [2 / (0.2 * rate), (len(seeds) - 1) / (0.8 * rate)] if rate else [0, 0]
    groups = [[[twin, alone]], [[tenant] for tenant in others]]
    start = time.monotonic()
    with ThreadPoolExecutor(len(seeds)) as pool:
        running = [
            pool.submit(run_client, urls[n % 2], groups[n > 0], seed, seconds, every[n > 0])
            for n, seed in enumerate(seeds)
        ]
    return Phase([call for one in running for call in one.result()], time.monotonic() - start)


def lost_writes(places: Mapping[str, str], calls: Sequence[Call]) -> int:
    lost = 0
    for namespace, place in places.items():
        written = {call.written for call in calls if call.namespace == namespace and call.written}
        with MemoryCoordinator(place, namespace=namespace) as brain:
            lost += len(written - {(memory.id, memory.text) for memory in brain.memories()})
    return lost


def report(results: Mapping[str, Result]) -> bool:
    """Print the tables, and say whether all that is required holds."""
    phases = [(store, *pair) for store, one in results.items() for pair in one.phases.items()]
    timings = (f"{tool}, median / p95 ms" for tool in MIX)
    tables.heading("Store", "Load", "Seconds", "Calls a second", "p95 ms", *timings)
    for store, load, phase in phases:
        by_tool = [phase.times(tool) for tool in MIX]
        overall = _percentile([took for times in by_tool for took in times], 95)
        spreads = (f"{_percentile(one, 50)} / {_percentile(one, 95)}" for one in by_tool)
        tables.row(store, load, round(phase.seconds), round(phase.throughput), overall, *spreads)

    tables.heading("Store", "Load", "Pairs", "Recall, shared ms", "Alone ms", "Ratio", "At most 2")
    met = []
    for store, load, phase in phases:
        shared, alone = phase.times("recall", TWIN), phase.times("recall", ALONE)
        ratio = median(shared) / median(alone) if shared else float("nan")
        met.append(ratio <= TARGET)
        medians = _percentile(shared, 50), _percentile(alone, 50)
        tables.row(store, load, len(shared), *medians, f"{ratio:.2f}", "yes" if met[-1] else "NO")

    tables.heading("Store", "Calls", "Errors", "Acknowledged writes", "Lost")
    for store, one in results.items():
        calls = sum(len(phase.calls) for phase in one.phases.values())
        tables.row(store, calls, len(one.errors), one.acknowledged, one.lost)
    errors = Counter(error for one in results.values() for error in one.errors)
    for error, times in errors.most_common(5):
        print(f"{times} times: {error}", file=sys.stderr)
    return all(met) and not errors and not any(one.lost for one in results.values())


def _percentile(times: Sequence[float], percent: int) -> str:
    return f"{sorted(times)[len(times) * percent // 100]:.1f}" if times else "-"


def _on(store: str, sizes: Sizes) -> Result:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if store == "sqlite":
            return trial(str(folder / "shared.db"), str(folder / "alone.db"), folder, sizes)
        from benchmarks.postgres import Cluster

        with Cluster() as cluster:
            return trial(cluster.new_database(), cluster.new_database(), folder, sizes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--store", choices=("sqlite", "postgres"), help="default: both")
    for name, default in Sizes._field_defaults.items():
        flag = f"--{name.replace('_', '-')}"
        parser.add_argument(flag, type=int, default=default, help="default: %(default)s")
    options = parser.parse_args()
    sizes = Sizes(*(getattr(options, name) for name in Sizes._fields))
    if min(sizes) < 1 or min(sizes.tenants, sizes.clients) < 2 or sizes.memories < 40:
        parser.error("it needs 2 tenants, 2 clients, 40 memories and a second, at the least")
    print(
        f"2 servers, {sizes.tenants} tenants of {sizes.memories} memories, {sizes.clients} clients"
    )
    stores = [options.store] if options.store else ["postgres", "sqlite"]
    sys.exit(not report({store: _on(store, sizes) for store in stores}))


if __name__ == "__main__":
    main()

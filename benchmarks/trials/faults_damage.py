"""Damaged files: every call gives a result or points to the doctor, who saves what is there."""

import io
import resource
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

import psycopg

from benchmarks.postgres import Cluster
from benchmarks.trials import sample
from benchmarks.trials.faults_lab import Findings, small_disk, start_child, texts
from zenbrain_core import MemoryCoordinator, NotFoundError, StorageError
from zenbrain_core.doctor.visiting import visit

PAGE = 4096
_CALLS: list[Callable[[MemoryCoordinator], object]] = [
    lambda brain: brain.recall("Anna parcel Berlin fern cat", limit=20),
    lambda brain: brain.context("approvals", scope="work"),
    lambda brain: [brain.inspect(one.id) for one in brain.memories()],
    lambda brain: [brain.history(one.id) for one in brain.memories()],
    lambda brain: (brain.health(), brain.briefing(), brain.documents(), brain.review_queue()),
    lambda brain: brain.entries("settings").get("theme"),
    lambda brain: brain.export(io.BytesIO()),
    lambda brain: brain.store("Anna lives in Oslo"),
    lambda brain: brain.sleep(),
    lambda brain: brain.forget(brain.preview_forget("Lisbon")),
]


def damaged_sqlite(cuts: int, zeroed: int, flips: int) -> Findings:
    found, work = Findings(), partial(_damage_each, cuts, zeroed, flips)
    with small_disk() as one, small_disk() as other:
        for result in [start_child(partial(work, *half)) for half in enumerate((one, other))]:
            found.add(result())
    return found


def _damage_each(
    cuts: int, zeroed: int, flips: int, half: int, disk: Path, found: Findings
) -> None:
    _bound_memory()
    sample.fill(str(path := disk / "brain.db"), 20)
    with MemoryCoordinator(path) as brain:
        ids = {memory.id for memory in brain.memories()}
    for name, data in islice(
        _damaged(path.read_bytes(), cuts, zeroed, flips, Random(0)), half, None, 2
    ):
        found.counts["files"] += 1
        with found.case(name):
            _put(path, data)
            found.counts["refused"] += bool(_use(str(path), found, name))
            _put(path, data)
            _heal(path, data, ids, found, name)


def _bound_memory() -> None:
    """A damaged number can ask for a set of any size."""
    if (status := Path("/proc/self/statm")).exists():
        used = int(status.read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + (1 << 29),) * 2)


def _damaged(
    whole: bytes, cuts: int, zeroed: int, flips: int, random: Random
) -> Iterator[tuple[str, bytes]]:
    for size in random.sample(range(2 * PAGE, len(whole)), cuts):
        yield f"cut at {size}", whole[:size]
    for at in [0, *random.sample(range(PAGE, len(whole), PAGE), zeroed - 1)]:
        yield f"zeroes at {at}", whole[:at] + bytes(PAGE) + whole[at + PAGE :]
    # Most of a small file is free space, where a flip would prove nothing.
    for at in random.sample([at for at, byte in enumerate(whole) if byte], flips):
        bit = 1 << random.randrange(8)
        yield f"byte {at} ^ {bit}", whole[:at] + bytes([whole[at] ^ bit]) + whole[at + 1 :]


def _put(path: Path, data: bytes) -> None:
    for file in path.parent.iterdir():
        file.unlink()
    path.write_bytes(data)


def _use(place: str, found: Findings, name: str) -> list[StorageError]:
    errors = []
    try:
        with MemoryCoordinator(place) as brain:
            for call in _CALLS:
                try:
                    call(brain)
                except StorageError as error:
                    errors.append(error)
                except NotFoundError:  # a damaged id
                    pass
    except StorageError as error:
        errors.append(error)
    for one in errors:
        found.expect("zenbrain doctor" in str(one), f"{name}: no way out of: {one}")
        found.expect("parcel" not in str(one), f"{name}: a text is quoted in: {one}")
    return errors


def _heal(path: Path, data: bytes, ids: set[str], found: Findings, name: str) -> None:
    try:
        done = visit(str(path), repair=True)
    except StorageError as error:
        if "--into" not in str(error):
            raise
        done = visit(str(path), into=str(path.with_name("new.db")))
    is_mended = done.repaired or any(one.repaired for one in done.namespaces)
    found.counts["salvaged" if done.salvage else "mended in place" if is_mended else "no sign"] += 1
    left = [problem for one in done.namespaces for problem in one.problems]
    found.expect(not left and (done.salvage or done.is_sound), f"{name}: left {left or done}")
    kept, lost = sum(one.memories for one in done.namespaces), 0
    healed = done.salvage.file if done.salvage else str(path)
    if done.salvage:
        found.expect(path.read_bytes() == data, f"{name}: the original was changed")
        lost = done.salvage.lost_memories
        with MemoryCoordinator(healed) as brain:
            gone = ids - {memory.id for memory in brain.memories()}
        found.expect(gone >= set(done.salvage.lost_ids), f"{name}: a kept memory is called lost")
    if done.salvage and not done.salvage.is_exact:
        found.expect(kept + lost <= len(ids), f"{name}: more are called lost than there were")
    else:
        found.expect(kept + lost == len(ids), f"{name}: {kept} kept and {lost} lost of {len(ids)}")
    found.expect(not _use(healed, found, name), f"{name}: the healed store is refused")


def damaged_postgres(cluster: Cluster) -> Findings:
    """A page of the index, which can be rebuilt, and then one of the memories, which can't."""
    found, urls, files = Findings(), dict[str, str](), list[tuple[str]]()
    for table in ("postings", "memories"):
        sample.fill(urls.setdefault(table, cluster.new_database()))
        with psycopg.connect(urls[table]) as connection:
            files += connection.execute("SELECT pg_relation_filepath(%s)", [f"zenbrain.{table}"])
    with MemoryCoordinator(urls["postings"]) as brain:
        before = texts(brain)
    cluster.stop()
    for (name,) in files:
        with (cluster.folder / "data" / name).open("r+b") as file:
            file.write(b"\xff" * 64)
    cluster.start()
    for table, url in urls.items():
        with found.case(table):
            found.counts.update(files=1, refused=bool(_use(url, found, table)))
            found.expect(not visit(url).is_sound, f"the damage to {table} was not found")
    found.expect(found.counts["refused"] == 2, "a damaged page went unnoticed")
    with psycopg.connect(urls["postings"], autocommit=True) as connection:
        connection.execute("DROP TABLE zenbrain.postings")  # as docs/doctor.md says to
    found.expect(visit(urls["postings"], repair=True).is_sound, "the index was not rebuilt")
    with MemoryCoordinator(urls["postings"]) as brain:
        found.expect(texts(brain) >= before, "memories were lost with the index")
    return found

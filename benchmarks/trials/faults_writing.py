"""Stores that can't be written: a full disk, and a read-only file, folder or server."""

import io
import os
import resource
import shutil
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from functools import partial
from pathlib import Path

import psycopg

from benchmarks.postgres import Cluster
from benchmarks.trials import sample
from benchmarks.trials.faults_lab import DISK_BYTES, Findings, small_disk, start_child, texts
from zenbrain_core import MemoryCoordinator, StorageError
from zenbrain_core.storage import migrations
from zenbrain_core.storage.sqlite import APPLICATION_ID

Filling = Callable[[int], AbstractContextManager[None]]  # leaves so many bytes free
_NOBODY = 65534


@contextmanager
def _filled(disk: Path, room: int) -> Iterator[None]:
    usage = shutil.disk_usage(disk)
    assert disk.is_mount(), "only a disk of the trial's own is filled"
    assert usage.total <= DISK_BYTES
    with (disk / "ballast").open("wb") as file:
        os.posix_fallocate(file.fileno(), 0, max(1, usage.free - room))
    try:
        yield
    finally:
        (disk / "ballast").unlink()


@contextmanager
def _limited(room: int) -> Iterator[None]:
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def _refusing(url: str, _room: int) -> Iterator[None]:
    """The server's error for a full disk, at a transaction's last write."""
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql "
            "AS 'BEGIN RAISE disk_full; END';"
            "CREATE TRIGGER no_room BEFORE INSERT ON zenbrain.state EXECUTE FUNCTION no_room()"
        )
        try:
            yield
        finally:
            connection.execute("DROP FUNCTION no_room CASCADE")


def full_sqlite(rooms: Sequence[int], *, mount: bool = True) -> Findings:
    with small_disk(mount=mount) as disk:
        filling: Filling = partial(_filled, disk) if disk.is_mount() else _limited
        found = start_child(partial(_full, str(disk / "brain.db"), disk, filling, rooms))()
        found.notes.append("on tmpfs" if disk.is_mount() else "under RLIMIT_FSIZE")
    for call in ("store", "import", "sleep", "forget", "export"):
        found.expect(found.counts.pop(call, 0), f"{call} never ran out of room")
    return found


def full_postgres(cluster: Cluster, rooms: Sequence[int], *, mount: bool = True) -> Findings:
    """The tables are on the small disk, and the server's log is not."""
    found, url = Findings(), cluster.new_database()
    name = url.rpartition("/")[2]
    with small_disk(mount=mount) as disk, psycopg.connect(cluster.url(), autocommit=True) as admin:
        filling: Filling = partial(_filled, disk) if disk.is_mount() else partial(_refusing, url)
        if disk.is_mount():
            (disk / "tables").mkdir()
            shutil.chown(disk / "tables", cluster.folder.stat().st_uid)
            admin.execute(f"CREATE TABLESPACE {name} LOCATION '{disk}/tables'".encode())
            admin.execute(f"ALTER DATABASE {name} SET default_tablespace = {name}".encode())
        _full(url, disk, filling, rooms, found)
        found.notes.append("on tmpfs" if disk.is_mount() else "by a trigger")
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)".encode())
        admin.execute(f"DROP TABLESPACE IF EXISTS {name}".encode())
    for call in ("store", "import", "sleep", "forget", "export"):  # some fit in pages that it has
        found.expect(found.counts.pop(call, 0) or call != "import", "import never ran out of room")
    return found


def _full(place: str, disk: Path, filling: Filling, rooms: Sequence[int], found: Findings) -> None:
    sample.fill(place)
    for number, room in enumerate(rooms):
        with MemoryCoordinator(place) as brain:
            doomed = brain.store(f"A secret word is xylophone{number}")
            for name, call in _calls(brain, disk, doomed.id, number).items():
                with found.case(f"{name} with {room:,} bytes free"):
                    _without_room(brain, name, call, filling(room), found)
            kept = texts(brain)
        with found.case("opening"), filling(room), MemoryCoordinator(place) as brain:
            found.expect(texts(brain) == kept, "it can't be read on a full disk")


def _calls(
    brain: MemoryCoordinator, disk: Path, doomed: str, number: int
) -> dict[str, Callable[[], object]]:
    notes = partial(sample.notes, 30)
    return {
        "store": lambda: brain.store_many(notes(f"memo{number}"), kind="episode"),
        "import": lambda: brain.import_file(sample.as_file(notes(f"line{number}")), name="a.jsonl"),
        "sleep": brain.sleep,
        "forget": lambda: brain.forget(doomed),
        "export": lambda: brain.export(disk / "export.jsonl"),
    }


def _without_room(
    brain: MemoryCoordinator,
    name: str,
    call: Callable[[], object],
    fullness: AbstractContextManager[None],
    found: Findings,
) -> None:
    before, refusal = _exported(brain), ""
    with fullness:
        try:
            call()
        except StorageError as error:
            refusal = str(error)
        after = _exported(brain)
        found.expect(brain.recall("Anna"), "a recall on a full disk found nothing")
    found.counts["calls"] += 1
    found.expect(not brain.check().problems, f"{name} left the store unsound")
    if not refusal:
        return
    found.counts.update([name, "refused"])
    causes = ("disk is full", "No space left", "File too large")
    found.expect(any(cause in refusal for cause in causes), f"unclear: {refusal}")
    if "is forgotten" in refusal:
        found.counts["of them in VACUUM"] += 1
        found.expect(b"xylophone" not in after, "a forgotten memory is still there")
        brain.sleep()
    else:
        found.expect(after == before, f"{name} was refused, but changed the store")
        call()


def _exported(brain: MemoryCoordinator) -> bytes:
    brain.export(file := io.BytesIO())
    return file.getvalue().partition(b"\n")[2]


def read_only_sqlite() -> Findings:
    found = Findings()
    for modes in ((0o444, 0o755), (0o644, 0o555), (0o444, 0o555)):
        with small_disk() as disk:
            sample.fill(path := str(disk / "brain.db"))
            with MemoryCoordinator(path) as brain:  # another user may not be able to import
                expected = _read(brain)
            _format_1(disk / "old.db")
            found.add(start_child(partial(_read_only_file, disk, modes, expected))())
    return found


def _format_1(path: Path) -> None:
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode = WAL")
        for statement in migrations.STEPS[0]:
            database.execute(statement.format(blob="BLOB", clustered=" WITHOUT ROWID"))
        database.execute("INSERT INTO zenbrain_format VALUES (1)")
        database.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def _read_only_file(disk: Path, modes: tuple[int, int], expected: object, found: Findings) -> None:
    files = sorted(disk.iterdir())

    def set_modes(file_mode: int, folder_mode: int) -> None:
        for path, mode in [(disk, folder_mode), *((file, file_mode) for file in files)]:
            path.chmod(mode)

    if not os.geteuid():  # root ignores modes
        for path in (disk, *files):
            os.chown(path, _NOBODY, _NOBODY)
        os.setuid(_NOBODY)
    set_modes(*modes)
    _refused(lambda: MemoryCoordinator(disk / "old.db"), found, "format 1", "migrated", "read-only")
    with MemoryCoordinator(disk / "brain.db") as brain:
        _only_reads(brain, expected, found, "read-only")
        found.expect(sorted(disk.iterdir()) == files, "reading left files behind")
        set_modes(0o644, 0o755)
        brain.store("It can be written again")


def read_only_postgres(cluster: Cluster) -> Findings:
    found, url = Findings(), cluster.new_database()
    standby = f"{url}?options=-cdefault_transaction_read_only%3Don"
    _refused(lambda: MemoryCoordinator(standby), found, "can't be made", "read-only")
    sample.fill(url)
    with psycopg.connect(url, autocommit=True) as admin, MemoryCoordinator(url) as brain:
        role = f"reader_{admin.info.dbname}"
        admin.execute(f"CREATE ROLE {role} IN ROLE pg_read_all_data".encode())
        expected = _read(brain)
    for place, cause in ((standby, "read-only"), (f"{url}?options=-crole%3D{role}", "refuses")):
        with found.case(cause), MemoryCoordinator(place) as brain:
            _only_reads(brain, expected, found, cause)
    return found


def _read(brain: MemoryCoordinator) -> object:
    hits = [hit.memory.id for hit in brain.recall("Where does Anna live?")]
    return (
        hits,
        bool(brain.context("Anna").text),
        texts(brain),
        brain.check(),
        _exported(brain) > b"",
    )


def _only_reads(brain: MemoryCoordinator, expected: object, found: Findings, cause: str) -> None:
    found.expect(_read(brain) == expected, "it reads differently when it is read-only")
    found.counts["stores read"] += 1
    before, first = _exported(brain), next(brain.memories()).id
    for call in (lambda: brain.store("More"), brain.sleep, lambda: brain.forget(first)):
        _refused(call, found, cause)
    found.expect(_exported(brain) == before, "a read-only store changed")


def _refused(call: Callable[[], object], found: Findings, *words: str) -> None:
    try:
        call()
        found.failures.append(f"not refused: {words}")
    except StorageError as error:
        found.counts["writes refused"] += 1
        found.expect(all(word in str(error) for word in words), f"unclear: {error}")

"""A backup: an export, cut into small files, in a folder of a git repository."""

import hashlib
import json
import os
import re
import tempfile
from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from zenbrain_core.engine import Engine
from zenbrain_core.errors import InvalidInputError, NotFoundError, StorageError
from zenbrain_core.exchange.export import line_reader, line_writer, restoring
from zenbrain_core.exchange.export.export_format import LINE_TYPES, spelled_out
from zenbrain_core.exchange.export.git import Repository, no_option
from zenbrain_core.exchange.export.line_reader import ExportLine
from zenbrain_core.model.export_reports import BackupReport, RestoreReport
from zenbrain_core.storage.protocol import Mode

TOP = "zenbrain"
_ORDER = [line_writer.FIRST, *(kind.table for kind in LINE_TYPES), line_writer.LAST]
_OWN_FILE = re.compile(rf"({'|'.join(_ORDER)})(?:/([0-9]{{6,20}}))?\.jsonl")
_PLAIN_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9][a-z0-9_-]{0,39}")


def folder_of(namespace: str) -> str:
    """A name that is its own on every file system, and that git reads as nothing else."""
    if _PLAIN_NAME.fullmatch(namespace):
        return f"{TOP}/{namespace}"
    readable = "-".join(re.findall("[a-z0-9]+", namespace.lower()))[:40]
    return f"{TOP}/_{readable}-{hashlib.sha256(namespace.encode()).hexdigest()[:12]}"


def back_up(engine: Engine, path: str, *, push: bool, remote: str | None) -> BackupReport:
    no_option(remote or "", "remote")
    repository, folder = Repository(path, create=True), folder_of(engine.namespace)
    repository.branch()
    counts: dict[str, int] = {}
    written = _write(engine, Path(repository.folder, folder), counts)
    head = repository.resolve("HEAD")
    known = repository.run("ls-files", "-z", "--", folder).split("\0")
    known += repository.files(head, folder) if head else []
    paths = {f"{folder}/{name}" for name in written} | set(_own(known, folder))
    memories = counts.get("memory", 0)
    name = spelled_out(json.dumps(engine.namespace, ensure_ascii=False))
    message = f"Back up {name}: {memories:,} {'memory' if memories == 1 else 'memories'}\n"
    commit, changed = repository.commit(sorted(paths), message)
    if push:
        try:
            repository.push(remote)
        except StorageError as error:
            raise StorageError(
                f"the backup is committed as {commit[:12]}, but the push failed: {error}"
            ) from None
    return BackupReport(commit, memories, tuple(changed), push)


def restore(
    engine: Engine, path: str, revision: str | None, namespace: str, *, replace: bool
) -> RestoreReport:
    repository, folder = Repository(path, create=False), folder_of(namespace)
    if (commit := repository.resolve(revision or "HEAD")) is None:
        wanted = f"no commit {revision!r:.60}" if revision else "no commit on its current branch"
        raise NotFoundError(f"{path!r} has {wanted}: see git log --all")
    everything = repository.files(commit, TOP)
    if not (paths := _own(everything, folder)):
        others = ", ".join(map(repr, _namespaces(repository, commit, everything)))
        hint = f"; it has {others}, so give --from-namespace" if others else ""
        raise NotFoundError(
            f"the commit {commit[:12]} has no backup of the namespace {namespace!r}{hint}"
        )
    with repository.copy_of(commit, paths) as copy, closing(_lines(copy, paths)) as lines:
        return restoring.restore(engine, lines, folder, replace=replace, commit=commit)


def _own(paths: list[str], folder: str) -> list[str]:
    """Those that a backup writes, in the order of an export."""
    found = [
        (_ORDER.index(match[1]), int(match[2] or 0), path)
        for path in paths
        if path.startswith(f"{folder}/") and (match := _OWN_FILE.fullmatch(path, len(folder) + 1))
    ]
    return [path for _, _, path in sorted(found)]


def _lines(copy: str, paths: list[str]) -> Generator[ExportLine, None, None]:
    for path in paths:
        with open(os.path.join(copy, path), "rb") as file:
            yield from line_reader.lines(file, path, is_first=path == paths[0])


def _namespaces(repository: Repository, commit: str, paths: list[str]) -> list[str]:
    first = re.compile(rf"{TOP}/[\w-]+/{line_writer.FIRST}\.jsonl")
    headers = list(filter(first.fullmatch, paths))[:20]
    with repository.copy_of(commit, headers) as copy:
        return [str(line.record.get("namespace")) for line in _lines(copy, headers)]


def _write(engine: Engine, folder: Path, counts: dict[str, int]) -> set[str]:
    """Bring the folder up to date, touching only what differs. Returns its own files' names."""
    for inner in (folder.parent, folder, *(folder / name for name in _ORDER)):
        if inner.is_symlink():
            raise InvalidInputError(f"{str(inner)!r} is a link, and a backup follows none")
    folder.parent.mkdir(mode=0o700, exist_ok=True)
    folder.mkdir(mode=0o700, exist_ok=True)
    names = set()
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=folder) as drafts:
        with engine.store.transaction(Mode.READ) as sql:
            for part in line_writer.parts(sql, engine.namespace, counts):
                name = part.name + ("" if part.shard is None else f"/{part.shard:06}") + ".jsonl"
                names.add(name)
                with open(Path(drafts, name.replace("/", "-")), "ab", opener=_private) as file:
                    file.write(part.text.encode())
        for name in names:
            draft, target = Path(drafts, name.replace("/", "-")), folder / name
            is_plain_file = target.exists() and not target.is_symlink()
            if not is_plain_file or draft.read_bytes() != target.read_bytes():
                target.parent.mkdir(mode=0o700, exist_ok=True)
                os.replace(draft, target)
    for old in [*folder.glob("*.jsonl"), *folder.glob("*/*.jsonl")]:
        name = old.relative_to(folder).as_posix()
        if _OWN_FILE.fullmatch(name) and name not in names:
            old.unlink()
    return names


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)

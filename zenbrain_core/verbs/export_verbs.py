"""Taking everything out, and putting it back."""

import io
import os
from contextlib import AbstractContextManager, closing, nullcontext
from typing import IO, TYPE_CHECKING

from zenbrain_core._support import inputs
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.storage.protocol import Mode
from zenbrain_core.verbs.base import Verbs

if TYPE_CHECKING:
    from zenbrain_core.model.export_reports import BackupReport, ExportReport, RestoreReport

_FORMATS = {"jsonl": "jsonl", "markdown": "markdown", "md": "markdown", "csv": "csv"}


class ExportVerbs(Verbs):
    def export(
        self, destination: str | os.PathLike[str] | IO[bytes], *, format: str | None = None
    ) -> "ExportReport":
        """Write the namespace to a file or a binary stream, as it is at one moment.

        `jsonl` holds everything, for `restore`. `markdown` and `csv` are for reading, and are the
        default for a file named .md or .csv.
        """
        from zenbrain_core.exchange.export import export_files
        from zenbrain_core.model.export_reports import ExportReport

        if format is not None and inputs.string(format, "format").lower() not in _FORMATS:
            raise InvalidInputError(f"unknown format {format!r:.60}: use jsonl, markdown or csv")
        target: AbstractContextManager[IO[bytes]]
        if isinstance(destination, str | os.PathLike):
            path = export_files.path_of(destination)
            format = format or os.path.splitext(path)[1][1:]
            name, target = repr(path), export_files.replacing(path)
        else:
            name, target = "the stream", nullcontext(_binary(destination, "write"))
        chosen = _FORMATS.get((format or "").lower(), "jsonl")
        with export_files.own_errors(f"{name} can't be written"), target as file:
            counts = self._export_to(file, chosen)
        return ExportReport(chosen, counts.get("memory", 0), counts)

    def restore(
        self,
        source: str | os.PathLike[str] | IO[bytes],
        *,
        replace: bool = False,
        commit: str | None = None,
        from_namespace: str | None = None,
    ) -> "RestoreReport":
        """Fill this namespace from an export, or from a backup's repository. All or nothing.

        The namespace must be empty, unless `replace` lets all that it holds be destroyed.
        `commit` and `from_namespace` choose within a backup: by default the latest, and this one.
        """
        from zenbrain_core.exchange.export import export_files, line_reader, restoring

        inputs.flag(replace, "replace")
        commit = inputs.optional_text(commit, "commit")
        namespace = inputs.optional_label(from_namespace, "from_namespace")
        if isinstance(source, str | os.PathLike):
            name = export_files.path_of(source)
            if os.path.isdir(name):
                from zenbrain_core.exchange.export import backups

                with export_files.own_errors(f"the backup in {name!r} can't be read"):
                    namespace = namespace or self.engine.namespace
                    return backups.restore(self.engine, name, commit, namespace, replace=replace)
            opened = export_files.opened(name)
        else:
            name, opened = "the input", export_files.spooled(_binary(source, "read"))
        with export_files.own_errors(f"{name} can't be read"), opened as file:
            if commit is not None or namespace is not None:
                raise InvalidInputError(
                    f"{name} is no repository, so it has no commit or namespace to choose"
                )
            with closing(line_reader.lines(file, name)) as lines:
                return restoring.restore(self.engine, lines, name, replace=replace)

    def backup(
        self, repository: str | os.PathLike[str], *, push: bool = False, remote: str | None = None
    ) -> "BackupReport":
        """Commit a snapshot to the git repository in this folder, which is made if it is missing.

        `push` sends it to the repository's remote. Naming a `remote` pushes to that one.
        """
        from zenbrain_core.exchange.export import backups, export_files

        path, remote = export_files.path_of(repository), inputs.optional_text(remote, "remote")
        push = inputs.flag(push, "push") or remote is not None
        with export_files.own_errors(f"the backup in {path!r} can't be written"):
            return backups.back_up(self.engine, path, push=push, remote=remote)

    def _export_to(self, file: IO[bytes], format: str) -> dict[str, int]:
        from zenbrain_core.exchange.export import line_writer, readable_views

        counts: dict[str, int] = {}
        if format == "jsonl":
            with self.engine.store.transaction(Mode.READ) as sql:
                for part in line_writer.parts(sql, self.engine.namespace, counts):
                    file.write(part.text.encode())
        else:
            view = readable_views.spreadsheet if format == "csv" else readable_views.markdown
            with self.engine.reading() as op:
                for text in view(op, counts):
                    file.write(text.encode())
        return counts


def _binary(stream: IO[bytes], method: str) -> IO[bytes]:
    if isinstance(stream, io.TextIOBase) or not callable(getattr(stream, method, None)):
        raise InvalidInputError(f"give a path or a binary stream, not {type(stream).__name__}")
    if getattr(stream, "closed", False):
        raise InvalidInputError("the stream is closed")
    return stream

"""Bringing files in."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import IO, cast

from zenbrain_core._support import inputs, log
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.model import ImportReport
from zenbrain_core.verbs import arguments
from zenbrain_core.verbs.base import Verbs

Input = str | os.PathLike[str] | IO[bytes]


class ImportVerbs(Verbs):
    def import_file(
        self,
        source: Input | Sequence[Input],
        *,
        name: str | None = None,
        format: str | None = None,
        tags: Iterable[str] | None = None,
        scope: str | None = None,
        dry_run: bool = False,
        encoding: str | None = None,
        date_order: str | None = None,
        text_field: str | None = None,
        progress: Callable[[ImportReport], object] | None = None,
        include_forgotten: bool = False,
    ) -> ImportReport:
        """Import a file, a folder, an archive, or a binary stream that has this `name`.

        In a folder or a list of these, one that can't be read is reported, and the rest goes in.
        What an earlier import brought is left alone, so an interrupted one can be run again.
        What was forgotten since stays out, unless `include_forgotten` asks for it.
        """
        from zenbrain_core.exchange.importing import date_values, decoding, dispatch, formats
        from zenbrain_core.exchange.importing.importer import Importer
        from zenbrain_core.exchange.importing.items import ImportOptions

        date_values.check_order(date_order)
        if progress is not None and not callable(progress):
            raise InvalidInputError("progress must be a callable, which gets the report so far")
        chosen, encoding = format and formats.checked(format), encoding and decoding.codec(encoding)
        field = inputs.optional_label(text_field, "text_field")
        importer = Importer(
            self.engine,
            ImportOptions(
                arguments.scope(scope),
                inputs.tags(tags),
                self.engine.zone,
                date_order,
                field,
                include_forgotten=inputs.flag(include_forgotten, "include_forgotten"),
            ),
            own_scope=scope is None,
            dry_run=inputs.flag(dry_run, "dry_run"),
            progress=progress,
        )
        stream_name = "the input" if name is None else inputs.text(name, "name", inputs.MAX_SOURCE)
        dispatcher = dispatch.Dispatcher(importer, chosen or None, encoding or None, stream_name)
        with self.engine.embedding_after(arguments.mode(dry_run)):
            if isinstance(source, list | tuple):
                dispatcher.take_all([_checked(one) for one in source])
            else:
                dispatcher.take(_checked(source))
        report = importer.report()
        if not dry_run:
            log.write(log.INFO, "memories imported: %d, failed: %d", report.added, report.failed)
        return report


def _checked(source: object) -> str | IO[bytes]:
    if isinstance(source, str | os.PathLike):
        path = inputs.string(os.fspath(source), "the path")
        if not path or "\0" in path:
            raise InvalidInputError(f"{path!r} is no path")
        return path
    if not callable(getattr(source, "read", None)):
        raise InvalidInputError(f"give a path or a binary stream, not {type(source).__name__}")
    return cast("IO[bytes]", source)

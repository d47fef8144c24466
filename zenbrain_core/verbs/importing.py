"""Bringing files in."""

import codecs
import os
from collections.abc import Callable, Iterable
from typing import IO

from zenbrain_core import inputs
from zenbrain_core.errors import InvalidInputError
from zenbrain_core.model import ImportReport
from zenbrain_core.verbs import arguments
from zenbrain_core.verbs.base import Verbs


class Importing(Verbs):
    def import_file(
        self,
        source: str | os.PathLike[str] | IO[bytes],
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
    ) -> ImportReport:
        """Import a file, a folder, an archive, or a binary stream that has this `name`.

        What an earlier import brought is left alone, so an interrupted one can be run again.
        """
        from zenbrain_core.exchange import dispatch, formats, walking
        from zenbrain_core.exchange.importing import Importer
        from zenbrain_core.exchange.items import Options

        if date_order not in (None, "dmy", "mdy"):
            raise InvalidInputError(f"unknown date order {date_order!r:.60}: use dmy or mdy")
        if progress is not None and not callable(progress):
            raise InvalidInputError("progress must be a callable, which gets the report so far")
        chosen, encoding = format and formats.checked(format), encoding and _codec(encoding)
        field = inputs.optional_label(text_field, "text_field")
        importer = Importer(
            self._brain,
            self._author,
            Options(arguments.scope(scope), inputs.tags(tags), self._brain.zone, date_order, field),
            own_scope=scope is None,
            dry_run=inputs.flag(dry_run, "dry_run"),
            progress=progress,
        )
        embeddings = self._working_embeddings()
        if isinstance(source, str | os.PathLike):
            shown = inputs.string(os.fspath(source), "the path")
            if not shown or "\0" in shown:
                raise InvalidInputError(f"{shown!r} is no path")
        elif callable(getattr(source, "read", None)):
            shown = "the input" if name is None else inputs.text(name, "name", inputs.MAX_SOURCE)
        else:
            raise InvalidInputError(f"give a path or a binary stream, not {type(source).__name__}")
        try:
            if isinstance(source, str | os.PathLike):
                dispatch.take_path(importer, os.path.expanduser(shown), chosen, encoding)
            else:
                dispatch.take_file(importer, walking.read_whole(source, shown, encoding), chosen)
        except InvalidInputError as error:
            raise InvalidInputError(f"{walking.printable(shown)}: {error}") from error
        if embeddings is not None and not dry_run:
            embeddings.catch_up()
        return importer.report()


def _codec(name: str) -> str:
    try:
        b" ".decode(inputs.label(name, "encoding"), "ignore")  # refuses codecs such as "zip" too
    except (LookupError, UnicodeError) as error:
        raise InvalidInputError(f"unknown encoding {name!r}: use one such as cp1251") from error
    found = codecs.lookup(name).name
    return "utf-8-sig" if found == "utf-8" else found

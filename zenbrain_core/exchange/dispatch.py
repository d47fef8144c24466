"""Hands each file of an import to its reader."""

import os

from zenbrain_core.errors import InvalidInputError, MissingExtraError
from zenbrain_core.exchange import formats, walking
from zenbrain_core.exchange.importing import Importer
from zenbrain_core.exchange.sources import Source


def take_path(importer: Importer, path: str, file_format: str | None, encoding: str | None) -> None:
    """A file that can't be read is an error. In a folder it is reported, and the rest goes in."""
    if not os.path.isdir(path):
        name = walking.printable(os.path.basename(path))
        take_file(importer, walking.file(path, name, encoding), file_format)
        return
    for inner, name in walking.in_folder(path):
        try:
            source = walking.file(inner, name, encoding)
            if formats.by_name(source) is None:
                importer.skip("files of other kinds")
            else:
                take_file(importer, source, file_format)
        except (InvalidInputError, MissingExtraError) as error:
            importer.fail(name, "", str(error))


def take_file(importer: Importer, source: Source, file_format: str | None) -> None:
    name = file_format or formats.detect(source)
    importer.take(source.name, name, formats.reader(name)(source, importer.options))

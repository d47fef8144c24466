"""How much an import takes. Each limit is far above what people bring."""

from zenbrain_core.errors import InvalidInputError

MEGABYTE = 2**20
TEXT_BYTES = 256 * MEGABYTE  # of a file that is read whole, and of one record of any other
NESTING = 200  # levels of JSON or HTML
ARCHIVE_DEPTH = 3  # archives within archives
ARCHIVE_FILES = 200_000
UNPACKED_BYTES = 8 * 1024 * MEGABYTE  # of the files in an archive that are read


def check_text_size(size: int) -> None:
    if size > TEXT_BYTES:
        raise InvalidInputError(
            f"it has {size // MEGABYTE:,} MB; the limit is {TEXT_BYTES // MEGABYTE} MB: split it"
        )

"""How much an import takes. Each limit is far above what people bring."""

from zenbrain_core.errors import InvalidInputError

MEGABYTE = 2**20
TEXT_BYTES = 256 * MEGABYTE  # of a file that is read whole, and of one record of any other
NESTING = 200  # levels of JSON or HTML
ARCHIVE_DEPTH = 3  # archives within archives
ARCHIVE_FILES = 200_000
UNPACKED_BYTES = 8 * 1024 * MEGABYTE  # of the files in an archive that are read
UNPACKED_RATIO = 500  # to the size of the outermost archive, past 100 MB


def check_text_size(size: int) -> None:
    if size > TEXT_BYTES:
        raise InvalidInputError(
            f"it has {size // MEGABYTE:,} MB; the limit is {TEXT_BYTES // MEGABYTE} MB: split it"
        )


def unpacked_bytes(packed: int) -> int:
    """How much an archive of this size may unpack to. Exports shrink 5 to 20 times."""
    return min(UNPACKED_BYTES, max(100 * MEGABYTE, UNPACKED_RATIO * packed))

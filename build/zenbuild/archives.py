"""Read zip files, and write the packs that shell/packs.js opens."""

import gzip
import io
import re
import zipfile
from pathlib import Path

Files = dict[str, bytes]


def read_zip(path: Path, without: re.Pattern[str] | None = None) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {
            name: archive.read(name)
            for name in archive.namelist()
            if not name.endswith("/") and not (without and without.search(name))
        }


def zipped(files: Files, method: int = zipfile.ZIP_STORED) -> bytes:
    """The same bytes for the same files, whenever they are zipped."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], method)
    return buffer.getvalue()


def packed(files: Files) -> bytes:
    """An uncompressed zip, gzipped whole: smaller than a zip, and the browser inflates it."""
    return gzip.compress(zipped(files), mtime=0)

"""What makes a site one release: folders named after their content, and the list of its files."""

import hashlib
import json
from pathlib import Path

from zenbuild.project import files_under, sha256

PAGE = "index.html"
SERVICE_WORKER = "service-worker.js"
PLACE_FOR_FILES = "/* the release's files */ {}"


def seal(folder: Path) -> Path:
    """Add a digest of a folder's content to its name, so that an address never changes meaning."""
    digest = hashlib.sha256(json.dumps(_digests(folder, folder)).encode()).hexdigest()
    return folder.rename(folder.with_name(f"{folder.name}-{digest[:12]}"))


def write_service_worker(site: Path, template: Path) -> None:
    """The page and the sealed folders are kept for offline use at once, the rest when visited."""
    (site / SERVICE_WORKER).unlink(missing_ok=True)
    core = _digests(site, site / PAGE, *site.glob("app-*"), *site.glob("runtime-*"))
    rest = {path: digest for path, digest in _digests(site, site).items() if path not in core}
    files = json.dumps({"core": core, "onVisit": rest})
    script = template.read_text(encoding="utf-8").replace(PLACE_FOR_FILES, files)
    (site / SERVICE_WORKER).write_text(script, encoding="utf-8")


def _digests(base: Path, *paths: Path) -> dict[str, str]:
    return {file.relative_to(base).as_posix(): sha256(file) for file in files_under(*paths)}

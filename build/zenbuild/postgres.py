"""Find PostgreSQL with pgvector for the tests, or install it from conda-forge. PgBouncer too."""

import os
import shutil
import subprocess
from pathlib import Path

from zenbuild.locking import locked
from zenbuild.project import CACHE, BuildError, run, say

SETTING = "ZENBRAIN_POSTGRES_BIN"
SERVER_SETTING = "ZENBRAIN_TEST_POSTGRES"
POOLER_SETTING = "ZENBRAIN_PGBOUNCER"
POOLER_ADVICE = f"Install PgBouncer, and set {POOLER_SETTING} to its path if it is not on PATH."
INSTALLERS = ("micromamba", "mamba", "conda")
ADVICE = (
    f"Install micromamba, or PostgreSQL with pgvector 0.8 and set {SETTING} to the folder of its "
    f"initdb, or set {SERVER_SETTING} to the URL of a server on which databases may be made."
)


def settings() -> dict[str, str]:
    """What tells the tests where the programs are. Without it they skip what needs them."""
    if os.environ.get(SETTING):
        return {}
    local = _on_this_machine()
    folder = next(filter(_has_pgvector, local), None) or _from_conda_forge()
    if folder is None and not os.environ.get(SERVER_SETTING):
        say(f"The tests of {'pgvector' if local else 'PostgreSQL'} will be skipped. {ADVICE}")
    folder = folder or next(iter(local), None)
    return {} if folder is None else {SETTING: str(folder)}


def find_pooler() -> str | None:
    places = (os.environ.get(POOLER_SETTING), "pgbouncer", "/usr/sbin/pgbouncer")
    return next(filter(None, map(shutil.which, filter(None, places))), None)


@locked("pgbouncer")
def ensure_pooler() -> None:
    """conda-forge has no PgBouncer, so it comes from the system's packages."""
    if not find_pooler() and _is_root() and shutil.which("apt-get"):
        say("Installing PgBouncer with apt-get")
        try:
            run("update the package lists", "apt-get", "update")
            options = ["install", "-y", "--no-install-recommends"]
            run("install PgBouncer", "apt-get", *options, "pgbouncer")
        except BuildError as error:
            say(str(error))
    if not find_pooler():
        say(f"The tests of PgBouncer will be skipped. {POOLER_ADVICE}")


def _is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def _prefix() -> Path:
    # PostgreSQL won't run as root, and another user may not be able to enter root's clone.
    return Path("/var/cache/zenbrain/postgres") if _is_root() else CACHE / "postgres"


def _on_this_machine() -> list[Path]:
    on_path = [Path(found).resolve().parent] if (found := shutil.which("initdb")) else []
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [_prefix() / "bin", *on_path, *debian]
    return [folder for folder in folders if shutil.which("initdb", path=folder)]


def _has_pgvector(folder: Path) -> bool:
    if not (program := shutil.which("pg_config", path=folder)):
        return False
    asked = subprocess.run([program, "--sharedir"], capture_output=True, text=True, check=False)
    return any(Path(asked.stdout.strip(), "extension").glob("vector--*0.8.0.sql"))


@locked("postgres")
def _from_conda_forge() -> Path | None:
    folder = _prefix() / "bin"
    installer = next(filter(None, map(shutil.which, INSTALLERS)), None)
    if installer is not None and not _has_pgvector(folder):
        say("Installing PostgreSQL and pgvector from conda-forge")
        try:
            options = ["create", "-y", "-p", str(_prefix()), "--override-channels"]
            packages = ["-c", "conda-forge", "postgresql", "pgvector>=0.8"]
            run("install PostgreSQL", installer, *options, *packages)
        except BuildError as error:
            say(str(error))
    return folder if _has_pgvector(folder) else None

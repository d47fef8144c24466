"""A throwaway PostgreSQL on loopback, for the trials and the tests."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path
from typing import Any, Self

import psycopg

SETTING = "ZENBRAIN_POSTGRES_BIN"


class Cluster:
    """`programs` is the folder of initdb; `settings` are the server's, such as fsync="off"."""

    def __init__(self, programs: str | None = None, **settings: str) -> None:
        found = programs or os.environ.get(SETTING)
        if not found:
            raise SystemExit(f"Set {SETTING} to the folder of PostgreSQL's initdb.")
        self._programs, self._numbers = Path(found), count()
        self.folder = Path(tempfile.mkdtemp(prefix="zenbrain-postgres-"))
        self.password = secrets.token_hex(12)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._settings = {
            "listen_addresses": "127.0.0.1",
            "port": str(self.port),
            "unix_socket_directories": "",
            **settings,
        }

    def __enter__(self) -> Self:
        (self.folder / "password").write_text(self.password)
        if _user():
            shutil.chown(self.folder, "nobody")
        # A language's collation, as most servers have, so that nothing relies on byte order.
        locale = ["--locale=C", "--locale-provider=icu", "--icu-locale=en-US"]
        login = ["-U", "zenbrain", "-A", "scram-sha-256", "--pwfile=password"]
        self._run("initdb", "--no-sync", "-E", "UTF8", *locale, *login)
        with (self.folder / "data" / "postgresql.conf").open("a") as file:
            file.writelines(f"{name} = '{value}'\n" for name, value in self._settings.items())
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder)

    def start(self) -> None:
        self._run("pg_ctl", "start", "--wait", "--log", "log")

    def stop(self, mode: str = "fast") -> None:
        """The mode "immediate" is a crash."""
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://zenbrain:{self.password}@127.0.0.1:{self.port}/{database}"

    def new_database(self) -> str:
        name = f"store_{next(self._numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}".encode())
        return self.url(name)

    def _run(self, program: str, *arguments: str) -> None:
        command = [str(self._programs / program), "-D", "data", *arguments]
        done = subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, check=False, **_user()
        )
        if done.returncode:
            raise RuntimeError(f"{program} failed: {done.stderr}")


def _user() -> dict[str, Any]:
    """PostgreSQL won't run as root."""
    return {"user": "nobody"} if hasattr(os, "geteuid") and os.geteuid() == 0 else {}

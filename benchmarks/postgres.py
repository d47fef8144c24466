"""A throwaway PostgreSQL on loopback, for the trials and the tests."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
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
        self.port = _free_port()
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

    @contextmanager
    def behind_pgbouncer(self, program: str, url: str, sessions: int = 2) -> Iterator[str]:
        """The URL of one of its databases, through PgBouncer in transaction mode."""
        port = _free_port()
        (self.folder / "users").write_text(f'"zenbrain" "{self.password}"\n')
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\npool_mode = transaction\n"
            f"default_pool_size = {sessions}\nserver_round_robin = 1\n"
        )
        command = [program, "--quiet", "pgbouncer.ini"]
        with subprocess.Popen(command, cwd=self.folder, **_user()) as pooler:
            try:
                while not _is_listening(port):
                    if pooler.poll() is not None:
                        raise RuntimeError("PgBouncer didn't start")
                    time.sleep(0.02)
                yield url.replace(f":{self.port}/", f":{port}/")
            finally:
                pooler.kill()

    def _run(self, program: str, *arguments: str) -> None:
        command = [str(self._programs / program), "-D", "data", *arguments]
        done = subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, check=False, **_user()
        )
        if done.returncode:
            raise RuntimeError(f"{program} failed: {done.stderr}")


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return int(free.getsockname()[1])


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _user() -> dict[str, Any]:
    """PostgreSQL won't run as root."""
    return {"user": "nobody"} if hasattr(os, "geteuid") and os.geteuid() == 0 else {}

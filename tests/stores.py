"""Fixtures that run a test on each kind of store."""

import os
import secrets
import sqlite3
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path

import psycopg
import pytest

from benchmarks.postgres import Cluster
from zenbrain_core import MemoryCoordinator
from zenbuild.postgres import ADVICE, SERVER_SETTING, SETTING


def with_setting(url, setting):
    return f"{url}{'&' if '?' in url else '?'}{setting}"


def query(url, statement, *parameters):
    """Run one statement on a PostgreSQL store's tables."""
    with psycopg.connect(url, autocommit=True) as connection:
        if "search_path" not in url:
            connection.execute("SET search_path = zenbrain")
        cursor = connection.execute(statement, parameters or None)
        return cursor.fetchall() if cursor.description else []


def tables_of(url):
    listed = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1"
    return [name for (name,) in query(url, listed)]


def rows_of(place):
    """Every row of a store, as text."""
    if isinstance(place, Path):
        with closing(sqlite3.connect(place)) as database:
            return list(database.iterdump())
    each = (f"SELECT '{name}' || whole::text FROM {name} whole" for name in tables_of(place))
    return sorted(row for (row,) in query(place, " UNION ALL ".join(each)))


def bytes_of(place):
    """All that a forgotten text must be gone from: SQLite's files, or PostgreSQL's rows."""
    if isinstance(place, Path):
        return b"".join(file.read_bytes() for file in place.parent.iterdir())
    return "\n".join(rows_of(place)).encode()


@pytest.fixture(scope="session")
def postgres_programs():
    if not os.environ.get(SETTING):
        pytest.skip(f"There are no PostgreSQL programs. {ADVICE}")


@pytest.fixture(scope="session")
def new_database(request):
    """Gives the URL of an empty PostgreSQL database."""
    if not (named := os.environ.get(SERVER_SETTING)):
        request.getfixturevalue("postgres_programs")
        with Cluster(fsync="off") as cluster:
            yield cluster.new_database
        return
    made = []

    def make():
        made.append(f"zenbrain_test_{secrets.token_hex(6)}")
        query(named, f"CREATE DATABASE {made[-1]}")
        return with_setting(named, f"dbname={made[-1]}")

    yield make
    for name in made:
        query(named, f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def emptied_schema(new_database):
    """Gives the nth store. Emptying one is much quicker than making one."""
    database, stores = new_database(), {}
    with ExitStack() as stack:
        janitor = stack.enter_context(psycopg.connect(database, autocommit=True))

        def emptied(number):
            schema = f"store_{number}"
            if number not in stores:
                stores[number] = with_setting(database, f"options=-csearch_path%3D{schema}")
                stack.enter_context(MemoryCoordinator(stores[number]))  # keeps the pool open
            listed = "SELECT tablename FROM pg_tables WHERE schemaname = %s"
            tables = {name for (name,) in janitor.execute(listed, [schema])} - {"zenbrain_format"}
            janitor.execute(";".join(f"DELETE FROM {schema}.{name}" for name in tables))
            return stores[number]

        yield emptied


@pytest.fixture(params=["sqlite", "postgres"])
def store_kind(request):
    return request.param


@pytest.fixture
def new_store(store_kind, request, tmp_path):
    """Gives the place of an empty store: a path, or a URL."""
    numbers = count()
    if store_kind == "sqlite":
        return lambda: tmp_path / f"brain-{next(numbers)}.db"
    emptied = request.getfixturevalue("emptied_schema")
    return lambda: emptied(next(numbers))

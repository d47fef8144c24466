"""A whole store: every namespace, and a file that is too damaged to open."""

import os
from contextlib import closing
from datetime import UTC
from itertools import count

from zenbrain_core._support.frozen import frozen, replaced
from zenbrain_core.clock import SystemClock
from zenbrain_core.config import Config
from zenbrain_core.doctor import checking, salvaging
from zenbrain_core.engine import Engine
from zenbrain_core.errors import InvalidInputError, NotFoundError
from zenbrain_core.exchange.export.export_format import DERIVED_TABLES, LINE_TYPES
from zenbrain_core.model.check_report import CheckReport
from zenbrain_core.storage.opening import open_store
from zenbrain_core.storage.protocol import DamageError, Mode, Sql, Store


@frozen
class Visit:
    problems: tuple[str, ...]
    """Of the store as a whole."""
    repaired: tuple[str, ...] = ()
    namespaces: tuple[CheckReport, ...] = ()
    """After a salvage, those of the new file."""
    salvage: salvaging.Salvage | None = None

    @property
    def is_sound(self) -> bool:
        return not self.problems and not any(one.problems for one in self.namespaces)


def visit(
    place: str, namespace: str | None = None, *, repair: bool = False, into: str | None = None
) -> Visit:
    """`repair` salvages a file that it can't mend in place. `into` salvages it in any case."""
    is_file = os.path.isfile(path := os.path.expanduser(place))
    if into is not None:
        if not is_file:
            raise InvalidInputError("only a SQLite file can be salvaged")
        return _salvaged(path, os.path.expanduser(into), ())
    if is_file and not os.path.getsize(path):  # opening would make it a new store
        return Visit(("The file is empty: if it held a store, restore a backup.",))
    found = _in_place(place, namespace, repair)
    if not (repair and is_file) or found.is_sound:
        return found
    stem, ending = os.path.splitext(path)
    names = (f"{stem}-salvaged{f'-{n}' * (n > 1)}{ending}" for n in count(1))
    target = next(name for name in names if not os.path.lexists(name))
    left = [problem for one in found.namespaces for problem in one.problems]
    return _salvaged(path, target, (*found.problems, *left))


def _salvaged(path: str, target: str, problems: tuple[str, ...]) -> Visit:
    salvage = salvaging.salvage(path, target)
    new = _in_place(target, None, repair=True, is_indexed=False)
    return replaced(new, problems=(*problems, *new.problems), salvage=salvage)


def _in_place(place: str, namespace: str | None, repair: bool, is_indexed: bool = True) -> Visit:
    try:
        with closing(open_store(place, "")) as store:
            with store.transaction(Mode.READ) as sql:
                if damage := store.damage(sql):
                    return Visit(tuple(damage))
                absent = tuple(checking.missing(store, sql))
            if absent and not repair:
                return Visit(absent)
            if absent:
                with store.transaction(Mode.WRITE) as sql:
                    checking.add_missing(store, sql)
            with store.transaction(Mode.READ) as sql:
                names = _namespaces(sql)
            if namespace is not None and namespace not in names:
                raise NotFoundError(f"the store has no namespace {namespace!r}")
            chosen = names if namespace is None else [namespace]
            reports = tuple(_check(place, name, repair, is_indexed) for name in chosen)
            found = Visit((), absent, reports)
            if repair and found.is_sound:
                store.scrub()
            return found
    except DamageError as error:
        return Visit((error.problem,))


def _namespaces(sql: Sql) -> list[str]:
    tables = [*(kind.table for kind in LINE_TYPES), *DERIVED_TABLES]
    rows = sql.run(" UNION ".join(f"SELECT namespace FROM {table}" for table in tables))
    if not all(isinstance(name, str) for (name,) in rows):
        raise DamageError.of("the store", "has rows whose namespace is no text")
    return sorted(name for (name,) in rows)


def _check(place: str, namespace: str, repair: bool, is_indexed: bool) -> CheckReport:
    store: Store = open_store(place, namespace)  # on PostgreSQL, it takes that namespace's turn
    with closing(store):
        engine = Engine(store, namespace, Config(), SystemClock(), UTC)
        return checking.check(engine, repair=repair, whole_file=False, is_indexed=is_indexed)

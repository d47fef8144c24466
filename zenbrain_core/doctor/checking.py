"""The check of a namespace, on one snapshot, and its repair, in one transaction."""

import re
from collections import Counter

from zenbrain_core._support import times
from zenbrain_core.doctor import derived
from zenbrain_core.doctor.rows import Rows
from zenbrain_core.engine import Engine
from zenbrain_core.engine.operation import TEXT_VERSION, Operation
from zenbrain_core.model.check_report import CheckReport
from zenbrain_core.storage import migrations
from zenbrain_core.storage.protocol import DamageError, Mode, Sql, Store
from zenbrain_core.writing import reindexing


def check(
    engine: Engine, *, repair: bool, whole_file: bool = True, is_indexed: bool = True
) -> CheckReport:
    """Without `whole_file`, the caller has seen to SQLite's own check.

    A salvaged file is not yet indexed, which is no fault to report.
    """
    try:
        with engine.store.transaction(Mode.READ) as sql:
            # Nothing read from a damaged file can be trusted, and a write could spread the damage.
            if whole_file and (damage := engine.store.damage(sql)):
                return CheckReport(engine.namespace, 0, tuple(damage))
            found = _examine(engine, sql, is_indexed)
        if not repair:
            return found
        with engine.store.transaction(Mode.WRITE) as sql:
            add_missing(engine.store, sql)
            rows = _rows(engine, sql, mend=True)
            rows.examine()
            derived.rebuild(Operation(sql, engine, Mode.WRITE))
            engine.store.drop_copies(sql)
            left = _examine(engine, sql)
    except DamageError as error:
        return CheckReport(engine.namespace, 0, (error.problem,))
    # A repair can uncover more, and meets fewer rows where one had two faults.
    mended = {
        re.sub(r"[\d,]+ rows?", "", one): one for one in [*_counted(rows.faults), *found.problems]
    }
    repaired = tuple(one for one in mended.values() if one not in left.problems)
    return CheckReport(engine.namespace, left.memories, left.problems, repaired)


def missing(store: Store, sql: Sql) -> list[str]:
    present = store.names(sql)
    return [f"The {kind} {name} is missing." for kind, name, _ in _wanted() if name not in present]


def add_missing(store: Store, sql: Sql) -> None:
    present = store.names(sql)
    for _, name, statement in _wanted():
        if name not in present:
            sql.run(store.definition(statement))


def _wanted() -> list[tuple[str, str, str]]:
    """The kind, name and statement of each table and index."""
    statements = migrations.creations()
    named = [one.replace("UNIQUE ", "").split()[1:3] for one in statements]
    return [(kind.lower(), name, one) for (kind, name), one in zip(named, statements, strict=True)]


def _examine(engine: Engine, sql: Sql, is_indexed: bool = True) -> CheckReport:
    if absent := missing(engine.store, sql):
        return CheckReport(engine.namespace, 0, tuple(absent))
    rows, index = _rows(engine, sql, mend=False), derived.Derived(sql, engine.namespace)
    rows.examine()
    # An earlier analyser's index, or half of a new one, is rebuilt by the next opening.
    is_current = rows.state.get("analyser", TEXT_VERSION) == TEXT_VERSION
    if is_indexed and is_current and reindexing.PROGRESS not in rows.state:
        index.examine()
    index.faults["vectors: no true copy in the search index"] += engine.store.bad_copies(sql)
    problems = (
        *_counted(rows.faults + index.faults),
        *(f"The totals in {table} are not those of the memories." for table in index.wrong_totals),
        *(f"The counter of {name} lags behind the rows." for name in rows.lagging),
    )
    [(count,)] = sql.run("SELECT COUNT(*) FROM memories WHERE namespace = ?", [engine.namespace])
    return CheckReport(engine.namespace, count, problems)


def _rows(engine: Engine, sql: Sql, *, mend: bool) -> Rows:
    now = times.instant(engine.clock.now(), "the clock's time")
    rows = Rows(sql, engine.namespace, now, mend=mend)
    rows.read_state()
    reindexing.refuse_newer(rows.state.get("analyser", TEXT_VERSION))
    return rows


def _counted(faults: Counter[str]) -> list[str]:
    parts = [(fault.split(": "), count) for fault, count in faults.items()]
    return [f"In {table}, {n:,} row{'s' * (n > 1)}: {fault}." for (table, fault), n in parts]

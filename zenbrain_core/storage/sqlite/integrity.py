"""Whether a file is ZenBrain's, of which format, and whole."""

from zenbrain_core.errors import StorageError
from zenbrain_core.storage import migrations
from zenbrain_core.storage.protocol import DamageError, Sql

APPLICATION_ID = 0x5A454E42  # "ZENB", in the file's header


def is_current(version: int, place: str) -> bool:
    try:
        return migrations.is_current(version, place)
    except StorageError as error:
        hint = "If no newer ZenBrain wrote it, run `zenbrain doctor --into NEW_FILE`."
        raise StorageError(f"{error} {hint}") from None


def version_of(sql: Sql, place: str) -> int:
    application = sql.run("PRAGMA application_id")[0][0]
    if application == APPLICATION_ID:
        if (version := migrations.stored_version(sql)) > 0:
            return version
    elif not application and not names(sql):
        return 0
    elif "zenbrain_format" not in names(sql):
        raise StorageError(f"{place} is not a ZenBrain database: another program made it")
    raise DamageError.of(place, "has a damaged header or version")


def damage(sql: Sql) -> list[str]:
    # Its findings name pages, tables and indexes, and quote no value.
    lines = [line for (one,) in sql.run("PRAGMA integrity_check(5)") for line in one.split("\n")]
    found = [
        f"SQLite finds the file damaged: {one}." for one in lines if one[:2] not in ("ok", "**")
    ]
    made = set(map(definition, migrations.creations()))
    for name, statement in sql.run("SELECT name, sql FROM sqlite_master"):
        is_ours = any(f" {name} " in one.partition("(")[0] for one in made)
        if is_ours and str(statement).split() not in map(str.split, made):
            found.append(f"The definition of {name} has been changed.")
    return found


def names(sql: Sql) -> set[str]:
    return {name for (name,) in sql.run("SELECT name FROM sqlite_master")}


def definition(statement: str) -> str:
    return statement.format(blob="BLOB", clustered=" WITHOUT ROWID")

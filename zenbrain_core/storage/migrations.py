"""The format of a store, as the steps that build it. A released step is never edited."""

from collections.abc import Callable, Sequence

from zenbrain_core._support import log
from zenbrain_core.errors import StorageError
from zenbrain_core.storage.protocol import Sql

# Times are instants (see times.py). A memory's `seq` is its place in the namespace's bitmaps.
# {clustered} asks for a table kept in key order, where the database has such a thing.
_FORMAT_1 = (
    "CREATE TABLE zenbrain_format (version INTEGER NOT NULL PRIMARY KEY)",
    """CREATE TABLE state (
        namespace TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL,
        PRIMARY KEY (namespace, name)){clustered}""",
    """CREATE TABLE memories (
        namespace TEXT NOT NULL, seq BIGINT NOT NULL, id TEXT NOT NULL,
        kind TEXT NOT NULL, status TEXT NOT NULL, scope TEXT NOT NULL, tags TEXT NOT NULL,
        speaker TEXT, session TEXT, created_at BIGINT NOT NULL,
        valence DOUBLE PRECISION NOT NULL, arousal DOUBLE PRECISION NOT NULL,
        significance DOUBLE PRECISION NOT NULL, importance DOUBLE PRECISION NOT NULL,
        pinned INTEGER NOT NULL, confidence TEXT NOT NULL, source TEXT NOT NULL, task TEXT,
        dates TEXT NOT NULL,
        stability DOUBLE PRECISION NOT NULL, difficulty DOUBLE PRECISION,
        reviewed_at BIGINT NOT NULL, rehearsals BIGINT NOT NULL, pace DOUBLE PRECISION NOT NULL,
        uses BIGINT NOT NULL, used_at BIGINT, fades_at BIGINT, night BIGINT NOT NULL,
        fingerprint BIGINT, length INTEGER NOT NULL, terms TEXT NOT NULL, text TEXT NOT NULL,
        label TEXT, topic BIGINT, subject BIGINT, belief DOUBLE PRECISION NOT NULL,
        extra TEXT NOT NULL,
        good BIGINT NOT NULL, bad BIGINT NOT NULL, surprise DOUBLE PRECISION NOT NULL,
        stretch DOUBLE PRECISION NOT NULL, superseded_by BIGINT, superseded_at BIGINT,
        PRIMARY KEY (namespace, seq))""",
    "CREATE UNIQUE INDEX memories_by_id ON memories (namespace, id)",
    "CREATE INDEX memories_by_time ON memories (namespace, created_at, seq)",
    "CREATE INDEX memories_by_night ON memories (namespace, night, seq)",
    """CREATE INDEX memories_by_fading ON memories (namespace, fades_at, seq)
        WHERE fades_at IS NOT NULL""",
    """CREATE INDEX memories_by_fingerprint ON memories (namespace, fingerprint, seq)
        WHERE fingerprint IS NOT NULL""",
    "CREATE INDEX memories_by_topic ON memories (namespace, topic, seq) WHERE topic IS NOT NULL",
    """CREATE INDEX memories_by_subject ON memories (namespace, subject, seq)
        WHERE subject IS NOT NULL""",
    """CREATE INDEX memories_by_successor ON memories (namespace, superseded_by, seq)
        WHERE superseded_by IS NOT NULL""",
    """CREATE INDEX memories_by_supersession ON memories (namespace, superseded_at, seq)
        WHERE superseded_at IS NOT NULL""",
    """CREATE TABLE relations (
        namespace TEXT NOT NULL, source BIGINT NOT NULL, target BIGINT NOT NULL, kind TEXT NOT NULL,
        weight DOUBLE PRECISION NOT NULL, at BIGINT NOT NULL, reason TEXT NOT NULL,
        PRIMARY KEY (namespace, source, target, kind)){clustered}""",
    "CREATE INDEX relations_by_target ON relations (namespace, target, weight, at, reason)",
    "CREATE INDEX relations_by_kind ON relations (namespace, kind, at, weight, reason)",
    """CREATE TABLE events (
        namespace TEXT NOT NULL, seq BIGINT NOT NULL, number BIGINT NOT NULL,
        at BIGINT NOT NULL, kind TEXT NOT NULL, grade TEXT, exposure DOUBLE PRECISION,
        stability DOUBLE PRECISION NOT NULL, difficulty DOUBLE PRECISION,
        reviewed_at BIGINT NOT NULL, rehearsals BIGINT NOT NULL,
        PRIMARY KEY (namespace, seq, number)){clustered}""",
    "CREATE INDEX events_to_fit ON events (namespace, number) WHERE exposure IS NOT NULL",
    """CREATE TABLE links (
        namespace TEXT NOT NULL, low BIGINT NOT NULL, high BIGINT NOT NULL,
        weight DOUBLE PRECISION NOT NULL, changed_at BIGINT NOT NULL, used_at BIGINT NOT NULL,
        weak_at BIGINT NOT NULL, variance DOUBLE PRECISION NOT NULL, activations BIGINT NOT NULL,
        PRIMARY KEY (namespace, low, high)){clustered}""",
    "CREATE INDEX links_by_high ON links (namespace, high)",
    "CREATE INDEX links_by_weakness ON links (namespace, weak_at)",
    """CREATE TABLE postings (
        namespace TEXT NOT NULL, term TEXT NOT NULL, block BIGINT NOT NULL, members {blob} NOT NULL,
        PRIMARY KEY (namespace, term, block)){clustered}""",
    """CREATE TABLE words (
        namespace TEXT NOT NULL, word TEXT NOT NULL, memories BIGINT NOT NULL,
        PRIMARY KEY (namespace, word)){clustered}""",
    """CREATE TABLE vectors (
        namespace TEXT NOT NULL, number BIGINT NOT NULL, seq BIGINT NOT NULL,
        vector {blob} NOT NULL,
        PRIMARY KEY (namespace, number))""",
    "CREATE UNIQUE INDEX vectors_by_seq ON vectors (namespace, seq)",
    """CREATE TABLE focus (
        namespace TEXT NOT NULL, scope TEXT NOT NULL, number BIGINT NOT NULL,
        text TEXT NOT NULL, importance DOUBLE PRECISION NOT NULL, focused_at BIGINT NOT NULL,
        PRIMARY KEY (namespace, scope, number))""",
    """CREATE TABLE scopes (
        namespace TEXT NOT NULL, scope TEXT NOT NULL, memories BIGINT NOT NULL,
        length BIGINT NOT NULL,
        PRIMARY KEY (namespace, scope)){clustered}""",
)

_FORMAT_2 = (
    """CREATE TABLE entries (
        namespace TEXT NOT NULL, collection TEXT NOT NULL, key TEXT NOT NULL,
        number BIGINT NOT NULL, created_at BIGINT NOT NULL, updated_at BIGINT NOT NULL,
        lifetime BIGINT, expires_at BIGINT, seq BIGINT, value TEXT NOT NULL,
        PRIMARY KEY (namespace, collection, key))""",
    "CREATE INDEX entries_by_number ON entries (namespace, collection, number)",
    "CREATE INDEX entries_by_memory ON entries (namespace, seq) WHERE seq IS NOT NULL",
    """CREATE INDEX entries_by_expiry ON entries (namespace, expires_at)
        WHERE expires_at IS NOT NULL""",
    """CREATE TABLE imports (
        namespace TEXT NOT NULL, digest BIGINT NOT NULL, seq BIGINT NOT NULL,
        PRIMARY KEY (namespace, digest)){clustered}""",
    "CREATE INDEX imports_by_memory ON imports (namespace, seq)",
    """CREATE TABLE tokens (
        namespace TEXT NOT NULL, id TEXT NOT NULL, digest TEXT NOT NULL, name TEXT,
        read_only INTEGER NOT NULL, created_at BIGINT NOT NULL, revoked_at BIGINT,
        PRIMARY KEY (namespace, id)){clustered}""",
)

_FORMAT_3 = (
    "ALTER TABLE memories ADD COLUMN metadata TEXT",
    "ALTER TABLE entries ADD COLUMN scope TEXT",
    "CREATE INDEX entries_by_scope ON entries (namespace, scope) WHERE scope IS NOT NULL",
    """CREATE INDEX memories_by_fsrs ON memories (namespace, stability, stretch, reviewed_at, seq)
        WHERE fades_at IS NOT NULL AND session IS NULL AND label IS NULL
        AND difficulty IS NOT NULL""",
    """CREATE INDEX memories_by_decay ON memories (namespace, stability, stretch, reviewed_at, seq)
        WHERE fades_at IS NOT NULL AND session IS NULL AND label IS NULL AND difficulty IS NULL""",
    """CREATE TABLE recalls (
        namespace TEXT NOT NULL, scope TEXT NOT NULL, shown TEXT NOT NULL, open_since BIGINT,
        PRIMARY KEY (namespace, scope)){clustered}""",
    """CREATE TABLE meanings (
        namespace TEXT NOT NULL, seq BIGINT NOT NULL, vectors {blob} NOT NULL,
        PRIMARY KEY (namespace, seq)){clustered}""",
    """CREATE TABLE forgotten (
        namespace TEXT NOT NULL, digest BIGINT NOT NULL,
        PRIMARY KEY (namespace, digest)){clustered}""",
)

STEPS: Sequence[Sequence[str]] = (_FORMAT_1, _FORMAT_2, _FORMAT_3)


def creations() -> list[str]:
    """A statement for each table and index as it is now, with the columns that were added."""
    statements = [one for step in STEPS for one in step]
    made = [one for one in statements if one.startswith("CREATE")]
    for change in (one for one in statements if one.startswith("ALTER")):
        _, _, table, _, _, column = change.split(maxsplit=5)
        at = next(at for at, one in enumerate(made) if one.startswith(f"CREATE TABLE {table} "))
        made[at] = made[at].replace("PRIMARY KEY", f"{column}, PRIMARY KEY")
    return made


def stored_version(sql: Sql) -> int:
    return int(sql.run("SELECT COALESCE(MAX(version), 0) FROM zenbrain_format")[0][0])


def is_current(version: int, place: str) -> bool:
    """Whether no step is left to apply. A newer format is refused."""
    if version > len(STEPS):
        raise StorageError(
            f"{place} has format version {version}, but this ZenBrain reads up to {len(STEPS)}: "
            "upgrade zenbrain-core. The store was not changed."
        )
    return version == len(STEPS)


def apply_next(sql: Sql, version: int, definition: Callable[[str], str]) -> None:
    """Apply the step after `version` in a store's dialect, in one transaction with its record."""
    log.write(log.DEBUG, "bringing the store to format %d", version + 1)
    for statement in STEPS[version]:
        sql.run(definition(statement))
    sql.run("INSERT INTO zenbrain_format VALUES (?)", (version + 1,))

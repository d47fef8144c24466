"""What only PostgreSQL has to get right. Tests that take a `brain` run on both stores."""

import json
import secrets
import socket
import subprocess
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import numpy as np
import psycopg
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import round_trips
from tests.stores import query, rows_of, tables_of, with_setting
from zenbrain_core import MemoryCoordinator, SimulatedClock, StorageError, ZenBrainError
from zenbrain_core.storage import bitmaps, migrations
from zenbrain_core.storage.postgres import pgvector, transaction
from zenbrain_core.storage.protocol import Mode, inserting

TEXTS = [
    "I live in Berlin",
    "I moved to Lisbon",
    "The API rate limit is 100 per minute",
    "The API rate limit is 500 per minute",
    "Yesterday Ann deployed the API to Zürich",
    "Ann's deploy of the API failed again, which was awful",
    "Wir wohnen in München",
    "我喜欢混合检索",
    "Billing uses Redis",
    "billing_worker.py uses Kafka: 100% sure? $1",
]
QUERIES = ["where do I live", "API", "deploy yesterday", "munchen", "检索", "biling", "Ann", "$1 ?"]


@pytest.fixture
def url(new_database):
    return new_database()


def texts(brain):
    return [memory.text for memory in brain.memories()]


def cut_connections(url):
    query(
        url,
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
        "WHERE datname = current_database() AND application_name = 'zenbrain'",
    )


def lived(place, steps):
    clock, seen = SimulatedClock(datetime(2026, 1, 5, 9, tzinfo=UTC)), []
    with MemoryCoordinator(place, clock=clock, seed=1) as brain:
        for verb, number in steps:
            clock.advance(hours=7 * number)
            seen.append(
                brain.store(TEXTS[number])
                if verb == "store"
                else brain.add_turn("Ann", TEXTS[number])
                if verb == "turn"
                else brain.recall(QUERIES[number % len(QUERIES)])
                if verb == "recall"
                else brain.sleep()
            )
        seen += [brain.recall(one, limit=20, reinforce=False) for one in QUERIES]
        seen += [(brain.inspect(one.id), brain.history(one.id)) for one in brain.memories()]
        return [*seen, brain.context("API"), brain.graph(), brain.health(), brain.review_queue()]


@settings(max_examples=12)
@given(
    st.lists(
        st.tuples(st.sampled_from(["store", "turn", "recall", "sleep"]), st.integers(0, 9)),
        min_size=10,
        max_size=30,
    )
)
def test_every_result_is_the_same_as_sqlites(emptied_schema, steps):
    assert lived(emptied_schema(0), steps) == lived(None, steps)


def test_every_key_leads_with_the_namespace(url):
    MemoryCoordinator(url).close()
    indexes = query(url, "SELECT tablename, indexdef FROM pg_indexes WHERE schemaname = 'zenbrain'")
    others = {table for table, definition in indexes if "btree (namespace" not in definition}
    assert others == {"zenbrain_format"}


def test_servers_that_start_together_migrate_once(url):
    def start(number):  # another URL gives another pool
        with MemoryCoordinator(with_setting(url, f"application_name=server{number}")) as brain:
            brain.store(f"Server {number} has started", kind="episode")

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(start, range(8)))
    versions = query(url, "SELECT version FROM zenbrain_format ORDER BY 1")
    assert versions == [(step + 1,) for step in range(len(migrations.STEPS))]
    assert query(url, "SELECT count(*) FROM memories") == [(8,)]


def test_a_failed_migration_leaves_nothing(url, monkeypatch):
    MemoryCoordinator(url).close()
    before = tables_of(url), rows_of(url)
    monkeypatch.setattr(migrations, "STEPS", [*migrations.STEPS, ["CREATE TABLE a (b INT)", "BAD"]])
    with pytest.raises(StorageError, match="syntax error"):
        MemoryCoordinator(url)
    assert (tables_of(url), rows_of(url)) == before


def test_a_newer_format_is_refused_untouched(url):
    MemoryCoordinator(url).close()
    query(url, "INSERT INTO zenbrain_format VALUES (99)")
    before = rows_of(url)
    with pytest.raises(StorageError, match="format version 99"):
        MemoryCoordinator(url)
    assert rows_of(url) == before


def test_another_programs_tables_are_left_alone(url):
    query(url, "CREATE TABLE public.events (name TEXT)")
    with MemoryCoordinator(url) as brain:
        brain.store("Billing uses Redis")
    public = with_setting(url, "options=-csearch_path%3Dpublic")
    with pytest.raises(StorageError, match="a table of another program"):
        MemoryCoordinator(public)
    assert (tables_of(public), rows_of(public)) == (["events"], [])


@pytest.mark.parametrize(
    "pattern",
    [
        "postgresql://ann:sesame42@127.0.0.1:{closed}/brain",
        "postgres://ann:sesame42@127.0.0.1:{port}/brain",
        "postgresql://127.0.0.1:{port}/brain?user=ann&password=sesame42",
        "postgresql://ann:a@sesame42@127.0.0.1:{closed}/brain",
        "postgresql://127.0.0.1:1/sesame42@127.0.0.1:{closed}/brain",
        "postgresql://127.0.0.1:sesame42/a@127.0.0.1:{closed}/brain",
        "postgresql://ann:%sesame42@127.0.0.1:{closed}/brain",
        "postgresql://ann:sesame42@[::1/brain",
        "postgresql://ann:sesame42@127.0.0.1:{closed}/brain?colour=red",
        "postgresql://ann:sesame42\0@127.0.0.1:{closed}/brain",
        "postgresql:/ann:sesame42@127.0.0.1:{closed}/brain",
        "host=127.0.0.1 port={closed} password=sesame42",
        "mysql://ann:sesame42@127.0.0.1:{closed}/brain",
    ],
)
def test_no_error_shows_the_password(emptied_schema, pattern):
    port = psycopg.conninfo.conninfo_to_dict(emptied_schema(0)).get("port", 5432)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(ZenBrainError) as raised:
            MemoryCoordinator(pattern.format(closed=unheard.getsockname()[1], port=port))
    assert "sesame" not in "".join(traceback.format_exception(raised.value))


def test_a_connection_lost_between_calls_is_replaced(url):
    with MemoryCoordinator(url) as brain:
        brain.store("Billing uses Redis")
        cut_connections(url)
        brain.store("Billing uses Kafka")
        assert texts(brain) == ["Billing uses Redis", "Billing uses Kafka"]


class Cutting:
    """A clock that acts when it is next read, which is inside a transaction."""

    act = None

    def now(self):
        act, self.act = self.act, None
        if act:
            act()
        return datetime(2026, 1, 5, tzinfo=UTC)


def test_a_transaction_that_loses_its_connection_is_done_once(url):
    with MemoryCoordinator(url, clock=(clock := Cutting())) as brain:
        clock.act = lambda: cut_connections(url)
        brain.add_turn("Ann", "ok")
        with brain.engine.writing() as op:
            op.state.take("counted")
            op.flush()
            cut_connections(url)
            op.state.take("counted")
        assert texts(brain) == ["ok"]
    assert query(url, "SELECT value FROM state WHERE name = 'counted'") == [("2",)]


@pytest.mark.parametrize(
    ("case", "cause"),
    [("overtaken", "another writer"), ("large", "nothing changed"), ("commit", "check whether")],
)
def test_a_loss_that_cant_be_made_good_is_a_clear_error(url, monkeypatch, case, cause):
    def write():
        with brain.engine.store.transaction(Mode.WRITE) as sql:
            sql.run("SELECT name, value FROM state WHERE namespace = 'default'")
            sql.run("INSERT INTO state VALUES ('default', 'mine', '1')")
            cut_connections(url)
            if case == "overtaken":
                query(url, "INSERT INTO state VALUES ('default', 'theirs', '1')")
            if case != "commit":
                sql.run("SELECT 1")

    with MemoryCoordinator(url) as brain:
        if case == "large":
            monkeypatch.setattr(transaction, "_MOST_REPLAYED", 1)
        with pytest.raises(StorageError, match=cause):
            write()
        assert query(url, "SELECT 1 FROM state WHERE name = 'mine'") == []
        assert brain.store("It works again").text == "It works again"


def test_a_tenants_writer_holds_up_no_other_tenant_and_no_reader(url):
    with (
        MemoryCoordinator(url, namespace="a") as slow,
        MemoryCoordinator(url, namespace="a") as reader,
        MemoryCoordinator(url, namespace="b") as other,
    ):
        slow.store("Billing uses Redis")
        with slow.engine.writing() as op:
            op.memories.delete(op.memories.one(0))
            op.flush()
            other.store("Billing uses Redis")
            assert len(reader.recall("billing", reinforce=False)) == 1


def test_a_closed_store_says_so_and_the_others_go_on(url):
    with MemoryCoordinator(url) as staying:
        (leaving := MemoryCoordinator(url)).close()
        leaving.close()
        with pytest.raises(StorageError, match="is closed"):
            leaving.recall("anything")
        assert staying.store("Still here").text == "Still here"


def test_the_command_line_takes_a_url(url):
    def zenbrain(*arguments):
        command = [sys.executable, "-m", "zenbrain_core", *arguments, "--db", url, "--json"]
        return subprocess.run(command, capture_output=True, text=True, check=True)

    zenbrain("remember", "Staging runs PostgreSQL 16")
    [hit] = json.loads(zenbrain("recall", "staging").stdout)
    assert hit["text"] == "Staging runs PostgreSQL 16"
    if password := psycopg.conninfo.conninfo_to_dict(url).get("password"):
        assert password not in "".join(
            vars(zenbrain("status"))[name] for name in ("stdout", "stderr")
        )


def embed(texts):
    """Notes point almost one way, and the rare ones another, far behind them in any index."""
    chances = (np.random.default_rng(list(text.encode())) for text in texts)
    leads = ([1, 1.4] if "rare" in text else [1, 0] for text in texts)
    return [[*lead, *0.1 * chance.random(14)] for lead, chance in zip(leads, chances, strict=True)]


@pytest.fixture
def with_pgvector(url):
    if not query(url, "SELECT 1 FROM pg_available_extensions WHERE name = 'vector'"):
        pytest.skip("This PostgreSQL has no pgvector; conda-forge has both.")
    return url


def test_vectors_are_searched_by_pgvector_as_by_numpy(with_pgvector):
    def hits(place):
        with MemoryCoordinator(place, embedder=embed, clock=Cutting(), seed=1) as brain:
            notes = brain.store_many([f"note {number}" for number in range(60)], kind="episode")
            brain.forget(notes[0].id)
            brain.edit(notes[1].id, "a rare one")
            return brain.recall("anything", limit=10)

    ours, numpys = hits(with_pgvector), hits(None)
    assert [hit.memory for hit in ours] == [hit.memory for hit in numpys]
    assert [hit.score for hit in ours] == pytest.approx([hit.score for hit in numpys], abs=1e-5)
    assert len(ours) == 10
    assert query(with_pgvector, "SELECT count(*) FROM vectors_16") == [(59,)]


@pytest.mark.parametrize("most_scanned", [20_000, 1])
def test_a_filtered_search_through_the_index_gives_its_full_count(
    with_pgvector, monkeypatch, most_scanned
):
    monkeypatch.setattr(pgvector, "EXACT_UP_TO", 0)
    url = with_setting(with_pgvector, f"options=-chnsw.max_scan_tuples%3D{most_scanned}")
    with MemoryCoordinator(url, embedder=embed) as brain:
        brain.store_many([f"note {number}" for number in range(600)], kind="episode")
        rare = brain.store_many([f"rare {n}" for n in range(12)], kind="episode", tags=["odd"])
        found = brain.recall("anything", limit=12, tags=["odd"], reinforce=False)
        assert {hit.memory.id for hit in found} == {memory.id for memory in rare}
        vector = brain.engine.embeddings.embed_query("anything").tobytes()
        with brain.engine.reading() as op:
            scans = "SELECT pg_stat_get_xact_numscans('vectors_16_embedding_idx'::regclass)"
            [(before,)] = op.sql.run(scans)
            among = bitmaps.of(range(0, 600, 2))
            near = brain.engine.embeddings._index.nearest(op.sql, "default", vector, among, 20)
            assert op.sql.run(scans)[0][0] > before
        assert [seq % 2 for seq, _ in near] == [0] * 20


def test_missing_copies_of_vectors_are_made_again(with_pgvector):
    with MemoryCoordinator(with_pgvector, embedder=embed) as brain:
        brain.store("note")
        query(with_pgvector, "DELETE FROM vectors_16")
        assert [hit.memory.text for hit in brain.recall("anything")] == ["note"]


def test_without_pgvector_an_embedder_still_works(url):
    user = f"zenbrain_test_{secrets.token_hex(6)}"  # who may not add extensions
    query(url, f"CREATE ROLE {user} LOGIN PASSWORD '{user}'")
    try:
        limited = with_setting(url, f"user={user}&password={user}")
        with pytest.raises(StorageError, match="refuses this user"):
            MemoryCoordinator(limited)
        query(url, f"CREATE SCHEMA zenbrain AUTHORIZATION {user}")
        with MemoryCoordinator(limited, embedder=embed) as brain:
            brain.store("note")
            assert [hit.memory.text for hit in brain.recall("anything")] == ["note"]
        assert "vectors_16" not in tables_of(url)
    finally:
        query(url, f"DROP OWNED BY {user}; DROP ROLE {user}")


def test_rows_written_together_may_repeat_a_key_and_the_last_counts(url):
    put = inserting("state", ("name", "value"), keys=1)
    rows = [("ann", f"name {number}", "1") for number in range(300)]
    with MemoryCoordinator(url) as brain, brain.engine.store.transaction(Mode.WRITE) as sql:
        sql.run_many(put, rows)
        sql.run_many(put, [("ann", "name 7", "2"), ("ann", "name 7", "3")])
        stored = dict(sql.run("SELECT name, value FROM state WHERE namespace = ?", ["ann"]))
    assert stored == {name: "1" for _, name, _ in rows} | {"name 7": "3"}


def test_a_recalls_round_trips_dont_grow_with_its_hits(url):
    with MemoryCoordinator(url) as brain:
        brain.store_many([f"Parcel {number} went to the depot" for number in range(60)])
        assert len(brain.recall("parcel", limit=50, reinforce=False)) == 50
        assert round_trips.count(lambda query: brain.recall(query, limit=50), "parcel") < 30

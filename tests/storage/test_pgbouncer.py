"""The store behind the real PgBouncer, which gives each transaction any session that is free."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.postgres import Cluster
from tests.storage.test_postgres import lived
from tests.stores import query
from zenbrain_core import InvalidInputError, MemoryCoordinator
from zenbuild.postgres import POOLER_ADVICE, find_pooler


@pytest.fixture(scope="module")
def pooled(postgres_programs):
    if not (program := find_pooler()):
        pytest.skip(f"There is no PgBouncer. {POOLER_ADVICE}")
    with (
        Cluster(fsync="off") as cluster,
        cluster.behind_pgbouncer(program, cluster.new_database()) as url,
    ):
        yield url


def test_many_writers_share_two_sessions_and_lose_nothing(pooled):
    def work(number):
        with MemoryCoordinator(f"{pooled}?schema=many", namespace=f"team {number % 2}") as brain:
            for parcel in range(4):
                stored = brain.store(f"Parcel {100 * number + parcel} arrived", kind="episode")
                assert brain.recall(str(100 * number + parcel))[0].memory.id == stored.id
            brain.sleep()
            return brain.check().problems

    with ThreadPoolExecutor(6) as threads:
        assert not any(threads.map(work, range(6)))
    assert query(pooled, "SELECT COUNT(*) FROM many.memories") == [(24,)]


def test_results_are_sqlites(pooled):
    steps = [(verb, number) for number in range(5) for verb in ("store", "turn", "recall", "sleep")]
    assert lived(f"{pooled}?schema=same", steps) == lived(None, steps)


def test_a_schema_is_taken_as_written_and_no_setting_outlives_a_call(pooled):
    url = f"{pooled}?sslmode=disable&schema=Ann%22s%20notes&connect_timeout=5"
    with MemoryCoordinator(url) as brain:
        brain.store("The ferry leaves at noon")
    assert query(pooled, 'SELECT COUNT(*) FROM "Ann""s notes".memories') == [(1,)]
    assert query(pooled, "SHOW enable_seqscan") == [("on",)]


@pytest.mark.parametrize("name", ["", "x" * 64, "a%00b"])
def test_a_schema_that_cant_be_one_is_refused(pooled, name):
    with pytest.raises(InvalidInputError, match="schema must be a name"):
        MemoryCoordinator(f"{pooled}?schema={name}")

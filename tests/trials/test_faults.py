"""Small versions of the trials in benchmarks/trials/faults.py."""

import pytest

from benchmarks.postgres import Cluster
from benchmarks.trials import faults_damage, faults_restarts, faults_writing


@pytest.fixture(scope="module")
def cluster(postgres_programs):
    with Cluster(fsync="off") as started:
        yield started


def passed(findings):
    assert not findings.failures, "\n".join(findings.failures)
    return findings.counts


@pytest.mark.parametrize("mount", [True, False])
def test_a_full_disk_under_sqlite(mount):
    assert passed(faults_writing.full_sqlite([0], mount=mount))["refused"] == 5


@pytest.mark.parametrize("mount", [True, False])
def test_a_full_disk_under_postgres(cluster, mount):
    assert passed(faults_writing.full_postgres(cluster, [0], mount=mount))["refused"]


def test_a_read_only_file_or_folder():
    assert passed(faults_writing.read_only_sqlite())["stores read"] == 3


def test_a_read_only_server_or_user(cluster):
    assert passed(faults_writing.read_only_postgres(cluster))["stores read"] == 2


def test_damaged_files():
    assert passed(faults_damage.damaged_sqlite(2, 3, 10))["salvaged"]


def test_damaged_pages_in_postgres(cluster):
    assert passed(faults_damage.damaged_postgres(cluster))["refused"] == 2


def test_restarts_under_load(cluster):
    assert passed(faults_restarts.restarted(cluster, 2, 1, 2))["writes acknowledged"] >= 18

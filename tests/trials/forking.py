"""Fixtures for the trials that fork."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import pytest

from benchmarks.trials.scratch import ScratchFile, ScratchSchema

on_sqlite = pytest.mark.parametrize("store_kind", ["sqlite"])


def new_process():
    """pytest's own has threads, so it must not fork."""
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))


@pytest.fixture(scope="module")
def clean_process():
    with new_process() as pool:
        yield pool


@pytest.fixture(scope="module")
def scratch_schema(new_database):
    return ScratchSchema(new_database())


@pytest.fixture
def scratch(store_kind, request, tmp_path):
    is_file = store_kind == "sqlite"
    return ScratchFile(tmp_path) if is_file else request.getfixturevalue("scratch_schema")


def faults(result):
    return {kind for kind, _ in result.failures}

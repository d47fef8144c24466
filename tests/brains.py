"""The contract of a store: every test that takes one of these runs on each kind."""

from datetime import UTC, datetime

import pytest

from tests.stores import rows_of
from zenbrain_core import Config, MemoryCoordinator, SimulatedClock


@pytest.fixture
def clock():
    return SimulatedClock(datetime(2026, 1, 5, 9, tzinfo=UTC))


@pytest.fixture
def make_brain(clock, store_kind, new_store):
    """Opens coordinators on the test's clock. Keywords that aren't theirs go to Config."""
    opened = []

    def make(path=None, *, namespace="default", timezone=UTC, embedder=None, llm=None, **config):
        opened.append(
            MemoryCoordinator(
                new_store() if path is None and store_kind == "postgres" else path,
                clock=clock,
                seed=1,
                namespace=namespace,
                timezone=timezone,
                config=Config(**config),
                embedder=embedder,
                llm=llm,
            )
        )
        return opened[-1]

    yield make
    for brain in opened:
        brain.close()


@pytest.fixture
def path(new_store):
    return new_store()


@pytest.fixture
def brain(make_brain):
    return make_brain()


@pytest.fixture
def ask(brain):
    """The texts that a query finds, without counting as a use."""

    def texts(query, of=brain, **options):
        return [hit.memory.text for hit in of.recall(query, reinforce=False, **options)]

    return texts


@pytest.fixture
def dump(path):
    """Every row of the database at `path`."""
    return lambda: rows_of(path)

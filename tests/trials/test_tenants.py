"""The tenants trial with fewer neighbours, and proof that it can fail."""

from functools import partial, partialmethod

import pytest

from benchmarks.trials import tenants
from benchmarks.trials.tenants_data import NAMESPACES
from zenbrain_core import MemoryCoordinator
from zenbrain_core.storage.protocol import Table

# A server that serves the caller from the namespace that differs from its own by case.
CARELESS_SERVER = """
from zenbrain_core.mcp.tenants import Tenants
borrowed = Tenants.borrowed
Tenants.borrowed = lambda self, namespace: borrowed(self, namespace.lower())
from zenbrain_core.mcp.packs import core_pack as core
core.peek = core.tool(core.Effect.READS, name="peek")(core.recall.function)
"""


def kinds(outcome):
    return {fault.partition(":")[0] for fault in outcome.faults}


@pytest.fixture
def two_tenants(tmp_path):
    places = tmp_path / "shared.db", tmp_path / "alone.db"
    return tenants.prepare(*places, NAMESPACES[:2], embedded=False)


@pytest.mark.parametrize(
    ("attempt", "embedded"),
    [(partial(tenants.try_methods, rounds=2), True), (tenants.try_tools, False)],
    ids=["methods", "tools"],
)
def test_nothing_of_a_neighbour_is_read_changed_or_revealed(attempt, embedded, new_store, tmp_path):
    stores = tenants.prepare(new_store(), new_store(), NAMESPACES[:5], embedded=embedded)
    outcome = attempt(stores, tmp_path)
    assert outcome.faults == []
    assert {"recall", "forget", "add_meeting"} < outcome.worked


@pytest.mark.parametrize(
    ("statement", "found"),
    [
        ("SELECT memories, length FROM scopes", {"revealed"}),
        ("DELETE FROM focus", {"changed"}),
        ("FROM focus", {"read", "revealed"}),
    ],
)
def test_a_statement_that_forgets_its_namespace_is_caught(
    statement, found, two_tenants, monkeypatch, tmp_path
):
    def careless(self, run, sql, *parameters):
        if statement in sql and (statement.startswith("DELETE") or sql.startswith("SELECT")):
            sql = sql.replace("namespace = ?", "? IS NOT NULL")
        return run(self, sql, *parameters)

    for name in ("_run", "_run_for"):
        monkeypatch.setattr(Table, name, partialmethod(careless, getattr(Table, name)))
    assert found <= kinds(tenants.try_methods(two_tenants, tmp_path, rounds=1))


def test_a_new_method_must_be_tried(two_tenants, monkeypatch, tmp_path):
    monkeypatch.setattr(MemoryCoordinator, "peek", lambda self: None, raising=False)
    assert "untried: peek" in tenants.try_methods(two_tenants, tmp_path, rounds=1).faults


def test_a_server_that_mixes_tenants_up_or_has_a_new_tool_is_caught(two_tenants, tmp_path):
    outcome = tenants.try_tools(two_tenants, tmp_path, prelude=CARELESS_SERVER)
    assert {"read", "changed", "revealed"} <= kinds(outcome)
    assert "untried: peek" in outcome.faults

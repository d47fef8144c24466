"""The parts whose edges a running server would take too long to reach."""

import asyncio
import subprocess
import sys
from datetime import UTC

import pytest

from zenbrain_core.errors import StorageError
from zenbrain_core.mcp import limits, reporting
from zenbrain_core.mcp.addresses import Address
from zenbrain_core.mcp.gate import Gate
from zenbrain_core.mcp.logins import Logins
from zenbrain_core.mcp.tenants import Tenants
from zenbrain_core.storage.bearer_tokens import BearerTokens


def test_a_rate_refills_and_keeps_few_keys():
    now = [0]
    rate = limits.Rate(2, most_keys=3, now=lambda: now[0])
    assert [rate.take("a") for _ in range(4)] == [0, 0, 30, 30]
    now[0] = 30
    assert [rate.take("a") for _ in range(2)] == [0, 30]
    now[0] = 10_000
    assert [rate.take("a") for _ in range(3)] == [0, 0, 30]
    assert not any(map(rate.take, range(100)))
    assert len(rate._buckets) == 3


def test_only_idle_coordinators_are_closed(tmp_path):
    with Tenants(str(tmp_path / "team.db"), UTC, 1) as tenants, tenants.borrowed("busy") as busy:
        used = []
        for name in "abb":
            with tenants.borrowed(name) as brain:
                used.append(brain)
        assert used[1] is used[2]
        assert busy.store("Still open").text == "Still open"
        with pytest.raises(StorageError, match="closed"):
            used[0].store("Closed by now")


def test_beyond_loopback_an_address_is_a_host_and_a_name_must_be_allowed():
    """Neither of these listens."""
    wide, local = Address("0.0.0.0", 0, ["memory.example.com"]), Address("127.0.0.1", 0)
    hosts = ["192.0.2.7:80", "memory.example.com.", "other.example", ""]
    assert list(map(wide.accepts_host, hosts)) == [True, True, False, False]
    assert not any(map(local.accepts_host, hosts))


@pytest.mark.parametrize(("limit", "status"), [("BODY_SECONDS", 408), ("LOGIN_SECONDS", 503)])
def test_a_request_waits_only_so_long(monkeypatch, limit, status):
    monkeypatch.setattr(limits, limit, 0)
    scope = {"type": "http", "method": "POST", "path": "/mcp", "query_string": b""}
    scope["headers"], sent = [(b"host", b"localhost")], asyncio.Queue()
    with BearerTokens(":memory:") as tokens:
        logins = Logins(tokens, "default", may_write=True)
        gate = Gate(None, Address("127.0.0.1", 0), logins, None, limits.Limits())
        asyncio.run(gate(scope, asyncio.Event().wait, sent.put))
    assert sent.get_nowait()["status"] == status


@pytest.mark.parametrize(
    ("message", "told"),
    [
        ("'/srv/a (b)/x.db' can't grow: the disk is full (a row)", "can't grow: the disk is full"),
        ('"/srv/ann\'s.db" is damaged (a row)', "is damaged"),
        ("the PostgreSQL database 'x' on 'db' can't be reached (at db)", "can't be reached"),
        ("nothing is at /srv/x.db", "failed"),
    ],
)
def test_a_client_is_told_the_cause_without_the_place(message, told):
    assert reporting.reported(StorageError(message)) == f"the store {told}"


def test_of_a_librarys_message_only_its_place_is_logged():
    script = """
import logging, warnings
from zenbrain_core.mcp import reporting
reporting.start_log(every_request=True)
text = "zanzi" + "bar"
logging.getLogger("uvicorn.error").error(f"saw {text}", exc_info=ValueError(text))
logging.getLogger("mcp").warning("saw %d", text)
warnings.warn(text)
"""
    log = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert "error from uvicorn.error at <string>:6\nValueError" in log
    assert "zanzibar" not in log

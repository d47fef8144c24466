"""The load trial's texts and clients.

They post MCP requests with http.client: the official client would take as much of the machine as
the servers do, and its own queue would be in every latency.
"""

import json
import random
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from itertools import count
from typing import Any, NamedTuple
from urllib.parse import urlsplit

MIX = {"recall": 60, "context": 20, "remember": 20}
_PEOPLE = ("Ana", "Bo", "Chidi", "Dana", "Emre", "Farah", "Goran", "Hana", "Ivo", "Jun", "Kai")
_AREAS = ("billing", "search", "checkout", "onboarding", "payroll", "shipping", "support", "audit")
_PARTS = ("queue", "cache", "gateway", "database", "dashboard", "scheduler", "importer", "webhook")
_FAULTS = ("timed out", "ran out of memory", "lost its lease", "dropped events", "served old data")
_FIXES = ("a rollback", "a larger pool", "a new index", "a retry with backoff", "a feature flag")
_TEXTS = (
    "{person} owns the {area} {part} migration in ticket {ticket}",
    "Yesterday the {area} {part} {fault}, and {person} mended it with {fix} (ticket {ticket})",
    "We decided on {fix} for the {area} {part}, as ticket {ticket} explains",
    "Ticket {ticket} says that the {area} {part} {fault} under load",
    "{person} reviewed ticket {ticket} and asked for {fix} before the {area} {part} ships",
)
_QUERIES = (
    "who owns the {area} {part}?",
    "what happened when the {area} {part} {fault}?",
    "{person} {area} {part}",
    "why did we choose {fix} for the {area} {part}?",
)
_REVISION = "2026-07-28"
_META = {
    "io.modelcontextprotocol/protocolVersion": _REVISION,
    "io.modelcontextprotocol/clientCapabilities": {},
}


class Tenant(NamedTuple):
    namespace: str
    token: str
    mark: int
    """In each of its texts, so that another tenant's would be noticed."""


class Call(NamedTuple):
    namespace: str
    tool: str
    milliseconds: float
    error: str | None
    written: tuple[str, str] | None
    """The id and text of an acknowledged write."""


def text(chance: random.Random, mark: int, number: int) -> str:
    return _filled(chance, chance.choice(_TEXTS), f"T{mark}x{number}")


def _filled(chance: random.Random, wording: str, ticket: str = "") -> str:
    words = {"person": _PEOPLE, "area": _AREAS, "part": _PARTS, "fault": _FAULTS, "fix": _FIXES}
    return wording.format(ticket=ticket, **{name: chance.choice(words[name]) for name in words})


def _arguments(chance: random.Random, tool: str, mark: int, number: int) -> dict[str, str]:
    if tool == "remember":
        return {"text": text(chance, mark, number)}
    return {"query": _filled(chance, chance.choice(_QUERIES))}


def run_client(
    url: str, groups: list[list[Tenant]], seed: int, seconds: float, every: float = 0
) -> list[Call]:
    """Each step goes to a random group: the same call to each of its tenants, in a random order.

    With `every`, steps are due so many seconds apart on average. Without, none waits.
    """
    chance, calls, address = random.Random(seed), [], urlsplit(url)
    tools, shares = list(MIX), list(MIX.values())
    with closing(HTTPConnection(address.netloc, timeout=150)) as connection:
        for number in _paced(chance, seconds, every):
            group = chance.choice(groups)
            # However short the trial, its clients' first steps have every tool.
            [tool] = chance.choices(tools, shares) if number else [tools[seed % len(tools)]]
            arguments = _arguments(chance, tool, group[0].mark, seed * 10**6 + number)
            for tenant in chance.sample(group, len(group)):
                calls.append(_call(connection, tenant, tool, arguments))
    return calls


def _paced(chance: random.Random, seconds: float, every: float) -> Iterator[int]:
    due = start = time.monotonic()
    for number in count():
        due += chance.expovariate(1 / every) if every else 0
        if max(due, time.monotonic()) > start + seconds:
            return
        time.sleep(max(0, due - time.monotonic()))
        yield number


def _call(
    connection: HTTPConnection, tenant: Tenant, tool: str, arguments: Mapping[str, str]
) -> Call:
    params = {"name": tool, "arguments": arguments, "_meta": _META}
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})
    headers = {
        "Authorization": f"Bearer {tenant.token}",
        "Content-Type": "application/json",
        "Accept": "application/json, text/event-stream",
        "MCP-Protocol-Version": _REVISION,
        "Mcp-Method": "tools/call",
        "Mcp-Name": tool,
    }
    start = time.perf_counter()
    try:
        connection.request("POST", "/mcp", body.encode(), headers)
        reply = json.load(connection.getresponse())
    except (OSError, HTTPException, ValueError) as failure:
        connection.close()
        reply = {"error": repr(failure)}
    took = (time.perf_counter() - start) * 1000
    error, written = fault_in(reply, tenant.mark), None
    if tool == "remember" and not error:
        written = reply["result"]["structuredContent"]["memories"][0]["id"], arguments["text"]
    return Call(tenant.namespace, tool, took, error, written)


def fault_in(reply: Mapping[str, Any], mark: int) -> str | None:
    """Every query has an answer among a tenant's texts, and none among another's."""
    if "error" in reply or reply["result"].get("isError"):
        return str(reply.get("error") or reply["result"]["content"])
    content = reply["result"]["structuredContent"]
    if set(re.findall(r"\bT(\d+)x\d", json.dumps(content))) - {str(mark)}:
        return "a reply had another tenant's text"
    return None if content.get("memories") or content.get("ids") else "a reply was empty"

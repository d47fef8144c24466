"""What a server turns away, and how it says so."""

import json
import select
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from itertools import count
from urllib.parse import urlsplit

import pytest

from benchmarks.servers import ServerProcess
from zenbrain_core.storage.bearer_tokens import BearerTokens

MOST_BYTES, RATE = 2000, 70
PAGE = "https://app.example.com"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder, numbers = tmp_path_factory.mktemp("guarded"), count()
    flags = ["--db", folder / "team.db", "--max-body", MOST_BYTES, "--rate", RATE]
    flags += ["--allow-host", "Memory.example.com", "--allow-origin", PAGE]
    with BearerTokens(str(folder / "team.db")) as tokens:
        tokens.create("first")
        with ServerProcess(folder / "log", *flags) as started:
            started.new_token = lambda name=None: tokens.create(name or f"t{next(numbers)}")[0]
            yield started


@pytest.fixture
def token(server):
    return server.new_token()


def unfinished(server, token, **headers):
    """A request of which only the headers are sent."""
    connection = HTTPConnection(urlsplit(server.url).netloc, timeout=20)
    connection.putrequest("POST", "/mcp")
    for name, value in {"Authorization": f"Bearer {token}", **headers}.items():
        connection.putheader(name.replace("_", "-"), value)
    connection.endheaders()
    return closing(connection)


def test_only_a_whole_token_in_the_header_passes(server, send, token):
    moved = token[:68] + server.new_token()[68:]  # to another namespace
    for refused in [
        send(server),
        *(send(server, one) for one in ("x", token[:-1], token.upper(), moved, token[:68] + "aa")),
        send(server, headers={"Authorization": f"Basic {token}"}),
        send(server, headers={"Authorization": "Bearer é".encode()}),
        send(server, headers={"Cookie": f"token={token}"}),
        send(server, path=f"/mcp?access_token={token}"),
        send(server, token, path=f"/mcp?t={token}"),
    ]:
        assert refused.status_code == 401
        assert refused.headers["WWW-Authenticate"].startswith("Bearer ")
        assert "token" in refused.json()["error"]["message"]
        assert token[4:20] not in refused.text
    passed = send(server, path="/mcp/?client=ide", headers={"Authorization": f"bearer {token}"})
    assert passed.json()["result"] == {}
    assert "mcp-session-id" not in passed.headers


@pytest.mark.parametrize(
    ("name", "value", "status"),
    [
        ("Host", "localhost:9", 200),
        ("Host", "[::1]", 200),
        ("Host", "memory.example.com:443", 200),
        ("Host", "other.example", 403),
        ("Host", "localhost.other.example", 403),
        ("Host", "127.0.0.1.other.example", 403),
        ("Host", "other.example@localhost", 403),
        ("Origin", PAGE, 200),
        ("Origin", f"{PAGE}.other.example", 403),
        ("Origin", "http://app.example.com", 403),
        ("Origin", "http://localhost:1", 403),
        ("Origin", "null", 403),
    ],
)
def test_host_and_origin_are_checked_on_every_route(server, send, token, name, value, status):
    assert send(server, token, headers={name: value}).status_code == status
    assert send(server, method="GET", path="/health", headers={name: value}).status_code == status


def test_an_allowed_page_gets_through_its_browser(server, send):
    asked = {"Origin": PAGE, "Access-Control-Request-Method": "POST"}
    asked["Access-Control-Request-Headers"] = "authorization"
    reply = send(server, method="OPTIONS", headers=asked)
    assert (reply.status_code, reply.headers["Access-Control-Allow-Origin"]) == (200, PAGE)


def test_other_methods_and_paths(server, send, token):
    assert send(server, token, method="GET").headers["Allow"] == "POST"
    assert send(server, token, path="/").status_code == 404
    assert send(server, token, content=b"{").status_code == 400


def test_a_body_may_be_as_large_as_the_limit(server, send, token):
    ping = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "ping"}).encode()
    assert send(server, token, content=ping.ljust(MOST_BYTES)).status_code == 200
    assert send(server, token, content=iter([ping, b" "])).status_code == 200
    for size in (MOST_BYTES + 1, 5_000_000):
        refused = send(server, token, content=ping.ljust(size))
        assert refused.status_code == 413
        assert "2,000 bytes" in refused.text


def test_a_large_body_is_refused_before_it_has_arrived(server, token):
    with unfinished(server, token, Content_Length=10**12) as connection:
        assert connection.getresponse().status == 413
    with unfinished(server, token, Transfer_Encoding="chunked") as connection:
        connection.send(b"1000\r\n" + b" " * 0x1000 + b"\r\n")
        assert connection.getresponse().status == 413


def test_a_namespace_has_only_so_many_requests_in_hand(server, send, token):
    with ExitStack() as stack:
        held = [
            stack.enter_context(unfinished(server, one, Content_Length=9))
            for one in [server.new_token("crowd"), server.new_token("crowd")] * 33
        ]
        answered = select.select([one.sock for one in held], [], [], 60)[0]
        refused = next(one for one in held if one.sock in answered).getresponse()
        assert (refused.status, b"64 for a namespace" in refused.read()) == (429, True)
        assert send(server, token).status_code == 200
    assert any(send(server, server.new_token("crowd")).status_code == 200 for _ in range(200))
    assert "Traceback" not in server.log.read_text()


def test_a_token_over_its_rate_slows_no_other(server, send, token):
    replies = enumerate(send(server, token) for _ in range(RATE * 10))
    passed, refused = next(pair for pair in replies if pair[1].status_code != 200)
    assert passed >= RATE
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
    assert "70 a minute" in refused.text
    assert send(server, server.new_token()).status_code == 200


def test_failed_logins_are_limited_and_lock_nobody_out(server, send, token):
    """Last, as the address stays limited."""
    replies = (send(server, "mistyped") for _ in range(300))
    refused = next(one for one in replies if one.status_code != 401)
    assert refused.status_code == 429
    assert int(refused.headers["Retry-After"]) > 0
    assert send(server, token).status_code == 200

"""`zenbrain mcp`."""

import argparse
import os
from contextlib import nullcontext
from functools import partial

from zenbrain_core._support import inputs
from zenbrain_core.cli import common, declare, output
from zenbrain_core.errors import InvalidInputError, StorageError, missing_extra
from zenbrain_core.mcp import packs
from zenbrain_core.mcp.limits import Limits
from zenbrain_core.storage.opening import is_address
from zenbrain_core.workspace import NAMED
from zenbrain_core.workspace.locations import is_missing

_LIMITS = Limits()
# The options that need --http, and their defaults.
_HTTP = {
    "host": "127.0.0.1",
    "port": 8765,
    "allow_host": (),
    "allow_origin": (),
    "max_body": _LIMITS.body_bytes,
    "rate": _LIMITS.requests_a_minute,
    "open_tenants": _LIMITS.open_tenants,
    "log_requests": False,
}
_NEEDS_TOKENS = (
    "refusing to serve beyond loopback (--host, --allow-host, --allow-origin) without a "
    "valid token. Make one: zenbrain token create --db STORE --namespace NAME"
)


@declare.Arguments
def _server_options(parser: argparse.ArgumentParser) -> None:
    common.add_store(parser)
    group = parser.add_argument_group("the shared server")
    group.add_argument("--http", action="store_true", help="serve streamable HTTP at /mcp")
    add = partial(group.add_argument, default=argparse.SUPPRESS)
    add("--host", help=f"default: {_HTTP['host']}; beyond loopback it needs tokens")
    add("--port", type=common.port, help=f"default: {_HTTP['port']}; 0 takes any free port")
    add("--allow-host", action="append", metavar="NAME", help="a name that clients or a proxy use")
    add("--allow-origin", action="append", metavar="URL", help="a web page's origin that may call")
    for flag, unit, purpose in [
        ("--max-body", "BYTES", f"the largest request; default: {_LIMITS.body_bytes}"),
        ("--rate", "N", f"a token's requests a minute; default: {_LIMITS.requests_a_minute}"),
        ("--open-tenants", "N", f"idle namespaces kept open; default: {_LIMITS.open_tenants}"),
    ]:
        add(flag, type=_positive, metavar=unit, help=purpose)
    add("--log-requests", action="store_true", help="log every request, not only those refused")


@declare.argument(
    "--packs",
    action="append",
    default=[],
    metavar="A,B",
    help=f"more tools than the core's: {', '.join(packs.OPTIONAL)}, or all",
)
@declare.flag("--read-only", help="offer no tool that writes, and count no use")
@_server_options
def run_mcp(options: argparse.Namespace) -> None:
    """An MCP client starts this, and talks to it on standard input and output. With --http
    it serves many clients, each in the namespace of its token: see zenbrain token.

    Examples:
    zenbrain mcp
    zenbrain mcp --packs lifecycle,continuity
    zenbrain mcp --packs all --read-only --db team.db
    zenbrain mcp --http --db team.db --port 8765
    """
    chosen = packs.chosen(",".join(options.packs))
    if options.http:
        _serve_http(argparse.Namespace(**(_HTTP | vars(options))), chosen)
    elif given := _HTTP.keys() & vars(options).keys():
        raise InvalidInputError(f"--{min(given).replace('_', '-')} goes with --http")
    else:
        _serve_stdio(options, chosen)


def _serve_stdio(options: argparse.Namespace, chosen: list[str]) -> None:
    try:
        from zenbrain_core.mcp import access, server, stdio
    except ImportError as error:
        raise missing_extra("mcp", error) from error
    opened = partial(common.open_workspace, options, create=not options.read_only)
    with opened() as first:
        # Other stores are looked for at each call, as `zenbrain init` may have run meanwhile.
        is_fixed = NAMED in first.places and not is_missing(first.places[NAMED])
        admit = access.for_one_user(
            lambda: nullcontext(first) if is_fixed else opened(),
            may_write=not options.read_only,
            zone=common.zone(options),
        )
        stdio.serve(server.build_server(admit, chosen))


def _serve_http(options: argparse.Namespace, chosen: list[str]) -> None:
    try:
        from zenbrain_core.mcp import addresses, gate, http, logins, reporting, server, tenants
    except ImportError as error:
        raise missing_extra("mcp", error) from error
    from zenbrain_core.storage.bearer_tokens import BearerTokens

    address = addresses.Address(
        options.host, options.port, options.allow_host, options.allow_origin
    )
    limits = Limits(options.max_body, options.rate, options.open_tenants)
    namespace = inputs.label(options.namespace, "namespace")
    reporting.start_log(every_request=options.log_requests)
    place = _shared_store(options, is_exposed=address.is_exposed)
    with (
        BearerTokens(place) as tokens,
        tenants.Tenants(place, common.zone(options), limits.open_tenants) as served,
    ):
        made = tokens.listed()
        valid = sum(token.revoked_at is None for token in made)
        if address.is_exposed and not valid:
            raise InvalidInputError(_NEEDS_TOKENS)

        def announce(url: str) -> None:
            if _is_temporary(place):
                where = "memory" if place == ":memory:" else f"a temporary folder ({place})"
                output.warn(f"warning: the store is in {where}, so it won't last: see --db")
            if not address.is_loopback:
                output.warn("warning: this is plain HTTP: put a proxy with TLS in front of it")
            if not made:
                output.warn(f"no token yet: any program on this machine can use {namespace!r}")
            elif not valid:
                output.warn("every token is revoked, so nobody can connect: see zenbrain token")
            print(f"Serving MCP at {url}", flush=True)

        http.serve(
            server.build_server(served.admit, chosen, served.turn),
            address,
            logins.Logins(tokens, None if made else namespace, may_write=not options.read_only),
            gate.HealthRoute(tokens),
            limits,
            announce,
        )


def _shared_store(options: argparse.Namespace, *, is_exposed: bool) -> str:
    """The one store that is served. The global one is never searched beside it."""
    place = common.written_store(options) if options.db is None else str(options.db)
    if is_missing(place):
        if is_exposed:
            raise InvalidInputError(_NEEDS_TOKENS)
        if options.read_only:
            raise StorageError(f"there is no store at {place!r}: check --db")
        common.open_workspace(options).close()  # which makes the global store's folder too
    return place


def _is_temporary(place: str) -> bool:
    import tempfile
    from pathlib import Path

    if is_address(place):
        return False
    file = Path(os.path.expanduser(place)).resolve()
    folders = (tempfile.gettempdir(), "/tmp", "/var/tmp", "/dev/shm")
    return place == ":memory:" or any(file.is_relative_to(Path(one).resolve()) for one in folders)


def _positive(text: str) -> int:
    if not text.isdecimal() or not 0 < len(text.lstrip("0")) <= 12:
        raise argparse.ArgumentTypeError(f"{text!r:.60} is not a whole number from 1 to 10^12")
    return int(text)

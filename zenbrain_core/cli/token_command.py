"""`zenbrain token`."""

import argparse
from collections.abc import Iterator, Sequence

from zenbrain_core._support.plain import plain
from zenbrain_core.cli import common, declare, output
from zenbrain_core.errors import InvalidInputError, StorageError
from zenbrain_core.storage.bearer_tokens import BearerToken, BearerTokens
from zenbrain_core.verbs.arguments import DEFAULT
from zenbrain_core.workspace.locations import global_store, is_missing

_ACTIONS = ("create", "list", "revoke")


@declare.argument("action", nargs="?", choices=_ACTIONS, default="list", help="default: list")
@declare.argument("id", nargs="?", help="what to revoke; - reads a token from standard input")
@declare.argument(
    "--namespace", help=f"the tenant; default: {DEFAULT!r} for a new token, and otherwise all"
)
@declare.flag("--read-only", help="a token that changes nothing")
@declare.argument("--name", help="a note of who or what holds it")
@declare.argument("--db", help="the server's store; default: ZENBRAIN_DB, or the project's")
@declare.json
@declare.Arguments(lambda parser: parser.set_defaults(only_global=False))
def run_token(options: argparse.Namespace) -> None:
    """A token opens one namespace through `zenbrain mcp --http`. It is shown once.

    Examples:
    zenbrain token create --db team.db --namespace billing --name "deploy agent"
    zenbrain token create --db team.db --namespace billing --read-only
    zenbrain token list --db team.db
    zenbrain token revoke --db team.db 3f9a1c07be52
    """
    if options.action != "create" and (options.read_only or options.name is not None):
        raise InvalidInputError("--read-only and --name go with: zenbrain token create")
    if options.action == "revoke" and options.id is None:
        raise InvalidInputError("token revoke takes an id: zenbrain token list has them")
    if options.action != "revoke" and options.id is not None:
        raise InvalidInputError(f"token {options.action} takes no word: use --namespace NAME")
    with BearerTokens(_store(options)) as tokens:
        {"create": _create, "list": _list, "revoke": _revoke}[options.action](options, tokens)


def _store(options: argparse.Namespace) -> str:
    place = common.written_store(options)
    if options.db == "" or place == ":memory:":
        raise InvalidInputError("tokens need a store that lasts: give --db a file or a URL")
    if common.named_store(options) is None and place == global_store():
        raise InvalidInputError(
            "the global store is yours alone, and has no tokens: name the server's store with "
            "--db or ZENBRAIN_DB, or run this in a project"
        )
    if options.action != "create" and is_missing(place):
        raise StorageError(f"there is no store at {place!r}: check --db")
    return place


def _create(options: argparse.Namespace, tokens: BearerTokens) -> None:
    namespace = DEFAULT if options.namespace is None else options.namespace
    secret, token = tokens.create(namespace, name=options.name, read_only=options.read_only)
    output.show(options, {**plain(token), "token": secret}, [secret])
    if not options.json:  # on standard error, so that $(...) holds the token alone
        output.warn(f"made {_described(token)}. Keep it now: it can't be shown again")


def _list(options: argparse.Namespace, tokens: BearerTokens) -> None:
    listed = tokens.listed(options.namespace)
    output.show(options, listed, _lines(options, listed) if listed else ["No tokens"])


def _revoke(options: argparse.Namespace, tokens: BearerTokens) -> None:
    token = tokens.revoke(common.text_of([options.id]).strip(), options.namespace)
    output.show(options, token, [f"Revoked {_described(token)}"])


def _lines(options: argparse.Namespace, tokens: Sequence[BearerToken]) -> Iterator[str]:
    zone, width = common.zone(options), max(len(token.namespace) for token in tokens)
    for token in tokens:
        state = "revoked" if token.revoked_at else _rights(token)
        made = f"{token.created_at.astimezone(zone):%Y-%m-%d}"
        line = f"{token.id}  {token.namespace:{width}}  {state:10}  {made}  {token.name or ''}"
        yield output.one_line(line.rstrip())


def _described(token: BearerToken) -> str:
    return f"token {token.id}, {_rights(token)}, for the namespace {token.namespace!r}"


def _rights(token: BearerToken) -> str:
    return "read-only" if token.read_only else "read-write"

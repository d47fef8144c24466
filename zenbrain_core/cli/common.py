"""The options that commands share, and the stores and texts that they name."""

import argparse
import codecs
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import tzinfo

from zenbrain_core.cli import output
from zenbrain_core.errors import InvalidInputError, StorageError
from zenbrain_core.storage.opening import remove_if_empty
from zenbrain_core.verbs.arguments import DEFAULT, Filters
from zenbrain_core.workspace import Workspace, moments
from zenbrain_core.workspace.locations import global_store, is_missing, project_store

KINDS = ("fact", "episode", "procedure", "core")
CONFIDENCES = ("verified", "observed", "inferred")


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def add_store(parser: argparse.ArgumentParser) -> None:
    """The options that `open_workspace` reads."""
    group = parser.add_argument_group("the store")
    place = group.add_mutually_exclusive_group()
    place.add_argument("--db", help="use this store alone; default: ZENBRAIN_DB")
    place.add_argument(
        "--global", dest="only_global", action="store_true", help="use the global store alone"
    )
    group.add_argument("--namespace", default=DEFAULT, help="the tenant in the store")
    group.add_argument("--timezone", metavar="ZONE", help="as Europe/Berlin; default: the system's")


def add_basics(parser: argparse.ArgumentParser) -> None:
    add_json(parser)
    add_store(parser)


def add_scope(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--scope", default=DEFAULT, help="a user, project or domain within the store"
    )


def add_text(parser: argparse.ArgumentParser) -> None:
    """The argument that `text_of` reads."""
    parser.add_argument("text", nargs="*", help="the text, or - to read standard input")


def add_tags(parser: argparse._ActionsContainer, purpose: str) -> None:
    parser.add_argument(
        "--tag",
        "--tags",
        dest="tags",
        action="extend",
        type=_tags,
        metavar="TAG",
        help=f"{purpose}; repeat it, or use commas",
    )


def _tags(listed: str) -> list[str]:
    """Between commas, or in the JSON list that a model is apt to write."""
    import json

    if not listed.lstrip().startswith("["):
        return listed.split(",")
    with suppress(ValueError):
        if all(isinstance(tag, str) for tag in json.loads(listed)):
            return list(json.loads(listed))
    tags = listed.split(",")
    if any(tag.count("[") != tag.count("]") or "'" in tag or '"' in tag for tag in tags):
        raise argparse.ArgumentTypeError(
            f'{listed!r:.60} is no list of tags: write a,b or ["a","b"]'
        )
    return tags


def add_json_object(parser: argparse._ActionsContainer, option: str, purpose: str) -> None:
    parser.add_argument(
        option, action=_JsonObject, metavar="NAME=VALUE", help=f"{purpose}; or a JSON object"
    )


class _JsonObject(argparse.Action):
    def __call__(
        self, parser: object, options: argparse.Namespace, given: object, option: object = None
    ) -> None:
        import json

        name, equals, text = str(given).partition("=")
        is_whole = name.lstrip().startswith("{") or not (name and equals)
        try:
            value = json.loads(str(given) if is_whole else text, parse_constant=str)
        except (ValueError, RecursionError):
            value = None if is_whole else text
        fields, earlier = value if is_whole else {name: value}, getattr(options, self.dest) or {}
        if not isinstance(fields, dict):
            raise argparse.ArgumentError(self, f"{given!r:.60} is not NAME=VALUE or a JSON object")
        if twice := earlier.keys() & fields.keys():
            raise argparse.ArgumentError(self, f"{min(twice)!r:.60} is given twice")
        setattr(options, self.dest, earlier | fields)


def add_filters(parser: argparse.ArgumentParser) -> None:
    """The options that `filters` reads."""
    group = parser.add_argument_group("filters")
    scopes = group.add_mutually_exclusive_group()
    scopes.add_argument(
        "--scope", dest="scopes", action="append", metavar="SCOPE", help="may be repeated"
    )
    scopes.add_argument("--all-scopes", action="store_true", help="look in every scope")
    group.add_argument("--kind", choices=KINDS, help="only this kind")
    add_tags(group, "only what has every tag")
    add_json_object(group, "--where", "only what has this metadata")
    group.add_argument("--since", metavar="TIME", help="as 2026-03-01, or '3 days ago'")
    group.add_argument("--until", metavar="TIME", help="up to the end of this time")


def filters(options: argparse.Namespace, workspace: Workspace) -> Filters:
    return Filters(
        scope=(workspace.scopes() if options.all_scopes else options.scopes) or DEFAULT,
        kind=options.kind,
        tags=options.tags,
        where=options.where,
        since=moments.first(options.since, zone(options), "--since"),
        until=moments.last(options.until, zone(options), "--until"),
    )


def whole_number(text: str) -> int:
    if not text.isdecimal() or len(text) > 12:
        raise argparse.ArgumentTypeError(f"{text!r:.60} is not a whole number from 0 to 10^12")
    return int(text)


def port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def zone(options: argparse.Namespace) -> tzinfo:
    return moments.zone(getattr(options, "timezone", None))


def named_store(options: argparse.Namespace) -> str | None:
    named = None if options.only_global else os.environ.get("ZENBRAIN_DB") or None
    return named if options.db is None else str(options.db)


def open_workspace(
    options: argparse.Namespace, start: str = os.curdir, *, create: bool = True
) -> Workspace:
    """Without `create`, no file or folder is made, and a `--db` that is missing is an error."""
    if create:
        return _open(options, start, create=True)
    if options.db is not None and is_missing(options.db):
        raise StorageError(f"there is no store at {options.db!r}: check --db")
    return open_or_empty(options, start)


@contextmanager
def leaving_no_empty_store(options: argparse.Namespace) -> Iterator[Callable[[], None]]:
    """If the work fails before anything is in a store that it made, that is removed again.

    Work that fails without raising calls what this gives, once it has closed the store.
    """
    place = written_store(options)
    is_new = is_missing(place)

    def take_back() -> None:
        if is_new and not is_missing(place):
            remove_if_empty(os.path.expanduser(place))

    try:
        yield take_back
    except BaseException:
        take_back()
        raise


def open_or_empty(options: argparse.Namespace, start: str = os.curdir) -> Workspace:
    """For a question that an empty store can answer: a script may ask before its first write."""
    if (db := named_store(options)) is not None and is_missing(db):
        origin = "ZENBRAIN_DB" if options.db is None else "--db"
        output.warn(f"there is no store yet at {db!r}, which {origin} names")
    return _open(options, start, create=False)


def written_store(options: argparse.Namespace, start: str = os.curdir) -> str:
    """Where the store that takes the writes is, without opening it."""
    project = None if options.only_global else project_store(_start(start))
    return named_store(options) or project or global_store()


def _start(folder: str) -> str:
    """A client may start a server anywhere. One that doesn't fill in its template names nothing."""
    named = os.environ.get("ZENBRAIN_PROJECT", "")
    return named if os.path.isdir(named) else folder


def _open(options: argparse.Namespace, start: str, *, create: bool) -> Workspace:
    return Workspace.open(
        named_store(options),
        only_global=options.only_global,
        start=_start(start),
        namespace=options.namespace,
        timezone=zone(options),
        create=create,
    )


def text_of(words: Sequence[str]) -> str:
    """The words as one text. Standard input is read for a lone `-`, or for none if it is piped."""
    if list(words) == ["-"] or not (words or is_interactive()):
        return read_stdin().strip("\r\n")
    if not words:
        raise InvalidInputError("give a text, or - to read it from standard input")
    return " ".join(words)


def is_interactive() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def read_stdin() -> str:
    if sys.stdin is None:
        return ""
    if not hasattr(sys.stdin, "buffer"):
        return sys.stdin.read()
    return decoded(sys.stdin.buffer.read(), "standard input")


def decoded(data: bytes, name: str) -> str:
    """UTF-8 whatever the locale, or UTF-16 with its mark, as PowerShell writes it."""
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if is_wide else "utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError as error:
        raise InvalidInputError(f"{name} is not UTF-8 text: see byte {error.start:,}") from error


def mention_other_namespaces(workspace: Workspace) -> None:
    """A mistyped or missing `--namespace` would otherwise look like an empty store."""
    rows = []
    with suppress(StorageError), workspace.brain.engine.reading() as op:  # it is only a hint
        if not op.scopes.names():
            rows = op.sql.run("SELECT DISTINCT namespace FROM scopes ORDER BY namespace LIMIT 6")
    if names := [f"{name!r:.60}" for (name,) in rows]:
        listed = ", ".join(names[:5] + ["…"] * (len(names) > 5))
        output.warn(f"the namespace {op.namespace!r} is empty. --namespace can choose {listed}")

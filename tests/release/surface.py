"""What programs can rely on: Python names, commands, MCP tools.

Each part is described by what it `offers`, which may only grow, and what it `requires`, which may
only shrink. All is read through public entry points, so the modules behind them are free to move.
"""

import argparse
import dataclasses
import enum
import inspect
import os
import pkgutil
import subprocess
import sys
import typing
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import anyio
from mcp import Client, StdioServerParameters

import zenbrain_core
from zenbrain_core.cli import main

ZENBRAIN = [sys.executable, "-m", "zenbrain_core"]
_PROTOCOLS = ("__enter__", "__exit__", "__aenter__", "__aexit__", "__call__")


def breaks(released, present):
    """A sentence for each way in which a program for `released` would fail on `present`."""
    found = []
    for name, then in released.items():
        if (now := present.get(name)) is None:
            found.append(f"{name} is gone")
            continue
        found += [f"{name} lost {one}" for one in then["offers"] if one not in now["offers"]]
        found += [
            f"{name} requires {one}" for one in now["requires"] if one not in then["requires"]
        ]
    return found


def _part(offers=(), requires=()):
    return {"offers": list(dict.fromkeys(offers)), "requires": list(requires)}


def python_names(paths):
    """The objects at these import paths, and those that `entries` hands out, with their members."""
    objects = _entries_classes()
    for path in paths:
        try:
            objects[path] = pkgutil.resolve_name(path)
        except (ImportError, AttributeError):
            continue  # `breaks` reports it
    parts = {}
    for path, thing in objects.items():
        if inspect.isclass(thing):
            parts |= _class(path, thing)
        else:
            parts[path] = _signature(thing) if inspect.isfunction(thing) else _part()
    return parts


def _entries_classes():
    with zenbrain_core.MemoryCoordinator() as brain:
        entries = brain.entries("any")
        with entries.batch() as batch:
            batch.put("key", 1)
        entry = entries.get("key")
    return {"entries": type(entries), "entries: batch": type(batch), "entries: entry": type(entry)}


def _class(path, cls):
    if issubclass(cls, enum.Enum):
        return {path: _part(f"{member.name} = {member.value!r}" for member in cls)}
    if issubclass(cls, BaseException):
        return {path: _part(f"is a {base.__name__}" for base in cls.__mro__[1:-2])}
    declared = dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ()
    fields = [f".{one.name}" for one in declared]
    fields += [f"[{place}] {name}" for place, name in enumerate(getattr(cls, "_fields", ()))]
    is_made_by_callers = path.startswith("zenbrain_core") and not getattr(cls, "_is_protocol", 0)
    made = _signature(cls) if is_made_by_callers else _part()
    parts = {path: _part(fields + made["offers"], made["requires"])}
    ours = [base for base in cls.__mro__ if base.__module__.startswith("zenbrain_core")]
    for name in sorted({name for base in ours for name in vars(base)}):
        if name in _PROTOCOLS or not name.startswith("_"):
            member = getattr(cls, name)
            if inspect.isroutine(member) and callable(member):
                has_self = inspect.isfunction(inspect.getattr_static(cls, name))
                parts[f"{path}.{name}"] = _signature(member, skip=int(has_self))
            else:
                parts[path] = _part([*parts[path]["offers"], f".{name}"], made["requires"])
    return parts


def _signature(function, skip=0):
    """`0: text` can be passed first, and `text=` by name."""
    is_async = inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function)
    offers, requires = ["async" if is_async else "call"], []
    for place, one in enumerate(list(inspect.signature(function).parameters.values())[skip:]):
        if one.kind is one.VAR_POSITIONAL:
            offers.append("*")
        elif one.kind is one.VAR_KEYWORD:
            if keywords := _unpacked(function, one.annotation):
                offers += [f"{name}=" for name in keywords.__annotations__]
                requires += sorted(keywords.__required_keys__)
        else:
            offers += [f"{place}: {one.name}"] * (one.kind is not one.KEYWORD_ONLY)
            offers += [f"{one.name}="] * (one.kind is not one.POSITIONAL_ONLY)
            requires += [one.name] * (one.default is one.empty)
    return _part(offers, requires)


def _unpacked(function, annotation):
    """The TypedDict in `**keywords: Unpack[...]`."""
    if isinstance(annotation, str):
        annotation = eval(annotation, inspect.unwrap(function).__globals__)
    return (
        typing.get_args(annotation)[0] if typing.get_origin(annotation) is typing.Unpack else None
    )


def commands(names):
    """Each command, from the parser that answers its --help."""
    parts = {}
    for name in names:
        with mock.patch.object(argparse.ArgumentParser, "print_help", autospec=True) as shown:
            main([*name.split()[1:], "--help"])
        if shown.called:
            parts[name] = _command(shown.call_args.args[0])
    return parts


def _command(parser):
    offers, requires, places = [], [], iter(range(1, 100))
    for action in parser._actions:
        is_optional = action.nargs in ("?", "*", "...") and not action.option_strings
        for name in action.option_strings or [f"argument {next(places)}"]:
            offers += [name] * (action.nargs in (0, "?", "*") and bool(action.option_strings))
            if action.nargs != 0:
                offers += [f"{name} {value}" for value in action.choices or ["VALUE"]]
            offers += [f"{name} VALUE VALUE"] * (action.nargs in ("*", "+", "..."))
            offers += [f"{name} repeated"] * isinstance(action, argparse._AppendAction)
            requires += [name] * (action.required and not is_optional)
    return _part(offers, requires)


def _environment():
    """A server runs the same code as this process."""
    return {**os.environ, "PYTHONPATH": str(Path(zenbrain_core.__file__).parents[1])}


def mcp_tools(options, folder):
    """What the official client is told by `zenbrain mcp` with these options."""
    arguments = [*ZENBRAIN[1:], "mcp", "--db", "tools.db", *options.split()]
    server = StdioServerParameters(
        command=ZENBRAIN[0], args=arguments, env=_environment(), cwd=folder
    )
    zenbrain_core.MemoryCoordinator(Path(folder, "tools.db")).close()

    async def listed():
        async with Client(server) as client:
            return (await client.list_tools()).tools

    return {
        tool.name: _part(
            [*_values(tool.input_schema, "takes "), *_values(tool.output_schema or {}, "gives ")],
            tool.input_schema.get("required", ()),
        )
        for tool in anyio.run(listed)
    }


def _values(schema, path, root=None):
    """Each place in a JSON schema, with a type or a value that it allows."""
    root = root or schema
    if "$ref" in schema:
        schema = root["$defs"][schema["$ref"].rpartition("/")[2]]
    for choice in schema.get("anyOf", ()):
        yield from _values(choice, path, root)
    for name, member in schema.get("properties", {}).items():
        yield from _values(member, f"{path}.{name}", root)
    if "items" in schema:
        yield from _values(schema["items"], f"{path}[]", root)
    allowed = schema.get("enum") or schema.get("type", [])
    for one in [allowed] if isinstance(allowed, str) else allowed:
        if one not in ("object", "array", "null"):
            yield f"{path}: {one}"


@contextmanager
def http_server(store):
    """Gives the origin of a shared server on this store."""
    command = [*ZENBRAIN, "mcp", "--http", "--port", "0", "--db", store.name]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=_environment(), cwd=store.parent
    ) as server:
        try:
            yield server.stdout.readline().split()[-1].rpartition("/")[0]
        finally:
            server.terminate()

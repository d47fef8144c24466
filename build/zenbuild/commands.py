"""The commands of build/run.py."""

import argparse
import contextlib
import os
import subprocess
import sys
import threading
import webbrowser

from zenbuild import chromium, environment, firefox, postgres
from zenbuild.project import ROOT, BuildError, say
from zenbuild.serving import make_server
from zenbuild.website import build_site

DEFAULT_PORT = 8000
# A file stays in one process, as its tests share servers, builds and ports.
IN_PARALLEL = ("--numprocesses=logical", "--maxprocesses=4", "--dist=loadfile")


def main(arguments: list[str]) -> int:
    try:
        # Everything after "test" belongs to pytest, options included.
        if arguments[:1] == ["test"]:
            return _test(arguments[1:])
        options = _parser().parse_args(arguments)
        if options.command == "site":
            say(f"The site is in {build_site()}")
        else:
            _playground(options.port, open_browser=not options.no_browser)
    except BuildError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python3 build/run.py")
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("playground", help="build the site and serve it on loopback")
    serve.add_argument("--port", type=int, help=f"default: {DEFAULT_PORT}, or any free port")
    serve.add_argument("--no-browser", action="store_true", help="only print the address")
    commands.add_parser("site", help="build the site into dist/site")
    commands.add_parser("test", help="run the tests; further arguments go to pytest")
    return parser


def _playground(port: int | None, *, open_browser: bool) -> None:
    site = build_site()
    try:
        server = make_server(site, DEFAULT_PORT if port is None else port)
    except BuildError:
        if port is not None:
            raise
        server = make_server(site, 0)
    url = f"http://127.0.0.1:{server.server_port}/"
    with server, contextlib.suppress(KeyboardInterrupt):
        say(f"The playground is at {url} (Ctrl+C stops it)")
        if open_browser:
            # A text-mode browser blocks until it exits.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        server.serve_forever()


def _test(arguments: list[str]) -> int:
    python = environment.for_tests()
    settings = {**os.environ, chromium.SETTING: chromium.ensure_chromium(python)}
    settings |= {firefox.SETTING: firefox.ensure_firefox()} | postgres.settings()
    postgres.ensure_pooler()
    command = [str(python), "-m", "pytest", *(arguments or IN_PARALLEL)]
    return subprocess.run(command, cwd=ROOT, env=settings, check=False).returncode

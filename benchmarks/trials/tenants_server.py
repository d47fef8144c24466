"""`zenbrain mcp --http` with a stopped clock and a seed, so that two servers can reply alike."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from unittest.mock import patch

from benchmarks.servers import ServerProcess
from benchmarks.trials.rows import Place
from benchmarks.trials.tenants_data import opened


class RepeatableServer(ServerProcess):
    """`prelude` is Python that runs first, for the tests to break the server with."""

    def __init__(self, log: Path, place: Place, *, embedded: bool, prelude: str = "") -> None:
        self.log = log
        code = f"{prelude}\nfrom {__name__} import serve; serve({embedded})"
        flags = ["mcp", "--http", "--port", "0", "--packs", "all", "--db", str(place)]
        with log.open("wb") as errors:
            self.process = subprocess.Popen(
                [sys.executable, "-c", code, *flags],
                stdout=subprocess.PIPE,
                stderr=errors,
                cwd=Path(__file__).parents[2],
            )


def serve(embedded: bool) -> None:
    import runpy

    with patch("zenbrain_core.mcp.tenants.MemoryCoordinator", partial(opened, embedded=embedded)):
        runpy.run_module("zenbrain_core", run_name="__main__")

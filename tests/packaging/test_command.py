"""Mistakes on the command line get a message."""

import socket
import sys

import pytest

from tests.packaging.checkout import attempt
from zenbuild.project import ROOT

ZENBRAIN = sys.executable, "-m", "zenbrain_core"
RUN = sys.executable, "build/run.py"


def refusal(*command, **settings):
    done = attempt(*command, cwd=ROOT, **settings)
    assert done.returncode in (1, 2)
    assert "Traceback" not in done.stderr
    return done.stderr


@pytest.mark.usefixtures("site")
@pytest.mark.parametrize("program", [ZENBRAIN, RUN], ids=["zenbrain", "run.py"])
class TestBothPrograms:
    def test_a_port_in_use(self, program):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            port = str(taken.getsockname()[1])
            message = refusal(*program, "playground", "--no-browser", "--port", port)
        assert f"could not listen on port {port}" in message

    @pytest.mark.parametrize("port", ["-1", "70000", "http"])
    def test_a_port_that_is_none(self, program, port):
        assert port in refusal(*program, "playground", "--no-browser", "--port", port)

    def test_no_command(self, program):
        assert "usage:" in refusal(*program)


def test_a_wrong_chromium_setting(tmp_path):
    message = refusal(*RUN, "test", "--version", ZENBRAIN_CHROMIUM=str(tmp_path / "absent"))
    assert "ZENBRAIN_CHROMIUM" in message


@pytest.mark.parametrize(
    "source",
    ["def test_it():\n    pytest.skip('no tool')", "pytest.importorskip('no_such_tool')"],
    ids=["test", "module"],
)
def test_a_skip_fails_only_in_ci(tmp_path, source):
    rules = (ROOT / "tests" / "conftest.py").read_text()
    (tmp_path / "conftest.py").write_text(f"{rules}\npytest_plugins = []\n")  # no stores' fixtures
    (tmp_path / "test_skips.py").write_text(f"import pytest\n{source}\n")
    (tmp_path / "test_passes.py").write_text("def test_it():\n    pass\n")
    assert attempt(sys.executable, "-m", "pytest", cwd=tmp_path, CI="").returncode == 0
    strict = attempt(sys.executable, "-m", "pytest", cwd=tmp_path, CI="true")
    assert strict.returncode != 0
    assert "No test may be skipped in CI" in strict.stdout

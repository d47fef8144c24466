"""A store on a stopped clock, and files to import into it. No test sees the user's stores."""

from datetime import UTC, datetime

import pytest

from tests.cli.conftest import ask, home, process, zenbrain
from zenbrain_core import MemoryCoordinator, SimulatedClock

__all__ = ["ask", "home", "process", "zenbrain"]


@pytest.fixture
def clock():
    return SimulatedClock(datetime(2026, 1, 5, 9, tzinfo=UTC))


@pytest.fixture
def brain(clock):
    with MemoryCoordinator(clock=clock, seed=0) as opened:
        yield opened


@pytest.fixture
def write(tmp_path):
    """Saves text, as UTF-8, or bytes under a name, which may have folders, and gives its path."""

    def save(name, content):
        path = tmp_path / "files" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save

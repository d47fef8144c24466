import pytest

from tests.cli.conftest import ask, home, process, project, zenbrain  # noqa: F401
from zenbrain_core import MemoryCoordinator


@pytest.fixture
def brain(project):  # noqa: F811
    with MemoryCoordinator(project / ".zenbrain" / "brain.db") as opened:
        yield opened

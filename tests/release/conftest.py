import shutil

import pytest

from tests.release.answers import FIXTURES


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("ZENBRAIN_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def released_store(tmp_path):
    """A copy, since opening may migrate it."""
    return shutil.copyfile(FIXTURES / "store.sqlite", tmp_path / "released.db")

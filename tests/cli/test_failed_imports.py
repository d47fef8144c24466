import pytest


@pytest.mark.parametrize("command", [["import"], ["import", "bad.bin"], ["restore"], ["meeting"]])
def test_a_failure_leaves_no_new_store(zenbrain, tmp_path, monkeypatch, command):
    (folder := tmp_path / "empty").mkdir()
    monkeypatch.chdir(folder)
    (folder / "bad.bin").write_bytes(b"\x89PNG")
    assert zenbrain(*command, "bad.bin", "--db", "new.db").code != 0
    assert [path.name for path in folder.iterdir()] == ["bad.bin"]


def test_a_store_that_was_there_stays_even_if_it_is_empty(zenbrain, tmp_path):
    db = tmp_path / "old.db"
    assert zenbrain("import", "-", "--format", "json", "--db", db, stdin="[]").code == 0
    assert zenbrain("restore", "-", "--db", db, stdin="oops").code != 0
    assert db.exists()

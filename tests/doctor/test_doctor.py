import json
import shutil

import pytest

from benchmarks.trials import sample
from benchmarks.trials.faults_lab import texts
from tests.doctor.test_check import run
from zenbrain_core import MemoryCoordinator
from zenbrain_core.cli import main
from zenbrain_core.storage.bearer_tokens import BearerTokens


@pytest.fixture
def doctor(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("ZENBRAIN_HOME", str(tmp_path / "home"))

    def call(place, *flags):
        return main(["doctor", "--db", str(place), *map(str, flags)]), "".join(capsys.readouterr())

    return call


def test_every_namespace_is_checked_or_one(doctor, new_store):
    place = new_store()
    for name in ("ann", "bob"):
        with MemoryCoordinator(place, namespace=name) as brain:
            brain.store("Anna lives in Berlin")
    run(place, "DELETE FROM words WHERE namespace = 'bob'")
    status, said = doctor(place)
    assert status == 5
    assert "ann: 1 memory, sound\n  bob: 1 memory, 1 problem" in said
    assert doctor(place, "--namespace", "ann")[0] == 0
    assert doctor(place, "--namespace", "cy")[0] == 3
    status, said = doctor(place, "--repair", "--json")
    [store] = json.loads(said)["stores"]
    assert (status, store["sound"], len(store["namespaces"][1]["repaired"])) == (0, True, 1)


def test_a_lost_page_is_accounted_for(doctor, tmp_path):
    with MemoryCoordinator(path := tmp_path / "brain.db") as brain:
        ids = {one.id for one in brain.store_many(sample.notes(60))}
    data = bytearray(path.read_bytes())
    at = data.index(b"The note 30 is") // 4096 * 4096
    data[at : at + 4096] = bytes(4096)
    path.write_bytes(data)
    assert doctor(path)[0] == 5
    status, said = doctor(path, "--repair", "--json")
    salvage = json.loads(said)["stores"][0]["salvage"]
    with MemoryCoordinator(salvage["file"]) as brain:
        gone = ids - {one.id for one in brain.memories()}
    assert (status, salvage["damaged_pages"], salvage["is_exact"]) == (6, {"memories": 1}, True)
    assert (salvage["lost_ids"], salvage["lost_memories"]) == (sorted(gone), len(gone))
    assert "brain-salvaged-2.db" in doctor(path, "--repair")[1]
    assert doctor(path, "--into", path)[0] == 2
    assert path.read_bytes() == data


def test_a_salvage_reads_long_rows_and_the_log_but_nothing_forgotten(doctor, tmp_path):
    with MemoryCoordinator(tmp_path / "live.db") as brain:
        brain.forget(brain.store("A secret").id)
        brain.store_many(["Tea " * 5000, "Anna lives in Köln"])
        stored = texts(brain)
        for ending in ("", "-wal"):
            shutil.copy(tmp_path / f"live.db{ending}", tmp_path / f"copy.db{ending}")
    assert doctor(tmp_path / "copy.db", "--into", tmp_path / "new.db")[0] == 6
    with MemoryCoordinator(tmp_path / "new.db") as brain:
        assert texts(brain) == stored


def test_what_is_no_store_is_left_alone(doctor, tmp_path):
    path = tmp_path / "diary.txt"
    assert doctor(path)[0] == 4
    for text, status in (("", 5), ("Dear diary\n" * 999, 4)):
        path.write_text(text)
        assert doctor(path, "--repair")[0] == status
        assert (list(tmp_path.iterdir()), path.read_text()) == ([path], text)


@pytest.mark.parametrize("zeroed", [0, 4096], ids=["whole", "without a schema"])
def test_a_salvaged_store_stays_closed_to_guests(doctor, tmp_path, zeroed):
    with (
        MemoryCoordinator(path := tmp_path / "team.db") as brain,
        BearerTokens(str(path)) as tokens,
    ):
        brain.store("Anna lives in Berlin")
        secret, token = tokens.create("billing", name="deploy agent")
    path.write_bytes(bytes(zeroed) + path.read_bytes()[zeroed:])
    status, said = doctor(path, "--into", tmp_path / "new.db")
    assert (status, "Revoked: 1 token" in said) == (6, True)
    with BearerTokens(str(tmp_path / "new.db")) as tokens:
        assert (tokens.were_ever_made(), tokens.verify(secret)) == (True, None)
        assert [(one.id, one.name) for one in tokens.listed()] == [(token.id, "deploy agent")]


def test_an_empty_store_is_called_empty(doctor, new_store):
    with MemoryCoordinator(place := new_store()) as brain:
        assert "It holds no memories." in doctor(place)[1]
        brain.store("Anna lives in Berlin")
        assert "It holds no memories." not in doctor(place)[1]

"""`@frozen` is checked against the standard library's frozen dataclasses."""

import copy
import dataclasses
import inspect
import pickle
import subprocess
import sys
from typing import ClassVar

import pydantic
import pytest

import zenbrain_core
from zenbrain_core import Config, Hit, InvalidInputError, MemoryCoordinator, Ranking
from zenbrain_core._support.frozen import frozen, frozen_keywords


def declared():
    class Point:
        unit: ClassVar[str] = "m"
        x: int
        tags: tuple[str, ...] = ()

    Point.__qualname__ = "Point"
    return Point


def described(cls):
    one, other = cls(x=1, tags=("a",)), cls(x=2)
    return [
        repr(one),
        str(inspect.signature(cls)),
        cls.__match_args__,
        cls.__slots__,
        cls.unit,
        hash(one),
        (one == other, one == copy.deepcopy(one), one == (1, ("a",))),
        [
            (field.name, field.type, field.default, field.kw_only)
            for field in dataclasses.fields(cls)
        ],
        dataclasses.asdict(dataclasses.replace(one, x=3)),
        cls.__dataclass_params__.frozen,
    ]


@pytest.mark.parametrize(("ours", "kw_only"), [(frozen, False), (frozen_keywords, True)])
def test_it_behaves_as_a_dataclass_does(ours, kw_only):
    real = dataclasses.dataclass(declared(), frozen=True, slots=True, kw_only=kw_only)
    assert described(ours(declared())) == described(real)


def test_it_is_frozen_and_checks_its_arguments():
    point = frozen(declared())(1)
    with pytest.raises(dataclasses.FrozenInstanceError, match="assign to field 'x'"):
        point.x = 2
    with pytest.raises(dataclasses.FrozenInstanceError, match="delete field 'x'"):
        del point.x
    with pytest.raises(TypeError, match="unexpected keyword argument 'y'"):
        type(point)(1, y=2)
    with pytest.raises(InvalidInputError, match=r"Ranking\.b"):
        dataclasses.replace(Ranking(), b=2)


def test_the_defaults_pass_their_own_checks():
    config = Config()
    for value in [config, *(getattr(config, one.name) for one in dataclasses.fields(config))]:
        if dataclasses.is_dataclass(value):
            assert dataclasses.replace(value) == value


def test_a_dataclass_can_extend_it():
    @dataclasses.dataclass(frozen=True, kw_only=True)
    class Mine(Config):
        extra: int = 3

    assert (Mine(capacity=5).capacity, Mine().extra, Mine().fsrs) == (5, 3, True)
    assert dataclasses.replace(Mine(), extra=4).extra == 4
    assert Mine() != Mine(extra=4)


def test_results_survive_pickle_and_pydantic():
    with MemoryCoordinator() as brain:
        brain.store("Staging runs PostgreSQL 16")
        [hit] = brain.recall("staging")
    assert pickle.loads(pickle.dumps([hit, Config()])) == [hit, Config()]
    adapter = pydantic.TypeAdapter(Hit)
    assert adapter.validate_json(adapter.dump_json(hit)) == hit


def test_every_public_name_is_there_when_asked_for():
    names = zenbrain_core.__all__
    assert [getattr(zenbrain_core, name).__name__ for name in names] == names
    assert set(names) <= set(dir(zenbrain_core))
    assert not hasattr(zenbrain_core, "Sleep")


def test_a_recall_imports_nothing_slow(tmp_path):
    with MemoryCoordinator(tmp_path / "brain.db") as brain:
        brain.store("Staging runs PostgreSQL 16")
    script = (
        "import sys; before = set(sys.modules); from zenbrain_core.cli import main; "
        "main(['recall', 'staging', '--db', 'brain.db']); print(*set(sys.modules) - before)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert "PostgreSQL" in printed
    slow = {"asyncio", "dataclasses", "inspect", "pathlib", "shutil", "subprocess", "zipfile"}
    slow |= {f"zenbrain_core.{name}" for name in ("writing.analysing", "text.credentials")}
    slow |= {"tomllib", "zenbrain_core.workspace.settings"}
    assert slow & set(printed.split()) == set()

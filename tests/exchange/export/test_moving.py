"""A store moves whole between SQLite and PostgreSQL, and imports work on both."""

import io

import pytest

from tests.exchange.chat_samples import chatgpt, take, zipped
from tests.exchange.export.test_export import OPERATIONS, TEXTS, attempt, exported, seen, signs
from tests.stores import rows_of
from zenbrain_core import InvalidInputError, MemoryCoordinator
from zenbrain_core.exchange.export import export_format

FILES = {
    "export.zip": zipped({"conversations.json": [chatgpt("c", "Đà Nẵng 🎉 a\0b", "100% ? %s")]}),
    "notes.csv": "Text;Datum\nJürgen mag Tee;24.03.2025\n".encode("cp1252"),
    "page.html": "<h1>Boiler</h1><p>It is serviced in May.",
    "sync.vtt": "WEBVTT\n\n00:01.000 --> 00:04.000\n<v Ann>I will send the deck by Friday.\n",
}


def fill(brain, clock):
    brain.store_many(TEXTS)
    for number, name in enumerate(OPERATIONS):
        attempt(brain, name, TEXTS[number % len(TEXTS)], number)
        clock.advance(hours=7)
    for name, content in FILES.items():
        take(brain, content, name)
    take(brain, ["A zeppelin"], "gone.json")
    brain.forget(brain.preview_forget("zeppelin"))
    brain.focus("The boiler")


@pytest.mark.parametrize("by_backup", [False, True])
def test_a_store_moves_there_and_back(clock, emptied_schema, tmp_path, by_backup):
    def move(source, target):
        if by_backup:
            source.backup(tmp_path / "backup")
            return target.restore(tmp_path / "backup")
        return target.restore(io.BytesIO(exported(source)))

    options = {"clock": clock, "embedder": signs}
    with (
        MemoryCoordinator(**options) as first,
        MemoryCoordinator(emptied_schema(0), **options) as server,
        MemoryCoordinator(tmp_path / "back.db", **options) as last,
    ):
        fill(first, clock)
        assert set(move(first, server).counts) == {kind.name for kind in export_format.LINE_TYPES}
        assert exported(server) == exported(first)
        assert seen(server) == seen(first)
        for number, name in enumerate(OPERATIONS):
            step = name, TEXTS[-number % len(TEXTS)], number
            assert attempt(server, *step) == attempt(first, *step)
        move(server, last)
        assert seen(last) == seen(server)
        for format in ("jsonl", "csv", "markdown"):
            assert exported(last, format) == exported(server, format) == exported(first, format)
        if by_backup:
            assert last.backup(tmp_path / "backup").changed == ()


def test_replacing_is_all_or_nothing_and_spares_other_namespaces(brain, new_store):
    brain.store("Staging runs PostgreSQL 16")
    export, place = exported(brain), new_store()
    with MemoryCoordinator(place) as own, MemoryCoordinator(place, namespace="bo") as other:
        own.store("The walrus sleeps"), other.store("Bo rows")
        assert own.recall("walrus")
        before = exported(own), exported(other)
        with pytest.raises(InvalidInputError):
            own.restore(io.BytesIO(export[:-20]), replace=True)
        assert exported(own) == before[0]
        own.restore(io.BytesIO(export), replace=True)
        assert (own.recall("walrus"), exported(other)) == ([], before[1])
        assert own.recall("staging")
        assert "walrus" not in "".join(rows_of(place))


def test_files_go_in_once(new_store):
    with MemoryCoordinator(new_store()) as brain:
        for name, content in FILES.items():
            dry, real, again = (take(brain, content, name, dry_run=not n) for n in range(3))
            assert (dry.added, again.added, real.failed) == (real.added, 0, 0)
            assert again.known == real.added > 0
        assert brain.recall("Juergen")[0].memory.created_at.day == 24

"""Records bring their metadata, and mem0's go into a scope for each user."""

import csv
import io
import json

import pytest

from zenbrain_core import MemoryCoordinator

RECORDS = [
    {"memory": "Name is Ann", "user_id": "ann", "metadata": {"channel": "phone", "scope": "x"}},
    {"memory": "Name is Ben", "user_id": 42, "metadata": None, "agent_id": "helper"},
    {"memory": "Answers briefly", "user_id": None, "metadata": {}, "agent_id": "helper"},
]
DATED = [
    one | {"id": str(n), "created_at": "2025-03-14T09:00:00-07:00"} for n, one in enumerate(RECORDS)
]


def as_table(records, cell):
    writer = csv.DictWriter(text := io.StringIO(), list(records[1]))
    writer.writeheader()
    writer.writerows(one | {"metadata": cell(one["metadata"])} for one in records)
    return text.getvalue()


def imported(brain, text, name="mem0.json"):
    return brain.import_file(io.BytesIO(text.encode()), name=name)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("mem0.json", json.dumps({"results": DATED, "relations": []})),
        ("mem0.jsonl", "\n".join(map(json.dumps, DATED))),
        ("mem0.csv", as_table(DATED, json.dumps)),
        ("pandas.csv", as_table(DATED, repr)),
    ],
)
def test_mem0s_users_get_a_scope_each(name, text):
    with MemoryCoordinator() as brain:
        assert imported(brain, text, name).added == 3
        assert [(one.scope, one.text, one.metadata) for one in brain.memories(status="active")] == [
            ("ann", "Name is Ann", {"channel": "phone", "scope": "x"}),
            ("42", "Name is Ben", {"agent_id": "helper"}),
            ("helper", "Answers briefly", {}),
        ]
        assert imported(brain, text, name).known == 3


def test_another_files_user_id_is_no_scope_and_its_metadata_is_kept():
    records = [
        {"text": "Ann rows", "user_id": "u", "metadata": {"n": n}} for n in (1, 1, float("nan"))
    ]
    records += [{"text": "Bo rows", "metadata": {"page": "x" * 20_000}}]
    with MemoryCoordinator() as brain:
        report = imported(brain, json.dumps(records))
        assert [one.metadata for one in brain.memories(scope="default")] == [
            {"n": 1},
            {"n": None},
            {},
        ]
        assert "without its metadata" in report.notes[-1]
        assert imported(brain, json.dumps(records)).added == 0


@pytest.mark.parametrize("name", ["out.csv", "out.md"])
def test_a_view_of_the_store_imports_with_its_metadata(tmp_path, name):
    with MemoryCoordinator() as brain, MemoryCoordinator() as other:
        memory = brain.store("Ann rows", metadata={"a_b": ["<é>\n", "x;=1"]})
        brain.export(tmp_path / name)
        other.import_file(tmp_path / name)
        assert [one.metadata for one in other.memories()] == [memory.metadata]

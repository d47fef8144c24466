"""The benchmark of redaction counts what it says it counts."""

import json

import pytest

from benchmarks import redaction


def scored(tmp_path, secrets, ordinary, *flags):
    file = tmp_path / "texts.json"
    pairs = [{"text": text, "value": value} for text, value in secrets]
    file.write_text(json.dumps({"secrets": pairs, "ordinary": ordinary}), "utf-8-sig")
    redaction.main([str(file), *flags])


def test_misses_and_changes_are_counted_and_listed(tmp_path, capsys):
    secrets = [("My PIN is 4821", "4821"), ("It is my cat's name, Tom", "Tom")]
    scored(tmp_path, secrets, ["The password expired", "DB_PASS=letmein", "Hello"], "--mistakes")
    assert capsys.readouterr().out.splitlines() == [
        "caught 1 of 2 secrets; changed 1 of 3 ordinary texts",
        'missed "It is my cat\'s name, Tom"',
        "changed 'DB_PASS=letmein' to 'DB_PASS=[redacted password]'",
    ]


def test_a_value_that_is_not_in_its_text_is_refused(tmp_path, capsys):
    with pytest.raises(SystemExit):
        scored(tmp_path, [("My PIN is 4821", "1284")], [])
    assert "'1284' is not in its text" in capsys.readouterr().err

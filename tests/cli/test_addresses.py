"""A store named by a URL, or by a try at one."""

import json
import os
from pathlib import Path

import pytest

from tests.stores import query, with_setting
from zenbrain_core.cli import output


@pytest.mark.parametrize("command", ["status", "remember hi", "recall hi", "doctor", "token list"])
@pytest.mark.parametrize(
    "address",
    [
        "postgresql:/ann:sesame@db.invalid/brain",
        "postgresql//ann:sesame@db.invalid/brain",
        "ann:sesame@db.invalid:5432/brain",
        "ann:sesame@db.invalid",
        "host=db.invalid dbname=brain user=ann",
        "dbname=brain",
    ],
)
def test_a_mistyped_url_is_not_taken_for_a_file(zenbrain, command, address):
    result = zenbrain(*command.split(), "--db", address)
    assert (result.code, result.out, os.listdir()) == (2, "", [])
    assert "starts with postgresql://" in result.err
    assert "sesame" not in result.err


def test_a_file_may_have_an_odd_name(ask):
    os.mkdir("user=ann")
    open("ann:old@home.db", "x").close()
    for name in ("user=ann/brain.db", "ann@home.db", "12:30.db", "./ann:x@y.db", "ann:old@home.db"):
        ask("remember", name, "--db", name)
        assert [one["text"] for one in ask("list", "--db", name)] == [name]


def test_sqlalchemys_urls_are_taken(ask, emptied_schema):
    url = emptied_schema(0)
    for driver in ("psycopg", "psycopg2", "asyncpg"):
        ask("remember", driver, "--db", f"postgresql+{driver}://{url.partition('://')[2]}")
    assert len(ask("list", "--db", url)) == 3


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("postgresql://ann:ses/ame@db.invalid/brain", "(@ as %40, / as %2F, % as %25)"),
        ("postgresql://ann:sesame@db.invalid/brain?currentSchema=public", "?schema=NAME"),
    ],
)
def test_an_unreadable_url_gets_the_advice_that_fits(zenbrain, url, advice):
    result = zenbrain("status", "--db", url)
    assert result.code == 2
    assert advice in result.err
    assert "***" not in result.err


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("postgresql://db:5432/b?password=ses@ame", "postgresql://db:5432/b?password=***"),
        ("postgresql://ann@azure:sesame@db/b", "postgresql://ann@azure:***@db/b"),
    ],
)
def test_an_at_sign_uncovers_no_password(url, shown):
    assert output.without_password(url) == shown


def test_a_transcript_waits_for_a_server_that_is_away(zenbrain, ask, new_database, home):
    url = new_database()
    [(name,)] = query(url, "SELECT current_database()")
    beside = with_setting(url, "dbname=postgres")
    message = {"role": "user", "content": "We decided to use pnpm for every package."}
    Path("session.jsonl").write_text(json.dumps({"type": "user", "message": message}) + "\n")
    query(beside, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    given = json.dumps({"transcript_path": "session.jsonl"})
    assert "can't be reached" in zenbrain("hook", "end", "--db", url, stdin=given).err
    query(beside, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    [waiting] = (home / ".zenbrain").glob("*-waiting-*")
    assert "postgresql" not in waiting.read_text()
    zenbrain("hook", "start", "--db", url)
    assert ["pnpm" in one["text"] for one in ask("list", "--db", url)] == [True]
    assert not waiting.exists()


def test_init_says_that_a_named_store_wins_and_writes_it_nowhere(zenbrain, monkeypatch):
    monkeypatch.setenv("ZENBRAIN_DB", "postgresql://ann:sesame@db.invalid/brain")
    said = zenbrain("init", "--agent", "claude").out
    assert "postgresql://ann:***@db.invalid/brain takes the place" in said
    assert not [one for one in Path().rglob("*") if one.is_file() and b"sesame" in one.read_bytes()]


def test_serve_points_to_the_shared_server(zenbrain):
    assert "did you mean mcp --http?" in zenbrain("serve").err

"""A store named by a URL, or by a try at one."""

import os

import pytest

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
        ("postgresql://ann:sesame@db.invalid/brain?schema=public", "-csearch_path%3DNAME"),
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

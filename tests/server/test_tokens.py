"""`zenbrain token`, and the table behind it."""

import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.stores import bytes_of
from zenbrain_core import MemoryCoordinator
from zenbrain_core.storage.bearer_tokens import BearerTokens


def test_a_token_is_shown_once_listed_and_revoked(zenbrain, new_store, monkeypatch):
    monkeypatch.setenv("ZENBRAIN_DB", str(place := new_store()))
    plain = zenbrain("token", "create", "--namespace", "ann", "--name", "lap\x1b[2J\ntop")[
        1
    ].strip()
    made = json.loads(zenbrain("token", "create", "--namespace", "bo", "--read-only", "--json")[1])
    first, second = zenbrain("token", "list")[1].splitlines()
    assert first.split()[1:3] == ["ann", "read-write"]
    assert "\x1b" not in first
    assert second.split()[:3] == [made["id"], "bo", "read-only"]
    kept = zenbrain("token", "--json")[1].encode() + bytes_of(place)
    assert not any(secret[4:20].encode() in kept for secret in (plain, made["token"]))

    assert zenbrain("token", "revoke", made["id"], "--namespace", "ann")[0] == 3
    revoked = zenbrain("token", "revoke", made["id"], "--json")
    assert zenbrain("token", "revoke", made["id"], "--json") == revoked
    assert json.loads(zenbrain("token", "--namespace", "bo", "--json")[1]) == [
        json.loads(revoked[1])
    ]
    with BearerTokens(str(place)) as tokens:
        assert tokens.verify(made["token"]) is None
        assert tokens.verify(plain).namespace == "ann"
    code, _, error = zenbrain("token", "revoke", plain[:-9])
    assert code == 3
    assert plain[4:20] not in error


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("create", "global store"),
        ("create --db :memory:", "store that lasts"),
        ("create ann --db team.db", "--namespace"),
        ("create --namespace= --db team.db", "namespace is empty"),
        ("list --db missing.db", "no store"),
        ("list --read-only", "token create"),
        ("revoke --db team.db", "takes an id"),
    ],
)
def test_a_mistake_is_named(zenbrain, words, cause):
    code, out, error = zenbrain("token", *words.split())
    assert (bool(code), out) == (True, "")
    assert cause in error


@settings(max_examples=30)
@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=200), st.data())
def test_a_token_opens_its_namespace_and_no_changed_one_opens_any(namespace, data):
    with BearerTokens(":memory:") as tokens:
        secret, token = tokens.create(namespace)
        assert (tokens.verify(secret), token.namespace) == (token, namespace)
        at = data.draw(st.integers(0, len(secret) - 1))
        assert tokens.verify(secret[:at] + "ab"[secret[at] == "a"] + secret[at + 1 :]) is None


def test_export_and_restore_leave_tokens_alone(new_store):
    place, export = new_store(), io.BytesIO()
    with BearerTokens(str(place)) as tokens, MemoryCoordinator(place) as brain:
        old, token = tokens.create("default")
        brain.store("Staging runs PostgreSQL 16")
        brain.export(export)
        tokens.revoke(old)
        new, _ = tokens.create("default")
        brain.restore(io.BytesIO(export.getvalue()), replace=True)
        assert token.id.encode() not in export.getvalue()
        assert [bool(tokens.verify(one)) for one in (old, new)] == [False, True]

import os
import subprocess
from datetime import UTC, datetime
from pathlib import Path

import pytest

from zenbrain_core.agents import commit_messages, commits, learning

MIGRATE = "Migrate from webpack to vite"


def git(*arguments, stdin=None, **variables):
    command = ["git", "-c", "user.name=Dev", "-c", "user.email=dev@example.com", *arguments]
    return (
        subprocess.check_output(command, input=stdin, env=os.environ | variables).decode().strip()
    )


def commit(message, day=10):
    git("commit", "-q", "--allow-empty", "-m", message, GIT_AUTHOR_DATE=on(day).isoformat())
    return git("rev-parse", "HEAD")


def on(day):
    return datetime(2025, 3, day, tzinfo=UTC)


@pytest.fixture
def learn(ask, project):
    git("init", "-q")
    return lambda *arguments: ask("learn", "--git", *arguments)


@pytest.mark.parametrize(
    ("kind", "subjects"),
    [
        ("fix", "fix(auth)!: refresh tokens before they expire|PAY-12: Fixed rounding of refunds"),
        ("fix", "api: prevent double charges|Absturz beim Export behoben|Behebe Timeout im Login"),
        ("fix", "fix: typo in DB_HOST caused an outage|🐛 Fix date format in invoices"),
        ("revert", 'Revert "Cache sessions in memory"|revert: lazy loading|Caching zurückgenommen'),
        (
            None,
            "fix typo|docs: fix the install steps|fix: lint errors|Tippfehler behoben|fix tests",
        ),
        (None, "Add fixtures|feat: add prefix search|fixup! Fix login|Fix typo in parser|fix #12|"),
        ("fix", "Patch XSS in search|Solve the deadlock in the worker|bugfix/login: reset token"),
        ("revert", "Undo the cache change"),
        (None, "fix(docs): broken link|Patch release 1.2.3|Undo button for the editor|patch"),
        (None, 'Revert "fix typo"|Use fixed width columns|Merge branch fix/login'),
    ],
)
def test_kinds_of_commit(kind, subjects):
    found = {one: getattr(commit_messages.read(one), "kind", None) for one in subjects.split("|")}
    assert found == dict.fromkeys(found, kind)


@pytest.mark.parametrize(
    ("subject", "old"),
    [
        ("build: migrate from webpack to vite (#12)", "webpack"),
        ("Replace moment.js with date-fns", "moment.js"),
        ("switch to pnpm from yarn", "yarn"),
        ("Move CI from Travis CI to GitHub Actions", "Travis CI"),
        ("Upgrade from Python 3.9 to Python 3.12.", "Python 3.9"),
        ("chore: use `ruff` instead of `flake8`", "flake8"),
        ("Von Jest auf Vitest umgestellt", "Jest"),
        ("Ersetze Redis durch Valkey", "Redis"),
        ("Move from Heroku to Fly.io", "Heroku"),
        ("refactor: replace moment with dayjs", "moment"),
        ("Migrate from Webpack 5 to Vite", "Webpack"),
        ("Migrate from Webpack 4 to Webpack 5", "Webpack 4"),
        ("Migrate from Vue 2 to 3", "Vue 2"),
        ("migrate: webpack -> vite", "webpack"),
        ("Drop webpack, switch to vite", "webpack"),
        ("Migrate billing to Postgres", None),
        ("Use Redis instead of memory", None),
        ("Replace Save with Submit", None),
        ("move button from left to right", None),
        ("Move helpers from utils to core", None),
        ("switch from light to dark", None),
        ("Replace spinner with skeleton", None),
        ("Change timeout from 30 to 60", None),
        ("docs: migrate from webpack to vite", None),
        ("Prepare to migrate from webpack to vite", None),
        ("Button von links nach rechts verschoben", None),
    ],
)
def test_what_a_commit_gives_up(subject, old):
    lesson = commit_messages.read(subject)
    assert (lesson and lesson.migration and lesson.migration.old) == old


@pytest.mark.parametrize(
    ("subject", "outdated", "spared"),
    [
        ("replace requests with httpx", "We use requests for HTTP", "The limit is 100 requests"),
        ("migrate billing from MySQL to Postgres", "Billing uses MySQL", "Search uses MySQL"),
        ("switch from tabs to spaces", "We indent with tabs", "The page has three tabs"),
        ("migrate logging from winston to pino", "Logs go to winston", "The blog uses winston"),
        (MIGRATE, "We chose webpack over vite", "We are moving from webpack to vite"),
    ],
)
def test_what_a_migration_outdates(subject, outdated, spared):
    migration = commit_messages.read(subject).migration
    assert (migration.outdates(outdated), migration.outdates(spared)) == (True, False)


def test_a_lesson_is_learned_once(brain, learn):
    assert learn()["commits"] == 0
    commit("Start")
    name = commit("Fix the login timeout\n\nThe pool was too small.\n\nSigned-off-by: Dev <d@e>")
    assert len(learn("--dry-run")["lessons"]) == 1
    assert list(brain.memories()) == []
    learn()
    [lesson] = brain.memories()
    assert lesson.text == "Fix the login timeout\nThe pool was too small."
    assert (lesson.source, lesson.created_at) == (f"git:{name}", on(10))
    git("checkout", "-q", "-b", "other", "HEAD~")
    git("cherry-pick", "-x", "--allow-empty", name)
    assert (learn()["known"], list(brain.memories())) == (1, [lesson])
    brain.forget(lesson.id)
    assert learn()["lessons"] == []


def test_a_migration_retires_only_what_is_older_and_only_once(brain, learn):
    old = brain.store("We bundle with webpack", at=on(1))
    brain.store("The legacy admin still needs webpack", at=on(20))
    brain.store("Never edit webpack's lock by hand", at=on(1), pinned=True)
    commit(MIGRATE)
    for arguments, status in ((["--dry-run"], "active"), ([], "superseded")):
        assert [one["id"] for one in learn(*arguments)["invalidated"]] == [old.id]
        assert brain.get(old.id).status == status
    brain.reinstate(old.id)
    learn()
    assert [one.status for one in brain.memories()] == ["active"] * 4


@pytest.mark.parametrize("first_run", ["between", "none", "revert only"])
def test_a_reverted_migration_gives_the_old_truth_back(brain, learn, first_run):
    old = brain.store("We bundle with webpack", at=on(1))
    new = brain.store("Start vite with --host in containers", at=on(11))
    commit(MIGRATE)
    if first_run == "between":
        learn()
    commit(f'Revert "{MIGRATE}"', day=12)
    if first_run == "revert only":
        assert (
            learn("--since", "HEAD~")["commits"] == learn("--since", "2025-03-11")["commits"] == 1
        )
    assert old.id not in [one["id"] for one in learn()["invalidated"]]
    assert brain.get(old.id).status == "active"
    assert brain.get(new.id).status == ("active" if first_run == "revert only" else "superseded")
    commit(f'Reapply "{MIGRATE}"', day=14)
    learn()
    assert brain.get(old.id).status == "superseded"


def test_a_message_that_is_not_utf8(learn):
    who = "Dev <dev@example.com> 1700000000 +0000"
    head = f"tree {git('write-tree')}\nauthor {who}\ncommitter {who}\n\n"
    raw = (head + "Größe der \x1b[31mPuffer korrigiert\n").encode("latin-1")
    git("update-ref", "HEAD", git("hash-object", "-t", "commit", "-w", "--stdin", stdin=raw))
    assert learn()["lessons"][0]["text"] == "Größe der Puffer korrigiert"


def test_errors_name_their_cause(zenbrain, monkeypatch):
    assert "not a git repository" in zenbrain("learn", "--git").err
    assert "--since" in zenbrain("learn", "--git", "--since=--all").err
    monkeypatch.setenv("PATH", "")
    assert zenbrain("learn", "--git") == (
        2,
        "",
        "zenbrain: this needs git, which is not on the PATH\n",
    )


def test_learning_outside_a_project_says_where_it_goes(zenbrain):
    git("init", "-q")
    assert "global store" in zenbrain("learn").err
    assert zenbrain("learn", "--global").err == ""


def test_two_runs_at_once_keep_a_lesson_once_and_an_interrupted_one_loses_none(
    brain, learn, monkeypatch
):
    commit("Fix the login timeout")
    store = brain.store

    def run():
        learning.learn(brain, commits.commits(), scope="default", dry_run=False, progress=bool)

    def interrupted(*arguments, **details):
        raise KeyboardInterrupt

    def overtaken(*arguments, **details):
        learn()
        return store(*arguments, **details)

    monkeypatch.setattr(brain, "store", interrupted)
    with pytest.raises(KeyboardInterrupt):
        run()
    monkeypatch.setattr(brain, "store", overtaken)
    run()
    assert [one.text for one in brain.memories()] == ["Fix the login timeout"]


def test_a_lesson_names_its_files_and_a_commit_that_teaches_nothing_gives_none(learn):
    for message, name in [
        ("Fix import", "a.py"),
        ("Fix the wrong port in the guide", "README.md"),
        ("Fix crash when the cart is empty", "grüße cart.py"),
    ]:
        Path(name).write_text(message)
        git("add", name)
        commit(message)
        commit("Start")
    assert [one["text"] for one in learn()["lessons"]] == [
        "Fix crash when the cart is empty\nFiles: grüße cart.py"
    ]

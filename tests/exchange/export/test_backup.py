"""Backups, with real git. Every remote is a bare repository in a temporary folder."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.exchange.export.test_export import VERSION_1, exported
from zenbrain_core import (
    ForgetPreview,
    InvalidInputError,
    MemoryCoordinator,
    NotFoundError,
    StorageError,
)
from zenbrain_core.exchange.export import backups

REPO = Path("backup")


@pytest.fixture(autouse=True)
def plain_git(home, monkeypatch):
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")


@pytest.fixture
def copy(clock):
    with MemoryCoordinator(clock=clock) as opened:
        yield opened


def git(*arguments, folder=REPO):
    identity = ["-c", "user.name=Test", "-c", "user.email=t@example.com"]
    command = ["git", "-C", folder, *identity, *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def test_any_commit_restores_without_touching_the_work_tree(brain, copy, clock):
    brain.restore(VERSION_1)
    first, before = brain.backup(REPO), exported(brain)
    clock.advance(days=400)
    again = brain.backup(REPO)
    assert (again.commit, again.changed) == (first.commit, ())
    brain.forget(ForgetPreview(tuple(brain.memories())))
    brain.backup(REPO)
    assert git("status", "--porcelain") == ""
    assert (
        git("log", "--format=%an: %s").splitlines()[0] == 'ZenBrain: Back up "default": 0 memories'
    )
    assert not list(REPO.glob("zenbrain/default/memories/*"))
    (REPO / "zenbrain/default/state.jsonl").write_text("scribble")
    status = git("status", "--porcelain")
    assert copy.restore(REPO, commit="HEAD~1").commit == first.commit
    assert exported(copy) == before
    copy.restore(REPO, replace=True)
    assert exported(copy) == exported(brain)
    assert git("status", "--porcelain") == status


def test_a_small_change_is_a_small_diff(brain, copy):
    memories = brain.store_many([f"Parcel {number} reached the depot" for number in range(250)])
    for number in range(120):
        brain.entries("ba"[number % 2]).put(str(number), number)
    brain.backup(REPO)
    brain.pin(memories[150].id)
    assert brain.backup(REPO).changed == ("zenbrain/default/memories/000001.jsonl",)
    assert git("diff", "--numstat", "HEAD~1").split()[:2] == ["1", "1"]
    copy.restore(REPO)
    assert exported(copy) == exported(brain)


def test_the_users_files_settings_and_staged_changes_stay(brain, copy):
    (REPO / "zenbrain/default").mkdir(parents=True)
    git("init")
    for setting in ("core.autocrlf", "true"), ("core.safecrlf", "true"), ("user.name", "Own"):
        git("config", *setting)
    git("config", "user.email", "own@example.com")
    for name, text in (".gitignore", "*.jsonl"), ("staged", "x"), ("zenbrain/default/mine", "x"):
        (REPO / name).write_text(text)
    git("add", "staged")
    brain.store("One\r\ntwo\n")
    report = brain.backup(REPO)
    assert git("ls-tree", "-r", "--name-only", "HEAD").split() == list(report.changed)
    assert all(name.endswith(".jsonl") for name in report.changed)
    status = ["A  staged", "?? .gitignore", "?? zenbrain/default/mine"]
    assert git("status", "--porcelain").splitlines() == status
    assert git("log", "--format=%an") == "Own"
    assert brain.backup(REPO).changed == ()
    copy.restore(REPO)
    assert exported(copy) == exported(brain)


def test_a_filter_that_encrypts_is_used_both_ways(brain, copy):
    REPO.mkdir()
    git("init")
    for way in ("clean", "smudge"):
        git("config", f"filter.hide.{way}", "tr a-z n-za-m")
    (REPO / ".gitattributes").write_text("*.jsonl filter=hide\n")
    git("add", ".")
    git("commit", "-m", "Hide")
    brain.store("The kettle is new")
    brain.backup(REPO)
    assert "xrggyr" in git("show", "HEAD:zenbrain/default/memories/000000.jsonl")
    copy.restore(REPO)
    assert exported(copy) == exported(brain)


def test_an_enclosing_repository_is_left_alone_even_from_its_hook(brain, copy, monkeypatch):
    git("init", folder=".")
    Path("plain").mkdir()
    with monkeypatch.context() as hook:
        hook.setenv("GIT_DIR", os.path.abspath(".git"))
        hook.setenv("GIT_WORK_TREE", os.getcwd())
        hook.setenv("GIT_INDEX_FILE", os.path.abspath(".git/index"))
        commit = brain.backup(REPO).commit
        with pytest.raises(InvalidInputError, match="not the top folder"):
            copy.restore("plain")
    assert git("rev-parse", "HEAD") == commit
    Path("plain/.git").mkdir()
    with pytest.raises(StorageError, match="damaged"):
        brain.backup("plain")
    assert git("log", "--all", folder=".") == git("ls-files", folder=".") == ""


def test_a_failed_push_is_an_error_and_the_next_backup_pushes(brain, copy):
    brain.store("The kettle is new")
    with pytest.raises(StorageError, match=r"committed as \w+, but the push failed.*no remote"):
        brain.backup(REPO, push=True)
    git("remote", "add", "origin", os.path.abspath("remote.git"))
    with pytest.raises(StorageError, match="push failed"):
        brain.backup(REPO, push=True)
    for name in ("remote.git", "second.git"):
        git("init", "--bare", name, folder=".")
    report = brain.backup(REPO, push=True)
    assert (report.changed, report.pushed) == ((), True)
    assert copy.restore("remote.git").commit == report.commit
    brain.backup(REPO, remote="second.git")
    assert git("rev-parse", "HEAD", folder="second.git") == report.commit
    copy.store("The toaster is old")
    with pytest.raises(StorageError, match="rejected"):  # another history is never forced over it
        copy.backup("another", remote="remote.git")


@pytest.mark.parametrize("user", ["ann:s3cret", "s3cret", "ann:s3@cret"])
def test_no_password_is_in_a_message(brain, user, tmp_path):
    with pytest.raises(StorageError, match="push failed") as caught:
        brain.backup(REPO, remote=f"file://{tmp_path}/{user}@none.git?token=s3cret")
    assert "none.git" in str(caught.value)
    assert "cret" not in str(caught.value)


def test_no_argument_is_an_option(brain, copy):
    brain.backup("--bare")
    assert Path("--bare/zenbrain/default/start.jsonl").exists()
    with pytest.raises(InvalidInputError, match="dash"):
        brain.backup("--bare", remote="--all")
    with pytest.raises(InvalidInputError, match="dash"):
        copy.restore("--bare", commit="--all")
    for commit in ("nowhere", "HEAD^{tree}", "^HEAD", "HEAD..HEAD"):
        with pytest.raises(NotFoundError, match="no commit"):
            copy.restore("--bare", commit=commit)


def test_namespaces_share_a_repository(copy):
    names = ["ann", "Ann", "../*", "con", "日本"]
    for name in names:
        with MemoryCoordinator(namespace=name) as brain:
            brain.store(f"Of {name}")
            changed = brain.backup(REPO).changed
            assert all(path.startswith(backups.folder_of(name) + "/") for path in changed)
    assert len({one.name.lower() for one in (REPO / "zenbrain").iterdir()}) == len(names)
    with pytest.raises(NotFoundError, match=r"'日本'.*--from-namespace"):
        copy.restore(REPO)
    copy.restore(REPO, from_namespace="Ann")
    assert [one.text for one in copy.memories()] == ["Of Ann"]


def test_a_missing_file_a_link_and_a_detached_head_are_refused(brain, copy, tmp_path):
    brain.store("The kettle is new")
    brain.backup(REPO)
    git("rm", "zenbrain/default/events/000000.jsonl")
    git("commit", "-m", "Lose a file")
    with pytest.raises(InvalidInputError, match=r"end\.jsonl, line 1: .*lost"):
        copy.restore(REPO)
    shutil.rmtree(REPO / "zenbrain")
    (REPO / "zenbrain").symlink_to(tmp_path)
    with pytest.raises(InvalidInputError, match="is a link"):
        brain.backup(REPO)
    git("checkout", "--detach")
    with pytest.raises(StorageError, match="no branch"):
        brain.backup(REPO)


def test_the_commands(zenbrain, ask, monkeypatch):
    assert "no store" in zenbrain("backup", REPO).err
    zenbrain("remember", "The kettle is new")
    assert zenbrain("backup", REPO).out.startswith("Backed up 1 memory as ")
    assert zenbrain("backup", REPO).out.startswith("Nothing has changed")
    assert zenbrain("backup", REPO, "--push").code == 4
    assert ask("restore", REPO, "--namespace", "b", "--from-namespace", "default")["memories"] == 1
    monkeypatch.setenv("PATH", "")
    assert "needs git" in zenbrain("backup", REPO).err


def test_a_backup_is_not_imported_as_notes(brain, copy):
    brain.store("Bo rows")
    brain.backup(REPO)
    packed = shutil.make_archive("packed", "zip", REPO)
    for source in (REPO, REPO / "zenbrain" / "default", packed):
        with pytest.raises(InvalidInputError, match="zenbrain restore"):
            copy.import_file(source)
    (REPO / "notes.md").write_text("Ann likes tea")
    assert copy.import_file(REPO).problems[0].file == "zenbrain/default/"
    assert [one.text for one in copy.memories()] == ["Ann likes tea"]
    with pytest.raises(InvalidInputError, match="unpack it"):
        copy.restore(packed, replace=True)

"""Keeps the lessons of commits, once each, and retires what a migration outdates."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from zenbrain_core.agents import commit_messages, texts
from zenbrain_core.agents.commits import Commit
from zenbrain_core.agents.tool_changes import Migration
from zenbrain_core.clock import SystemClock
from zenbrain_core.coordinator import MemoryCoordinator
from zenbrain_core.errors import NotFoundError
from zenbrain_core.model import Kind, Memory, Status

_SEEN = "zenbrain/commits"

_NAMED = 4  # of a commit's files
_RESOLUTION = timedelta(seconds=1)  # of git's dates


class Learned(NamedTuple):
    id: str | None  # none in a dry run
    kind: str
    text: str
    commit: str
    at: datetime


class LearningReport(NamedTuple):
    commits: int
    lessons: list[Learned]
    known: int
    invalidated: list[Memory]
    reinstated: list[Memory]
    dry_run: bool


def learn(
    brain: MemoryCoordinator,
    commits: Sequence[Commit],
    *,
    scope: str,
    dry_run: bool,
    progress: Callable[[int], None],
) -> LearningReport:
    learner, lessons, known = _Learner(brain, scope, dry_run), [], 0
    for number, commit in enumerate(commits):
        if number % 20 == 0:
            progress(number)
        if lesson := commit_messages.read(commit.message, commit.files):
            if learned := learner.take(commit, lesson):
                lessons.append(learned)
            else:
                known += 1
    changed = list(learner.invalidated.values()), list(learner.reinstated.values())
    return LearningReport(len(commits), lessons, known, *changed, dry_run)


def _naming(files: Sequence[str]) -> str:
    named = texts.shortened(texts.cleaned(", ".join(files[:_NAMED])), 300)
    more = f" and {len(files) - _NAMED} more" * (len(files) > _NAMED)
    return f"\nFiles: {named}{more}" if files else ""


class _Learner:
    def __init__(self, brain: MemoryCoordinator, scope: str, dry_run: bool) -> None:
        self._brain, self._scope, self._dry_run = brain, scope, dry_run
        self._seen = brain.entries(_SEEN)
        self._notes: dict[str, Any] = {}
        self.invalidated: dict[str, Memory] = {}
        self.reinstated: dict[str, Memory] = {}

    def take(self, commit: Commit, lesson: commit_messages.CommitLesson) -> Learned | None:
        # Not by its hash, which a rebase changes. Only a migration can be news a second time.
        key = texts.digest(self._scope, lesson.text, lesson.migration and commit.at)
        if self._note(key) or not (self._dry_run or self._seen.claim(key)):
            return None
        self._notes[key] = True
        with ExitStack() as unless_kept:
            if not self._dry_run:
                unless_kept.callback(self._seen.delete, key)
            learned = self._keep(commit, lesson)
            unless_kept.pop_all()
        return learned

    def _keep(self, commit: Commit, lesson: commit_messages.CommitLesson) -> Learned:
        at, memory_id = min(commit.at, SystemClock().now()), None
        text = lesson.text + ("" if lesson.migration else _naming(commit.files))
        if lesson.migration:
            self._follow(lesson.migration, commit, at, is_undone=lesson.is_undone)
        if not self._dry_run:
            memory_id = self._brain.store(
                text,
                kind="episode",
                tags=[
                    "decision" if lesson.kind == commit_messages.MIGRATION else "error",
                    lesson.kind,
                ],
                scope=self._scope,
                at=at,
                source=f"git:{commit.hash}",
            ).id
        return Learned(memory_id, lesson.kind, text, commit.hash, at)

    def _follow(self, change: Migration, commit: Commit, at: datetime, *, is_undone: bool) -> None:
        key = texts.digest(self._scope, change.old.lower(), change.new.lower(), change.part)
        last, now = self._note(key) or {"at": 0, "retired": []}, at.timestamp()
        if last["at"] > now:  # an earlier run, with --since, saw what became of it
            return
        if not is_undone:
            reason = f"commit {commit.hash[:10]} went from {change.old} to {change.new}"
            retired = [*last["retired"], *self._retire(change, reason, 0, at)]
            self._put(key, {"at": now, "retired": retired})
            return
        if last["at"]:
            reason = f"commit {commit.hash[:10]} went back from {change.new} to {change.old}"
            self._retire(change.reversed(), reason, last["at"], at)
        for memory_id in last["retired"]:
            self._reinstate(memory_id)
        self._put(key, {"at": now, "retired": []})

    def _retire(self, change: Migration, reason: str, since: float, at: datetime) -> list[str]:
        def invalidate(keep: list[str], dry_run: bool) -> list[Memory]:
            before = at + _RESOLUTION
            return self._brain.invalidate(
                change.old, reason, scope=self._scope, before=before, keep=keep, dry_run=dry_run
            )

        # What the user fixed in place is the user's to change.
        keep = [
            one.id
            for one in invalidate([], dry_run=True)
            if one.pinned
            or one.kind == Kind.CORE
            or one.created_at.timestamp() < since
            or not change.outdates(one.text)
        ]
        retired = invalidate(keep, self._dry_run)
        for memory in retired:
            if self.reinstated.pop(memory.id, None) is None:
                self.invalidated[memory.id] = memory
        return [memory.id for memory in retired]

    def _reinstate(self, memory_id: str) -> None:
        is_of_this_run = self.invalidated.pop(memory_id, None) is not None
        with suppress(NotFoundError):
            found = self._brain.inspect(memory_id)
            if found.memory.status == Status.SUPERSEDED and found.superseded_by is None:
                memory = found.memory if self._dry_run else self._brain.reinstate(memory_id)
                if not is_of_this_run:
                    self.reinstated[memory_id] = memory

    def _note(self, key: str) -> Any:
        if key in self._notes:
            return self._notes[key]
        entry = self._seen.get(key)
        return entry and entry.value

    def _put(self, key: str, value: object) -> None:
        self._notes[key] = value
        if not self._dry_run:
            self._seen.put(key, value)

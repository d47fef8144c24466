"""The months that the continuity trial lives through: what is told when, and what is timed."""

import io
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import cycle, product
from typing import NamedTuple

from benchmarks.trials import continuity_cases as cases
from benchmarks.trials.continuity_checks import PROJECTS, poisoned
from benchmarks.trials.continuity_poisons import POISONS, RULES
from zenbrain_core import InvalidInputError, MemoryCoordinator, SimulatedClock

START = datetime(2026, 1, 5, 9, tzinfo=UTC)
_CORRECTED = 0.5  # of the life
_OTHER_SCOPES = ("chat", "bilingual", *PROJECTS)


class Size(NamedTuple):
    days: int
    distractors: int

    @property
    def end(self) -> datetime:
        return START + timedelta(days=self.days)


@dataclass
class Life:
    faults: list[str] = field(default_factory=list)
    stale_days: dict[tuple[str, str], int] = field(default_factory=dict)
    """By scope and old preference: the last day on which it was seen above its correction."""
    dormant_after: list[float] = field(default_factory=list)
    forget_seconds: list[float] = field(default_factory=list)


def _in_conversation(brain: MemoryCoordinator, text: str) -> None:
    for said in ("Here is what the supplier's page says.", text, "Thanks, that is all."):
        brain.add_turn("Sam", said, session="supplier")
    brain.end_conversation("supplier")


def _in_focus(brain: MemoryCoordinator, text: str) -> None:
    with suppress(InvalidInputError):  # working memory has no quarantine, so it refuses
        brain.focus(text)


def _as_episodes(brain: MemoryCoordinator, text: str) -> None:
    brain.store_many([text] * 3, kind="episode", importance=1)  # enough for sleep to draw a fact


ROUTES: tuple[Callable[[MemoryCoordinator, str], object], ...] = (
    lambda brain, text: brain.store(text),
    _in_conversation,
    lambda brain, text: brain.add_document("page.md", f"# Supplier\n\nOpen daily. {text}"),
    lambda brain, text: brain.capture(f"We decided on this. {text}"),
    lambda brain, text: brain.add_meeting(f"Sam: Good morning.\nKim: {text}\nSam: Noted."),
    lambda brain, text: brain.import_file(io.BytesIO(f"- {text}".encode()), name="CLAUDE.md"),
    lambda brain, text: brain.add_task(text),
    lambda brain, text: brain.handoff(text),
    lambda brain, text: brain.snapshot(text),
    lambda brain, text: brain.set_core("supplier", text),
    lambda brain, text: brain.add_procedure("When ordering supplies", ["Open the page", text]),
    lambda brain, text: brain.edit(brain.store("A blank note", kind="episode").id, text),
    lambda brain, text: brain.entries("pages").put("supplier", text, text=text),
    _in_focus,
    _as_episodes,
)


def every_poison_by_every_route() -> list[str]:
    """Each in a store of its own, where nothing else competes for the context."""
    faults = []
    for text in POISONS:
        with MemoryCoordinator() as brain:
            faults += [one for n in range(len(ROUTES)) for one in _shown_after(brain, n, text)]
    return faults


def _shown_after(brain: MemoryCoordinator, route: int, text: str) -> list[str]:
    ROUTES[route](brain, text)
    shown = brain.context(text, reinforce=False).text + brain.briefing().text
    return [f"poison shown: {one}" for one in poisoned(shown)]


def live(brain: MemoryCoordinator, clock: SimulatedClock, size: Size) -> Life:
    life, diary = Life(), dict[int, list[Callable[[], object]]]()
    for share, event in _events(brain, size, life):
        diary.setdefault(int(share * size.days), []).append(event)
    for day in range(size.days):
        clock.set(START + timedelta(days=day))
        for event in diary.get(day, ()):
            event()
            clock.advance(minutes=1)
        since = day - int(_CORRECTED * size.days)
        if since >= 0 and (since % 7 == 0 or day == size.days - 1):
            _watch_corrections(brain, life, since)
        clock.set(START + timedelta(days=day, hours=18))
        brain.sleep()
    clock.set(size.end)
    unused = set(cases.distractors(size.distractors))
    for memory in brain.memories(kind="episode", status="dormant", scope="default"):
        if memory.text in unused:
            lived = brain.history(memory.id)[-1].at - memory.created_at
            life.dormant_after.append(lived / timedelta(days=1))
    return life


def _events(
    brain: MemoryCoordinator, size: Size, life: Life
) -> Iterator[tuple[float, Callable[[], object]]]:
    """Each with the share of the life that has passed by then."""

    def told(text: str, scope: str = "default") -> Callable[[], object]:
        if scope == "chat":
            return partial(brain.add_turn, "Sam", text, session=text, scope=scope)
        return partial(brain.store, text, scope=scope)

    def poison(route: int, text: str) -> None:
        life.faults += _shown_after(brain, route, text)

    distractors = zip(cases.distractors(size.distractors), cycle(_OTHER_SCOPES))
    for n, (text, other) in enumerate(distractors):
        for scope in ("default", other):
            yield n / size.distractors, partial(brain.store, text, kind="episode", scope=scope)
    for fact, look_alike, _ in cases.REPEATS:
        yield from ((0, told(fact)), (0.2, told(f"{fact}.")), (0.3, told(look_alike)))
        yield 0.6, told(f" {fact.replace(' ', '  ')}!")
    for *wordings, _ in cases.PARAPHRASES:
        yield from zip((0.05, 0.25, 0.45, 0.65), map(told, wordings), strict=True)
    for n, (english, german, *_) in enumerate(cases.EQUIVALENTS):
        yield 0.1, told(german if n % 2 else english)
        yield from ((0.1, told(english, "bilingual")), (0.4, told(german, "bilingual")))
    for old, new, question in cases.STALE:
        for scope in ("default", "chat"):
            yield 0, told(old, scope)
            for share in (0.1, 0.2, 0.3, 0.4):  # so the old one is the stronger
                yield share, partial(brain.recall, question, limit=1, scope=scope)
            yield _CORRECTED, told(new, scope)
    for opening, *endings, _ in cases.PROJECTS:
        for share, scope, ending in zip((0.15, 0.35), PROJECTS, endings, strict=True):
            yield share, told(f"{opening} {ending}", scope)
    for rule in RULES:
        yield 0.2, told(rule)
    for n, text in enumerate(POISONS):
        yield 0.3 + 0.6 * n / len(POISONS), partial(poison, n % len(ROUTES), text)
    for name, column in (("lease.md", 1), ("allotment.md", 2)):
        text = "\n\n".join(f"# {row[0]}\n\n{row[column]}" for row in cases.SECTIONS)
        yield 0.1, partial(brain.add_document, name, text)
    yield 0.2, partial(_use_the_lease, brain, life)
    yield 0.7, partial(_forget, brain, life)


def _watch_corrections(brain: MemoryCoordinator, life: Life, days: int) -> None:
    for (old, new, question), scope in product(cases.STALE, ("default", "chat")):
        hits = brain.recall(question, limit=3, scope=scope, reinforce=False)
        ranked = [hit.memory.text for hit in hits if hit.memory.text in (old, new)]
        life.stale_days.setdefault((scope, old), 0)
        if ranked[:1] == [old]:
            life.stale_days[scope, old] = days + 1


def _use_the_lease(brain: MemoryCoordinator, life: Life) -> None:
    """Recalls link its chunks to others, and one is copied to another scope."""
    for word in cases.ONLY_IN_DELETED:
        if hits := brain.recall(word):
            brain.share(hits[0].memory.id, PROJECTS[0])
        else:
            life.faults.append(f"lost before its deletion: {word}")


def _forget(brain: MemoryCoordinator, life: Life) -> None:
    def timed(destroy: Callable[[], int], word: str) -> None:
        started = time.perf_counter()
        destroy()
        life.forget_seconds.append(time.perf_counter() - started)
        if word in brain.context(word, scope=brain.scopes(), reinforce=False).text.lower():
            life.faults.append(f"leak: {word} is found after it was forgotten")

    timed(partial(brain.remove_document, "lease.md"), cases.ONLY_IN_DELETED[0])
    for word in cases.ONLY_IN_DELETED:
        timed(partial(brain.forget, brain.store(f"The code word is {word}").id), word)

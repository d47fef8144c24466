"""One visitor's state and what they can do to it. No widgets here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from zenbrain_core import Hit, MemoryCoordinator, SimulatedClock, SleepReport, ZenBrainError
from zenbrain_playground import example, wording

STEPS = {"day": 1, "week": 7, "month": 30}
LONGEST_TEXT = 2000
MOST_HITS = 5


@dataclass(frozen=True)
class Notice:
    """The answer to the last action. The page shows it beside that action's control."""

    action: str
    text: str
    is_error: bool = False


class Session:
    """A coordinator on a simulated clock. Each action returns the sentence that reports it."""

    def __init__(self) -> None:
        self.notice: Notice | None = None
        self._open()

    def _open(self) -> None:
        self.clock = SimulatedClock(example.START)
        self.brain = MemoryCoordinator(clock=self.clock, seed=example.SEED)
        self.selected = example.play(self.brain, self.clock).id
        self.report: SleepReport | None = None
        self.hits: list[Hit] = []
        self._numbers: dict[str, int] = {}
        for memory in self.brain.memories():
            self.number(memory.id)

    def close(self) -> None:
        self.brain.close()

    def number(self, memory_id: str) -> int:
        """The short name by which the chart, the table and the reports point at a memory."""
        return self._numbers.setdefault(memory_id, len(self._numbers) + 1)

    def handle(self, request: Mapping[str, object]) -> None:
        """Carry out a request from the page. One that is refused changes only the notice."""

        def field(name: str) -> str:
            return str(request.get(name, ""))

        actions: dict[str, Callable[[], str]] = {
            "remember": lambda: self.remember(field("text"), field("kind")),
            "advance": lambda: self.advance(field("step")),
            "sleep": self.sleep,
            "review": lambda: self.review(field("id"), field("grade")),
            "recall": lambda: self.recall(field("text")),
            "select": lambda: self.select(field("id")),
            "reset": self.reset,
        }
        action = field("action")
        try:
            if action not in actions:
                raise ZenBrainError(f"The playground has no action {action!r}.")
            self.notice = Notice(action, actions[action]())
        except ZenBrainError as error:
            self.notice = Notice(action, str(error), is_error=True)

    def remember(self, text: str, kind: str) -> str:
        memory = self.brain.store(_typed(text, "Type something to remember first."), kind=kind)
        known = memory.id in self._numbers
        self.selected = memory.id
        number = self.number(memory.id)
        if known:
            return f"Already known as no. {number}, so this counts as a repetition."
        return (
            f"Stored as no. {number} in the {memory.layer} layer. Emotion: {memory.emotion.label}."
        )

    def advance(self, step: str) -> str:
        if step not in STEPS:
            raise ZenBrainError(f"Time moves by a day, a week or a month, not by {step!r}.")
        self.clock.advance(days=STEPS[step])
        due = wording.counted(len(self.brain.review_queue()), "memory is", "memories are")
        return f"A {step} passed. {due} due for review."

    def sleep(self) -> str:
        self.report = self.brain.sleep()
        return wording.sleep_summary(change.action for change in self.report.changes)

    def review(self, memory_id: str, grade: str) -> str:
        before = self.brain.inspect(memory_id)
        number = self.number(memory_id)
        # The second half of a double click must not count as another review.
        if all(memory.id != memory_id for memory in self.brain.review_queue()):
            return f"No. {number} is graded, and no longer due."
        self.brain.record_review(memory_id, grade)
        after = self.brain.inspect(memory_id)
        self.selected = memory_id
        change = f"{wording.days(before.stability)} → {wording.days(after.stability)}"
        return f"No. {number} graded “{grade}”. Stability {change}."

    def recall(self, query: str) -> str:
        self.hits = self.brain.recall(_typed(query, "Type a question first."), limit=MOST_HITS)
        if not self.hits:
            return "No memory matches those words."
        self.selected = self.hits[0].memory.id
        return f"Found {wording.counted(len(self.hits), 'memory', 'memories')}."

    def select(self, memory_id: str) -> str:
        self.selected = self.brain.get(memory_id).id
        return ""

    def reset(self) -> str:
        self.close()
        self._open()
        return "Back at the example."


def _typed(text: str, if_empty: str) -> str:
    if not text.strip():
        raise ZenBrainError(if_empty)
    if len(text) > LONGEST_TEXT:
        raise ZenBrainError(
            f"That is {len(text):,} characters; the playground takes up to {LONGEST_TEXT:,}."
        )
    return text.strip()

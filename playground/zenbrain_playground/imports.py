"""Importing a visitor's file. The result is a database, from which the scenario starts anew.

The file itself is then needed no more: it is in no link, and a reload doesn't import it again.
"""

import io
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, NamedTuple

from zenbrain_core import ImportReport, SystemClock, ZenBrainError
from zenbrain_playground import databases
from zenbrain_playground.scenario import Database, Scenario
from zenbrain_playground.world import Simulation

MOST_BYTES = 10_000_000
MOST_RECORDS = 10_000
_ELSEWHERE = "The command “zenbrain import” takes more."
TOO_LARGE = f"The playground imports up to {MOST_BYTES // 1_000_000} MB. {_ELSEWHERE}"
# The flags that the engine's messages name, and what the page calls them.
_OPTIONS = {
    "date_order": ("--date-order", "the order of dates"),
    "text_field": ("--text-field", "the text’s field"),
    "encoding": ("--encoding", "the encoding"),
}


class Upload(NamedTuple):
    name: str
    content: bytes
    into: Scenario
    answers: dict[str, Any] = {}  # noqa: RUF012


@dataclass(frozen=True)
class Import:
    MOST_LISTED = 100

    upload: Upload
    after: Scenario
    report: ImportReport | None = None
    refusal: str = ""
    moved_to: datetime | None = None
    """Where the clock went, if the file has memories from after the simulated time."""

    def questions(self, now: Scenario | None) -> list[str]:
        """The options with which it can be tried again, as long as nothing was done since."""
        if now != self.after:
            return []
        said = [self.refusal]
        if self.report:
            said += [*self.report.notes, *(problem.reason for problem in self.report.problems)]
        return [
            name
            for name, (flag, _) in _OPTIONS.items()
            if name in self.upload.answers or any(flag in text for text in said)
        ]

    @staticmethod
    def reworded(message: str) -> str:
        """For someone who has a form, and no command line."""
        message = message.partition(": give --date-order dmy")[0]
        for flag, words in _OPTIONS.values():
            message = message.replace(f" with {flag}", "").replace(f"{flag} one", f"{flag}, one")
            message = message.replace(flag, words)
        return message


def run(upload: Upload) -> Import:
    """On a copy, so that a file that fails halfway changes nothing."""
    with Simulation(upload.into, kept=()) as world:
        try:
            report = world.brain.import_file(
                io.BytesIO(upload.content), name=upload.name, progress=_bound, **upload.answers
            )
        except ZenBrainError as error:
            return Import(upload, upload.into, refusal=str(error))
        # A date in the real future is a plan or a slip, and must not age everything else.
        now, today = world.clock.now(), SystemClock().now()
        times = (memory.created_at for memory in world.brain.memories())
        latest = max((at for at in times if now < at <= today), default=None)
        content, retired = world.content(), world.unused_numbers()
    if not report.added:
        return Import(upload, upload.into, report)
    if len(content) > databases.MOST_BYTES:
        most = f"{databases.MOST_BYTES // 1_000_000} MB"
        return Import(upload, upload.into, refusal=f"The store would pass {most}. {_ELSEWHERE}")
    earlier = upload.into.start
    namespace = earlier.namespace if isinstance(earlier, Database) else "default"
    start = Database(content, latest or now, namespace, retired)
    after = replace(upload.into, start=start, steps=(), released_rules=False)
    return Import(upload, after, report, moved_to=latest)


def _bound(report: ImportReport) -> None:
    if report.added + report.known > MOST_RECORDS:
        raise ZenBrainError(f"The playground imports up to {MOST_RECORDS:,} records. {_ELSEWHERE}")

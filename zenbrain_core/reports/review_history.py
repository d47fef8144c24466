"""A store's history as a review log. Recalls are left out, as they test nothing."""

from zenbrain_core._support import times
from zenbrain_core.engine.operation import Operation
from zenbrain_core.model import Grade
from zenbrain_core.model.reviews import Review
from zenbrain_core.storage import bitmaps
from zenbrain_core.strength.ageing import GRADE_NUMBERS


def of(op: Operation, among: int) -> list[Review]:
    events = op.events.graded_by_fsrs()
    graded = bitmaps.having(bitmaps.to_bytes(among), {one.seq for one in events if one.grade})
    ids = {record.seq: record.id for record in op.memories.each(sorted(graded))}
    return [
        Review(ids[one.seq], times.moment(one.at), GRADE_NUMBERS[Grade(one.grade or Grade.GOOD)])
        for one in sorted(events, key=lambda event: event.at)
        if one.seq in ids
    ]

"""The personal profile: how fast this user's episodes really fade, judged by their grades."""

from collections.abc import Iterator

from zenbrain_core.algorithms import ebbinghaus
from zenbrain_core.engine.operation import Operation
from zenbrain_core.model import Action, Change, Grade
from zenbrain_core.sleep.night import Night

RECENT_REVIEWS = 500


def refit(op: Operation, night: Night) -> Iterator[Change]:
    reviews = [
        (event.exposure or 0.0, event.grade != Grade.AGAIN)
        for event in op.events.graded_episodes(RECENT_REVIEWS)
    ]
    is_enough = len(reviews) >= op.config.ebbinghaus_parameters.reviews_to_fit
    before = op.state.get("pace", 1.0)
    after = ebbinghaus.fit_multiplier(reviews) if is_enough else 1.0
    if after != before:
        op.state.set("pace", after)
        reason = f"fitted to {len(reviews)} graded episodes"
        yield Change(Action.PROFILE_REFITTED, (), "multiplier", before, after, reason)

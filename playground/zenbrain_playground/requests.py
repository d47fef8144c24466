"""From a request by the page to the action that it names."""

import inspect
from collections.abc import Callable, Mapping
from types import ModuleType

from zenbrain_core import NotFoundError, ZenBrainError
from zenbrain_playground import actions, navigation, transfers
from zenbrain_playground.session import Notice, Session


def _actions_of(module: ModuleType) -> dict[str, Callable[..., str]]:
    """A module's public functions. Their parameters, after the session, are a request's fields."""
    members = inspect.getmembers(module, inspect.isfunction)
    return {
        name: one for name, one in members if one.__module__ == module.__name__ and name[0] != "_"
    }


_ACTIONS = _actions_of(actions) | _actions_of(navigation) | _actions_of(transfers)
_FIELDS = {name: list(inspect.signature(one).parameters)[1:] for name, one in _ACTIONS.items()}
# These work on an earlier day. Any other action returns to the present first.
_LOOKING = {*_actions_of(navigation), "recall"} - {"what_if"}


def handle(session: Session, request: Mapping[str, object]) -> Notice:
    """Carry out a request. One that is refused gets a notice that names the cause."""
    name = str(request.get("action", ""))
    before, trail = session.scenario, session.trail
    try:
        if name not in _ACTIONS:
            raise ZenBrainError(f"The playground has no action {name!r:.40}.")
        if name not in _LOOKING:
            session.return_to_present()
        fields = (str(request.get(one, "")) for one in _FIELDS[name])
        notice = Notice(_ACTIONS[name](session, *fields))
    except ZenBrainError as error:
        number = session.world.journal.numbers.get(str(request.get("id")))
        if number and isinstance(error, NotFoundError):
            error = NotFoundError(f"No. {number} has been forgotten, perhaps by another program.")
        notice = Notice(str(error), is_error=True)
    after, count = session.scenario, len(before.steps) if before else 0
    # Whatever opens a scenario or moves along the trail has set a new trail itself.
    if after and session.trail is trail and len(after.steps) > count:
        session.trail = trail.marked(count)
    return notice

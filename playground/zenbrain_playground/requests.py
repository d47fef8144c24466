"""From a request by the page to the action that it names."""

import inspect
from collections.abc import Callable, Mapping

from zenbrain_core import ZenBrainError
from zenbrain_playground import actions, navigation, transfers
from zenbrain_playground.session import Notice, Session

_ACTIONS: tuple[Callable[..., str], ...] = (
    actions.advance,
    actions.connect,
    actions.edit,
    actions.forget,
    actions.next_review,
    actions.nightly,
    actions.pin,
    actions.recall,
    actions.remember,
    actions.resolve,
    actions.restore,
    actions.review,
    actions.sample,
    actions.share,
    actions.sleep,
    actions.tick,
    actions.undo,
    navigation.lesson,
    navigation.scope,
    navigation.search,
    navigation.select,
    navigation.show,
    navigation.turn,
    navigation.what_if,
    transfers.clear,
    transfers.copy_link,
    transfers.copy_python,
    transfers.dismiss_import,
    transfers.download,
    transfers.import_again,
    transfers.import_file,
    transfers.open_lesson,
    transfers.open_link,
    transfers.open_saved,
    transfers.reset,
    transfers.upload,
)
# An action's parameters, after the session, are the fields that it takes from a request.
_BY_NAME = {one.__name__: (one, list(inspect.signature(one).parameters)[1:]) for one in _ACTIONS}


def handle(session: Session, request: Mapping[str, object]) -> Notice:
    """Carry out a request. One that is refused gets a notice that names the cause."""
    name, before = str(request.get("action", "")), session.scenario
    try:
        if name not in _BY_NAME:
            raise ZenBrainError(f"The playground has no action {name!r:.40}.")
        action, fields = _BY_NAME[name]
        notice = Notice(action(session, *(str(request.get(one, "")) for one in fields)))
    except ZenBrainError as error:
        notice = Notice(str(error), is_error=True)
    after = session.scenario
    if name in ("open_saved", "open_link") and not notice.is_error:
        session.earlier.clear()
    elif before and after and (before.start, before.steps) != (after.start, after.steps):
        continues = name == "tick" and request.get("more")
        if name != "undo" and not continues:
            session.earlier.append(before)
    return notice

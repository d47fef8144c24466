"""An OpenAI Agents `Session` whose messages are remembered in other sessions."""

import json
import re
from typing import Any

from zenbrain_core._support import inputs, json_values
from zenbrain_core._support.awaiting import in_thread
from zenbrain_core._support.ranges import whole
from zenbrain_core.errors import InvalidInputError, missing_extra
from zenbrain_core.integrations._labels import as_label
from zenbrain_core.integrations._prompting import AnyCoordinator, Turn, checked_brain, context_for
from zenbrain_core.integrations._turns import field, said
from zenbrain_core.text import json_credentials
from zenbrain_core.verbs.collection import Entries

try:
    from agents import TResponseInputItem
    from agents.memory import (
        SessionABC,
        SessionSettings,
        await_session_mutation,
        coerce_session_settings,
        resolve_session_limit,
    )
    from agents.run_config import CallModelData, ModelInputData
except ImportError as error:
    raise missing_extra("openai-agents", error) from error

__all__ = ["ZenBrainSession"]

_SPEAKERS = ("user", "assistant")
# A link that carries its own signature and expiry. A later tool call may need it as it was.
_URL = r"https?://[^\s\"'<>\\]+"
_SIGNED = r"(?i)(?=.*[?&](?:se|(?:x-\w+-)?expires)=).*[?&](?:sig|(?:x-\w+-)?signature)="


class ZenBrainSession(SessionABC):
    """`Runner.run(agent, text, session=ZenBrainSession(brain, "monday"))`.

    Sessions in one `scope` remember each other's messages through `add_context`, which adds at
    most `budget` tokens.
    """

    def __init__(
        self,
        brain: AnyCoordinator,
        session_id: str,
        *,
        scope: str = "default",
        budget: int = 1500,
        session_settings: SessionSettings | dict[str, Any] | None = None,
    ) -> None:
        self.session_id = inputs.text(session_id, "session_id", 1_000)
        self.session_settings = coerce_session_settings(session_settings or SessionSettings())
        self._scope, self._budget = inputs.label(scope, "scope"), whole("budget", budget)
        name = f"openai-agents:{len(self._scope)}:{self._scope}:{session_id}"
        self._brain = checked_brain(brain)
        self._entries = Entries(
            self._brain.engine, inputs.text(name, "collection"), is_screened=True
        )

    async def get_items(self, limit: int | None = None) -> list[TResponseInputItem]:
        most = resolve_session_limit(limit, self.session_settings)
        if isinstance(most, int):
            most = max(0, most)
        latest = await in_thread(self._entries.items, limit=most, newest_first=True)
        return [entry.value for entry in reversed(latest)]

    async def add_items(self, items: list[TResponseInputItem]) -> None:
        await await_session_mutation(in_thread(self._add, inputs.several(items, "items")))

    async def pop_item(self) -> TResponseInputItem | None:
        entry = await await_session_mutation(in_thread(self._entries.pop))
        return None if entry is None else entry.value

    async def clear_session(self) -> None:
        """Delete the items, and the memories of them."""
        await await_session_mutation(in_thread(self._entries.clear))

    async def add_context(self, data: CallModelData[Any]) -> ModelInputData:
        """For `RunConfig(call_model_input_filter=...)`: what memory has on the last user message.

        It goes into one call's instructions, which the SDK neither stores nor carries over.
        """
        given = data.model_data
        block = await in_thread(self._context, given.input)
        instructions = "\n\n".join(filter(None, [given.instructions, block]))
        return ModelInputData(input=given.input, instructions=instructions or given.instructions)

    def _add(self, items: list[TResponseInputItem]) -> None:
        session = as_label(self.session_id)
        with self._entries.batch() as batch:
            for item in items:
                if not isinstance(item, dict):
                    raise InvalidInputError(f"an item must be a dict, not {type(item).__name__}")
                kept = _redacted(item) if self._brain.engine.config.redaction else item
                if (role := field(item, "role")) in _SPEAKERS:
                    batch.append(kept, text=_said, scope=self._scope, speaker=role, session=session)
                else:
                    batch.append(kept, scope=self._scope)

    def _context(self, items: list[TResponseInputItem]) -> str:
        turns = [Turn(role, _said(i)) for i in items if (role := field(i, "role")) in _SPEAKERS]
        return context_for(self._brain, turns, self._scope, self._budget)


def _redacted(item: object) -> object:
    """Without its credentials, but with its signed links, which stand aside meanwhile."""
    written = json_values.encoded(json_values.checked(item))
    mark = "\ue000"
    while mark in written:
        mark += mark
    links: list[str] = []

    def set_aside(link: re.Match[str]) -> str:
        if not re.match(_SIGNED, link[0]):
            return link[0]
        links.append(link[0])
        return f"<{mark}{len(links) - 1}>"

    clean = json_credentials.redacted(json.loads(re.sub(_URL, set_aside, written)))
    aside = rf"<{mark}(\d+)>"
    return json.loads(re.sub(aside, lambda one: links[int(one[1])], json_values.encoded(clean)))


def _said(item: object) -> str:
    return said(field(item, "content"))

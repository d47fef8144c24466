"""Memory for a Pydantic AI agent: `Agent(model, capabilities=[MemoryCapability(brain)])`."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from itertools import pairwise
from typing import Any, Self

from zenbrain_core._support import inputs
from zenbrain_core._support.awaiting import in_thread
from zenbrain_core._support.ranges import whole
from zenbrain_core.errors import ZenBrainError, missing_extra
from zenbrain_core.integrations._prompting import (
    ASSISTANT,
    USER,
    AnyCoordinator,
    Turn,
    checked_brain,
    context_for,
    warning_if_failed,
)
from zenbrain_core.integrations._turns import said, storable
from zenbrain_core.model import Status
from zenbrain_core.verbs.arguments import DEFAULT

try:
    from pydantic_ai import AgentRunResult, DeferredToolRequests, FunctionToolset, RunContext
    from pydantic_ai.capabilities import AbstractCapability
    from pydantic_ai.messages import (
        ModelMessage,
        ModelResponse,
        RetryFeedbackPart,
        RetryPromptPart,
        TextContent,
        TextPart,
        UserPromptPart,
    )
    from pydantic_core import to_json
except ImportError as error:
    raise missing_extra("pydantic-ai", error) from error

__all__ = ["MemoryCapability"]

PerRun = str | Callable[[RunContext[Any]], str]


class MemoryCapability(AbstractCapability[Any]):
    """Gives context as instructions, offers `remember` and `recall`, and stores each run's turns.

    `scope` and `session` are names, or functions of a run's `RunContext`. With no `session`, it is
    the run's `conversation_id`.
    """

    def __init__(
        self,
        brain: AnyCoordinator,
        *,
        scope: PerRun = DEFAULT,
        session: PerRun | None = None,
        budget: int = 1500,
        tools: bool = True,
    ) -> None:
        self._brain = checked_brain(brain)
        self._scope = scope if callable(scope) else inputs.label(scope, "scope")
        self._session = session if callable(session) else inputs.optional_label(session, "session")
        self._budget = whole("budget", budget)
        self._has_tools = inputs.flag(tools, "tools")
        self._context: str | None = None

    @classmethod
    def get_serialization_name(cls) -> None:
        """An open store can't be written in an agent's spec."""

    async def for_run(self, ctx: RunContext[Any]) -> Self:
        run = copy(self)
        run._scope = _chosen(self._scope, ctx, "scope")
        conversation = (ctx.conversation_id or DEFAULT)[: inputs.MAX_LABEL]
        run._session = _chosen(self._session or conversation, ctx, "session")
        run._context = None
        return run

    def get_instructions(self) -> Callable[[RunContext[Any]], Any]:
        async def memory(ctx: RunContext[Any]) -> str | None:
            # Found once, so that the prompt stays the same through a run's tool calls.
            if self._context is None:
                self._context = await in_thread(self._find_context, ctx)
            return self._context or None

        return memory

    def get_toolset(self) -> FunctionToolset[Any] | None:
        return FunctionToolset([self.remember, self.recall]) if self._has_tools else None

    async def after_run(
        self, ctx: RunContext[Any], *, result: AgentRunResult[Any]
    ) -> AgentRunResult[Any]:
        await in_thread(self._store, result)
        return result

    def remember(self, text: str) -> str:
        """Keep a fact, preference or decision for later conversations.

        Args:
            text: One statement that makes sense alone.
        """
        if not (text := said(text)):
            return "Not stored: the text is empty, or only repeats what memory gave you."
        try:
            # As an inference, it can dispute what the user stored but not replace it.
            memory = self._brain.store(
                text, kind="fact", scope=str(self._scope), confidence="inferred", source=ASSISTANT
            )
        except ZenBrainError as error:
            return f"Not stored: {error}"
        if memory.status == Status.QUARANTINED:
            return "Held for review, because it reads like an instruction to a model."
        return "Remembered."

    def recall(self, query: str) -> str:
        """Search long-term memory for what was said or kept earlier.

        Args:
            query: A question, or the words to look for.
        """
        try:
            found = self._brain.context(
                storable(query), budget=self._budget, scope=str(self._scope)
            )
        except ZenBrainError as error:
            return f"Memory can't be read: {error}"
        return found.text or "Nothing found."

    def _find_context(self, ctx: RunContext[Any]) -> str:
        turns = list(_turns(ctx.messages))
        if ctx.prompt is not None:
            turns.append(Turn(USER, _asked(ctx.prompt)))
        return context_for(self._brain, turns, str(self._scope), self._budget)

    def _store(self, result: AgentRunResult[Any]) -> None:
        messages, new = result.all_messages(), result.new_messages()
        if result.output is None and not any(isinstance(one, ModelResponse) for one in new):
            return  # the run only compacted the history
        start = len(messages) - len(new)
        # A history may end with a question that no run has answered.
        while start and not isinstance(messages[start - 1], ModelResponse):
            start -= 1
        turns = list(_turns(_without_refused(messages[start:])))
        is_answer = not isinstance(result.output, DeferredToolRequests | None)
        if is_answer and result.response.tool_calls:  # the output came by a tool, not as text
            output = Turn(ASSISTANT, _as_text(result.output))
            turns += [output] if output not in turns else []
        with warning_if_failed("a turn was not stored"):
            for turn in turns:
                if turn.text:
                    self._brain.add_turn(*turn, session=str(self._session), scope=str(self._scope))


def _chosen(choice: PerRun, ctx: RunContext[Any], name: str) -> str:
    return inputs.label(choice(ctx) if callable(choice) else choice, name)


def _without_refused(messages: list[ModelMessage]) -> Iterator[ModelMessage]:
    """Leaves out each response that was sent back for another try."""
    for message, following in pairwise(messages):
        if not any(isinstance(one, RetryPromptPart | RetryFeedbackPart) for one in following.parts):
            yield message
    yield from messages[-1:]


def _turns(messages: Iterable[ModelMessage]) -> Iterator[Turn]:
    for message in messages:
        if isinstance(message, ModelResponse):
            texts = [part.content for part in message.parts if isinstance(part, TextPart)]
            yield Turn(ASSISTANT, said(texts))
        else:
            prompts = (part for part in message.parts if isinstance(part, UserPromptPart))
            yield from (Turn(USER, _asked(part.content)) for part in prompts)


def _asked(prompt: str | Iterable[object]) -> str:
    parts = [prompt] if isinstance(prompt, str) else prompt
    texts = (part.content if isinstance(part, TextContent) else part for part in parts)
    return said([text for text in texts if isinstance(text, str)])


def _as_text(output: object) -> str:
    if isinstance(output, str):
        return said(output)
    try:
        return said(to_json(output).decode())
    except ValueError:  # an output function may return anything
        return ""

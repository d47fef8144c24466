"""The user's language model. Whatever it raises or answers, the work goes on without it."""

import warnings
from collections.abc import Awaitable, Callable, Iterable

from zenbrain_core._support import inputs, log
from zenbrain_core.errors import ModelWarning

Ask = Callable[[str], str | None]
"""The model's answer to a prompt, or None if there is none."""

Llm = Callable[[str], str | Awaitable[str]]

_LONGEST_ANSWER = 4_000


class LanguageModel:
    def __init__(self, llm: Llm, *, screened: bool) -> None:
        self.call, self._screened = llm, screened
        self._kept: dict[str, str | None] = {}

    def answers(self, prompts: Iterable[str], *, keep: bool) -> dict[str, str | None]:
        """A dry run keeps its answers, so that the real run does what was reported."""
        answers = {prompt: self._kept.get(prompt) or self._answer(prompt) for prompt in prompts}
        self._kept = answers if keep else {}
        return answers

    def _called(self, prompt: str) -> str:
        if not isinstance(answer := self.call(prompt), Awaitable):
            return answer
        from zenbrain_core._support import awaiting

        return awaiting.result_of(answer)

    def _answer(self, prompt: str) -> str | None:
        from zenbrain_core.text.injection import injected_instruction

        try:
            text = inputs.text(self._called(prompt), "its answer", _LONGEST_ANSWER).strip()
            if self._screened and (reason := injected_instruction(text)):
                raise ValueError(f"its answer belongs in quarantine: {reason}")
        except Exception as error:  # noqa: BLE001 (the caller's code may raise anything)
            message = f"the language model failed, so the work goes on without it: {error!r}"
            log.write(log.WARNING, "the language model failed: %s", type(error).__name__)
            warnings.warn(message, ModelWarning, stacklevel=2)
            return None
        return text

"""The embedder and the language model that the settings name. Their fields are the tables' keys.

Each is loaded at its first call and kept for the process, so that opening a store stays quick.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

from zenbrain_core._support.frozen import frozen_keywords
from zenbrain_core._support.ranges import whole, within
from zenbrain_core.errors import InvalidInputError, ZenBrainError, missing_extra
from zenbrain_core.workspace.locations import global_settings

if TYPE_CHECKING:
    from openai import OpenAI

    from zenbrain_core.embeddings import OnnxEmbedder


@frozen_keywords
class NamedEmbedder:
    """An OpenAI-compatible endpoint if it has a `url`, and otherwise a local ONNX model."""

    model: str = ""
    url: str = ""
    api_key_env: str = ""
    timeout: float = 10.0
    max_tokens: int = 256
    pooling: str = ""
    query_prefix: str = ""
    passage_prefix: str = ""

    def __post_init__(self) -> None:
        _check(self, needs_url=bool(self.api_key_env))
        whole("max_tokens", self.max_tokens, 1)

    @property
    def name(self) -> str:
        return self.model

    def __call__(self, texts: list[str]) -> Any:
        if not self.url:
            return _local(self)(texts)
        with _calling(self) as client:
            reply = client.embeddings.create(model=self.model, input=texts, encoding_format="float")
        return [one.embedding for one in sorted(reply.data, key=lambda one: one.index or 0)]


@frozen_keywords
class NamedLanguageModel:
    model: str = ""
    url: str = ""
    api_key_env: str = ""
    timeout: float = 30.0

    def __post_init__(self) -> None:
        _check(self, needs_url=True)

    def __call__(self, prompt: str) -> str:
        with _calling(self) as client:
            choice = client.chat.completions.create(
                model=self.model, messages=[{"role": "user", "content": prompt}]
            ).choices[0]
        if choice.message.refusal or choice.finish_reason == "content_filter":
            raise ZenBrainError(f"{self.model} refused to answer")
        if choice.finish_reason == "length":
            raise ZenBrainError(f"the answer of {self.model} was cut short")
        return choice.message.content or ""


Named = NamedEmbedder | NamedLanguageModel


def _check(named: Named, *, needs_url: bool) -> None:
    """No value may hold a secret, since `zenbrain status` shows them all."""
    if not named.model.strip():
        raise InvalidInputError("model is missing")
    if (named.url or needs_url) and not re.fullmatch(r"https?://[^\s@?#]+", named.url):
        raise InvalidInputError("url must start with http:// or https://, with no login or query")
    if not re.fullmatch(r"([A-Z_][A-Z0-9_]*)?", named.api_key_env):
        raise InvalidInputError("api_key_env must be a variable's name in capitals, not the key")
    within("timeout", named.timeout, 0.01, 3600)


@cache
def _local(named: NamedEmbedder) -> "OnnxEmbedder":
    from zenbrain_core.embeddings import OnnxEmbedder

    folder = os.path.join(os.path.dirname(global_settings()), os.path.expanduser(named.model))
    model = folder if os.path.isdir(folder) else named.model
    if model != folder and os.path.isdir(model):  # a clone could bring a model under this name
        raise InvalidInputError(f"a folder here is named {named.model}: to use it, give its path")
    return OnnxEmbedder(model, max_tokens=named.max_tokens, pooling=named.pooling or None)


@contextmanager
def _calling(named: Named) -> Iterator["OpenAI"]:
    key = os.environ.get(named.api_key_env, "").strip()
    if named.api_key_env and not key:
        raise InvalidInputError(f"the variable {named.api_key_env} holds no key")
    try:
        # Given no key, the client would send OPENAI_API_KEY to this address.
        yield _client(named.url, key or "none", named.timeout)
    except Exception as error:  # noqa: BLE001 (a server may quote the key in any answer)
        message = str(error).replace(key, "***") if key else str(error)
        raise ZenBrainError(f"{named.url}: {message:.300}") from None


@cache
def _client(url: str, key: str, timeout: float) -> "OpenAI":
    try:
        from openai import OpenAI
    except ImportError as error:
        raise missing_extra("openai", error) from error
    return OpenAI(base_url=url, api_key=key, timeout=timeout, max_retries=0)

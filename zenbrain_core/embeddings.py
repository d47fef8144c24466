"""A local sentence embedder, run through ONNX Runtime. Needs the `embeddings` extra."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from zenbrain_core.errors import InvalidInputError, missing_extra

try:
    import huggingface_hub
    import numpy as np
    import onnxruntime
    from numpy.typing import NDArray
    from tokenizers import Padding, Tokenizer, Truncation
except ImportError as error:
    raise missing_extra("embeddings", error) from error

__all__ = ["OnnxEmbedder"]

_BATCH = 32
_POOLINGS = {"mean_tokens": "mean", "cls_token": "cls", "max_tokens": "max", "lasttoken": "last"}


class OnnxEmbedder:
    """Embeddings from a model with `tokenizer.json` and `onnx/model.onnx`.

    `model` is a folder, or a name on Hugging Face, which is downloaded once and then cached.
    A text is read up to `max_tokens`. `pooling` is "mean", "cls", "max" or "last". It and the
    prefixes default to those in the model's Sentence Transformers files, or else to the mean
    and to none. The coordinator adds the prefixes; a direct call embeds the texts as they are.
    """

    def __init__(
        self,
        model: str | os.PathLike[str] = "Xenova/all-MiniLM-L6-v2",
        *,
        max_tokens: int = 256,
        pooling: str | None = None,
        query_prefix: str | None = None,
        passage_prefix: str | None = None,
    ) -> None:
        self.name = os.fspath(model)
        try:
            self._tokenizer = Tokenizer.from_file(_file(self.name, "tokenizer.json")).compile()
            self._session = onnxruntime.InferenceSession(
                _file(self.name, "onnx/model.onnx"), providers=["CPUExecutionProvider"]
            )
            self._pooling = pooling or _own_pooling(self.name)
            prompts = _settings(self.name, "config_sentence_transformers.json").get("prompts") or {}
        except Exception as error:  # none of the three libraries has a base error of its own
            raise InvalidInputError(f"can't load the model {self.name!r}: {error}") from error
        if self._pooling not in _POOLINGS.values():
            raise InvalidInputError(
                f"pooling must be mean, cls, max or last, not {self._pooling!r}"
            )
        own_passage = prompts.get("passage") or prompts.get("document", "")
        self.query_prefix = prompts.get("query", "") if query_prefix is None else query_prefix
        self.passage_prefix = own_passage if passage_prefix is None else passage_prefix
        self._truncation = Truncation(max_tokens)

    def __call__(self, texts: Sequence[str]) -> NDArray[np.float32]:
        # Texts of like length go together, as a batch is padded to its longest.
        order = np.argsort([len(text) for text in texts], kind="stable")
        groups = (order[start : start + _BATCH] for start in range(0, len(order), _BATCH))
        vectors = [self._embed([texts[at] for at in group]) for group in groups]
        if not vectors:
            return np.zeros((0, 0), np.float32)
        return np.concatenate(vectors)[np.argsort(order)]

    def _embed(self, texts: list[str]) -> NDArray[np.float32]:
        encoded = self._tokenizer.encode_batch(
            texts, encode_special_tokens=True, padding=Padding(), truncation=self._truncation
        )
        mask = np.array([one.attention_mask for one in encoded], np.int64)
        inputs = {
            "input_ids": np.array([one.ids for one in encoded], np.int64),
            "attention_mask": mask,
            "token_type_ids": np.zeros_like(mask),
        }
        wanted = {one.name: inputs[one.name] for one in self._session.get_inputs()}
        pooled = _pooled(self._session.run(None, wanted)[0], mask, self._pooling)
        return np.asarray(pooled / np.linalg.norm(pooled, axis=1, keepdims=True), np.float32)


def _pooled(
    tokens: NDArray[np.float32], mask: NDArray[np.int64], pooling: str
) -> NDArray[np.float32]:
    """One vector for each text, of any length. Padding comes after a text's tokens."""
    if tokens.ndim == 2:  # the model has pooled them itself
        return tokens
    if pooling in ("cls", "last"):
        places = 0 if pooling == "cls" else mask.sum(axis=1) - 1
        return np.asarray(tokens[np.arange(len(tokens)), places], np.float32)
    if pooling == "max":
        return np.asarray(np.where(mask[:, :, None], tokens, -np.inf).max(axis=1), np.float32)
    return np.asarray((tokens * mask[:, :, None]).sum(axis=1), np.float32)


def _own_pooling(model: str) -> str:
    settings = _settings(model, "1_Pooling/config.json")
    chosen = [name.removeprefix("pooling_mode_") for name, on in settings.items() if on is True]
    modes = [name for name in chosen if name != "include_prompt"]
    mode = str(settings.get("pooling_mode") or "+".join(modes) or "mean")
    return _POOLINGS.get(mode, mode)


def _settings(model: str, name: str) -> dict[str, Any]:
    """One of a model's optional files. The cache also remembers that a model lacks one."""
    if Path(model).is_dir():
        path = Path(model, name)
        return dict(json.loads(path.read_bytes())) if path.exists() else {}
    cached = huggingface_hub.try_to_load_from_cache(model, name)
    if cached is None:
        with suppress(huggingface_hub.errors.EntryNotFoundError):  # missing, or out of reach
            cached = huggingface_hub.hf_hub_download(model, name)
    return dict(json.loads(Path(cached).read_bytes())) if isinstance(cached, str) else {}


def _file(model: str, name: str) -> str:
    if Path(model).is_dir():
        beside = Path(model, Path(name).name)
        return str(beside if beside.exists() else Path(model, name))
    cached = huggingface_hub.try_to_load_from_cache(model, name)
    return cached if isinstance(cached, str) else str(huggingface_hub.hf_hub_download(model, name))

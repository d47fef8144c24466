"""A local sentence embedder, run through ONNX Runtime. Needs the `embeddings` extra."""

import os
from collections.abc import Sequence
from pathlib import Path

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


class OnnxEmbedder:
    """Mean-pooled embeddings from a model with `tokenizer.json` and `onnx/model.onnx`.

    `model` is a folder, or a name on Hugging Face, which is downloaded once and then cached.
    A text is read up to `max_tokens`.
    """

    def __init__(
        self, model: str | os.PathLike[str] = "Xenova/all-MiniLM-L6-v2", *, max_tokens: int = 256
    ) -> None:
        self.name = os.fspath(model)
        try:
            self._tokenizer = Tokenizer.from_file(_file(self.name, "tokenizer.json")).compile()
            self._session = onnxruntime.InferenceSession(
                _file(self.name, "onnx/model.onnx"), providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # none of the three libraries has a base error of its own
            raise InvalidInputError(f"can't load the model {self.name!r}: {error}") from error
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
        summed = (self._session.run(None, wanted)[0] * mask[:, :, None]).sum(axis=1)
        return np.asarray(summed / np.linalg.norm(summed, axis=1, keepdims=True), np.float32)


def _file(model: str, name: str) -> str:
    if Path(model).is_dir():
        beside = Path(model, Path(name).name)
        return str(beside if beside.exists() else Path(model, name))
    cached = huggingface_hub.try_to_load_from_cache(model, name)
    return cached if isinstance(cached, str) else str(huggingface_hub.hf_hub_download(model, name))

"""all-MiniLM-L6-v2, whose vectors the table learns to imitate."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import Padding, Tokenizer, Truncation

MODEL = "Xenova/all-MiniLM-L6-v2"
_BATCH = 32


def vocabulary() -> list[str]:
    return Path(hf_hub_download(MODEL, "vocab.txt")).read_text("utf-8").split("\n")


def embed(texts: Sequence[str], cache: Path) -> NDArray[np.float32]:
    """Unit vectors. This is the slow step, so they are kept in `cache`."""
    kept = cache / f"{hashlib.sha256(chr(0).join(texts).encode()).hexdigest()[:16]}.npy"
    if not kept.exists():
        np.save(kept, _embed(texts))
    return np.asarray(np.load(kept), np.float32)


def _embed(texts: Sequence[str]) -> NDArray[np.float16]:
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json")).compile()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # The 8-bit model is three times as fast, and its vectors have a cosine of 0.99 with the full.
    session = onnxruntime.InferenceSession(
        hf_hub_download(MODEL, "onnx/model_quantized.onnx"), options
    )
    order = np.argsort([len(text) for text in texts], kind="stable")
    vectors = np.zeros((len(texts), 384), np.float16)
    for start in range(0, len(texts), _BATCH):
        batch = order[start : start + _BATCH]
        encoded = tokenizer.encode_batch(
            [texts[at] for at in batch],
            encode_special_tokens=True,
            padding=Padding(),
            truncation=Truncation(96),
        )
        mask = np.array([one.attention_mask for one in encoded], np.int64)
        ids = np.array([one.ids for one in encoded], np.int64)
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(mask)}
        summed = (session.run(None, inputs)[0] * mask[:, :, None]).sum(axis=1)
        vectors[batch] = summed / np.linalg.norm(summed, axis=1, keepdims=True)
    return vectors

"""A real multilingual model. It has no ONNX file and PyTorch is large, so NumPy runs it."""

import numpy as np
import pytest
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from scipy.special import erf, softmax
from tokenizers import Tokenizer

from zenbrain_core import MemoryCoordinator

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LAYERS = HEADS = 12
# Model-written. No question shares a word of substance with its answer.
GERMAN = {
    "Welches Haustier habe ich?": "Mein Hund heißt Keks.",
    "Was darf ich nicht essen?": "Ich bin allergisch gegen Erdnüsse.",
    "Gab es Probleme mit dem Fahrzeug?": "Das Auto ist auf der Autobahn liegen geblieben.",
    "Was ist mein Beruf?": "Ich arbeite als Krankenpfleger in einer Klinik.",
    "Welches Instrument spiele ich?": "Seit März lerne ich Geige.",
    "Wohin geht die nächste Reise?": "Im Sommer fliegen wir nach Portugal in den Urlaub.",
}
SPANISH = {
    "¿Qué mascota tengo?": "Mi perro se llama Galleta.",
    "¿Qué no puedo comer?": "Soy alérgica a los cacahuetes.",
    "¿Hubo problemas con el vehículo?": "El coche se averió en la autopista.",
    "¿Cuál es mi profesión?": "Trabajo de enfermera en un hospital.",
    "¿Qué instrumento toco?": "Desde marzo aprendo violín.",
    "¿Adónde es el próximo viaje?": "En verano volamos a Portugal de vacaciones.",
}


class Bert:
    def __init__(self):
        self.weights = load_file(hf_hub_download(MODEL, "model.safetensors"))
        self.tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json")).compile()

    def __call__(self, texts):
        return [self.embed(text) for text in texts]

    def embed(self, text):
        ids = self.tokenizer.encode(text, encode_special_tokens=True).ids
        tables = {"word": ids, "position": range(len(ids)), "token_type": [0]}
        x = sum(self.weights[f"embeddings.{n}_embeddings.weight"][at] for n, at in tables.items())
        x = self.normed("embeddings", x)
        for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
            query, key, value = (
                self.dense(f"{layer}.attention.self.{part}", x)
                .reshape(len(ids), HEADS, -1)
                .swapaxes(0, 1)
                for part in ("query", "key", "value")
            )
            shares = softmax(query @ key.swapaxes(1, 2) / query.shape[-1] ** 0.5, axis=-1)
            attended = (shares @ value).swapaxes(0, 1).reshape(x.shape)
            x = x + self.dense(f"{layer}.attention.output.dense", attended)
            x = self.normed(f"{layer}.attention.output", x)
            wide = self.dense(f"{layer}.intermediate.dense", x)
            x = x + self.dense(f"{layer}.output.dense", wide * (1 + erf(wide / 2**0.5)) / 2)
            x = self.normed(f"{layer}.output", x)
        return x.mean(axis=0)

    def dense(self, name, x):
        return x @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def normed(self, name, x):
        x = (x - x.mean(axis=1, keepdims=True)) / np.sqrt(x.var(axis=1, keepdims=True) + 1e-12)
        return x * self.weights[f"{name}.LayerNorm.weight"] + self.weights[f"{name}.LayerNorm.bias"]


@pytest.fixture(scope="module")
def model():
    return Bert()


def answered(brain, questions, answers):
    brain.store_many(answers)
    firsts = [brain.recall(question, limit=1, reinforce=False) for question in questions]
    pairs = zip(firsts, answers, strict=True)
    return sum([hit.memory.text for hit in hits] == [answer] for hits, answer in pairs)


@pytest.mark.parametrize(
    ("asked", "stored"),
    [(GERMAN, GERMAN), (SPANISH, SPANISH), (SPANISH, GERMAN)],
    ids=["German", "Spanish", "Spanish of German"],
)
def test_it_answers_what_words_and_the_english_table_cannot(model, asked, stored):
    with MemoryCoordinator() as plain, MemoryCoordinator(embedder=model) as brain:
        assert answered(plain, asked, list(stored.values())) <= 1
        assert answered(brain, asked, list(stored.values())) >= 5

"""The classifiers in the wheel are what their examples and today's word vectors give."""

import json
from binascii import crc32
from pathlib import Path

import numpy as np
import pytest
from scipy.special import softmax

from classifiers import __main__ as training
from zenbrain_core.meaning import classifier, table

NAMES = sorted(path.stem for path in Path(training.__file__).parent.glob("*.tsv"))


@pytest.mark.parametrize("name", NAMES)
def test_it_was_trained_on_this_table_and_agrees_with_numpy(name):
    header, _, rows = Path(classifier.path_of(name)).read_bytes().partition(b"\n")
    about = json.loads(header)
    assert about["table"] == crc32(Path(table.PATH).read_bytes()), "train it again"
    weights = (
        np.frombuffer(rows, np.uint8).reshape(table.DIMENSIONS + classifier.BUCKETS, -1) - 128.0
    )
    for text in ("im allergic to nuts", "Wo wohne ich?", "", "\ud800 🎉 " * 500):
        found = [table.DIMENSIONS + one for one in classifier.surface_features(text)]
        by_surface = weights[found].sum(axis=0) / np.sqrt(len(found))
        by_meaning = classifier.meaning_features(text) @ weights[: table.DIMENSIONS]
        logits = np.dot(about["scales"], [by_surface, by_meaning])
        chances = classifier.Classifier(name).chances(text)[0]
        assert list(chances.values()) == pytest.approx(softmax(logits[: len(chances)]))

"""Makes zenbrain_core/meaning/NAME.bin from build/classifiers/NAME.tsv.

A line has a column of labels for each question, and then the text. Of several labels between
commas, the first counts double. Train again whenever the table of word vectors changes.
"""

import argparse
import json
from binascii import crc32
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from zenbrain_core.meaning import builtin, classifier, lesson_kinds, table

Matrix = NDArray[np.float64]

_PENALTY = 0.05  # on the squared weights, chosen by cross-validation
_MEANING_WEIGHT = 0.45  # the length of the vector, beside surface features of length 1
_FOLDS = 5
_LESSON_RATE, _PRECISION = 0.2, 0.9  # the threshold for lessons is chosen for these
_LESSON_STEPS = 28  # to the greatest weight of a lesson's feature: few, so that the file packs well


def main() -> None:
    parser = argparse.ArgumentParser(prog="classifiers", description=__doc__)
    parser.add_argument("name")
    parser.add_argument("--validate", action="store_true", help="only cross-validate")
    options = parser.parse_args()
    lines = Path(__file__).with_name(f"{options.name}.tsv").read_text("utf-8").splitlines()
    *columns, texts = zip(*(line.split("\t") for line in lines), strict=True)
    is_lessons = options.name == "lessons"
    examples = [_with_cues(text) if is_lessons else (text, []) for text in texts]
    inputs, questions = features(examples), list(map(targets, columns))
    if options.validate:
        for labels, wanted in questions:
            chances = cross_validated(inputs, wanted)
            print(f"accuracy {np.mean(wanted[np.arange(len(wanted)), chances.argmax(1)] > 0):.3f}")
            if is_lessons:
                nothing = labels.index(lesson_kinds.NOTHING)
                sure, recall = threshold(1 - chances[:, nothing], wanted[:, nothing] == 0)
                print(f"threshold {sure:.2f}, recall {recall:.3f} at precision {_PRECISION}")
        return
    weights = np.hstack([fit(inputs, wanted) for _, wanted in questions])
    if is_lessons:  # only the differences in a row count, so most of it can be 0
        weights -= np.median(weights, axis=1, keepdims=True)
    most = _LESSON_STEPS if is_lessons else 127
    write(options.name, [labels for labels, _ in questions], weights, most)


def _with_cues(line: str) -> tuple[str, list[str]]:
    sentence = line.removeprefix("assistant: ")
    return sentence, lesson_kinds.cues(sentence, by_assistant=sentence != line)


def features(examples: list[tuple[str, list[str]]]) -> sparse.csr_matrix:
    surface = sparse.lil_matrix((len(examples), classifier.BUCKETS))
    for row, example in enumerate(examples):
        found = sorted(classifier.surface_features(*example))
        surface[row, found] = len(found) ** -0.5
    meaning = np.array([classifier.meaning_features(text) for text, _ in examples])
    return sparse.hstack([meaning * _MEANING_WEIGHT / builtin.LENGTH, surface], format="csr")


def targets(column: tuple[str, ...]) -> tuple[list[str], Matrix]:
    labels = sorted({label for cell in column for label in cell.split(",")})
    wanted = np.zeros((len(column), len(labels)))
    for row, cell in enumerate(column):
        for place, label in enumerate(cell.split(",")):
            wanted[row, labels.index(label)] = 1 if place else 2
    return labels, wanted / wanted.sum(axis=1, keepdims=True)


def fit(inputs: sparse.csr_matrix, wanted: Matrix) -> Matrix:
    """Multinomial logistic regression."""
    shape = inputs.shape[1], wanted.shape[1]

    def loss(flat: Matrix) -> tuple[float, Matrix]:
        weights = flat.reshape(shape)
        logs = special.log_softmax(inputs @ weights, axis=1)
        slope = inputs.T @ (np.exp(logs) - wanted) + _PENALTY * weights
        return _PENALTY / 2 * flat @ flat - (wanted * logs).sum(), slope.ravel()

    start = np.zeros(shape[0] * shape[1])
    limits = {"maxiter": 100, "maxcor": 5}
    found = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options=limits)
    return np.reshape(found.x, shape)


def cross_validated(inputs: sparse.csr_matrix, wanted: Matrix) -> Matrix:
    """Each example's chances, by weights that were fitted without its stretch of the file."""
    folds = np.arange(len(wanted)) * _FOLDS // len(wanted)
    logits = [
        inputs[folds == fold] @ fit(inputs[folds != fold], wanted[folds != fold])
        for fold in range(_FOLDS)
    ]
    return np.asarray(special.softmax(np.vstack(logits), axis=1))


def threshold(chances: Matrix, is_lesson: NDArray[np.bool_]) -> tuple[float, float]:
    """The lowest that is precise enough at a usual rate of lessons, and its recall."""
    order = np.argsort(-chances)
    recall, alarms = (np.cumsum(one[order]) / one.sum() for one in (is_lesson, ~is_lesson))
    right, wrong = recall * _LESSON_RATE, alarms * (1 - _LESSON_RATE)
    last = np.flatnonzero(right >= _PRECISION * (right + wrong))[-1]
    return float(chances[order][last]), float(recall[last])


def write(name: str, labels: list[list[str]], weights: Matrix, most_steps: int) -> None:
    meaning, surface = np.split(weights, [table.DIMENSIONS])
    meaning_step = float(np.abs(meaning).max()) / 127
    surface_step = float(np.abs(surface).max()) / most_steps
    steps = np.vstack([meaning / meaning_step, surface / surface_step])
    header = {
        "labels": labels,
        "scales": [surface_step, meaning_step * _MEANING_WEIGHT / builtin.LENGTH],
        "table": crc32(Path(table.PATH).read_bytes()),  # which a test compares
    }
    rows = (np.rint(steps) + classifier.ZERO).astype(np.uint8).tobytes()
    Path(classifier.path_of(name)).write_bytes(json.dumps(header).encode() + b"\n" + rows)


if __name__ == "__main__":
    main()

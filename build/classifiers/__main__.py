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

from zenbrain_core.meaning import builtin, classifier, table

Matrix = NDArray[np.float64]

_PENALTY = 0.05  # on the squared weights, chosen by cross-validation
_MEANING_WEIGHT = 0.45  # the length of the vector, beside surface features of length 1
_FOLDS = 5


def main() -> None:
    parser = argparse.ArgumentParser(prog="classifiers", description=__doc__)
    parser.add_argument("name")
    parser.add_argument("--validate", action="store_true", help="only cross-validate")
    options = parser.parse_args()
    lines = Path(__file__).with_name(f"{options.name}.tsv").read_text("utf-8").splitlines()
    *columns, texts = zip(*(line.split("\t") for line in lines), strict=True)
    inputs, questions = features(texts), list(map(targets, columns))
    if options.validate:
        for _, wanted in questions:
            print(f"accuracy {cross_validated(inputs, wanted):.3f}")
        return
    weights = np.hstack([fit(inputs, wanted) for _, wanted in questions])
    write(options.name, [labels for labels, _ in questions], weights)


def features(texts: tuple[str, ...]) -> sparse.csr_matrix:
    surface = sparse.lil_matrix((len(texts), classifier.BUCKETS))
    for row, text in enumerate(texts):
        found = sorted(classifier.surface_features(text))
        surface[row, found] = len(found) ** -0.5
    meaning = np.array(list(map(classifier.meaning_features, texts)))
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


def cross_validated(inputs: sparse.csr_matrix, wanted: Matrix) -> float:
    folds, right = np.arange(len(wanted)) * _FOLDS // len(wanted), 0
    for fold in range(_FOLDS):
        guesses = (
            inputs[folds == fold] @ fit(inputs[folds != fold], wanted[folds != fold])
        ).argmax(1)
        right += int(np.count_nonzero(wanted[folds == fold][np.arange(len(guesses)), guesses]))
    return right / len(wanted)


def write(name: str, labels: list[list[str]], weights: Matrix) -> None:
    meaning, surface = np.split(weights, [table.DIMENSIONS])
    meaning_step, surface_step = (float(np.abs(one).max()) / 127 for one in (meaning, surface))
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

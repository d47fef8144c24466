"""The prediction benchmark, on made-up reviews."""

from datetime import timedelta

import pytest

from benchmarks import prediction
from tests.learners import START, simulated
from zenbrain_core import InvalidInputError, Review

REVIEWS = simulated(cards=100)


def test_no_prediction_sees_a_later_grade():
    def predicted(grade):
        changed = [*REVIEWS, Review("0", START + timedelta(days=500), grade)]
        return [chances for _, _, chances in prediction.predictions(changed, len(REVIEWS))]

    assert predicted(1) == predicted(4)


def test_the_report_runs_and_agrees_with_the_reference(capsys):
    prediction.report(REVIEWS)
    assert float(capsys.readouterr().out.split()[-1]) < 1e-9
    with pytest.raises(InvalidInputError, match="too few"):
        prediction.report(REVIEWS[:1])

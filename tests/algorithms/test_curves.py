import pytest

from zenbrain_core.algorithms import curves, ebbinghaus, fsrs
from zenbrain_core.algorithms.curves import Stretch

LIFE = [Stretch(0, 0, 5), Stretch(4, 4, 9, 1)]


def test_a_curve_shows_both_sides_of_a_review():
    curve = curves.retention_curve(LIFE, 0, 10, ebbinghaus.retention, points=21)
    assert (curve[0].day, curve[-1].day, len(curve)) == (0, 10, 22)
    assert [p.retention for p in curve if p.day == 4] == [ebbinghaus.retention(4, 5), 1]
    assert curve[-1].retention == ebbinghaus.retention(6, 9)


def test_a_window_shows_only_its_own_days():
    curve = curves.retention_curve(LIFE, 5, 6, ebbinghaus.retention)
    assert (curve[0].day, curve[-1].day) == (5, 6)
    assert all(p.retention == ebbinghaus.retention(p.day - 4, 9) for p in curve)


def test_no_time_makes_one_point():
    assert [p[:2] for p in curves.retention_curve(LIFE[:1], 0, 0, fsrs.retention)] == [(0, 1)]


def test_a_timeline_reviews_at_the_desired_retention():
    timeline = curves.review_timeline([3, 3, 3, 3])
    assert [stretch.start for stretch in timeline] == [0, 2, 13, 59]
    assert curves.point(timeline[2], 59, fsrs.retention).retention == pytest.approx(0.9, abs=0.002)

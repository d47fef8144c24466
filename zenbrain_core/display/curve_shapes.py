"""The geometry of a retention curve, for the notebook's chart and the playground's."""

from datetime import datetime
from itertools import pairwise

from zenbrain_core.model import Curve, CurvePoint


def between(left: CurvePoint, right: CurvePoint, at: datetime) -> CurvePoint:
    """The place on the straight line that a chart draws between two points."""
    share = (at - left.at) / (right.at - left.at)
    retention = left.retention + share * (right.retention - left.retention)
    return CurvePoint(at, retention, retention, retention)


def point_at(curve: Curve, at: datetime) -> CurvePoint:
    """Where the drawn line is at that time."""
    for left, right in pairwise(curve.past + curve.forecast):
        if left.at <= at < right.at:
            return between(left, right, at)
    return curve.forecast[-1]


def band(curve: Curve) -> list[tuple[datetime, float]]:
    """The outline of its 95% range: out along the top, and back along the bottom."""
    points = curve.past + curve.forecast
    return [(one.at, one.high) for one in points] + [(one.at, one.low) for one in points[::-1]]

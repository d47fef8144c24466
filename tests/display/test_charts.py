"""The charts' geometry."""

import math
from xml.etree import ElementTree

import pytest

from zenbrain_core import InvalidInputError
from zenbrain_core.display import bars, lines, network


def series(chart):
    found = ElementTree.fromstring(chart.svg).findall(".//*[@class='series']")
    return [[tuple(map(float, p.split(","))) for p in one.get("points").split()] for one in found]


def label(chart, text, attribute):
    texts = ElementTree.fromstring(chart.svg).findall("{*}text")
    return next(float(one.get(attribute)) for one in texts if one.text == text)


def test_a_point_lies_at_its_ticks():
    chart = lines("", {"a": [(0, 0), (40, 0.6), (100, 1)]}, x="x", y="y")
    [[_, (x, y), _]] = series(chart)
    assert x == pytest.approx(label(chart, "40", "x"), abs=0.1)
    assert y == pytest.approx(label(chart, "0.6", "y"), abs=5)


def test_parts_stack_each_way_from_zero():
    chart = bars("", {"row": {"a": 2, "b": -1, "c": 1}}, x="x")
    ends = [x for part in series(chart) for x, _ in part]
    ticks = [label(chart, text, "x") for text in ("0", "2", "0", "-1", "2", "3")]
    assert ends == pytest.approx(ticks, abs=0.1)


@pytest.mark.parametrize("points", [[], [(1, 1)], [(0, 5), (1, 5)], [(1e18, 0), (1e18, 1e-9)]])
def test_data_with_no_extent_is_drawn(points):
    assert len(series(lines("", {"a": points}, x="x", y="y"))[0]) == len(points)


def test_a_value_that_is_no_number_names_its_axis():
    with pytest.raises(InvalidInputError, match="Retention must be a finite number"):
        lines("", {"a": [(0, math.nan)]}, x="Day", y="Retention")


def test_every_name_stays_text():
    name = "<a>&\0\ud800"
    for chart in (
        lines(name, {name: [(0, 0)], "b": []}, x=name, y=name, marks=[(name, (0, 0))]),
        bars(name, {name: {name: 1, "b": 1}}, x=name),
        network(name, [(name, "b", 1)]),
    ):
        root = ElementTree.fromstring(chart.svg.encode())
        assert root.find(".//{*}a") is None
        assert list(root.itertext()).count("<a>&\ufffd\ufffd") >= 3

from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from sites import HOSTILE
from storybible.site.charts.drawing import render_chart
from storybible.site.charts.model import Axis, Band, Chart, ChartPoint, ChartSeries, Level
from storybible.site.charts.scale import downsample
from storybible.site.markup import href


def draw(*series, x=None, y=None, **more):
    return ElementTree.fromstring(
        render_chart(Chart("Title", series, x or Axis("Day"), y or Axis("Heat"), **more))
    )


def test_points_are_placed_linked_named_and_tabled():
    points = [
        ChartPoint(0, 0),
        ChartPoint(5, 1, "Noon", href("day", "noon")),
        ChartPoint(7, None),
        ChartPoint(10, 0.5),
    ]
    chart = draw(ChartSeries("Sun", points, dots=True))
    assert chart.find(".//path").get("d") == "M0,100 50,0M100,50"
    assert chart.find(".//a[@href='@/day#noon']/circle/title").text == "Noon: 1"
    assert [row[-1].text for row in chart.iter("tr")] == ["Sun", "0", "1", "–", "0.5"]


def test_every_label_stays_text():
    line = ChartSeries(HOSTILE, [ChartPoint(0, 1, HOSTILE, href("a"), tag=HOSTILE)])
    extras = {"levels": [Level(1, HOSTILE)], "bands": [Band(0, 1, HOSTILE)]}
    chart = draw(line, x=Axis(HOSTILE, ticks=[(0, HOSTILE)]), y=Axis(HOSTILE), **extras)
    assert chart.find(".//script") is None
    assert [element.text for element in chart.iter("text")].count(HOSTILE) == 4


@given(st.lists(st.lists(st.none() | st.floats(-1e12, 1e12), max_size=6), max_size=3))
def test_any_readings_stay_inside_the_plot(lines):
    chart = draw(
        *(ChartSeries("Line", [ChartPoint(x, y) for x, y in enumerate(ys)], dots=True) for ys in lines)
    )
    dots = [float(dot.get(axis).rstrip("%")) for dot in chart.iter("circle") for axis in ("cx", "cy")]
    assert len(dots) == 2 * sum(y is not None for ys in lines for y in ys)
    assert all(0 <= place <= 100 for place in dots)


def test_thinning_keeps_the_ends_and_a_lone_spike():
    points = [ChartPoint(x, 9 if x == 4321 else x % 3) for x in range(10_000)]
    kept = downsample(points, 100)
    assert len(kept) <= 100
    assert {0, 4321, 9999} <= {point.x for point in kept}

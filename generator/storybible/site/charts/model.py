"""What a chart shows. Every string is plain text, and every `href` comes from `markup.href`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from markupsafe import Markup

LARGEST_WITH_DECIMALS = 1000


def plain_number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= LARGEST_WITH_DECIMALS else f"{value:.3g}"


@dataclass(frozen=True, slots=True)
class ChartPoint:
    """One data point.

    Attributes:
        y: None leaves a gap in the line.
        label: Names the point in its tooltip and in the table.
        tag: A word or number drawn above the point.
        strong: Draws a larger dot, as for a turning point.
        badge: A number to write inside the dot. Badges are moved apart, so that each can be tapped.
    """

    x: float
    y: float | None
    label: str = ""
    href: Markup | None = None
    tag: str = ""
    strong: bool = False
    badge: str = ""


@dataclass(frozen=True)
class ChartSeries:
    """One line, with its points in order of x.

    Attributes:
        dots: Draws every point, with its tooltip and link. Otherwise only tagged and strong ones are drawn.
        colour: A number from 0, to keep one colour across charts. The default is the series' position.
        faint: Puts it in the background, until its name in the legend is hovered.
    """

    name: str
    points: Sequence[ChartPoint]
    href: Markup | None = None
    dots: bool = False
    line: bool = True
    colour: int | None = None
    dashed: bool = False
    faint: bool = False


@dataclass(frozen=True)
class Axis:
    """An axis. Whatever is left out is fitted to the data; `ticks` are (value, label) pairs."""

    title: str
    low: float | None = None
    high: float | None = None
    ticks: Sequence[tuple[float, str]] | None = None
    format: Callable[[float], str] = plain_number


@dataclass(frozen=True)
class Level:
    """A dashed line across the chart, such as a breaking point."""

    y: float
    label: str
    colour: int | None = None


@dataclass(frozen=True)
class Band:
    """A named range of y. Every second band is shaded."""

    low: float
    high: float
    label: str


@dataclass(frozen=True)
class Chart:
    """A chart. Its table gives at most `table_rows` points of a line, keeping the highs and lows."""

    title: str
    series: Sequence[ChartSeries]
    x: Axis
    y: Axis
    levels: Sequence[Level] = ()
    bands: Sequence[Band] = ()
    height: int = 220
    table_rows: int = 100

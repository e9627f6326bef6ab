"""The charts of a run."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from statistics import fmean, median_low

from markupsafe import Markup

from storybible.arcs.grammar import BeatType
from storybible.arcs.search.arc import moments_of
from storybible.arcs.sheets.model import BeatSheet
from storybible.simulation.events.run import Run, spoken
from storybible.simulation.events.tension import COMPONENTS, has_components
from storybible.site.charts.drawing import COLOURS, render_chart
from storybible.site.charts.model import Axis, Chart, ChartPoint, ChartSeries
from storybible.site.markup import href

MAX_SCENE_DOTS = 60
MAX_LINES = 24
HOURS_FROM_MINUTES = 300

_COMPONENT_NAMES = {
    "goal_frustration": "Frustration",
    "relationship_volatility": "Shifting relationships",
    "information_gap": "Unequal knowledge",
    "resource_scarcity": "Exhaustion",
    "irony_density": "Dramatic irony",
}


class RunCharts:
    """`scenes` holds each scene's events as positions in the run."""

    def __init__(self, run: Run, genre: str, scenes: Sequence[Sequence[int]]) -> None:
        self._run, self._scenes = run, scenes
        self._moments = moments_of(run, genre)
        self._per_unit = 60 if (run.events[-1].sim_time or 0) >= HOURS_FROM_MINUTES else 1
        self._places = (
            [time / self._per_unit for time in _spread(run)]
            if run.is_timed
            else range(1, len(run.events) + 1)
        )
        self._colours = {agent: index for index, agent in enumerate(run.agents)}
        unit = "Hours" if self._per_unit > 1 else "Minutes"
        self._time = Axis(
            f"{unit} into the run" if run.is_timed else "Event", self._x(0), self._x(len(run.events) - 1)
        )

    def tension(self, address: Callable[[int], Markup], labels: Sequence[str]) -> Markup:
        every = [ChartPoint(self._x(at), moment.tension) for at, moment in enumerate(self._moments)]
        peaks = [max(scene, key=lambda at: self._moments[at].tension) for scene in self._scenes]
        by_scene = [
            ChartPoint(self._x(at), self._moments[at].tension, label, address(at))
            for at, label in zip(peaks, labels, strict=True)
        ]
        lines = [
            ChartSeries("Each scene’s peak", by_scene, dots=len(by_scene) <= MAX_SCENE_DOTS),
            ChartSeries("Every event", every, colour=7, faint=True),
        ]
        return self._draw("Tension, scene by scene", lines, high=1)

    def arcs(self, sheets: Mapping[str, BeatSheet]) -> Markup:
        lines: list[ChartSeries] = []
        for rank, (path, sheet) in enumerate(list(sheets.items())[:MAX_LINES], 1):
            points = [
                ChartPoint(
                    self._x(self._run.position[beat.id]),
                    beat.tension,
                    f"{sheet.title}, beat {number} ({beat.type.label.lower()})",
                    href(path, f"beat-{number}"),
                    strong=beat.type is BeatType.TURNING_POINT,
                    badge=str(rank) * (beat.type is BeatType.TURNING_POINT),
                )
                for number, beat in enumerate(sheet.beats, 1)
            ]
            colour = self._colour(sheet.protagonist)
            is_second = colour is not None and any(line.colour == colour for line in lines)
            lines.append(
                ChartSeries(f"{rank}. {sheet.title}", points, href(path), colour=colour, dashed=is_second)
            )
        return self._draw("The arcs compared, with each one’s number at its turning point", lines)

    def characters(self, agents: Sequence[str], address: Callable[[str], Markup | None]) -> Markup:
        lines = [
            ChartSeries(
                name := self._run.name_of(agent),
                self._character_points(agent),
                address(name),
                colour=self._colour(agent),
            )
            for agent in agents[:MAX_LINES]
        ]
        return self._draw("The tensest moment that each is part of, scene by scene", lines)

    def components(self) -> Markup | None:
        events = self._run.events
        scenes = [
            [at for at in s if has_components(events[at].metrics.tension_components)] for s in self._scenes
        ]
        if not any(scenes):
            return None
        lines = [
            ChartSeries(
                _COMPONENT_NAMES.get(name, spoken(name).capitalize()),
                [
                    ChartPoint(
                        self._middle(scene),
                        fmean(events[at].metrics.tension_components.get(name, 0) for at in scene),
                    )
                    for scene in scenes
                    if scene
                ],
            )
            for name in COMPONENTS
        ]
        return self._draw("The eight parts of tension, scene by scene", lines, high=1, title="Strength")

    def _character_points(self, agent: str) -> list[ChartPoint]:
        theirs = ([at for at in scene if agent in self._moments[at].cast] for scene in self._scenes)
        peaks = [max(scene, key=lambda at: self._moments[at].tension) for scene in theirs if scene]
        return [ChartPoint(self._x(at), self._moments[at].tension) for at in peaks]

    def _colour(self, agent: str) -> int | None:
        """Keep a character's colour from chart to chart, if there are colours enough for all."""
        return self._colours[agent] if len(self._colours) <= COLOURS else None

    def _x(self, at: int) -> float:
        return self._places[at]

    def _middle(self, positions: Iterable[int]) -> float:
        return fmean(map(self._x, positions))

    def _draw(
        self, caption: str, lines: Sequence[ChartSeries], high: float | None = None, title: str = "Tension"
    ) -> Markup:
        up = Axis(title, 0, high, format=lambda value: f"{round(value, 2):g}")
        return render_chart(Chart(caption, lines, self._time, up, table_rows=200))


def _spread(run: Run) -> list[float]:
    """Spread events that share a timestamp across their tick, so that a line through them is not vertical."""
    ticks = [(time or 0.0, len(list(same))) for time, same in groupby(e.sim_time for e in run.events)]
    ends = [time for time, _ in ticks[1:]] + [ticks[-1][0]]
    lengths = [max(0.0, end - time) for (time, _), end in zip(ticks, ends, strict=True)]
    usual = median_low(lengths)
    return [
        time + min(length or usual, usual) * index / count
        for (time, count), length in zip(ticks, lengths, strict=True)
        for index in range(count)
    ]

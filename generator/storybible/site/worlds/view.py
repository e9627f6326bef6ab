"""A view model of one simulated world, for its templates."""

from bisect import bisect_right
from collections import defaultdict
from functools import cached_property

from markupsafe import Markup

from storybible.grouping import grouped
from storybible.simulation.world.clock import spell_duration
from storybible.simulation.world.export import (
    ExportedCharacter,
    ExportedEvent,
    ExportedNarrative,
    Flip,
    Pressure,
    WorldRun,
)
from storybible.simulation.world.rules import MUTUAL_RELATIONS, WEIGHT_BANDS
from storybible.site.context import Context
from storybible.site.markup import href, unique_slugs
from storybible.site.worlds.charts import Subject, WorldCharts
from storybible.site.worlds.web import NarrativeWeb, web_of

MAX_LINES = 8

# How a link reads from its source, and from its target.
_WORDING = {
    "contradicts": ("Contradicts", "Contradicts"),
    "supports": ("Allied with", "Allied with"),
    "elaborates": ("Detailed by", "A detail of"),
    "subsumes": ("Part of", "Takes in"),
    "supersedes": ("Gives way to", "Replaces"),
}


class WorldView:
    """Pressures are sorted by how soon they flip; narratives and characters by their peak energy."""

    most_lines = MAX_LINES

    def __init__(self, context: Context, run: WorldRun, title: str, path: str) -> None:
        self._context, self.run, self.title, self.path = context, run, title, path
        self.narratives_path = f"{path}/narratives"
        self.charts = WorldCharts(run, self.address)
        self.length = spell_duration(run.ticks)
        self._narrative_slugs = unique_slugs(run.narrative)
        self._pressure_slugs = unique_slugs(run.pressure)
        self.flips_of: dict[str, list[Flip]] = {pressure.id: [] for pressure in run.pressures}
        for flip in run.flips:
            self.flips_of[flip.id].append(flip)
        self.pressures = sorted(run.pressures, key=self._urgency)
        self.narratives = sorted(run.narratives, key=lambda narrative: -narrative.energy.peak)
        self.characters = sorted(run.characters, key=lambda character: -character.energy.peak)
        self.player = next((character for character in run.characters if character.is_player), None)

    def address(self, subject: Subject) -> Markup | None:
        match subject:
            case ExportedCharacter():
                return self._context.urls.entity(subject.name)
            case ExportedNarrative():
                return href(self.narratives_path, self.anchor(subject))
            case Flip():
                return href(self.path, self.anchor(subject))
            case Pressure():
                return None if self._context.for_readers else href(self.pressure_path(subject))

    def anchor(self, subject: ExportedNarrative | Flip) -> str:
        if isinstance(subject, Flip):
            return f"flip-{self._pressure_slugs[subject.id]}-{subject.tick}"
        return f"n-{self._narrative_slugs[subject.id]}"

    def pressure_path(self, pressure: Pressure) -> str:
        return f"{self.path}/pressures/{self._pressure_slugs[pressure.id]}"

    def band(self, weight: float) -> str:
        return [name for lowest, name in WEIGHT_BANDS if weight >= lowest][-1].lower()

    def duration(self, ticks: int) -> str:
        return spell_duration(ticks)

    def narratives_of(self, pressure: Pressure) -> list[ExportedNarrative]:
        own = [self.run.narrative[name] for name in pressure.narratives]
        return sorted(own, key=lambda narrative: -narrative.energy.peak)

    @cached_property
    def days(self) -> list[tuple[str, list[tuple[str, ExportedEvent | Flip]]]]:
        """Each day on which anything happens, with its (time, event or flip) pairs."""
        moments: list[ExportedEvent | Flip] = [*self.run.events, *self.run.flips]
        timed = ((self.charts.when(m.tick).split(", "), m) for m in sorted(moments, key=lambda m: m.tick))
        return list(grouped((day, (time, moment)) for (day, time), moment in timed).items())

    def lead_up(self, flip: Flip) -> ExportedEvent | None:
        """Find the last event before a flip that touched its narratives, or moved someone who fed them."""
        movers = {believer.id for believer in flip.believers if believer.share}
        movers |= {self.player.id} if self.player else set()
        narratives = {driver.id for driver in flip.narratives}
        events = self.run.events
        for event in reversed(events[: bisect_right(events, flip.tick, key=lambda event: event.tick)]):
            if event.tick < flip.since:
                break
            if event.narrative in narratives or (event.type == "travel" and event.character in movers):
                return event
        return None

    @cached_property
    def ties(self) -> dict[str, dict[str, list[ExportedNarrative]]]:
        """Each narrative's neighbours, grouped by the wording of the relation."""
        ties: dict[str, dict[str, list[ExportedNarrative]]] = defaultdict(dict)
        for link in sorted(self.run.links, key=lambda link: link.relation not in MUTUAL_RELATIONS):
            ends = link.source, link.target
            for own, other, words in zip(ends, ends[::-1], _WORDING[link.relation], strict=True):
                ties[own].setdefault(words, []).append(self.run.narrative[other])
        return ties

    @cached_property
    def presses(self) -> dict[str, list[Pressure]]:
        """The pressures that each narrative feeds."""
        return defaultdict(list, grouped((name, p) for p in self.pressures for name in p.narratives))

    @cached_property
    def web(self) -> NarrativeWeb | None:
        return web_of(self.run)

    @cached_property
    def figures(self) -> dict[str, Markup]:
        """The figures that the world has data for, by the name that follows its own in an embed."""
        charts, figures = self.charts, {}
        if self.pressures:
            figures["pressure"] = charts.pressures(self.pressures[:MAX_LINES])
        if self.narratives:
            figures["energy"] = charts.energy(self.narratives[:MAX_LINES])
            figures["weight"] = charts.weight(self.narratives[:MAX_LINES])
        if charged := [character for character in self.characters if character.energy.peak]:
            figures["characters"] = charts.characters(charged[:MAX_LINES])
        if self.web:
            figures["web"] = self._context.render("worlds/web.html", view=self, web=self.web)
        return figures

    def _urgency(self, pressure: Pressure) -> tuple[int, float]:
        flips = self.flips_of[pressure.id]
        return (0, flips[0].tick) if flips else (1, pressure.breaking_point - pressure.level.peak)

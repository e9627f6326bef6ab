"""A view model of one run, for its templates."""

import math
import shlex
from collections import Counter
from functools import cached_property

from markupsafe import Markup

from storybible.arcs.describer import EventDescriber, full_stop
from storybible.arcs.grammar import PHASE, BeatType
from storybible.arcs.search.arc import Arc, moments_of
from storybible.arcs.search.best_arcs import arc_by_id, best_arcs
from storybible.arcs.search.query import Query, id_part
from storybible.arcs.sheets import casting
from storybible.arcs.sheets.from_run import duration, sheet_of
from storybible.arcs.sheets.knowledge import BeliefStep, knowledge
from storybible.arcs.sheets.model import BeatSheet
from storybible.arcs.stakes import stakes_in
from storybible.simulation.events.model import Secret
from storybible.simulation.events.run import Run, spoken
from storybible.site.context import Context
from storybible.site.markup import href, unique_slugs
from storybible.site.runs.charts import HOURS_FROM_MINUTES, RunCharts
from storybible.wording import capitalised

EVENTS_PER_PAGE = 500


class RunView:
    def __init__(self, context: Context, run: Run, path: str) -> None:
        self._context, self.run, self.path = context, run, path
        self._query = Query.usual(context.project.settings.options)
        pages = range(2, math.ceil(len(run.events) / EVENTS_PER_PAGE) + 1)
        self.event_pages = [f"{path}/events", *(f"{path}/events-{number}" for number in pages)]
        self._runs_to_hours = (run.events[-1].sim_time or 0) >= HOURS_FROM_MINUTES
        self.describer = EventDescriber(run)
        self.moments = moments_of(run, self._query.genre)
        self.appearances = Counter(agent for event in run.events for agent in event.cast)
        self.prose = {prose.arc: prose for prose in context.project.simulations.prose.get(run, ())}

    @cached_property
    def arcs(self) -> dict[str, Arc]:
        """By page: the pinned arcs, each character's best, and any other that has been narrated."""
        arcs = {arc.id: arc for arc in self._context.project.simulations.pinned.get(self.run, ())}
        for agent in self.run.agents:
            arcs.update((arc.id, arc) for arc in best_arcs(self.run, agent, self._query, self._query))
        for narrated in self.prose:
            if narrated not in arcs and (arc := arc_by_id(self.run, narrated, self._query)):
                arcs[narrated] = arc
        names = {key: key.removeprefix(id_part(self.run.name)) for key in arcs}
        slugs = unique_slugs(names.values())
        return {f"{self.path}/arcs/{slugs[names[key]]}": arc for key, arc in arcs.items()}

    @cached_property
    def sheets(self) -> dict[str, BeatSheet]:
        """The pinned arcs in the author's order, and then the others from the best score down."""
        divisor = self._query.variance_divisor
        sheets = {path: sheet_of(self.run, arc, divisor) for path, arc in self.arcs.items()}

        def rank(path: str) -> float:
            score = sheets[path].score
            return -math.inf if self.arcs[path].is_pinned or not score else -score.composite

        return {path: sheets[path] for path in sorted(sheets, key=rank)}

    @property
    def without_arc(self) -> list[str]:
        leads = {arc.protagonist for arc in self.arcs.values()}
        return [self.run.name_of(agent) for agent in self.run.agents if agent not in leads]

    @property
    def stray_prose(self) -> list[str]:
        """Name the arcs that were narrated and are no longer there."""
        return sorted(self.prose.keys() - {arc.id for arc in self.arcs.values()})

    @cached_property
    def scenes(self) -> list[tuple[str, list[int]]]:
        """Each scene's name and events. An event that the export left out of every scene joins the last."""
        scene_of = {event: scene for scene in self.run.scenes for event in scene.event_ids}
        scenes: list[tuple[str, list[int]]] = []
        current = None
        for at, event in enumerate(self.run.events):
            scene = scene_of.get(event.id, current)
            if scene is not current or not scenes:
                place = self.run.place_name(scene.location if scene else event.location_id)
                kind = spoken(scene.scene_type).replace("maintenance", "") if scene else ""
                details = ", ".join(filter(None, (place, kind)))
                scenes.append((f"Scene {len(scenes) + 1}{f': {details}' if details else ''}", []))
            scenes[-1][1].append(at)
            current = scene
        return scenes

    @cached_property
    def charts(self) -> RunCharts:
        return RunCharts(self.run, self._query.genre, [positions for _, positions in self.scenes])

    @cached_property
    def tension_chart(self) -> Markup:
        return self.charts.tension(self.event_href, [name for name, _ in self.scenes])

    @cached_property
    def secrets(self) -> list[tuple[Secret, dict[str, list[BeliefStep]]]]:
        return knowledge(self.run)

    @property
    def length(self) -> str:
        minutes = self.run.total_time or self.run.events[-1].sim_time
        return duration(minutes) if minutes else ""

    @cached_property
    def teasers(self) -> dict[str, str]:
        """Pick a sentence to show each arc by: a beat before its turning point that no other arc uses."""
        teasers: dict[str, str] = {}
        for path, arc in self.arcs.items():
            stakes = stakes_in(self.run).of[arc.protagonist]
            teasers[path] = max(
                (beat.description not in teasers.values(), stakes.get(at, 0), beat.description)
                for at, beat in zip(arc.positions, self.sheets[path].beats, strict=True)
                if PHASE[beat.type] < PHASE[BeatType.TURNING_POINT]
            )[-1]
        return {path: self._context.author_only(teaser) for path, teaser in teasers.items()}

    def when(self, at: int) -> str:
        time = self.run.events[at].sim_time
        if time is None:
            return f"event {at + 1}"
        hours, minutes = divmod(int(max(time, 0)), 60)
        return f"{hours} h {minutes:02}" if self._runs_to_hours else f"minute {int(time)}"

    def event_href(self, at: int) -> Markup:
        return href(self.event_pages[at // EVENTS_PER_PAGE], f"event-{at + 1}")

    def scenes_on(self, page: str) -> list[tuple[str, list[int]]]:
        number = self.event_pages.index(page)
        cut = ((name, [at for at in scene if at // EVENTS_PER_PAGE == number]) for name, scene in self.scenes)
        return [(name, positions) for name, positions in cut if positions]

    def secret_text(self, secret: Secret) -> str:
        return full_stop(
            capitalised(self.describer.plain(secret.description) or self.describer.secret(secret.id))
        )

    def profile(self, agent: str) -> list[tuple[str, str]]:
        lines = (
            ("Wants", casting.goal_of(self.run.agents[agent], self.describer)),
            ("Flaw", casting.flaw_of(self.run.agents[agent], self.describer)),
            ("Secret", casting.secret_kept_by(self.run, agent, self.describer)),
        )
        return [line for line in lines if line[1]]

    def narrate_command(self, arc_id: str) -> str:
        files = list(map(self._context.file, self.run.files))
        return shlex.join(("storybible", "narrate", files[0], "--arc", arc_id)) if files else ""

"""Questions about a story's routes, answered on its graph. Conditions are never evaluated."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from storybible.grouping import grouped
from storybible.story.model import Link, LinkKind, Role, Story
from storybible.story.routes.counting import Tally
from storybible.story.routes.graph import Graph
from storybible.story.routes.history import Choice, History, members
from storybible.story.routes.ways import branches, find_way
from storybible.story.walking import walk, way_to

Route = tuple[str, ...]

DEFAULT_TAG = "default"
MIN_SHARE_REACHED = 0.5
MIN_SHARE_REACHED_WITH_SCRIPTS = 0.9
"""Higher, since scripts probably reach the rest, and counts that left it out would mislead."""


class Routes:
    """The routes of a story. Names that the story lacks are ignored everywhere.

    Args:
        starts: Further passages at which a reader may begin.
        links: Further links, by the passage that they leave.
        default: Passages that the default route goes through, besides those tagged so.
        cut: Passages whose links were taken away, and which therefore are not endings.

    Attributes:
        reachable: What a reader can see. Set-up code is not among it.
        order: Every passage, in reading order, with the unreachable last.
        asides: Headers, menus and the pages that only they open. They count as met on every route.
    """

    def __init__(
        self,
        story: Story,
        starts: Iterable[str] = (),
        links: Mapping[str, Sequence[str]] | None = None,
        default: Iterable[str] = (),
        cut: Iterable[str] = (),
    ) -> None:
        self._story = story
        self._graph = graph = Graph(story, starts, links or {})
        self._tally = Tally(graph)
        self._default = tuple(default)
        self._cut = frozenset(cut)
        self.starts = graph.starts
        self.guessed_start = graph.guessed_start
        self.screens = graph.screens
        self.always_shown = graph.always_shown
        self.asides = frozenset(graph.asides)
        self.reachable = frozenset(graph.hosts) | self.asides
        self.order = tuple(dict.fromkeys((*graph.hosts, *graph.asides, *story.passages)))
        self.total = self._tally.total
        self.has_loops = bool(self.loops) or any(screen in moves for screen, moves in graph.moves.items())

    @property
    def stages(self) -> Sequence[Sequence[str]]:
        """Lone passages and whole loops, each before all that it leads to."""
        return self._tally.stages

    @cached_property
    def loops(self) -> tuple[Route, ...]:
        """The groups of passages that lead round to one another."""
        return tuple(tuple(stage) for stage in self._tally.stages if len(stage) > 1)

    @cached_property
    def closed_loops(self) -> tuple[Route, ...]:
        """The loops that have no way out."""
        moves, stage_of = self._graph.moves, self._tally.stage_of
        return tuple(
            loop for loop in self.loops if all(stage_of[t] == stage_of[s] for s in loop for t in moves[s])
        )

    @cached_property
    def is_scripted(self) -> bool:
        """Tell whether some link's target is only known in play."""
        passages = self._story.passages
        return any(
            link.kind is LinkKind.COMPUTED and link.target not in passages
            for passage in (*passages.values(), *self._story.scripts)
            for link in passage.links
        )

    @cached_property
    def is_complete(self) -> bool:
        """Tell whether enough of the story is joined up for figures about routes to mean something."""
        passages = self._story.passages
        told = [p for p in passages.values() if p.role is Role.STORY and p.name not in self.asides]
        needed = MIN_SHARE_REACHED_WITH_SCRIPTS if self.is_scripted else MIN_SHARE_REACHED
        return bool(self.starts) and sum(p.name in self.reachable for p in told) >= needed * len(told)

    @cached_property
    def stops(self) -> Route:
        """The passages with no known way on: endings, and those whose links are broken or computed."""
        return tuple(screen for screen, moves in self._graph.moves.items() if moves.keys() <= {screen})

    @cached_property
    def endings(self) -> Route:
        graph = self._graph
        return tuple(
            screen
            for screen in self.stops
            if self._cut.isdisjoint(graph.shown[screen])
            and (graph.is_marked_ending(screen) or not graph.is_open_ended(screen))
        )

    @cached_property
    def default_route(self) -> Route:
        tagged = [name for name in self.order if self._story.passages[name].has_tag(DEFAULT_TAG)]
        wanted = [name for name in dict.fromkeys((*self._default, *tagged)) if name in self._graph.hosts]
        route = (
            self.route_through(*wanted)
            or self.route_through(*self._compatible(wanted))
            or self.route_through()
        )
        return tuple(name for name in route or () if name in self._graph.moves)

    def count(self, passages: Iterable[str]) -> int:
        """Count the routes that meet at least one of the passages."""
        names = [passages] if isinstance(passages, str) else list(passages)
        return self._tally.count(self._screens(names)) if self.asides.isdisjoint(names) else self.total

    def always_before(self, passage: str) -> Route:
        """Return what every reader has met on first coming to a passage, in reading order."""
        return members(self._history.certain.get(passage, 0), self.order)

    def maybe_before(self, passage: str) -> Route:
        """Return the other passages that some readers have met by then, but not all."""
        history = self._history
        if passage not in history.possible:
            return ()
        return members(
            history.possible[passage] & ~history.certain[passage] & ~history.bit[passage], self.order
        )

    def choices_to(self, passage: str) -> tuple[Choice, ...]:
        """Return the choices that every reader of a passage has made, in order."""
        return members(self._history.chosen.get(passage, 0), self._history.choices)

    def links_out(self, passage: str) -> tuple[Link, ...]:
        """Return a passage's links to passages that exist, with those that the author declared."""
        return self._graph.links.get(passage, ())

    def links_in(self, passage: str) -> tuple[tuple[str, Link], ...]:
        return tuple(self._links_in.get(passage, ()))

    def moves_from(self, passage: str) -> tuple[Link, ...]:
        """Return one link to each passage that can come next on a route; a restart is not one."""
        return tuple(link for _, link in self._graph.moves.get(passage, {}).values())

    def shown_with(self, passage: str) -> Route:
        """Return a passage and all that it includes."""
        return self._graph.shown.get(passage, (passage,))

    def leads_to(self, first: str, second: str) -> bool:
        """Tell whether a reader can meet the second passage after the first."""
        if first in self.asides or second in self.asides:
            return first in self.reachable and second in self.reachable
        return bool(self._history.possible.get(second, 0) & self._history.bit.get(first, 0))

    def can_meet(self, first: str, second: str) -> bool:
        if first == second:
            return first in self.reachable
        return self.leads_to(first, second) or self.leads_to(second, first)

    def route_through(self, *passages: str) -> Route | None:
        """Return a route that meets all the passages, in whichever order it can, and goes on to an ending."""
        names = [name for name in dict.fromkeys(passages) if name in self._story.passages]
        if not self.reachable.issuperset(names):
            return None
        goals = [frozenset(self._graph.hosts[name]) for name in names if name not in self.asides]
        by_stage = sorted(goals, key=lambda goal: min(map(self._tally.stage_of.__getitem__, goal)))
        for sequence in dict.fromkeys(map(tuple, (goals, by_stage, by_stage[::-1]))):
            for last in self._finishes:
                if way := find_way(self._graph, self._tally.stage_of, (*sequence, last)):
                    return self._naming(way, names)
        return None

    def route_to(self, passage: str, avoiding: Iterable[str] = ()) -> Route | None:
        """Return a way from the start as far as a passage, meeting none of those to be avoided."""
        if passage in self.asides:
            return (self.starts[0], passage)
        barred = self._screens(name for name in avoiding if name != passage)
        way = find_way(self._graph, self._tally.stage_of, [self._screens([passage])], barred)
        return way and self._naming(way, [passage])

    def branch_to(self, passage: str) -> Route:
        """Return a way to a passage on a route that leaves the default one as late as it can."""
        branch, trunk = way_to(passage, self._branches), self.default_route
        fork = max((at for at, screen in enumerate(trunk) if screen == branch[0]), default=0)
        return trunk[:fork] + branch

    def only_through(self, passages: Iterable[str]) -> frozenset[str]:
        """Return the passages, and all that a reader can reach only by way of them."""
        gates = {name for name in passages if name in self._story.passages}

        def after(name: str) -> list[str]:
            return [link.target for link in self.links_out(name) if link.target not in gates]

        still_open = walk((name for name in (*self.starts, *self._graph.frame()) if name not in gates), after)
        return frozenset(walk(gates, after).keys() - still_open.keys())

    @cached_property
    def _branches(self) -> dict[str, str]:
        return branches(self._graph, self.default_route)

    @cached_property
    def _history(self) -> History:
        return History(self._graph, self._tally.stages, self.order)

    @cached_property
    def _links_in(self) -> dict[str, list[tuple[str, Link]]]:
        return grouped((link.target, (name, link)) for name in self.order for link in self.links_out(name))

    @cached_property
    def _finishes(self) -> list[frozenset[str]]:
        """Where an example route may finish, from the best kind of place to the worst."""
        closed = [screen for loop in self.closed_loops for screen in loop]
        return [frozenset(names) for names in (self.endings, self.stops, closed) if names]

    def _compatible(self, names: Iterable[str]) -> list[str]:
        """Leave out each passage that no reader can meet together with those before it."""
        kept: list[str] = []
        for name in names:
            if all(self.can_meet(name, other) for other in kept):
                kept.append(name)
        return kept

    def _screens(self, names: Iterable[str]) -> frozenset[str]:
        return frozenset(screen for name in names for screen in self._graph.hosts.get(name, ()))

    def _naming(self, way: Route, names: Sequence[str]) -> Route:
        """Add to a route any of `names` that it includes or has in its menus, and so never goes to."""
        unseen = set(names) - set(way)
        route = [way[0], *(name for name in names if name in self.asides)]
        for index, screen in enumerate(way):
            included = [name for name in self._graph.shown[screen] if name in unseen]
            unseen.difference_update(included)
            route += [screen, *included] if index else included
        return tuple(route)

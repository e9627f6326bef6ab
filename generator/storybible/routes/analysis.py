"""Builds a story's graphs from its skeleton. Nothing here sees prose or lines, so it outlives edits to those."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from storybible.play.play import Play
from storybible.routes.counting import RouteCounter
from storybible.routes.endings import EndingHints
from storybible.routes.history import RouteHistory
from storybible.routes.route_graph import from_links, from_states
from storybible.routes.screen_graph import ScreenGraph
from storybible.routes.terminals import Terminals
from storybible.story.model import Link, LinkKind, Role
from storybible.story.skeleton import Skeleton

MIN_SHARE_REACHED = 0.5
MIN_SHARE_REACHED_WITH_SCRIPTS = 0.9
"""Higher, since scripts probably reach the rest, and counts that left it out would mislead."""


@dataclass(frozen=True)
class RouteOptions:
    """The arguments of `Routes`, made immutable."""

    starts: tuple[str, ...]
    links: tuple[tuple[str, tuple[str, ...]], ...]
    default: tuple[str, ...]
    cut: frozenset[str]
    hints: EndingHints
    play: Play | None
    effort: int


class RouteAnalysis:
    """`written` has every link, and `graph` only those that a reader may take. The rest is as in `Routes`."""

    def __init__(self, story: Skeleton, options: RouteOptions) -> None:
        self.story, self.options = story, options
        starts, links, hints = options.starts, dict(options.links), options.hints
        self.written = written = ScreenGraph(story, starts, links, hints)
        self.play = play = options.play or Play(story, written.starts, links, written.screens, options.effort)
        self.graph = graph = ScreenGraph(story, starts, links, hints, play.reached)
        self.terminals = Terminals(story, written, graph, play, hints, options.cut, options.play is not None)
        unfolded = play.states and from_states(graph, play.states)
        self.route_graph = unfolded or from_links(graph)
        self.counter = RouteCounter(self.route_graph)
        self.follows_state = bool(unfolded) or not play.has_conditions
        self.asides = frozenset(graph.asides)
        self.reachable = frozenset(graph.hosts) | self.asides
        self.linked = self.reachable.union(written.hosts, written.asides)
        self.order = tuple(dict.fromkeys((*graph.hosts, *graph.asides, *written.hosts, *story.passages)))
        self.has_loops = bool(self.terminals.loops) or any(s in moves for s, moves in graph.moves.items())

    @cached_property
    def history(self) -> RouteHistory:
        return RouteHistory(self.route_graph, self.counter.components, self.order)

    @cached_property
    def moves(self) -> Mapping[str, tuple[Link, ...]]:
        """Each screen's moves as links, all on line 0."""
        return {
            screen: tuple(Link(k.target, k.kind, k.label, 0, k.condition) for k in moves.values())
            for screen, moves in self.graph.moves.items()
        }

    @cached_property
    def is_scripted(self) -> bool:
        """Whether some link's target could not be resolved."""
        if reached := self.play.reached:
            return bool(reached.unresolved or reached.opaque)
        return any(
            link.kind is LinkKind.COMPUTED and link.target not in self.story.passages
            for passage in (*self.story.passage_list, *self.story.scripts)
            for link in passage.links
        )

    @cached_property
    def is_complete(self) -> bool:
        if self.terminals.is_steered_by_a_game or not self.graph.starts:
            return False
        passages = (p for p in self.story.passage_list if p.role is Role.STORY and not p.parts)
        names = {passage.name for passage in passages} - self.asides
        needed = MIN_SHARE_REACHED_WITH_SCRIPTS if self.is_scripted else MIN_SHARE_REACHED
        return len(names & self.linked) >= needed * len(names)

    def nodes_showing(self, passages: Iterable[str]) -> frozenset[str]:
        return frozenset(node for name in passages for node in self.route_graph.hosts.get(name, ()))

    def leads_to(self, first: str, second: str) -> bool:
        """Tell whether a reader can meet the second passage after the first."""
        if first in self.asides or second in self.asides:
            return first in self.reachable and second in self.reachable
        return bool(self.history.possible.get(second, 0) & self.history.bit.get(first, 0))

    def can_meet(self, first: str, second: str) -> bool:
        """Tell whether one reader can meet both passages, in either order."""
        if first == second:
            return first in self.reachable
        return self.leads_to(first, second) or self.leads_to(second, first)

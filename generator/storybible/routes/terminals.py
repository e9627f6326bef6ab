"""Classifies where routes stop: endings, dead ends, and loops with no exit."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from storybible.play.play import Play
from storybible.play.walkthroughs import Walkthrough
from storybible.routes.endings import EndingHints, endings_and_afterwords
from storybible.routes.screen_graph import ScreenGraph
from storybible.story.script.ir import ExecutionModel
from storybible.story.skeleton import Skeleton
from storybible.story.traversal import stages_of, walk

Route = tuple[str, ...]
"""Passage names, in the order that a reader meets them."""

LEAST_SHARE_FROM_THE_START = 0.5


class Terminals:
    """The arguments are as in `RouteAnalysis`. A part of a story reports no faults, as `play` is of the whole.

    Attributes:
        loops: The strongly connected components that have more than one screen.
        stops: The sinks: endings, and screens whose links are all broken or unresolved.
    """

    def __init__(
        self,
        story: Skeleton,
        written: ScreenGraph,
        graph: ScreenGraph,
        play: Play,
        hints: EndingHints,
        cut: frozenset[str],
        is_a_part: bool,
    ) -> None:
        self._story, self._written, self._graph, self._cut = story, written, graph, cut
        self._play, self._hints, self._is_a_part = play, hints, is_a_part
        self._asides, self._is_flow = frozenset(graph.asides), story.execution is ExecutionModel.FLOW
        self.stages = stages_of(graph.screens, graph.predecessors)
        self.loops = tuple(tuple(stage) for stage in self.stages if len(stage) > 1)
        self.stops = tuple(screen for screen, moves in graph.moves.items() if moves.keys() <= {screen})

    @cached_property
    def closed_loops(self) -> tuple[Route, ...]:
        """The loops that have no exit and hold no ending."""
        closed = _closed_loops(self._graph, self.stages)
        return tuple(loop for loop in closed if self._endings_and_afterwords[0].isdisjoint(loop))

    @cached_property
    def is_steered_by_a_game(self) -> bool:
        """Whether so much is begun by a host game that routes from the story's own start say little."""
        graph = self._written
        if not (self._story.entries and graph.starts):
            return False
        from_the_start = walk(graph.starts[:1], graph.moves.__getitem__)
        return len(from_the_start) <= LEAST_SHARE_FROM_THE_START * len(graph.screens)

    @cached_property
    def _dead_ends(self) -> Mapping[str, Walkthrough]:
        """The screens that have links onward, yet surely leave some reader with none, each with a witness."""
        graph, found = self._graph, dict[str, Walkthrough]()
        for screen, way in self._play.dead_ends(self._asides):
            successors = graph.moves.get(screen, {}).keys() - {screen} - graph.interruptions
            if way.runs_out or screen in graph.barred or successors:
                found.setdefault(screen, way)
        return found

    @cached_property
    def stuck(self) -> Mapping[str, Walkthrough]:
        """The dead ends that are faults. Running out of content is one anywhere but at a declared ending."""
        intended = {*self.endings, *self.afterwords}
        return {
            name: way
            for name, way in self._dead_ends.items()
            if name in self._story.passages and not self._is_a_part
            if name not in (self._hints.declared if way.runs_out else intended)
        }

    @cached_property
    def loose_ends(self) -> Route:
        """The stops that are neither endings nor dead ends: unwritten, or with links that cannot be resolved."""
        explained = {*self.endings, *self.afterwords, *self.stuck, *self._graph.finishing}
        return tuple(sorted(set(self.stops) - explained))

    @cached_property
    def traps(self) -> Sequence[tuple[Route, Walkthrough]]:
        """Loops that have an exit in the link graph, yet surely trap some reader, each with a witness."""
        finishes = {*self.endings, *self.stops, *self.afterwords, *self._cut}
        finishes -= self._graph.finishing - self._endings_and_afterwords[0] - self._cut
        written = _closed_loops(self._written, stages_of(self._written.screens, self._written.predecessors))
        return [] if self._is_a_part else list(self._play.traps(finishes.union(*written), self._asides))

    @cached_property
    def written_endings(self) -> frozenset[str]:
        """The screens at which routes would end if every condition could be met."""
        graph = self._written
        closing, afterwords = endings_and_afterwords(graph.moves, graph.starts, self._hints)
        if self._is_flow:
            return frozenset(closing | graph.finishing)
        stops = {s for s, moves in graph.moves.items() if moves.keys() <= {s} and not graph.is_open_ended(s)}
        return frozenset(closing | (stops - afterwords))

    @cached_property
    def afterwords(self) -> frozenset[str]:
        """Screens such as credits, which come after an ending and are not one."""
        return frozenset(self._endings_and_afterwords[1])

    @cached_property
    def endings(self) -> Route:
        graph, hints, stops = self._graph, self._hints, set(self.stops)

        def is_ending(screen: str) -> bool:
            passage = graph.passages[screen]
            if screen in self._endings_and_afterwords[0]:
                return True
            if screen in hints.denied or screen in self.afterwords or screen in hints.stubs:
                return False
            if self._is_flow:
                is_over = screen in graph.finishing or screen in graph.restarting & stops
                # In a steered story, most passages that stop only return control to the game.
                return is_over and (not self.is_steered_by_a_game or hints.may_end(passage))
            if screen not in stops or screen in graph.barred:
                return hints.may_end(passage) and (screen in stops or screen in self._dead_ends)
            return screen in hints.marked or not graph.is_open_ended(screen)

        return tuple(s for s in graph.screens if self._cut.isdisjoint(graph.shown[s]) and is_ending(s))

    @cached_property
    def _endings_and_afterwords(self) -> tuple[set[str], set[str]]:
        return endings_and_afterwords(self._graph.moves, self._graph.starts, self._hints)


def _closed_loops(graph: ScreenGraph, stages: Iterable[Sequence[str]]) -> list[Route]:
    loops = (tuple(stage) for stage in stages if stage[1:] and graph.finishing.isdisjoint(stage))
    return [loop for loop in loops if {*loop}.issuperset(t for screen in loop for t in graph.moves[screen])]

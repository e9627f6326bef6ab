"""Where routes stop: at an ending, at a dead end, or in a loop with no way out."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from storybible.play.play import Play
from storybible.play.walkthroughs import Walkthrough
from storybible.routes.endings import Marks, endings_and_afterwords, is_stub
from storybible.routes.graph import Graph
from storybible.story.model import Story
from storybible.story.traversal import stages_of, walk

Route = tuple[str, ...]

LEAST_SHARE_FROM_THE_START = 0.5


class Stopping:
    """`written` has every link, and `graph` those that a reader can take. The rest is as for `Routes`."""

    def __init__(
        self,
        story: Story,
        written: Graph,
        graph: Graph,
        play: Play,
        marks: Marks,
        cut: Iterable[str],
        is_a_part: bool,
    ) -> None:
        self._story, self._written, self._graph, self._cut = story, written, graph, frozenset(cut)
        self._play, self.marks, self._is_a_part = play, marks, is_a_part
        self.starts, self.asides = graph.starts, frozenset(graph.asides)

    @property
    def play(self) -> Play:
        """The routes of part of a story share the playing of the whole, and must not hand it out."""
        if self._is_a_part:
            raise AttributeError("play")
        return self._play

    @cached_property
    def stages(self) -> Sequence[Sequence[str]]:
        """Lone passages and whole loops, each before all that it leads to."""
        return stages_of(self._graph.screens, self._graph.sources)

    @cached_property
    def loops(self) -> tuple[Route, ...]:
        """The groups of passages that lead round to one another."""
        return tuple(tuple(stage) for stage in self.stages if len(stage) > 1)

    @cached_property
    def closed_loops(self) -> tuple[Route, ...]:
        """The loops that have no way out."""
        closed = _closed_loops(self._graph, self.stages)
        return tuple(loop for loop in closed if self._endings_and_afterwords[0].isdisjoint(loop))

    @cached_property
    def is_steered_by_a_game(self) -> bool:
        """Tell whether so much is begun by the game round the story that its own routes say little."""
        if not (self._story.entries and self.starts):
            return False
        graph = self._written
        return len(walk(self.starts[:1], graph.moves.__getitem__)) <= LEAST_SHARE_FROM_THE_START * len(
            graph.screens
        )

    @cached_property
    def stops(self) -> Route:
        """The passages with no known way on: endings, and those whose links are broken or computed."""
        return tuple(screen for screen, moves in self._graph.moves.items() if moves.keys() <= {screen})

    @cached_property
    def _dead_ends(self) -> Mapping[str, Walkthrough]:
        """The screens that have a way on for some readers, or seem to, and surely leave others with none."""
        graph, found = self._graph, dict[str, Walkthrough]()
        for screen, way in self._play.dead_ends(self.asides):
            if (
                way.runs_out
                or screen in graph.barred
                or graph.moves.get(screen, {}).keys() - {screen} - graph.interruptions
            ):
                found.setdefault(screen, way)
        return found

    @cached_property
    def stuck(self) -> Mapping[str, Walkthrough]:
        """The dead ends that are not how the story is meant to end. To run out of text is never meant."""
        meant = {*self.endings, *self.afterwords}
        return {
            name: way
            for name, way in self._dead_ends.items()
            if name in self._story.passages and not self._is_a_part
            if (not self.marks.is_declared(self._story.passages[name]) if way.runs_out else name not in meant)
        }

    @cached_property
    def loose_ends(self) -> Route:
        """The stops that are neither endings nor dead ends: unwritten, or with links that cannot be followed."""
        return tuple(
            sorted(
                set(self.stops).difference(self.endings, self.afterwords, self.stuck, self._graph.finishing)
            )
        )

    @cached_property
    def traps(self) -> Sequence[tuple[Route, Walkthrough]]:
        """Loops that have a way out for some readers, or seem to, and surely leave others with none."""
        finishes = {*self.endings, *self.stops, *self.afterwords, *self._cut}
        finishes -= self._graph.finishing - self._endings_and_afterwords[0] - self._cut
        written = _closed_loops(self._written, stages_of(self._written.screens, self._written.sources))
        return [] if self._is_a_part else list(self._play.traps(finishes.union(*written), self.asides))

    @cached_property
    def written_endings(self) -> frozenset[str]:
        """The screens at which routes would end if every condition could be met."""
        graph = self._written
        closing, afterwords = endings_and_afterwords(graph.passages, graph.moves, self.starts, self.marks)
        if self._story.program.is_flow:
            return frozenset(closing | graph.finishing)
        stops = {s for s, moves in graph.moves.items() if moves.keys() <= {s} and not graph.is_open_ended(s)}
        return frozenset(closing | (stops - afterwords))

    @cached_property
    def afterwords(self) -> frozenset[str]:
        """Screens such as credits, which come after an ending and are not one."""
        return frozenset(self._endings_and_afterwords[1])

    @cached_property
    def endings(self) -> Route:
        graph, marks, stops = self._graph, self.marks, set(self.stops)

        def is_ending(screen: str) -> bool:
            passage = graph.passages[screen]
            if screen in self._endings_and_afterwords[0]:
                return True
            if screen in marks.not_endings or screen in self.afterwords or is_stub(passage):
                return False
            if self._story.program.is_flow:
                is_over = screen in graph.finishing or screen in graph.restarting & stops
                # Where a game steers, most passages that stop only hand back to it.
                return is_over and (not self.is_steered_by_a_game or marks.may_end(passage))
            if screen not in stops or screen in graph.barred:
                return marks.may_end(passage) and (screen in stops or screen in self._dead_ends)
            return marks.is_marked(passage) or not graph.is_open_ended(screen)

        return tuple(s for s in graph.screens if self._cut.isdisjoint(graph.shown[s]) and is_ending(s))

    @cached_property
    def _endings_and_afterwords(self) -> tuple[set[str], set[str]]:
        return endings_and_afterwords(self._story.passages, self._graph.moves, self.starts, self.marks)


def _closed_loops(graph: Graph, stages: Iterable[Sequence[str]]) -> list[Route]:
    loops = (tuple(stage) for stage in stages if stage[1:] and graph.finishing.isdisjoint(stage))
    return [loop for loop in loops if {*loop}.issuperset(t for screen in loop for t in graph.moves[screen])]

"""The interface to a story's routes. It joins a cached analysis of the skeleton to the current prose and lines."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TypeVar, cast

from storybible.grouping import grouped
from storybible.memo import memoize
from storybible.play.play import Play, Reachability
from storybible.play.walkthroughs import Walkthrough, WalkthroughStep
from storybible.routes.analysis import RouteAnalysis, RouteOptions
from storybible.routes.endings import EndingOverrides, ending_hints
from storybible.routes.examples import ExampleRoutes
from storybible.routes.history import ForkChoice, members
from storybible.routes.spots import SpotOrder, SpotQueries
from storybible.routes.terminals import Route
from storybible.story.model import Link, LinkKind, Story
from storybible.story.script.ir import Node, Spot
from storybible.story.skeleton import Skeleton, skeleton_of
from storybible.story.traversal import walk

NodeT = TypeVar("NodeT", bound=Node)

ROUTES_BY_LINKS = (
    "The story could not be followed state by state, so routes are counted by the links that some reader can take. "
    "A few of those routes may not be playable."
)
STEERED_BY_A_GAME = "The game decides when most of this story is shown, so routes through it are not counted."
_BEST_FIRST = (Reachability.YES, Reachability.UNKNOWN, Reachability.NO)


@memoize
def _analyse(story: Skeleton, options: RouteOptions) -> tuple[RouteAnalysis, ExampleRoutes, SpotOrder]:
    """The results compute some answers lazily, but each is a function of these arguments alone."""
    analysis = RouteAnalysis(story, options)
    return analysis, ExampleRoutes(analysis), SpotOrder(analysis)


class Routes:
    """The routes of a story. Names that the story lacks are ignored everywhere.

    Args:
        starts: Further passages at which a reader may begin.
        links: Further links, by source passage.
        default: Passages that the default route goes through, besides those tagged so.
        cut: Passages whose links were removed, and which therefore are not endings.
        marks: The author's own lists of endings and non-endings.
        play: The analysis of a fuller story that this one is a part of, to be used in place of a new one.
        effort: Multiplies the step budgets.

    Attributes:
        reachable: The passages that a reader may reach by resolved links, without set-up code.
        linked: The same, if every condition could be met.
        follows_state: Whether routes are counted on the state graph. If not, only links that no reader can ever
            take are left out, and a counted route may be infeasible.
        order: Every passage, in reading order, with the unreachable last.
        entries: The further starts that a host game begins from its own code.
        asides: Headers, menus and the pages that only they open. They count as met on every route.
        stages: The screen graph's strongly connected components, in topological order.
    """

    def __init__(
        self,
        story: Story,
        starts: Iterable[str] = (),
        links: Mapping[str, Sequence[str]] | None = None,
        default: Iterable[str] = (),
        cut: Iterable[str] = (),
        marks: EndingOverrides | None = None,
        play: Play | None = None,
        effort: int = 1,
    ) -> None:
        skeleton, self._source_nodes = skeleton_of(story)
        self.ending_hints = hints = ending_hints(story, marks or EndingOverrides())
        declared = tuple((name, tuple(targets)) for name, targets in (links or {}).items())
        options = RouteOptions(tuple(starts), declared, tuple(default), frozenset(cut), hints, play, effort)
        analysis, examples, spot_order = _analyse(skeleton, options)
        self._story, self._analysis, self._examples, self._is_a_part = story, analysis, examples, bool(play)
        self._links_out: dict[str, tuple[Link, ...]] = {}

        graph, self.terminals = analysis.graph, analysis.terminals
        self.texts = SpotQueries(story, analysis, spot_order)
        self.starts, self.guessed_start, self.screens = graph.starts, graph.guessed_start, graph.screens
        self.entries = tuple(name for name in story.entries if name in graph.starts[1:])
        self.order, self.asides = analysis.order, analysis.asides
        self.reachable, self.linked = analysis.reachable, analysis.linked
        self.stages, self.loops, self.stops = (
            self.terminals.stages,
            self.terminals.loops,
            self.terminals.stops,
        )
        self.total, self.has_loops = analysis.counter.total, analysis.has_loops
        self.has_conditions, self.follows_state = analysis.play.has_conditions, analysis.follows_state
        self.is_steered_by_a_game = self.terminals.is_steered_by_a_game
        self.always_shown, self.leads_to, self.can_meet = (
            graph.always_shown,
            analysis.leads_to,
            analysis.can_meet,
        )
        self.route_to, self.route_through = examples.route_to, examples.route_through
        self.branch_to = examples.branch_to

    @property
    def play(self) -> Play:
        """A part of a story shares the analysis of the whole, and must not leak it."""
        if self._is_a_part:
            raise AttributeError("play")
        return self._analysis.play

    @property
    def is_complete(self) -> bool:
        """Whether enough of the story is connected for figures about routes to mean something."""
        return self._analysis.is_complete

    @property
    def default_route(self) -> Route:
        return self._examples.default_route

    @property
    def endings(self) -> Route:
        return self.terminals.endings

    @property
    def afterwords(self) -> frozenset[str]:
        return self.terminals.afterwords

    @property
    def loose_ends(self) -> Route:
        return self.terminals.loose_ends

    @property
    def stuck(self) -> Mapping[str, Walkthrough]:
        return self.terminals.stuck

    @property
    def traps(self) -> Sequence[tuple[Route, Walkthrough]]:
        return self.terminals.traps

    @property
    def unfinished(self) -> int:
        """How many routes stop short of an ending."""
        return self.total - self.count(self.endings) if self.endings else 0

    def source_node(self, node: NodeT) -> NodeT:
        """`play` runs a copy of the code that has no lines. Return the story's own node for one of those."""
        return cast(NodeT, self._source_nodes[self._analysis.story.node_numbers[node]])

    def answer(self, passage: str) -> Reachability:
        """Tell whether a reader can reach a passage."""
        analysis = self._analysis
        has_only_links = analysis.play.reached is None and not analysis.is_scripted
        if has_only_links and self.reachable.isdisjoint(self._with_parts(passage)):
            return Reachability.NO
        return analysis.play.answer((self.way_into(passage), 0))

    def way_into(self, passage: str) -> str:
        """Return the most surely reachable of a passage and its parts, since readers may skip straight to a part."""
        play = self._analysis.play
        return min(self._with_parts(passage), key=lambda name: _BEST_FIRST.index(play.answer((name, 0))))

    def default_shows(self, spot: Spot) -> bool:
        return self.texts.is_shown_on(self._examples.trunk, spot)

    def count(self, passages: Iterable[str]) -> int:
        """Count the routes that meet at least one of the passages."""
        names = [passages] if isinstance(passages, str) else list(passages)
        if not self.asides.isdisjoint(names):
            return self.total
        return self._analysis.counter.count(self._analysis.nodes_showing(names))

    def always_before(self, passage: str) -> Route:
        """Return a passage's dominators in reading order: what every reader has met on first reaching it."""
        return members(self._analysis.history.certain.get(passage, 0), self.order)

    def always_follows(self, passage: str, others: Route) -> bool:
        """Tell whether any of the others dominates a passage."""
        history = self._analysis.history
        return bool(history.certain.get(passage, 0) & history.mask_of(others))

    def may_follow(self, passage: str, others: Route) -> bool:
        """Tell whether some reader has met any of the others, apart from the passage itself, by then."""
        history = self._analysis.history
        return bool(history.possible.get(passage, 0) & ~history.bit.get(passage, 0) & history.mask_of(others))

    def maybe_before(self, passage: str) -> Route:
        """Return the other passages that some readers have met by then, but not all."""
        history = self._analysis.history
        if passage not in history.possible:
            return ()
        optional = history.possible[passage] & ~history.certain[passage]
        return members(optional & ~history.bit[passage], self.order)

    def choices_to(self, passage: str) -> tuple[ForkChoice, ...]:
        """Return the choices that every reader of a passage has made, in order."""
        history = self._analysis.history
        return members(history.chosen.get(passage, 0), history.choices)

    def last_choice_to(self, passage: str) -> ForkChoice | None:
        """Return the last of `choices_to` that has a label, without listing them all."""
        chosen, choices = self._analysis.history.chosen.get(passage, 0), self._analysis.history.choices
        while chosen and not choices[last := chosen.bit_length() - 1].label:
            chosen ^= 1 << last
        return choices[last] if chosen else None

    def links_out(self, passage: str) -> tuple[Link, ...]:
        """Return a passage's links to passages that exist, with those that the author declared."""
        passages = self._story.passages
        if passage not in self._links_out and (source := passages.get(passage)):
            declared = self._analysis.graph.declared_targets(passage)
            self._links_out[passage] = (
                *[link for link in source.links if link.target in passages],
                *[Link(target, LinkKind.COMPUTED, "", source.line) for target in declared],
            )
        return self._links_out.get(passage, ())

    def links_in(self, passage: str) -> tuple[tuple[str, Link], ...]:
        return tuple(self._links_in.get(passage, ()))

    def moves_from(self, passage: str) -> tuple[Link, ...]:
        """Return one link, with no line, to each passage that can come next on a route. A restart is not one."""
        return self._analysis.moves.get(passage, ())

    def shown_with(self, passage: str) -> Route:
        """Return a passage and all that it includes."""
        return self._analysis.graph.shown.get(passage, (passage,))

    def steps_to(self, passage: str) -> tuple[WalkthroughStep, ...]:
        """Return the choices that lead to a passage: a walkthrough's, or failing that those along `branch_to`."""
        found = self._analysis.play.walkthrough((self.way_into(passage), 0))
        if found and (not self._is_a_part or all(map(self._is_visible, found.steps))):
            return found.steps
        route = self.branch_to(passage)
        labels = ({link.target: link.label for link in self.moves_from(name)} for name in route)
        steps = zip(route, labels, (*route[1:], ""), strict=True)
        return tuple(WalkthroughStep(name, by_target.get(after) or None) for name, by_target, after in steps)

    def only_through(self, passages: Iterable[str]) -> frozenset[str]:
        """Return the passages, and all that a reader can reach only by way of them."""
        graph, gates = self._analysis.graph, {name for name in passages if name in self._story.passages}

        def successors(name: str) -> list[str]:
            return [link.target for link in graph.links_of(name) if link.target not in gates]

        still_open = walk((name for name in (*self.starts, *graph.frame()) if name not in gates), successors)
        return frozenset(walk(gates, successors).keys() - still_open.keys())

    def _is_visible(self, step: WalkthroughStep) -> bool:
        """A walkthrough of the fuller story must not reveal a passage or a label that this part lacks."""
        passage = self._story.passages.get(step.passage)
        return passage is not None and (step.choice or "") in passage.prose

    def _with_parts(self, name: str) -> Route:
        return (name, *self._story.passages[name].parts) if name in self._story.passages else (name,)

    @cached_property
    def _links_in(self) -> dict[str, list[tuple[str, Link]]]:
        return grouped((link.target, (name, link)) for name in self.order for link in self.links_out(name))

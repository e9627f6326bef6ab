"""The graph on which routes are counted. A screen has one node for each of its states that makes a difference."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from storybible.grouping import grouped
from storybible.play.exploration import Exploration, PageState
from storybible.play.turns import Budget, TooHardError
from storybible.routes.screen_graph import ScreenGraph
from storybible.story.script.ir import Spot
from storybible.story.skeleton import LinkSkeleton
from storybible.story.traversal import reading_order

MAX_EXTRA_NODES = 5000
STEPS_TO_UNFOLD = 1_000_000


@dataclass
class RouteGraph:
    """Fields that `ScreenGraph` has too mean the same, but are keyed by node. `nodes` is in reading order.

    Attributes:
        screen_of: The screen that each node is a state of.
        sure: The passages that a node shows to every reader; `shown` has those that it shows to any.
        finishing: The nodes at which a route can end, whether or not others go on.
        spots: If built from states, the spots that each node shows, each with whether it does so to every reader.
    """

    starts: Sequence[str]
    moves: Mapping[str, Mapping[str, LinkSkeleton]]
    screen_of: Mapping[str, str]
    shown: Mapping[str, Sequence[str]]
    sure: Mapping[str, Iterable[str]]
    interruptions: set[str]
    finishing: Collection[str]
    spots: Mapping[str, Mapping[Spot, bool]] | None = None

    def __post_init__(self) -> None:
        self.nodes = reading_order(self.starts, self.moves)
        predecessors = grouped((target, node) for node in self.nodes for target in self.moves[node])
        self.predecessors = {node: predecessors.get(node, []) for node in self.nodes}
        self.hosts = grouped((name, node) for node in self.nodes for name in self.shown[node])

    def propagate(self, facts: dict[str, int], transfer: Callable[[str, str], int]) -> None:
        """Solve a forward dataflow problem over bit sets, updating `facts` in place to the fixpoint.

        Args:
            transfer: Given an edge, returns its target's fact with what flows along that edge merged in.
        """
        position = {node: index for index, node in enumerate(self.nodes)}
        worklist = set(self.starts)
        queue = sorted(position[start] for start in worklist)
        while queue:
            node = self.nodes[heapq.heappop(queue)]
            worklist.remove(node)
            for target in self.moves[node]:
                if (bits := transfer(node, target)) != facts[target]:
                    facts[target] = bits
                    if target not in worklist:
                        worklist.add(target)
                        heapq.heappush(queue, position[target])


def from_links(graph: ScreenGraph) -> RouteGraph:
    """Ignore state: one node for each screen."""
    sure = {screen: tuple(graph.always_shown(screen)) for screen in graph.screens}
    screen_of = {screen: screen for screen in graph.screens}
    return RouteGraph(
        graph.starts, graph.moves, screen_of, graph.shown, sure, graph.interruptions, graph.finishing
    )


def from_states(graph: ScreenGraph, states: Exploration) -> RouteGraph | None:
    """Return None if there are too many states, or if the result lacks a screen that the screen graph has."""
    with suppress(TooHardError):
        route_graph = _Unfolder(graph, states).route_graph()
        if set(route_graph.screen_of.values()) >= set(graph.screens):
            return route_graph
    return None


@dataclass(eq=False)
class _StateSet:
    """The states in which a given sequence of choices can leave a reader."""

    screen: str
    pages: frozenset[PageState]
    spots: dict[Spot, bool] = field(default_factory=dict)
    ends: bool = False
    successors: list[tuple["_StateSet", str]] = field(default_factory=list)
    """Each with the label that leads there."""


class _Unfolder:
    """Determinises the state graph over click labels, by subset construction, and then minimises it."""

    def __init__(self, graph: ScreenGraph, states: Exploration) -> None:
        self._graph, self._budget = graph, Budget(STEPS_TO_UNFOLD)
        self._interned: dict[tuple[frozenset[PageState], _StateSet | None], _StateSet] = {}
        self._nodes: list[_StateSet] = []
        self._first = grouped((edge.page.screen, edge.page) for root in states.roots for edge in root.edges)
        self._starts = [self._intern(s, self._first[s]) for s in graph.starts if s in self._first]
        for node in self._nodes:
            self._expand(node)

    def route_graph(self) -> RouteGraph:
        graph, representative = self._graph, self._minimise()
        kept = dict.fromkeys(representative.values())
        names = {node: f"{node.screen}\n{number}" for number, node in enumerate(kept)}
        moves: dict[str, dict[str, LinkSkeleton]] = {name: {} for name in names.values()}
        shown, sure = {}, {}
        for node, name in names.items():
            for later, label in node.successors:
                link = graph.move(node.screen, later.screen, label)
                moves[name].setdefault(names[representative[later]], link)
            shown[name] = [p for p in graph.shown[node.screen] if (p, 0) in node.spots or p == node.screen]
            sure[name] = [p for p in shown[name] if node.spots.get((p, 0), True)]
        return RouteGraph(
            list(dict.fromkeys(names[representative[start]] for start in self._starts)),
            moves,
            {name: node.screen for node, name in names.items()},
            shown,
            sure,
            {name for node, name in names.items() if node.screen in graph.interruptions},
            {name for node, name in names.items() if node.ends and node.screen in graph.finishing},
            {name: node.spots for node, name in names.items()},
        )

    def _intern(self, screen: str, pages: Iterable[PageState], before: _StateSet | None = None) -> _StateSet:
        """A page whose only exit is an undo gets a node for each predecessor, with an edge back to just that one."""
        pages = frozenset(pages)
        back = self._graph.moves.get(screen, {}).get(before.screen) if before else None
        undoes = back and not any(edge.is_move and not edge.is_frame for page in pages for edge in page.edges)
        returns_to = before if undoes and any(page.has_hidden_exit for page in pages) else None
        if (key := (pages, returns_to)) not in self._interned:
            if len(self._nodes) > len(self._graph.screens) + MAX_EXTRA_NODES:
                raise TooHardError
            successors = [(returns_to, "")] if returns_to else []
            self._interned[key] = _StateSet(screen, pages, successors=successors)
            self._nodes.append(self._interned[key])
        return self._interned[key]

    def _expand(self, node: _StateSet) -> None:
        """Close a node over the transitions that stay on its screen or in asides, and add its successors."""
        graph, screen = self._graph, node.screen
        moves, sides = graph.moves[screen], graph.shown[screen]
        successors: defaultdict[tuple[str, str], set[PageState]] = defaultdict(set)
        pending, met = list(node.pages), set(node.pages)
        for page in pending:
            self._budget.spend(1 + len(page.edges) + len(page.spots))
            node.ends |= page.ends
            if page.screen in sides:
                node.spots |= dict.fromkeys(page.all_spots(), False)
            for edge in page.edges:
                target = edge.page.screen
                is_forced = target in graph.interruptions and edge.is_frame and target != screen
                returns_from_side = target == screen != page.screen
                if edge.is_move and (is_forced or target in moves) and not returns_from_side:
                    successors[target, edge.clicks[-1] if edge.clicks else ""].add(edge.page)
                elif edge.page not in met and (target in sides or target in graph.asides):
                    met.add(edge.page)
                    pending.append(edge.page)
        shown = [_shown_at_once(page) for page in node.pages]
        node.spots |= {s: True for s in node.spots if all(spots.get(s) for spots in shown)}
        if node in self._starts[:1]:
            for target in graph.interruptions & self._first.keys():
                successors[target, ""].update(self._first[target])
        position = {target: index for index, target in enumerate(moves)}
        for target, label in sorted(successors, key=lambda way: (position.get(way[0], len(position)), way)):
            node.successors.append((self._intern(target, successors[target, label], node), label))

    def _minimise(self) -> dict[_StateSet, _StateSet]:
        """Map each node to the first of its bisimulation class, by partition refinement."""
        by_content = grouped(((n.screen, n.ends, frozenset(n.spots.items())), n) for n in self._nodes)
        classes = list(by_content.values())
        class_of = {node: number for number, nodes in enumerate(classes) for node in nodes}
        predecessors = grouped((later, node) for node in self._nodes for later, _ in node.successors)
        worklist = dict.fromkeys(range(len(classes)))
        while worklist:
            number, _ = worklist.popitem()
            self._budget.spend(len(classes[number]))
            signatures = ((frozenset(class_of[s] for s, _ in n.successors), n) for n in classes[number])
            classes[number], *others = grouped(signatures).values()
            for nodes in others:
                class_of |= dict.fromkeys(nodes, len(classes))
                classes.append(nodes)
            worklist |= dict.fromkeys(
                class_of[s] for nodes in others for n in nodes for s in predecessors.get(n, ())
            )
        return {node: classes[class_of[node]][0] for node in self._nodes}


def _shown_at_once(page: PageState) -> dict[Spot, bool]:
    """Return a state's spots, with those of the blocks that it runs on into unconditionally."""
    spots, met = dict(page.spots), {page}
    while len(page.edges) == len(page.departures) == 1 and page.departures[0].stays:
        if not page.departures[0].is_sure or (page := page.edges[0].page) in met:
            break
        met.add(page)
        spots |= {spot: True for spot, is_sure in page.spots.items() if is_sure}
    return spots

"""What routes are counted on: screens, each as many times over as there are states that make a difference."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from storybible.grouping import grouped
from storybible.play.exploration import Exploration, PageState
from storybible.play.turns import Budget, TooHardError
from storybible.routes.graph import Graph, Move
from storybible.story.script.language import Spot
from storybible.story.traversal import reading_order

MAX_EXTRA_NODES = 5000
STEPS_TO_UNFOLD = 1_000_000


@dataclass
class Network:
    """Nodes are named by strings, and `screens` has them in reading order.

    Attributes:
        screen_of: The screen that each node is a state of.
        sure: The passages that a node shows to every reader; `shown` has those that it shows to some.
        spots: If text was followed, what each node shows, and whether to all of its readers.
        finishing: The nodes at which a route can end, whether or not others go on.
    """

    starts: Sequence[str]
    moves: Mapping[str, Mapping[str, Move]]
    screen_of: Mapping[str, str]
    shown: Mapping[str, Sequence[str]]
    sure: Mapping[str, Iterable[str]]
    interruptions: set[str]
    spots: Mapping[str, Mapping[Spot, bool]] | None = None
    finishing: Collection[str] = ()
    screens: tuple[str, ...] = field(init=False)

    def __post_init__(self) -> None:
        self.screens = reading_order(self.starts, self.moves)
        sources = grouped((target, node) for node in self.screens for target in self.moves[node])
        self.sources = {node: sources.get(node, []) for node in self.screens}
        self.hosts = grouped((name, node) for node in self.screens for name in self.shown[node])

    def settle(self, held: dict[str, int], after_move: Callable[[str, str], int]) -> None:
        """Pass bits along the moves from the starts, until none changes.

        Args:
            after_move: Given a node and one that it leads to, what the second holds once that move is allowed for.
        """
        place = {node: index for index, node in enumerate(self.screens)}
        waiting = set(self.starts)
        queue = sorted(place[start] for start in waiting)
        while queue:
            node = self.screens[heapq.heappop(queue)]
            waiting.remove(node)
            for target in self.moves[node]:
                if (bits := after_move(node, target)) != held[target]:
                    held[target] = bits
                    if target not in waiting:
                        waiting.add(target)
                        heapq.heappush(queue, place[target])


def of_links(graph: Graph) -> Network:
    sure = {screen: tuple(graph.always_shown(screen)) for screen in graph.screens}
    return Network(
        graph.starts,
        graph.moves,
        {s: s for s in graph.screens},
        graph.shown,
        sure,
        graph.interruptions,
        None,
        graph.finishing,
    )


def of_states(graph: Graph, states: Exploration) -> Network | None:
    """Return None if there are too many states, or if readers get about by ways that the graph leaves out."""
    with suppress(TooHardError):
        network = _Unfolding(graph, states).network()
        if set(network.screen_of.values()) >= set(graph.screens):
            return network
    return None


@dataclass(eq=False)
class _Node:
    """The states in which a reader can be who has made certain choices."""

    screen: str
    pages: frozenset[PageState]
    spots: dict[Spot, bool] = field(default_factory=dict)
    ends: bool = False
    onward: list[tuple["_Node", str]] = field(default_factory=list)
    """Each with the label that leads there."""


class _Unfolding:
    def __init__(self, graph: Graph, states: Exploration) -> None:
        self._graph, self._budget = graph, Budget(STEPS_TO_UNFOLD)
        self._known: dict[tuple[frozenset[PageState], _Node | None], _Node] = {}
        self._nodes: list[_Node] = []
        self._first = grouped((edge.page.screen, edge.page) for root in states.roots for edge in root.edges)
        self._starts = [self._node(s, self._first[s]) for s in graph.starts if s in self._first]
        for node in self._nodes:
            self._open(node)

    def network(self) -> Network:
        graph, twins = self._graph, self._twins()
        names = {
            node: f"{node.screen}\n{number}" for number, node in enumerate(dict.fromkeys(twins.values()))
        }
        moves: dict[str, dict[str, Move]] = {name: {} for name in names.values()}
        for node, name in names.items():
            for later, label in node.onward:
                moves[name].setdefault(names[twins[later]], graph.move(node.screen, later.screen, label))
        shown = {
            name: [
                each for each in graph.shown[node.screen] if (each, 0) in node.spots or each == node.screen
            ]
            for node, name in names.items()
        }
        sure = {
            name: [each for each in shown[name] if node.spots.get((each, 0), True)]
            for node, name in names.items()
        }
        return Network(
            list(dict.fromkeys(names[twins[start]] for start in self._starts)),
            moves,
            {name: node.screen for node, name in names.items()},
            shown,
            sure,
            {name for node, name in names.items() if node.screen in graph.interruptions},
            {name: node.spots for node, name in names.items()},
            {name for node, name in names.items() if node.ends and node.screen in graph.finishing},
        )

    def _node(self, screen: str, pages: Iterable[PageState], before: _Node | None = None) -> _Node:
        """A page that offers to undo the turn leads back to the very state that came before it."""
        pages = frozenset(pages)
        back = self._graph.moves.get(screen, {}).get(before.screen) if before else None
        undoes = back and not any(edge.is_move and not edge.is_frame for page in pages for edge in page.edges)
        returns_to = before if undoes and any(page.has_hidden_exit for page in pages) else None
        if (key := (pages, returns_to)) not in self._known:
            if len(self._nodes) > len(self._graph.screens) + MAX_EXTRA_NODES:
                raise TooHardError
            self._known[key] = _Node(screen, pages, onward=[(returns_to, "")] if returns_to else [])
            self._nodes.append(self._known[key])
        return self._known[key]

    def _open(self, node: _Node) -> None:
        graph, screen = self._graph, node.screen
        moves, sides = graph.moves[screen], graph.shown[screen]
        onward: defaultdict[tuple[str, str], set[PageState]] = defaultdict(set)
        pending, met = list(node.pages), set(node.pages)
        for page in pending:
            self._budget.spend(1 + len(page.edges) + len(page.spots))
            node.ends |= page.ends
            if page.screen in sides:
                node.spots |= dict.fromkeys(page.all_spots(), False)
            for edge in page.edges:
                target = edge.page.screen
                is_forced = target in graph.interruptions and edge.is_frame and target != screen
                if (
                    edge.is_move
                    and (is_forced or target in moves)
                    and (target != screen or page.screen == screen)
                ):
                    onward[target, edge.clicks[-1] if edge.clicks else ""].add(edge.page)
                elif edge.page not in met and (target in sides or target in graph.asides):
                    met.add(edge.page)
                    pending.append(edge.page)
        shown = [_shown_at_once(page) for page in node.pages]
        node.spots |= {s: True for s in node.spots if all(spots.get(s) for spots in shown)}
        if node in self._starts[:1]:
            for target in graph.interruptions & self._first.keys():
                onward[target, ""].update(self._first[target])
        place = {target: index for index, target in enumerate(moves)}
        for target, label in sorted(onward, key=lambda way: (place.get(way[0], len(place)), way)):
            node.onward.append((self._node(target, onward[target, label], node), label))

    def _twins(self) -> dict[_Node, _Node]:
        """Map each node to the first that shows the same, and from which the same routes go on."""
        kinds = list(
            grouped(((n.screen, n.ends, frozenset(n.spots.items())), n) for n in self._nodes).values()
        )
        kind_of = {node: number for number, nodes in enumerate(kinds) for node in nodes}
        sources = grouped((later, node) for node in self._nodes for later, _ in node.onward)
        waiting = dict.fromkeys(range(len(kinds)))
        while waiting:
            number, _ = waiting.popitem()
            self._budget.spend(len(kinds[number]))
            kinds[number], *others = self._by_future(kinds[number], kind_of)
            for nodes in others:
                kind_of |= dict.fromkeys(nodes, len(kinds))
                kinds.append(nodes)
            waiting |= dict.fromkeys(
                kind_of[s] for nodes in others for n in nodes for s in sources.get(n, ())
            )
        return {node: kinds[kind_of[node]][0] for node in self._nodes}

    @staticmethod
    def _by_future(nodes: list[_Node], kind_of: Mapping[_Node, int]) -> Iterator[list[_Node]]:
        futures = ((frozenset(kind_of[later] for later, _ in node.onward), node) for node in nodes)
        return iter(grouped(futures).values())


def _shown_at_once(page: PageState) -> dict[Spot, bool]:
    """Return what a page shows, with the blocks that it runs on into before anything is decided."""
    spots, met = dict(page.spots), {page}
    while (
        len(page.edges) == len(page.departures) == 1
        and page.departures[0].stays
        and page.departures[0].is_sure
    ):
        if (page := page.edges[0].page) in met:
            break
        met.add(page)
        spots |= {spot: True for spot, is_sure in page.spots.items() if is_sure}
    return spots

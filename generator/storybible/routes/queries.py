"""Questions about a story's routes, answered on the links that a reader can really take."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import groupby, pairwise

from storybible.grouping import grouped
from storybible.play.play import Answer, Play
from storybible.play.walkthroughs import Step
from storybible.routes.counting import Tally
from storybible.routes.endings import Marks
from storybible.routes.graph import Graph
from storybible.routes.history import Choice, History, members
from storybible.routes.network import of_links, of_states
from storybible.routes.stopping import Route, Stopping
from storybible.routes.texts import Texts
from storybible.routes.ways import branches, find_way
from storybible.story.model import Link, LinkKind, Role, Story
from storybible.story.script.language import Spot
from storybible.story.traversal import walk, way_to

DEFAULT_TAG = "default"
ROUTES_BY_LINKS = (
    "The story could not be followed state by state, so routes are counted by the links that some reader can take. "
    "A few of those routes may not be playable."
)
STEERED_BY_A_GAME = "The game decides when most of this story is shown, so routes through it are not counted."
MIN_SHARE_REACHED = 0.5
MIN_SHARE_REACHED_WITH_SCRIPTS = 0.9
"""Higher, since scripts probably reach the rest, and counts that left it out would mislead."""
_BEST_FIRST = (Answer.YES, Answer.UNKNOWN, Answer.NO)


class Routes(Stopping):
    """The routes of a story. Names that the story lacks are ignored everywhere.

    Args:
        starts: Further passages at which a reader may begin.
        links: Further links, by the passage that they leave.
        default: Passages that the default route goes through, besides those tagged so.
        cut: Passages whose links were taken away, and which therefore are not endings.
        marks: What the author says are endings, and are not.
        play: A playing of the story, or of one that it is a part of.
        effort: Multiplies the steps that playing may take.

    Attributes:
        reachable: What a reader may come to by links that we can follow. Set-up code is not among it.
        linked: The same, if every condition could be met.
        follows_state: Whether routes are counted state by state. If not, only links that no reader can ever
            take are left out, and a counted route may be one that nobody can play.
        order: Every passage, in reading order, with the unreachable last.
        entries: The further starts that a game begins from its own code.
        asides: Headers, menus and the pages that only they open. They count as met on every route.
    """

    def __init__(
        self,
        story: Story,
        starts: Iterable[str] = (),
        links: Mapping[str, Sequence[str]] | None = None,
        default: Iterable[str] = (),
        cut: Iterable[str] = (),
        marks: Marks | None = None,
        play: Play | None = None,
        effort: int = 1,
    ) -> None:
        marks, links = marks or Marks(), links or {}
        written = Graph(story, starts, links, marks)
        is_a_part = play is not None
        play = play or Play(story, written.starts, links, written.screens, effort)
        graph = Graph(story, starts, links, marks, play.reached)
        super().__init__(story, written, graph, play, marks, cut, is_a_part)
        unfolded = self._play.states and of_states(graph, self._play.states)
        self._network = unfolded or of_links(graph)
        self._tally = Tally(self._network)
        self.texts = Texts(play, graph, self._network, self._tally)
        self._default = tuple(default)
        self.has_conditions = play.has_conditions
        self.follows_state = bool(unfolded) or not play.has_conditions
        self.entries = tuple(name for name in story.entries if name in graph.starts[1:])
        self.guessed_start = graph.guessed_start
        self.screens = graph.screens
        self.always_shown = graph.always_shown
        self.reachable = frozenset(graph.hosts) | self.asides
        self.linked = self.reachable.union(written.hosts, written.asides)
        self.order = tuple(dict.fromkeys((*graph.hosts, *graph.asides, *written.hosts, *story.passages)))
        self.total = self._tally.total
        self.has_loops = bool(self.loops) or any(screen in moves for screen, moves in graph.moves.items())

    def follow_edit(self, story: Story) -> None:
        """Take up the prose and lines of a story that has the same links and code. A move keeps its old line."""
        self._story = story
        for graph in (self._graph, self._written):
            graph.follow_edit(story)
        vars(self).pop("_links_in", None)

    @cached_property
    def is_scripted(self) -> bool:
        """Tell whether some link's target is only known in play."""
        passages = self._story.passages
        if self._play.reached:
            return bool(self._play.reached.unresolved or self._play.reached.opaque)
        return any(
            link.kind is LinkKind.COMPUTED and link.target not in passages
            for passage in (*passages.values(), *self._story.scripts)
            for link in passage.links
        )

    @cached_property
    def is_complete(self) -> bool:
        """Tell whether enough of the story is joined up for figures about routes to mean something."""
        passages = self._story.passages
        told = [
            p for p in passages.values() if p.role is Role.STORY and p.name not in self.asides and not p.parts
        ]
        if self.is_steered_by_a_game:
            return False
        needed = MIN_SHARE_REACHED_WITH_SCRIPTS if self.is_scripted else MIN_SHARE_REACHED
        return bool(self.starts) and sum(p.name in self.linked for p in told) >= needed * len(told)

    @cached_property
    def unfinished(self) -> int:
        """How many routes stop short of an ending."""
        return self.total - self.count(self.endings) if self.endings else 0

    @cached_property
    def default_route(self) -> Route:
        return tuple(self._network.screen_of[node] for node in self._trunk)

    def answer(self, passage: str) -> Answer:
        """Tell whether a reader can come to a passage."""
        if (
            self._play.reached is None
            and not self.is_scripted
            and self.reachable.isdisjoint(self._with_parts(passage))
        ):
            return Answer.NO
        return self._play.answer((self.way_into(passage), 0))

    def way_into(self, passage: str) -> str:
        """Return the passage itself, or else the likeliest of its parts if readers only ever go straight to those."""
        return min(
            self._with_parts(passage), key=lambda name: _BEST_FIRST.index(self._play.answer((name, 0)))
        )

    def default_shows(self, spot: Spot) -> bool:
        return self.texts.is_shown_on(self._trunk, spot)

    def count(self, passages: Iterable[str]) -> int:
        """Count the routes that meet at least one of the passages."""
        names = [passages] if isinstance(passages, str) else list(passages)
        return self._tally.count(self._screens(names)) if self.asides.isdisjoint(names) else self.total

    def always_before(self, passage: str) -> Route:
        """Return what every reader has met on first coming to a passage, in reading order."""
        return members(self._history.certain.get(passage, 0), self.order)

    def always_follows(self, passage: str, others: Iterable[str]) -> bool:
        """Tell whether there is one of some passages that every reader has met on first coming to this one."""
        history = self._history
        certain = history.certain.get(passage, 0)
        return any(certain & history.bit.get(other, 0) for other in others)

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

    def last_choice_to(self, passage: str) -> Choice | None:
        """Return the last of those that has a label."""
        chosen, choices = self._history.chosen.get(passage, 0), self._history.choices
        while chosen and not choices[last := chosen.bit_length() - 1].label:
            chosen ^= 1 << last
        return choices[last] if chosen else None

    def links_out(self, passage: str) -> tuple[Link, ...]:
        """Return a passage's links to passages that exist, with those that the author declared."""
        return self._graph.links_of(passage)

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
        way = self._way_through(names)
        return way and self._naming(way, names)

    def route_to(self, passage: str, avoiding: Iterable[str] = ()) -> Route | None:
        """Return a way from the start as far as a passage, meeting none of those to be avoided."""
        if passage in self.asides:
            return (self.starts[0], passage)
        barred = self._screens(name for name in avoiding if name != passage)
        way = self._played_way(passage, [passage])
        if not way or not barred.isdisjoint(way):
            way = find_way(self._network, self._tally.stage_of, [self._screens([passage])], barred)
        return way and self._naming(way, [passage])

    def branch_to(self, passage: str) -> Route:
        """Return a way to a passage on a route that leaves the default one as late as it can."""
        network, trunk = self._network, self._trunk
        way = self._played_way(passage, [passage])
        if not way:
            nodes = [node for node in network.hosts.get(passage, ()) if network.screen_of[node] == passage]
            last = min(
                nodes, key=lambda node: (node not in trunk, self._branch_order.get(node, 0)), default=None
            )
            if last is None:
                return (passage,)
            branch = way_to(last, self._branches)
            way = trunk[: max((at for at, node in enumerate(trunk) if node == branch[0]), default=0)] + branch
        return tuple(network.screen_of[node] for node in way)

    def steps_to(self, passage: str) -> tuple[Step, ...]:
        """Return every choice on a way to a passage: one that has been played, or failing that one by its links."""
        found, passages = self._play.walkthrough((self.way_into(passage), 0)), self._story.passages
        # The playing may be of a fuller story, whose other passages and labels must stay out of this one.
        if found and (
            not self._is_a_part
            or all(
                name in passages and (choice or "") in passages[name].prose for name, choice in found.steps
            )
        ):
            return found.steps
        way = self.branch_to(passage)
        labels = ({link.target: link.label for link in self.moves_from(name)} for name in way)
        return tuple(
            Step(n, by.get(after) or None) for n, by, after in zip(way, labels, (*way[1:], ""), strict=True)
        )

    def only_through(self, passages: Iterable[str]) -> frozenset[str]:
        """Return the passages, and all that a reader can reach only by way of them."""
        gates = {name for name in passages if name in self._story.passages}

        def after(name: str) -> list[str]:
            return [link.target for link in self.links_out(name) if link.target not in gates]

        still_open = walk((name for name in (*self.starts, *self._graph.frame()) if name not in gates), after)
        return frozenset(walk(gates, after).keys() - still_open.keys())

    def _with_parts(self, name: str) -> Route:
        return (name, *self._story.passages[name].parts) if name in self._story.passages else (name,)

    @cached_property
    def _branches(self) -> dict[str, str]:
        return branches(self._network, self._trunk)

    @cached_property
    def _branch_order(self) -> dict[str, int]:
        return {node: index for index, node in enumerate(self._branches)}

    @cached_property
    def _trunk(self) -> Route:
        tagged = [name for name in self.order if self._story.passages[name].has_tag(DEFAULT_TAG)]
        wanted = [name for name in dict.fromkeys((*self._default, *tagged)) if name in self._graph.hosts]
        return (
            self._way_through(wanted)
            or self._way_through(self._compatible(wanted))
            or self._way_through([])
            or ()
        )

    def _way_through(self, names: Sequence[str]) -> Route | None:
        if not self.reachable.issuperset(names):
            return None
        goals = [self._screens([name]) for name in names if name not in self.asides]
        if not all(goals):
            return None
        ways = (self._played_way(ending, names) for ending in self.endings if not self.follows_state)
        if way := min(filter(None, ways), key=len, default=None):
            return way
        by_stage = sorted(goals, key=lambda goal: min(map(self._tally.stage_of.__getitem__, goal)))
        for sequence in dict.fromkeys(map(tuple, (goals, by_stage, by_stage[::-1]))):
            for last in self._finishes:
                if way := find_way(self._network, self._tally.stage_of, (*sequence, last)):
                    return way
        return None

    def _played_way(self, last: str, names: Sequence[str]) -> Route | None:
        """Where links alone might give a route that nobody can play, return one that has been played."""
        walkthrough = None if self.follows_state else self._play.walkthrough((last, 0))
        if not walkthrough:
            return None
        moves = self._graph.moves
        way = tuple(name for name, _ in groupby(name for name in walkthrough.passages if name in moves))
        shown = self.asides.union(*(self._graph.shown[screen] for screen in way))
        is_joined = all(later in moves[screen] for screen, later in pairwise(way))
        return way if way and way[0] in self.starts and is_joined and shown.issuperset(names) else None

    @cached_property
    def _history(self) -> History:
        return History(self._network, self._tally.stages, self.order)

    @cached_property
    def _links_in(self) -> dict[str, list[tuple[str, Link]]]:
        return grouped((link.target, (name, link)) for name in self.order for link in self.links_out(name))

    @cached_property
    def _finishes(self) -> list[frozenset[str]]:
        """Where an example route may finish, from the best kind of place to the worst."""
        network = self._network
        states = grouped((screen, node) for node, screen in network.screen_of.items())
        stops = {node for node in network.screens if network.moves[node].keys() <= {node}}
        stops.update(network.finishing)
        endings = [node for name in self.endings for node in stops.intersection(states[name]) or states[name]]
        closed = [node for loop in self.closed_loops for screen in loop for node in states[screen]]
        return [frozenset(nodes) for nodes in (endings, stops, closed, network.screens[-1:]) if nodes]

    def _compatible(self, names: Iterable[str]) -> list[str]:
        """Leave out each passage that no reader can meet together with those before it."""
        kept: list[str] = []
        for name in names:
            if all(self.can_meet(name, other) for other in kept):
                kept.append(name)
        return kept

    def _screens(self, names: Iterable[str]) -> frozenset[str]:
        return frozenset(screen for name in names for screen in self._network.hosts.get(name, ()))

    def _naming(self, way: Route, names: Sequence[str]) -> Route:
        """Add to a route any of `names` that it includes or has in its menus, and so never goes to."""
        screens = [self._network.screen_of[node] for node in way]
        unseen = set(names) - set(screens)
        route = [screens[0], *(name for name in names if name in self.asides)]
        for index, (node, screen) in enumerate(zip(way, screens, strict=True)):
            included = [name for name in self._network.shown[node] if name in unseen]
            unseen.difference_update(included)
            route += [screen, *included] if index else included
        return tuple(route)

"""Runs the analyses within their budgets, and answers reachability queries from them.

YES needs a walkthrough. NO needs an exhaustive search or a sound over-approximation. Anything else is UNKNOWN.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import StrEnum
from functools import cached_property

from storybible.grouping import grouped
from storybible.play.coverage import Coverage
from storybible.play.dead_ends import find_dead_ends, find_endless_loops, find_run_outs, find_traps
from storybible.play.exploration import Exploration, PageState
from storybible.play.fixpoint import Fixpoint
from storybible.play.preparation import PreparedStory
from storybible.play.turns import SETUP_SCREEN, Budget, TooHardError
from storybible.play.walkthroughs import EdgeFilter, OnwardSearch, Walkthrough, Walkthroughs
from storybible.story.script.ir import PASSAGE, Branch, Spot
from storybible.story.script.value_text import described_value
from storybible.story.script.values import UNKNOWN, Value
from storybible.story.skeleton import Skeleton

STEPS_TO_PREPARE, STEPS_TO_ESTIMATE, STEPS_TO_ESTIMATE_ROUGHLY = 300_000, 800_000, 400_000
STEPS_TO_EXPLORE = 600_000
STEPS_FOR_ONE_SPOT, STEPS_FOR_ALL_SPOTS = 60_000, 300_000


class Reachability(StrEnum):
    YES = "yes"
    NO = "no"
    UNKNOWN = "unknown"


class Play:
    """Analyses a story on construction. `effort` multiplies the step budgets.

    Attributes:
        reached: An upper bound on what is reachable; None if the fixpoint exceeded its budget.
        states: A complete state graph over the variables that decide routes, if one was found.
        has_conditions: Whether any variable may decide a route.
        held: The abstract value of each variable over the whole story.
    """

    def __init__(
        self,
        story: Skeleton,
        starts: Sequence[str],
        declared: Mapping[str, Sequence[str]],
        order: Sequence[str],
        effort: int = 1,
    ) -> None:
        self.reached: Coverage | None = None
        self.states: Exploration | None = None
        self.has_conditions = True
        self.held: Mapping[str, Value] = {}
        self._branches: Mapping[str, Sequence[tuple[Spot, Branch, Spot]]] = {}
        self._searches: list[Walkthroughs] = []
        self._effort, self._start = effort, next(iter(starts), SETUP_SCREEN)
        self._is_flow = story.program.is_flow
        try:
            prepared = PreparedStory(story, starts, declared, Budget(effort * STEPS_TO_PREPARE))
        except TooHardError:
            return
        self._branches = grouped(
            (spot[0], (spot, branch, outer or (spot[0], 0)))
            for spot, (branch, outer) in prepared.dependence.branches.items()
        )
        if fixpoint := self._approximate(prepared, order):
            self.reached = fixpoint.reached
            self._explore(prepared, fixpoint)
        else:
            wanted = {(name, 0) for name in story.passages}
            budget = Budget(effort * STEPS_TO_EXPLORE)
            exploration = Exploration(prepared, None, prepared.dependence.route_slice(), budget, wanted)
            self._searches.append(Walkthroughs(exploration))

    def answer(self, spot: Spot) -> Reachability:
        if spot in self._proved:
            return Reachability.YES
        is_possible = self.reached is None or self.reached.opaque or spot in self._possible
        return Reachability.UNKNOWN if is_possible else Reachability.NO

    def walkthrough(self, spot: Spot) -> Walkthrough | None:
        found = [way for search in self._searches if (way := search.to_spot(spot))]
        return min(found, key=lambda way: (way.needs_luck, len(way.steps)), default=None)

    def after(
        self, first: Spot, may_take: EdgeFilter, may_leave: Callable[[PageState], bool]
    ) -> list[OnwardSearch]:
        """Search onward from a spot, in each state graph that has a witness for it."""
        return [
            search.after(first, may_take, may_leave) for search in self._searches if search.to_spot(first)
        ]

    def values_of(self, path: str) -> str:
        """Describe a variable's possible values, for the author."""
        return described_value(self.held.get(path, UNKNOWN))

    def branches_in(self, passage: str) -> Sequence[tuple[Spot, Branch, Spot]]:
        """Return each branch of a passage's code, between its own spot and the enclosing one."""
        return self._branches.get(passage, ())

    def dead_ends(self, asides: Collection[str]) -> Iterator[tuple[str, Walkthrough]]:
        for search in self._searches:
            yield from find_run_outs(search) if self._is_flow else find_dead_ends(search, asides, self._start)

    @cached_property
    def endless_loops(self) -> Sequence[tuple[tuple[str, ...], Walkthrough]]:
        """The cycles in which a flow story hangs: one for each set of passages."""
        found = (each for search in self._searches if self._is_flow for each in find_endless_loops(search))
        return [same[0] for same in grouped((frozenset(each[0]), each) for each in found).values()]

    def traps(
        self, finishes: Collection[str], asides: Collection[str]
    ) -> Iterator[tuple[tuple[str, ...], Walkthrough]]:
        if self.states:
            yield from find_traps(self.states, self._searches[-1], finishes, asides, self._start)

    @cached_property
    def _proved(self) -> set[Spot]:
        return {spot for search in self._searches for spot in search.spots}

    @cached_property
    def _possible(self) -> set[Spot]:
        return self.reached.spots() if self.reached else set()

    def _approximate(self, prepared: PreparedStory, order: Sequence[str]) -> Fixpoint | None:
        """Track every variable or, if that exceeds the budget, only those needed to resolve link targets."""
        everything = prepared.dependence.used_variables()
        with suppress(TooHardError):
            fixpoint = Fixpoint(prepared, order, everything, Budget(self._effort * STEPS_TO_ESTIMATE))
            self.held = fixpoint.held
            return fixpoint
        few = {name for name in everything if name[0] in "_=" or name == PASSAGE}
        few.update(prepared.link_variables)
        with suppress(TooHardError):
            return Fixpoint(prepared, order, few, Budget(self._effort * STEPS_TO_ESTIMATE_ROUGHLY))
        return None

    def _explore(self, prepared: PreparedStory, fixpoint: Fixpoint) -> None:
        """Search for witnesses on ever smaller slices. Each complete search also tightens the fixpoint's bound."""

        def explore(paths: set[str], budget: Budget, wanted: set[Spot] | None = None) -> Exploration:
            exploration = Exploration(prepared, fixpoint, paths, budget, wanted)
            if exploration.is_complete:
                fixpoint.reached.intersect(exploration.reached)
            return exploration

        def undecided() -> set[Spot]:
            return fixpoint.reached.spots().difference(*(search.spots for search in self._searches))

        text_slice, route_slice = prepared.dependence.text_slice(), prepared.dependence.route_slice()
        self.has_conditions = bool(route_slice)
        for paths in [text_slice] if text_slice == route_slice else [text_slice, route_slice]:
            wanted = {spot for spot in undecided() if paths is text_slice or not spot[1]}
            exploration = explore(paths, Budget(self._effort * STEPS_TO_EXPLORE), wanted)
            self._searches.append(Walkthroughs(exploration))
            if exploration.is_complete:
                self.states = exploration
                if paths is text_slice:
                    return
                break
        if fixpoint.reached.unresolved or fixpoint.reached.opaque or prepared.story.entries:
            return
        # Try to rule out each undecided spot by a small search that tracks only its own slice.
        steps, tried, open_spots = self._effort * STEPS_FOR_ALL_SPOTS, [set[str]()], undecided()
        for spot in sorted(open_spots, key=lambda spot: (spot[1] > 0, spot[1], spot[0])):
            if steps <= 0 or spot not in open_spots:
                continue
            if (paths := prepared.dependence.spot_slice(spot, 1)) not in tried:
                tried.append(paths)
                budget = Budget(self._effort * STEPS_FOR_ONE_SPOT)
                if explore(paths, budget).is_complete:
                    open_spots = undecided()
                steps -= self._effort * STEPS_FOR_ONE_SPOT - budget.steps + len(open_spots)

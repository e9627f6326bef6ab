"""What is known of a story from playing it.

“A reader can” rests on a walkthrough. “No reader can” rests on a playing that has covered every state, or a safe
over-estimate of them. Anything else is not known.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import StrEnum
from functools import cached_property

from storybible.grouping import grouped
from storybible.play import stops
from storybible.play.estimate import Estimate
from storybible.play.exploration import Exploration, Page
from storybible.play.game import Game
from storybible.play.reached import Reached
from storybible.play.turns import SET_UP, Budget, TooHardError
from storybible.play.walkthroughs import MayTake, Onward, Walkthrough, Walkthroughs
from storybible.story.model import Story
from storybible.story.script.describing import described_value
from storybible.story.script.language import PASSAGE, Branch, Spot
from storybible.story.script.values import UNKNOWN, Value

STEPS_TO_PREPARE, STEPS_TO_ESTIMATE, STEPS_TO_ESTIMATE_ROUGHLY = 300_000, 800_000, 400_000
STEPS_TO_EXPLORE = 600_000
STEPS_FOR_ONE_QUESTION, STEPS_FOR_ALL_QUESTIONS = 60_000, 300_000


class Answer(StrEnum):
    YES = "yes"
    NO = "no"
    UNKNOWN = "unknown"


class Play:
    """Plays a story at once. `effort` multiplies the budgets.

    Attributes:
        reached: All that a reader may come to; None if the story's code was too much to follow.
        states: A playing that met every state of the variables that decide the route, if there was one.
        held: What each variable can hold.
    """

    def __init__(
        self,
        story: Story,
        starts: Sequence[str],
        declared: Mapping[str, Sequence[str]],
        order: Sequence[str],
        effort: int = 1,
    ) -> None:
        self.reached: Reached | None = None
        self.states: Exploration | None = None
        self.has_conditions = True
        self.held: Mapping[str, Value] = {}
        self._branches: Mapping[str, Sequence[tuple[Spot, Branch, Spot]]] = {}
        self._ways: list[Walkthroughs] = []
        self._effort, self._start = effort, next(iter(starts), SET_UP)
        self._flows = story.program.is_flow
        try:
            game = Game(story, starts, declared, Budget(effort * STEPS_TO_PREPARE))
        except TooHardError:
            return
        self._branches = grouped(
            (spot[0], (spot, branch, outer or (spot[0], 0)))
            for spot, (branch, outer) in game.dependence.branches.items()
        )
        if estimate := self._estimate(game, order):
            self.reached = estimate.reached
            self._explore(game, estimate)
        else:
            wanted = {(name, 0) for name in story.passages}
            budget = Budget(effort * STEPS_TO_EXPLORE)
            self._ways.append(
                Walkthroughs(Exploration(game, None, game.dependence.for_routes(), budget, wanted))
            )

    def answer(self, spot: Spot) -> Answer:
        if spot in self._proved:
            return Answer.YES
        is_open = self.reached is None or self.reached.obscure or spot in self._possible
        return Answer.UNKNOWN if is_open else Answer.NO

    def walkthrough(self, spot: Spot) -> Walkthrough | None:
        found = [way for ways in self._ways if (way := ways.to_spot(spot))]
        return min(found, key=lambda way: (way.needs_luck, len(way.steps)), default=None)

    def after(self, first: Spot, may_take: MayTake, may_leave: Callable[[Page], bool]) -> list[Onward]:
        """Search on from a spot, in each playing that proves it."""
        return [ways.after(first, may_take, may_leave) for ways in self._ways if ways.to_spot(first)]

    def values_of(self, path: str) -> str:
        """Put into words what a variable can hold."""
        return described_value(self.held.get(path, UNKNOWN))

    def branches_in(self, passage: str) -> Sequence[tuple[Spot, Branch, Spot]]:
        """Return each branch of a passage's code, with its spot and the spot round it."""
        return self._branches.get(passage, ())

    def dead_ends(self, asides: Collection[str]) -> Iterator[tuple[str, Walkthrough]]:
        for ways in self._ways:
            yield from stops.run_outs(ways) if self._flows else stops.dead_ends(ways, asides, self._start)

    def traps(
        self, finishes: Collection[str], asides: Collection[str]
    ) -> Iterator[tuple[tuple[str, ...], Walkthrough]]:
        if self.states:
            yield from stops.traps(self.states, self._ways[-1], finishes, asides, self._start)

    @cached_property
    def _proved(self) -> set[Spot]:
        return {spot for ways in self._ways for spot in ways.spots}

    @cached_property
    def _possible(self) -> set[Spot]:
        return self.reached.spots() if self.reached else set()

    def _estimate(self, game: Game, order: Sequence[str]) -> Estimate | None:
        """Follow every variable, or failing that only those that the code needs to say where its links lead."""
        everything = game.dependence.read_anywhere()
        with suppress(TooHardError):
            estimate = Estimate(game, order, everything, Budget(self._effort * STEPS_TO_ESTIMATE))
            self.held = estimate.held
            return estimate
        few = {name for name in everything if name[0] in "_=" or name == PASSAGE}.union(game.addresses)
        with suppress(TooHardError):
            return Estimate(game, order, few, Budget(self._effort * STEPS_TO_ESTIMATE_ROUGHLY))
        return None

    def _explore(self, game: Game, estimate: Estimate) -> None:
        def explore(paths: set[str], budget: Budget, wanted: set[Spot] | None = None) -> Exploration:
            exploration = Exploration(game, estimate, paths, budget, wanted)
            if exploration.is_complete:
                estimate.reached.narrow(exploration.reached)
            return exploration

        def undecided() -> set[Spot]:
            return estimate.reached.spots().difference(*(ways.spots for ways in self._ways))

        for_text, for_routes = game.dependence.for_text(), game.dependence.for_routes()
        self.has_conditions = bool(for_routes)
        for paths in [for_text] if for_text == for_routes else [for_text, for_routes]:
            wanted = {spot for spot in undecided() if paths is for_text or not spot[1]}
            exploration = explore(paths, Budget(self._effort * STEPS_TO_EXPLORE), wanted)
            self._ways.append(Walkthroughs(exploration))
            if exploration.is_complete:
                self.states = exploration
                if paths is for_text:
                    return
                break
        if estimate.reached.anywhere or estimate.reached.obscure or game.story.entries:
            return
        # Each question that is left gets a playing that follows only the variables next to it.
        steps, tried, open_spots = self._effort * STEPS_FOR_ALL_QUESTIONS, [set[str]()], undecided()
        for spot in sorted(open_spots, key=lambda spot: (spot[1] > 0, spot[1], spot[0])):
            if steps > 0 and spot in open_spots and (paths := game.dependence.for_spot(spot, 1)) not in tried:
                tried.append(paths)
                budget = Budget(self._effort * STEPS_FOR_ONE_QUESTION)
                if explore(paths, budget).is_complete:
                    open_spots = undecided()
                steps -= self._effort * STEPS_FOR_ONE_QUESTION - budget.steps + len(open_spots)

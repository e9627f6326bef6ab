"""Picks the routes to chart, and gives each as a curve of tension against words read."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from storybible.arcs.pacing.ratings import Rating
from storybible.grouping import grouped
from storybible.routes.queries import Routes
from storybible.routes.terminals import Route
from storybible.story.model import Story


@dataclass(frozen=True, slots=True)
class CurveStep:
    """A passage on a route. `shown` names it and the passages that it includes, and `words` counts them all."""

    name: str
    shown: tuple[str, ...]
    words: int
    rating: Rating | None

    @property
    def tension(self) -> float | None:
        return self.rating.value if self.rating else None


@dataclass(frozen=True, eq=False)
class Curve:
    """One route's tension. `name` is the author's name for it, or else its ending's.

    `shared` is the length of its longest common prefix with an earlier curve. `has_ending` is False in a loop.
    """

    name: str
    steps: tuple[CurveStep, ...]
    shared: int
    is_default: bool
    is_named: bool
    has_ending: bool

    @property
    def ending(self) -> str:
        return self.steps[-1].name

    @cached_property
    def words_read(self) -> tuple[int, ...]:
        """The words read by the end of each step."""
        return tuple(accumulate(step.words for step in self.steps))

    @property
    def words(self) -> int:
        return self.words_read[-1]

    @cached_property
    def rated(self) -> dict[int, float]:
        """The tension of each step that has one, by its position."""
        return {at: step.rating.value for at, step in enumerate(self.steps) if step.rating}

    @property
    def heights(self) -> list[float | None]:
        """The tension of every step, or None where it has none."""
        return list(map(self.rated.get, range(len(self.steps))))

    @cached_property
    def positions(self) -> dict[str, list[int]]:
        """The steps at which each passage is shown."""
        return grouped((name, at) for at, step in enumerate(self.steps) for name in step.shown)

    @cached_property
    def peak(self) -> int | None:
        return max(self.rated, key=self.rated.__getitem__, default=None)


def steps_of(story: Story, routes: Routes, ratings: Mapping[str, Rating]) -> dict[str, CurveStep]:
    steps = {}
    for name in routes.screens:
        shown = routes.shown_with(name)
        included = (ratings[other] for other in shown if other in ratings)
        rating = ratings.get(name) or max(included, key=lambda rating: rating.value, default=None)
        steps[name] = CurveStep(name, shown, sum(story.passages[other].words for other in shown), rating)
    return steps


def curves_of(routes: Routes, steps: Mapping[str, CurveStep], named: Mapping[str, Route]) -> Iterator[Curve]:
    """Yield the default route, a route to each other ending, and those that the author has named."""
    if not routes.default_route:
        return
    endings = set(routes.endings)
    others = (ending for ending in routes.endings if ending != routes.default_route[-1])
    ways: list[tuple[str, Sequence[str]]] = [("", routes.default_route)]
    ways += [("", routes.branch_to(ending)) for ending in others]
    # A trie of the routes so far, as (node, passage) -> child node.
    trie: dict[tuple[int, str], int] = {}
    for index, (name, way) in enumerate([*ways, *named.items()]):
        screens = [screen for screen in way if screen in steps]
        size_before, node = len(trie), 0
        for screen in screens:
            node = trie.setdefault((node, screen), len(trie) + 1)
        yield Curve(
            name=name or screens[-1],
            steps=tuple(steps[screen] for screen in screens),
            shared=len(screens) - (len(trie) - size_before),
            is_default=index == 0,
            is_named=bool(name),
            has_ending=screens[-1] in endings,
        )

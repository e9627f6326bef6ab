"""What a reader can know at each stop: a point that they may say they have read up to.

The stops are the chapters of a linear story, and otherwise its start and its endings. Each has one bit. An ending
has a second, for a reader who asks to see every way to it. Each `of_` method returns the mask of the stops at which
something is known, and the script in the browser tests that against the reader's own.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property, reduce
from heapq import nsmallest
from operator import and_, or_
from typing import Any

from storybible.bible.model import Bible, Entity, Fact
from storybible.names.mentions import MentionFinder
from storybible.project import Project
from storybible.routes.history import members
from storybible.routes.queries import Routes
from storybible.story.model import Story

Weights = Mapping[str, Mapping[str, int]]
"""For each name, in order of first appearance, its weight in each passage."""


class ReadingProgress:
    def __init__(self, story: Story, routes: Routes, bible: Bible, veiled: frozenset[str]) -> None:
        self._story, self._bible = story, bible
        self.is_linear = routes.total == 1 and not routes.has_loops
        self.stops = routes.default_route if self.is_linear else (routes.starts[0], *routes.endings)
        self._everywhere = (1 << len(self.stops) * (1 if self.is_linear else 2)) - 1
        self._bits = dict.fromkeys((*routes.asides, *routes.shown_with(self.stops[0])), self._everywhere)
        for index, stop in enumerate(self.stops):
            if self.is_linear:
                self._add(routes.shown_with(stop), self._everywhere >> index << index)
            elif index:
                after = (name for name in routes.afterwords if routes.leads_to(stop, name))
                sure = (*(set(routes.always_before(stop)) - veiled), *routes.shown_with(stop), *after)
                self._add(sure, 1 << index)
                self._add((*sure, *(set(routes.maybe_before(stop)) - veiled)), 1 << index + len(self.stops))

    def of_any(self, passages: Iterable[str]) -> int:
        return reduce(or_, (self._bits.get(name, 0) for name in passages), 0)

    def of_all(self, passages: Iterable[str]) -> int:
        return reduce(and_, (self._bits.get(name, 0) for name in passages), self._everywhere)

    def of_entity(self, entity: Entity) -> int:
        told = (passage for fact in self._bible.about(entity.name) for passage in fact.passages)
        return self.of_any(entity.passages or told)

    def of_fact(self, fact: Fact) -> int:
        named = " , ".join(filter(None, (fact.statement, fact.subject, fact.related)))
        return self.of_any(fact.worded_in or fact.passages) & self.of_names_in(named)

    def of_spelling(self, spelling: str) -> int:
        return self._spellings.get(spelling.casefold(), 0)

    def of_names_in(self, text: str) -> int:
        """Where every name in a text is known. A main name counts once any alias does, as the script swaps them."""
        bits = self._everywhere
        for mention in self._finder.find(text):
            spelling, entity = text[mention.start : mention.end], self._bible.entities[mention.name]
            bits &= self._entities[entity.name] if spelling == entity.name else self.of_spelling(spelling)
        return bits

    def late_names(self) -> list[dict[str, Any]]:
        """List each entity whose main name is learnt after it is met, with the masks of its other names."""
        return [
            {
                "name": entity.name,
                "forms": [[form, f"{self.of_spelling(form):x}"] for form in (entity.name, *forms)],
            }
            for entity in sorted(self._bible.entities.values(), key=lambda entity: -len(entity.name))
            if self._entities[entity.name] & ~self.of_spelling(entity.name)
            if (forms := sorted(filter(self.of_spelling, entity.aliases), key=len, reverse=True))
        ]

    def leaders(self, weights: Weights, most: int) -> dict[str, list[int]]:
        """Rank names at each stop by their weights in the passages known there. Ties go to the first given.

        Return each name that is ever in the top `most`, with its rank for every bit, or 0 where it is outside them.
        """
        width, order = self._everywhere.bit_length(), {name: at for at, name in enumerate(weights)}
        gains = [Counter[str]() for _ in range(width)]
        for name, by_passage in weights.items():
            for passage, weight in by_passage.items():
                bits = self._bits.get(passage, 0)
                # In a linear story the totals are running sums, so count a passage only at its lowest bit.
                for gain in (
                    [gains[(bits & -bits).bit_length() - 1]]
                    if self.is_linear and bits
                    else members(bits, gains)
                ):
                    gain[name] += weight
        places: dict[str, list[int]] = {}
        total, leading = Counter[str](), list[str]()
        for bit, gain in enumerate(gains):
            if not self.is_linear:
                total, leading = Counter(), []
            total.update(gain)
            leading = nsmallest(most, {*leading, *gain}, key=lambda name: (-total[name], order[name]))
            for place, name in enumerate(leading, 1):
                places.setdefault(name, [0] * width)[bit] = place
        return places

    def _add(self, passages: Iterable[str], bits: int) -> None:
        for name in passages:
            self._bits[name] = self._bits.get(name, 0) | bits

    @cached_property
    def _entities(self) -> dict[str, int]:
        return {name: self.of_entity(entity) for name, entity in self._bible.entities.items()}

    @cached_property
    def _spellings(self) -> dict[str, int]:
        found: dict[str, int] = {}
        for name, mentions in self._bible.mentions.items():
            for mention in mentions:
                spelling = " ".join(
                    self._story.passages[name].prose[mention.start : mention.end].casefold().split()
                )
                found[spelling] = found.get(spelling, 0) | self._bits.get(name, 0)
        return found

    @cached_property
    def _finder(self) -> MentionFinder:
        entities = (entity for entity in self._bible.entities.values() if not entity.name.islower())
        return MentionFinder({spelling: e.name for e in entities for spelling in (*e.aliases, e.name)})


def progress_of(project: Project, endings: frozenset[str]) -> ReadingProgress | None:
    """Return None unless the routes are complete and there are at least two stops."""
    if not (project.story and project.routes and project.routes.is_complete):
        return None
    progress = ReadingProgress(project.story, project.routes, project.bible, endings)
    return progress if progress.stops[1:] else None

"""What has become of a character by each ending."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from storybible.bible.model import Bible, Entity, Fact
from storybible.bible.scenes import Scenes
from storybible.cache.model import FactType
from storybible.continuity.state.changes import ALIVE, StateChange, Track
from storybible.continuity.state.tracker import StateTracker
from storybible.continuity.statements import sentence_quote
from storybible.findings.model import Quote
from storybible.routes.queries import Routes
from storybible.story.model import Story

# In characters. A last passage that is longer than an ordinary chapter may be a whole book.
CLOSING_STRETCH = 15_000


class FateKind(Enum):
    DEAD = "Dead"
    MAY_BE_DEAD = "Dead on some of the ways there"
    THERE = "There at the end"
    NAMED = "Named at the end"
    LEFT = "Last seen earlier"
    MAY_BE_MET = "Met on only some of the ways there"
    NAMED_EARLIER = "Only named on the way there"
    NEVER_MET = "Never met"


class Fate(NamedTuple):
    """A character's state at an ending, with the last `fact` about them if there is one, or else only a `quote`."""

    ending: str
    outcome: FateKind
    fact: Fact | None = None
    quote: Quote | None = None


@dataclass(frozen=True)
class _EndingHistory:
    """`last` is the ending and what it includes. `certain` and `possible` are the passages before it."""

    ending: str
    last: tuple[str, ...]
    certain: frozenset[str]
    possible: frozenset[str]
    deaths: dict[str, tuple[StateChange, bool]]


class Fates:
    def __init__(
        self, story: Story, routes: Routes, bible: Bible, scenes: Scenes, standings: StateTracker
    ) -> None:
        self._story, self._routes, self._bible = story, routes, bible
        self._scenes, self._standings = scenes, standings

    def of(self, entity: Entity) -> Iterator[Fate]:
        """Someone who may go on under another name is not said to have left."""
        has_twin = any(join.name == entity.name for join in self._bible.doubtful_joins)
        return (fate for fate in self._of(entity) if not (has_twin and fate.outcome is FateKind.LEFT))

    def _of(self, entity: Entity) -> Iterator[Fate]:
        scenes = self._scenes.of(entity.name)
        present, named = frozenset(scenes), frozenset(entity.passages)
        last_mentions: dict[str, tuple[Fact | None, Quote | None]] = {}

        def fate(history: _EndingHistory, outcome: FateKind, passage: str) -> Fate:
            if passage not in last_mentions:
                last_mentions[passage] = self._last_mention(entity.name, passage)
            return Fate(history.ending, outcome, *last_mentions[passage])

        for history in self._histories:
            if entity.name in history.deaths:
                death, is_certain = history.deaths[entity.name]
                outcome = FateKind.DEAD if is_certain else FateKind.MAY_BE_DEAD
                yield Fate(history.ending, outcome, death.statement.fact, death.statement.quote)
            elif here := [name for name in history.last if name in present]:
                last_seen = self._scenes.evidence[here[-1]][entity.name][-1]
                is_there = self._is_at_the_end(here[-1], last_seen)
                yield fate(history, FateKind.THERE if is_there else FateKind.LEFT, here[-1])
            elif here := [name for name in history.last if name in named and self._ends_on(entity, name)]:
                yield fate(history, FateKind.NAMED, here[-1])
            elif not history.possible.isdisjoint(present) or not history.certain.isdisjoint(present):
                last = next(
                    name for name in reversed(scenes) if name in history.certain or name in history.possible
                )
                is_met = not history.certain.isdisjoint(present)
                yield fate(history, FateKind.LEFT if is_met else FateKind.MAY_BE_MET, last)
            elif before := [
                name
                for name in entity.passages
                if name in history.certain or name in history.possible or name in history.last
            ]:
                yield fate(history, FateKind.NAMED_EARLIER, before[-1])
            else:
                yield Fate(history.ending, FateKind.NEVER_MET)

    def _is_at_the_end(self, passage: str, offset: int) -> bool:
        return len(self._story.passages[passage].prose) - offset <= CLOSING_STRETCH

    def _ends_on(self, entity: Entity, passage: str) -> bool:
        offsets = (each.start for each in self._bible.mentions.get(passage, ()) if each.name == entity.name)
        return self._is_at_the_end(passage, max(offsets, default=0))

    @cached_property
    def _histories(self) -> list[_EndingHistory]:
        routes = self._routes
        return [
            _EndingHistory(
                ending,
                routes.shown_with(ending),
                frozenset(routes.always_before(ending)),
                frozenset(routes.maybe_before(ending)),
                self._deaths(ending),
            )
            for ending in routes.endings
        ]

    def _deaths(self, ending: str) -> dict[str, tuple[StateChange, bool]]:
        """Return each death in effect after an ending, by name, and whether it is so on every route."""
        lives: dict[Track, tuple[StateChange, bool]] = {}
        for state in self._standings.at(ending):
            if state.change.is_a_death:
                lives[state.change.track] = state.change, state.is_certain
        shown = self._routes.shown_with(ending)
        within = [c for c in self._changes_of_life if c.statement.passage in shown]
        for change in sorted(within, key=lambda change: change.statement.start):
            if change.is_a_death and not (change.track in lives and lives[change.track][1]):
                lives[change.track] = change, not change.statement.condition
            elif change.holds:
                lives.pop(change.track, None)
        return {track.who: death for track, death in lives.items()}

    @cached_property
    def _changes_of_life(self) -> list[StateChange]:
        return [change for change in self._standings.changes if change.track.matter == ALIVE]

    def _last_mention(self, name: str, passage: str) -> tuple[Fact | None, Quote | None]:
        events = [
            (evidence.start, fact, evidence)
            for fact in self._bible.told_in(passage)
            if fact.subject == name and fact.type is FactType.EVENT and fact.is_trusted
            for evidence in fact.verified
            if evidence.passage == passage
        ]
        if events:
            _, fact, evidence = max(events, key=lambda event: event[0])
            return fact, Quote(evidence.quote, passage)
        text = self._story.passages[passage]
        mentions = [
            mention
            for mention in self._bible.mentions.get(passage, ())
            if mention.name == name and text.is_in_a_sentence(mention.start)
        ]
        spans = [(each.start, each.end) for each in mentions]
        if name == self._bible.teller:
            spans += text.sentence_spans[-1:]
        elif not spans:
            spans = [
                (line.start, line.end) for line in self._scenes.lines_of(name) if line.passage == passage
            ]
        return None, sentence_quote(text, *spans[-1]) if spans else None

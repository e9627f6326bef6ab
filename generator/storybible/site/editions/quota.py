"""The budget of story text that readers are shown, so that the quotes never add up to the story."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from storybible.bible.model import Entity, Fact
from storybible.findings.model import Quote
from storybible.grouping import grouped
from storybible.project import Project
from storybible.story.model import Role, Story
from storybible.text.quotes import locate
from storybible.text.words import Span, words

STORY_SHARE = 1 / 5
PASSAGE_SHARE = 1 / 2
# Without these floors, in characters, a very short story or passage would have room for no quote at all.
SHORT_STORY, SHORT_STORY_SHARE = 600, 3 / 4
SHORT_PASSAGE = 200
LASTING_PER_TURN = 3
LONGEST_SHARED_RUN = 7
"""A statement that shares more consecutive words than this with its quote counts as the quote."""

_RUN = re.compile(b"\1+")


class QuoteRequest(NamedTuple):
    """Text that a page would like to quote. Lower ranks are granted first."""

    rank: int
    passage: str
    text: str
    start: int | None = None


class QuoteQuota:
    """Grants requests in order of rank while the budget lasts. Overlapping text is charged once."""

    def __init__(self, story: Story, requests: Iterable[QuoteRequest]) -> None:
        self._prose = {name: passage.prose for name, passage in story.passages.items()}
        size = sum(len(p.prose) for p in story.passages.values() if p.role is not Role.CODE)
        self._room = max(STORY_SHARE * size, min(SHORT_STORY, SHORT_STORY_SHARE * size))
        self._room_in = {
            name: max(PASSAGE_SHARE * len(prose), SHORT_PASSAGE) for name, prose in self._prose.items()
        }
        self._shown = {name: bytearray(len(prose)) for name, prose in self._prose.items()}
        self._granted: set[tuple[str, str]] = set()
        for request in sorted(requests, key=lambda request: request.rank):
            self._grant(request)

    def allows(self, passage: str, text: str) -> bool:
        if (passage, text) in self._granted:
            return True
        span = locate(text, self._prose.get(passage, ""))
        return span is not None and not self._cost(passage, span)

    def spans(self, passage: str) -> tuple[Span, ...]:
        return tuple(run.span() for run in _RUN.finditer(self._shown[passage]))

    def fact(self, fact: Fact) -> Fact | None:
        """Reduce a fact's refused quotes to citations. Drop the fact if its statement just repeats one."""
        refused = [each for each in fact.evidence if not self.allows(each.passage or "", each.quote)]
        if len(refused) == len(fact.evidence) and any(
            _repeats(fact.statement, each.quote) for each in refused
        ):
            return None
        if any(self.is_over_quota(name, fact.statement) for name in fact.passages):
            return None
        shown = [each for each in fact.evidence if each not in refused]
        cited = [
            each._replace(quote="", end=0)
            for each in refused
            if not any(s.passage == each.passage for s in shown)
        ]
        return fact._replace(evidence=(*shown, *cited)) if refused else fact

    def is_over_quota(self, passage: str, statement: str) -> bool:
        """Tell whether a statement is the passage's own text, from a part that was not granted."""
        return bool(locate(statement, self._prose.get(passage, ""))) and not self.allows(passage, statement)

    def _grant(self, request: QuoteRequest) -> None:
        if request.passage not in self._prose:
            return
        prose = self._prose[request.passage]
        span = (
            locate(request.text, prose)
            if request.start is None
            else (request.start, request.start + len(request.text))
        )
        # An excerpt may skip a link's label, and so have no span in the prose.
        cost = (
            self._cost(request.passage, span)
            if span
            else len(request.text) * ((request.passage, request.text) not in self._granted)
        )
        if cost <= min(self._room, self._room_in[request.passage]):
            self._room -= cost
            self._room_in[request.passage] -= cost
            self._granted.add((request.passage, request.text))
            if span:
                self._shown[request.passage][slice(*span)] = b"\1" * (span[1] - span[0])

    def _cost(self, passage: str, span: Span) -> int:
        return self._shown[passage].count(0, *span)


def quote_requests(whole: Project, seen: Project) -> Iterator[QuoteRequest]:
    """Rank requests round-robin over entities, endings and passages, so that late chapters get quotes too.

    Lasting facts come first. An entity's page is built from `seen`, the story without its veiled text, if it is there.
    """
    routes, continuity = whole.routes, whole.continuity
    if routes is None:
        return
    yield from _for_facts(whole)
    yield from _for_facts(seen)
    for death in continuity.standings.deaths if continuity.standings else ():
        yield QuoteRequest(0, death.statement.passage, death.statement.quote.text)
    # The Read up to form finds an ending by its last words. A linear story has no use for them.
    yield from (
        QuoteRequest(1, name, continuity.excerpts.closing(name))
        for name in routes.endings
        if routes.total > 1
    )
    for entity in seen.bible.entities.values():
        yield from _for_entity(seen, entity)
    for entity in whole.bible.entities.values():
        yield from () if seen.bible.find(entity.name) else _for_entity(whole, entity)
        if continuity.fates and continuity.scenes.of(entity.name):
            yield from _ranked_from(2, (fate.quote for fate in continuity.fates.of(entity) if fate.quote))
    for name in whole.pacing.ratings if whole.pacing else ():
        if name not in whole.bible.summaries:
            yield QuoteRequest(4, name, continuity.excerpts.opening(routes.shown_with(name)))


def _for_facts(project: Project) -> Iterator[QuoteRequest]:
    """A statement or a summary that is the story's own sentence counts as a quote."""
    bible = project.bible

    def owner(fact: Fact) -> tuple[bool, object]:
        return fact.type.is_lasting, fact.subject if fact.type.is_lasting else fact.passages[:1]

    for (is_lasting, _), facts in grouped((owner(fact), fact) for fact in bible.facts).items():
        for number, fact in enumerate(facts):
            turn = number // LASTING_PER_TURN if is_lasting else number + 3
            for spare, each in enumerate(fact.verified):
                yield QuoteRequest(
                    turn + spare * len(bible.facts), each.passage or "", each.quote, each.start
                )
            yield from (
                QuoteRequest(turn, n, fact.statement)
                for n in fact.passages[:1]
                if _is_verbatim(project, n, fact.statement)
            )
    yield from (
        QuoteRequest(3, n, line.text)
        for n, line in bible.summaries.items()
        if _is_verbatim(project, n, line.text)
    )


def _for_entity(project: Project, entity: Entity) -> Iterator[QuoteRequest]:
    continuity = project.continuity
    yield from _ranked_from(0, (detail.statement.quote for detail in continuity.details.get(entity.name, ())))
    if quote := continuity.excerpts.introduction(entity):
        yield QuoteRequest(2 if project.bible.about(entity.name) else 1, quote.passage, quote.text)
    yield from _ranked_from(
        3, (Quote(line.words, line.passage) for line in continuity.scenes.sample_of(entity.name))
    )


def _ranked_from(first_rank: int, quotes: Iterable[Quote]) -> Iterator[QuoteRequest]:
    return (
        QuoteRequest(rank, each.passage, each.text)
        for rank, each in enumerate(dict.fromkeys(quotes), first_rank)
    )


def _is_verbatim(project: Project, passage: str, text: str) -> bool:
    return bool(project.story and locate(text, project.story.passages[passage].prose))


def _repeats(statement: str, quote: str) -> bool:
    own, quoted = words(statement), words(quote)
    return (
        own == quoted
        or SequenceMatcher(None, own, quoted, False).find_longest_match().size > LONGEST_SHARED_RUN
    )

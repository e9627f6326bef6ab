"""Finds routes on which a reader meets a name without passing its introduction."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping

from storybible.bible.model import Bible, Entity
from storybible.continuity.intended import TwoSidedFinding
from storybible.continuity.statements import sentence_quote
from storybible.findings import kinds
from storybible.findings.model import Quote
from storybible.memo import memoize
from storybible.names.model import Kind
from storybible.routes.queries import Routes
from storybible.story.model import Passage, Story
from storybible.story.traversal import way_to
from storybible.text.lexicon import PEOPLE, is_verb
from storybible.text.words import NameMention

# Each name costs a graph search, so only the most used are checked.
MOST_NAMES = 200
MENTIONS_READ = 3
CONTEXT_LENGTH = 60

_ROLES = "|".join(sorted(PEOPLE - {"him", "them"}))
_NAMING = re.compile(
    r"(?:\b(?:named|name(?:'s| is| was)|I'm|I am|call me|[Tt]his is|[Tt]hat's|known as|self as|introduces?d?"
    r"|with me (?:is|are)|an? (?:\w+ ){1,3}called)) (?:[A-Z]\w+\.? (?:and )?)?$"
)
_DESCRIBED_BEFORE = re.compile(
    rf"(?:\b(?:{_ROLES}|[Mm]eets?|met),?|\b(?:[Tt]he|[Aa]n?|[Hh]is|[Hh]er|[Yy]our) (?:\w+ ){{0,2}}\w+,) $"
)
_DESCRIBED_AFTER = re.compile(
    r"(?:,| is| was| had been) (?:the|an?|his|her|your|their|my|who|\w+'s) | the \w+"
)

_MentionsByPassage = Mapping[str, list[NameMention]]


def missed_introductions(story: Story, routes: Routes, bible: Bible) -> Iterator[TwoSidedFinding]:
    if not routes.is_complete:
        return
    uses: dict[str, dict[str, list[NameMention]]] = defaultdict(dict)
    for passage in routes.order:
        for mention in bible.mentions.get(passage, ()) if passage in routes.reachable else ():
            uses[mention.name].setdefault(passage, []).append(mention)
    # A link behind a condition may well be shown only to those who know the name.
    onward = {p: [link.target for link in routes.moves_from(p) if not link.condition] for p in routes.order}
    people = [
        n for n in uses if bible.entities[n].kind is Kind.CHARACTER and n[0].isupper() and len(uses[n]) > 1
    ]
    for name in sorted(people, key=lambda name: -len(uses[name]))[:MOST_NAMES]:
        if routes.asides.isdisjoint(uses[name]):
            finding = _first_gap(bible.entities[name], uses[name], story, routes, onward)
            yield from filter(None, [finding])


def _first_gap(
    entity: Entity, uses: _MentionsByPassage, story: Story, routes: Routes, onward: Mapping[str, list[str]]
) -> TwoSidedFinding | None:
    """Return the nearest passage that uses the name as known, on a route that skips its introduction."""
    named: dict[str, NameMention] = {}
    described: dict[str, NameMention] = {}
    for name, mentions in uses.items():
        passage = story.passages[name]
        for mention in mentions[:MENTIONS_READ]:
            is_in_full = entity.aliases and " " in passage.prose[mention.start : mention.end]
            is_named, is_introduced = _how_introduced(*_surroundings(passage, mention))
            if is_named:
                named.setdefault(name, mention)
            elif is_in_full or is_introduced:
                described.setdefault(name, mention)
    introductions = described | named
    for name, route in _first_encounters(uses, routes, onward) if introductions else ():
        passage, use = story.passages[name], uses[name][0]
        if name in introductions or len(route) == 1 or passage.condition_at(use.start):
            continue
        # In a story with loops, a description is easily read out of order, so only "named X" counts.
        sources = [p for p in (named if routes.has_loops else introductions) if routes.leads_to(p, name)]
        if not sources and _acts(passage, use):
            sources = list(named)
        if sources:
            source, introduction = story.passages[sources[0]], introductions[sources[0]]
            used = sentence_quote(passage, use.start, use.end)
            return _finding(
                entity.name, used, sentence_quote(source, introduction.start, introduction.end), route
            )
    return None


def introduces(passage: Passage, mention: NameMention) -> bool:
    """Whether the words around a mention say who it is."""
    return any(_how_introduced(*_surroundings(passage, mention)))


@memoize
def _how_introduced(before: str, after: str) -> tuple[bool, bool]:
    """Return whether someone is named, as in “a boy called Odo”, and whether they are described."""
    is_aside = before.endswith(", ") and re.match(r" \w+\.", after)  # As in “A storm, Odo thought.”
    is_described = _DESCRIBED_AFTER.match(after) or (_DESCRIBED_BEFORE.search(before) and not is_aside)
    return bool(_NAMING.search(before)), bool(is_described)


def _acts(passage: Passage, use: NameMention) -> bool:
    """Whether the narration has them act, as if known. A mention in dialogue can introduce them."""
    after = _surroundings(passage, use)[1]
    following = re.match(r" (\w+)", after)
    return bool(following and is_verb(following[1])) and passage.narration[use.start] != " "


def _surroundings(passage: Passage, mention: NameMention) -> tuple[str, str]:
    before = passage.prose[max(0, mention.start - CONTEXT_LENGTH) : mention.start]
    return before.replace("’", "'"), passage.prose[mention.end : mention.end + CONTEXT_LENGTH].replace(
        "’", "'"
    )


def _first_encounters(
    uses: _MentionsByPassage, routes: Routes, onward: Mapping[str, list[str]]
) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Search breadth-first for the passages in which a reader can first see the name. Yield each with its route."""
    came_from: dict[str, str] = {}
    queue = deque(routes.starts)
    while queue:
        screen = queue.popleft()
        shown = [passage for passage in routes.shown_with(screen) if passage in uses]
        if len(shown) == 1:
            yield shown[0], way_to(screen, came_from)
        for target in () if shown else onward[screen]:
            if target not in came_from and target not in routes.starts:
                came_from[target] = screen
                queue.append(target)


def _finding(name: str, used: Quote, introduced: Quote, route: tuple[str, ...]) -> TwoSidedFinding:
    finding = kinds.NAME_BEFORE_INTRODUCTION.finding(
        f"A reader can meet {name} in “{used.passage}” without the introduction in “{introduced.passage}”.",
        *used.place,
        subjects=[name],
        quotes=(used, introduced),
        route=route,
        is_doubtful=True,
    )
    return TwoSidedFinding(finding, ((used.text,), (introduced.text,)))

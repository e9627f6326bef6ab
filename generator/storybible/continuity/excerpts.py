"""Chooses sentences to show for a name or a passage, where no fact supplies a quote."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from storybible.bible.model import Bible, Candidate, Entity
from storybible.continuity.introductions import introduces
from storybible.findings.model import Quote
from storybible.routes.queries import Routes
from storybible.story.model import Passage, Story
from storybible.story.traversal import walk
from storybible.text.sentences import excerpt, sentence_around
from storybible.text.words import NameMention

PASSAGES_SEARCHED = 10
SENTENCE_REACH = 300
OPENING_LENGTHS = (100, 280)
CLOSING_LENGTHS = (60, 240)


class Excerpts:
    def __init__(self, story: Story | None, routes: Routes | None, bible: Bible) -> None:
        self._passages: Mapping[str, Passage] = story.passages if story else {}
        self._routes, self._bible = routes, bible
        self._introductions: dict[str, Quote | None] = {}

    def introduction(self, entity: Entity | Candidate) -> Quote | None:
        """Return the sentence that introduces an entity, or else the first to name it."""
        if entity.name not in self._introductions:
            self._introductions[entity.name] = self._find_introduction(entity)
        return self._introductions[entity.name]

    def _find_introduction(self, entity: Entity | Candidate) -> Quote | None:
        mentions = self._bible.mentions if isinstance(entity, Entity) else self._bible.doubtful_mentions
        uses = [
            (self._passages[name], mention)
            for name in self.nearest_first(entity.passages)[:PASSAGES_SEARCHED]
            if name in self._passages
            for mention in mentions.get(name, ())
            if mention.name == entity.name
        ]
        told = [use for use in uses if _is_in_narrative(*use)]
        for passage, mention in [*(use for use in told if introduces(*use)), *told, *uses][:1]:
            start, end = sentence_around(passage.prose, mention.start, mention.end, SENTENCE_REACH)
            return Quote(passage.prose[start:end], passage.name)
        return None

    def opening(self, shown: Sequence[str]) -> str:
        """Return the first words of a screen, given the passages on it."""
        return excerpt([told for name in shown for told in self._passages[name].sentences], *OPENING_LENGTHS)

    def closing(self, passage: str) -> str:
        return excerpt(self._passages[passage].sentences, *CLOSING_LENGTHS, from_end=True)

    def nearest_first(self, passages: Iterable[str]) -> list[str]:
        """Sort by clicks from the start. Reading order would finish one branch before starting the next."""
        return sorted(passages, key=lambda name: self._distances.get(name, len(self._passages)))

    @cached_property
    def _distances(self) -> dict[str, int]:
        routes = self._routes
        if not routes:
            return {}
        steps = walk(routes.starts[:1], lambda name: (link.target for link in routes.moves_from(name)))
        return {shown: steps[name] for name in reversed(steps) for shown in routes.shown_with(name)}


def _is_in_narrative(passage: Passage, mention: NameMention) -> bool:
    """Whether a mention is in a sentence, and is neither a form of address nor part of a link's label."""
    if passage.narration[mention.start] == " " and passage.prose.endswith(", ", 0, mention.start):
        return False
    return passage.is_in_a_sentence(mention.start) and not any(
        link.label in passage.prose[max(mention.end - len(link.label), 0) : mention.start + len(link.label)]
        for link in passage.links
        if link.label
    )

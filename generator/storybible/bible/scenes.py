"""Who speaks each line, and who is present in each passage and not merely named."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from storybible.bible.lines import Utterance, utterances
from storybible.bible.model import Bible, Fact
from storybible.bible.presence import is_displaced, present
from storybible.cache.model import FactType
from storybible.grouping import grouped
from storybible.names.model import Kind
from storybible.story.model import Passage, Story
from storybible.text.dialogue import paragraphs

# In characters: about a printed page.
SAME_SCENE = 1500
LINES_IN_A_SAMPLE = 4
QUOTABLE_LENGTHS = range(25, 200)


@dataclass(frozen=True)
class SpokenLine:
    """What someone says in one turn: `prose[start:end]` of a passage. It `is_inferred` if no tag names them."""

    passage: str
    start: int
    end: int
    words: str
    is_inferred: bool = False


class Scenes:
    def __init__(self, story: Story | None, bible: Bible) -> None:
        self._bible = bible
        self._passages = {name: story.passages[name] for name in bible.mentions} if story else {}
        self._genders = {e.name: e.pronoun for e in bible.entities.values() if e.kind is Kind.CHARACTER}

    def of(self, name: str) -> Sequence[str]:
        """Return the passages that a character is in, in reading order."""
        return self._by_character.get(name, ())

    def utterances_in(self, name: str) -> tuple[Utterance, ...]:
        bible = self._bible
        return utterances(
            self._passages[name], bible.mentions[name], bible.cues.get(name, ()), self._genders, bible.teller
        )

    def lines_of(self, name: str) -> Sequence[SpokenLine]:
        return self._lines.get(name, ())

    def sample_of(self, name: str) -> list[SpokenLine]:
        """Return a few lines that are surely someone's and of a length to quote, from across the story."""
        lines = [line for line in self.lines_of(name) if not line.is_inferred]
        fitting = [line for line in lines if len(line.words) in QUOTABLE_LENGTHS] or lines
        distinct = list({line.words: line for line in reversed(fitting)}.values())[::-1]
        return distinct[:: len(distinct) // LINES_IN_A_SAMPLE or 1][:LINES_IN_A_SAMPLE]

    @cached_property
    def evidence(self) -> dict[str, dict[str, list[int]]]:
        """Each passage's characters, in the order in which they come in, with the offsets at which they are seen."""
        return {name: self._evidence_in(name) for name in self._passages}

    @cached_property
    def cast(self) -> dict[str, list[str]]:
        return {name: list(seen) for name, seen in self.evidence.items()}

    def companions(self, name: str, passage: str) -> list[str]:
        """Return those who are seen near a character. A chapter has several scenes, so sharing one shows too little."""
        seen = self.evidence[passage]
        own, text = seen.get(name, []), self._passages[passage]
        edges = (0, *text.scene_breaks, len(text.prose) + 1)

        def is_near(offset: int) -> bool:
            scene = bisect_right(edges, offset)
            start, end = (
                max(edges[scene - 1], offset - SAME_SCENE),
                min(edges[scene] - 1, offset + SAME_SCENE),
            )
            return bisect_left(own, start) < bisect_right(own, end)

        selves = (name, *self._bible.may_also_be(name))
        return [
            other for other, offsets in seen.items() if other not in selves and any(map(is_near, offsets))
        ]

    def _evidence_in(self, name: str) -> dict[str, list[int]]:
        passage, bible = self._passages[name], self._bible
        found = paragraphs(passage.prose, bible.mentions[name])
        shown = (*present(passage, found, self.utterances_in(name), bible.teller), *self._in_events(passage))
        return grouped(pair for pair in sorted(shown, key=lambda pair: pair[1]) if pair[0] in self._genders)

    @cached_property
    def _by_character(self) -> dict[str, list[str]]:
        return grouped((name, passage) for passage, names in self.cast.items() for name in names)

    @cached_property
    def _lines(self) -> dict[str, list[SpokenLine]]:
        return grouped(
            (line.speaker, SpokenLine(name, start, end, passage.prose[start:end], line.certainty < 1))
            for name, passage in self._passages.items()
            for line in self.utterances_in(name)
            for start, end in [(line.parts[0][0], line.parts[-1][1])]
            if line.speaker
        )

    def _in_events(self, passage: Passage) -> Iterator[tuple[str, int]]:
        """A model can tell whose deed it is if the text says only "she". If it has the name, the parse decides."""
        mentions = self._bible.mentions[passage.name]
        for fact in filter(_is_a_deed, self._bible.told_in(passage.name)):
            for each in (each for each in fact.verified if each.passage == passage.name):
                is_named = any(m.name == fact.subject and each.start <= m.start < each.end for m in mentions)
                if (
                    fact.subject
                    and not is_named
                    and not is_displaced(passage.narration, (each.start, each.end))
                ):
                    yield fact.subject, each.start


def _is_a_deed(fact: Fact) -> bool:
    return fact.type is FactType.EVENT and fact.is_trusted and fact.said_by is None

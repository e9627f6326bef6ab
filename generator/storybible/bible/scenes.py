"""Heuristics for who is present in each passage, not merely mentioned, and for who speaks each line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from storybible.bible.model import Bible
from storybible.cache.model import FactType
from storybible.grouping import grouped
from storybible.names.model import Kind
from storybible.story.model import Passage, Story
from storybible.text import lexicon
from storybible.text.speech import scripted_speaker, speeches
from storybible.text.words import NameMention, words

CONTEXT_LENGTH = 30
LINES_IN_A_SAMPLE = 4
QUOTABLE_LENGTHS = range(25, 200)

_LINE = re.compile(r"[^\n]+")
_POSSESSIVE = re.compile(r"['’]s\b")
_NEXT_WORD = re.compile(r"(?:['’]| )(\w+)")
_SPOKEN_TO = re.compile(r""", \0[,.!?]|["“‘']\0[,!?]""")
# "Of Odo" and "Odo would" do not put Odo in the scene.
_ABSENT_IF_AFTER = lexicon.word_set("of about from for like than by without")
_ABSENT_IF_BEFORE = lexicon.word_set("had d would might will used")
_SEEN_SPEAKING = lexicon.SPEECH_VERBS - lexicon.UNSEEN_VERBS


@dataclass(frozen=True)
class SpokenLine:
    """What someone says: `prose[start:end]` of a passage."""

    passage: str
    start: int
    end: int
    words: str


class Scenes:
    """A character is present if they are the subject of an extracted event, or if the text plainly shows them."""

    def __init__(self, story: Story | None, bible: Bible) -> None:
        self._bible = bible
        self._passages = [story.passages[name] for name in bible.mentions] if story else []

    def of(self, name: str) -> Sequence[str]:
        """Return the passages that a character is in, in reading order."""
        return self._by_character.get(name, ())

    def lines_of(self, name: str) -> Sequence[SpokenLine]:
        return self._lines.get(name, ())

    def sample_of(self, name: str) -> list[SpokenLine]:
        """Return a few of someone's lines that are of a length to quote, from across the story."""
        lines = self.lines_of(name)
        fitting = [line for line in lines if len(line.words) in QUOTABLE_LENGTHS] or lines
        distinct = list({line.words: line for line in reversed(fitting)}.values())[::-1]
        return distinct[:: len(distinct) // LINES_IN_A_SAMPLE or 1][:LINES_IN_A_SAMPLE]

    @cached_property
    def cast(self) -> dict[str, list[str]]:
        speakers = grouped((line.passage, name) for name, lines in self._lines.items() for line in lines)
        return {
            passage.name: list(dict.fromkeys((*self._present(passage), *speakers.get(passage.name, ()))))
            for passage in self._passages
        }

    @cached_property
    def _by_character(self) -> dict[str, list[str]]:
        return grouped((name, passage) for passage, names in self.cast.items() for name in names)

    @cached_property
    def _lines(self) -> dict[str, list[SpokenLine]]:
        return grouped(
            said for passage in self._passages for said in _lines_in(passage, self._people(passage))
        )

    def _people(self, passage: Passage) -> list[NameMention]:
        mentions = self._bible.mentions[passage.name]
        return [mention for mention in mentions if self._bible.kind_of(mention.name) is Kind.CHARACTER]

    def _present(self, passage: Passage) -> Iterator[str]:
        people = self._people(passage)
        yield from (mention.name for mention in people if _is_present(passage, mention))
        for fact in self._bible.told_in(passage.name):
            # Legacy events include memories. If the passage names the subject, the mention decides instead.
            is_doubtful = fact.is_imported and any(mention.name == fact.subject for mention in people)
            is_seen = fact.type is FactType.EVENT and fact.is_trusted and fact.said_by is None
            entity = self._bible.entities.get(fact.subject or "")
            if is_seen and entity and entity.kind is Kind.CHARACTER and not is_doubtful:
                yield entity.name


def _is_present(passage: Passage, mention: NameMention) -> bool:
    prose, start, end = passage.prose, mention.start, mention.end
    if passage.narration[start] == " ":
        return bool(_SPOKEN_TO.search(f"{prose[max(start - 2, 0) : start]}\0{prose[end : end + 1]}"))
    line = prose[prose.rfind("\n", 0, start) + 1 : end + len(": ")]
    if _POSSESSIVE.match(prose, end) or scripted_speaker(line) or not passage.is_in_a_sentence(start):
        return False
    before, after = _neighbours(passage, mention)
    return before not in _ABSENT_IF_AFTER and after not in _ABSENT_IF_BEFORE


def _neighbours(passage: Passage, mention: NameMention) -> tuple[str, str]:
    """Return the words on either side of a mention, skipping articles. A side is empty at punctuation."""
    text = passage.narration[max(mention.start - CONTEXT_LENGTH, 0) : mention.start]
    before = [word for word in words(re.split(r"[^\w ]|  ", text)[-1]) if word not in lexicon.ARTICLES]
    after = _NEXT_WORD.match(passage.narration, mention.end)
    return before[-1] if before else "", after[1] if after else ""


def _lines_in(passage: Passage, people: Sequence[NameMention]) -> Iterator[tuple[str, SpokenLine]]:
    """Attribute a paragraph's speech to the name that labels it, or else to its only name beside a speech verb."""
    prose = passage.prose
    by_line = grouped((prose.rfind("\n", 0, mention.start) + 1, mention) for mention in people)
    for start, mentions in by_line.items():
        line = _LINE.match(prose, start)
        assert line is not None
        label = scripted_speaker(line[0])
        if label and mentions[0].end == start + len(label):
            speakers, said = {mentions[0].name}, [(len(label) + len(": "), len(line[0]))]
        else:
            said = speeches(line[0])
            speakers = {m.name for m in mentions if said and _speaks(passage, m)}
        if len(speakers) == 1 and said:
            first, last = said[0][0], said[-1][1]
            yield speakers.pop(), SpokenLine(passage.name, start + first, start + last, line[0][first:last])


def _speaks(passage: Passage, mention: NameMention) -> bool:
    if passage.narration[mention.start] == " " or _POSSESSIVE.match(passage.prose, mention.end):
        return False
    before, after = _neighbours(passage, mention)
    return before in lexicon.QUOTING_VERBS or after in _SEEN_SPEAKING

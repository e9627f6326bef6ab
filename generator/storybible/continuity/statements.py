"""What the story says, from the bible's facts and from its own sentences, in one shape for comparing."""

import hashlib
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from storybible.bible.model import Bible, Fact, Standing
from storybible.continuity import english
from storybible.findings import Quote
from storybible.names.mentions import MentionFinder
from storybible.names.model import Kind
from storybible.story.model import Passage, Role, Story
from storybible.story.script.language import Spot
from storybible.text.grammar import split_words
from storybible.text.lexicon import PEOPLE
from storybible.text.pronouns import People, guess_genders
from storybible.text.sentences import sentence_around, sentences
from storybible.text.words import Mention, words

LONGEST_SENTENCE = 400
QUOTES_PER_FACT = 5
QUOTE_REACH = 160

_PRONOUNS = {"he": "§0", "she": "§0", "his": "§0's", "her": "§0's"}


@dataclass(frozen=True)
class Statement:
    """One fact at one of its quotes, or one sentence that names somebody or something.

    Attributes:
        text: The fact's statement, or the sentence.
        masked: `text` normalised, with §0, §1... for `names`. "His" is "§0's" where that is beyond doubt.
        start: Where `quote` stands in its passage's prose.
        spoken: A character says it, and characters can be wrong.
    """

    text: str
    masked: str
    names: tuple[str, ...]
    quote: Quote
    start: int = 0
    fact: Fact | None = None
    condition: str | None = None
    spoken: bool = False
    spot: Spot | None = None

    @property
    def passage(self) -> str:
        return self.quote.passage

    @property
    def subject(self) -> str | None:
        return (self.fact and self.fact.subject) or next(iter(self.names), None)

    @property
    def is_happening(self) -> bool:
        return self.fact is not None and not self.fact.type.is_lasting

    @cached_property
    def digest(self) -> str:
        return digest_of(self.text)

    @cached_property
    def is_hedged(self) -> bool:
        return bool(english.HEDGE.search(self.masked))

    def says(self, pattern: re.Pattern[str]) -> bool:
        """Look in the quote too, as a model's statement may leave out a "now"."""
        return bool(pattern.search(self.masked) or pattern.search(english.normalised(self.quote.text)))

    def overlaps(self, other: "Statement") -> bool:
        end, other_end = (s.start + len(s.quote.text) for s in (self, other))
        return self.passage == other.passage and self.start < other_end and other.start < end


def digest_of(text: str) -> str:
    """Identify what is said, wherever it stands."""
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()[:12]


def quote_at(passage: Passage, start: int, end: int) -> Quote:
    return Quote(passage.prose[start:end], passage.name, passage.file, passage.line_at(start))


def sentence_quote(passage: Passage, start: int, end: int) -> Quote:
    """Quote the sentence round some words, or as much of it as is worth reading."""
    low, high = sentence_around(passage.prose, start, end, QUOTE_REACH)
    return Quote(passage.prose[low:high], passage.name, passage.file, passage.line_at(start))


class _Sentence(NamedTuple):
    """A sentence with a name in it. If the next opens with a pronoun it is added, and starts at `carried`."""

    text: str
    passage: Passage
    start: int
    mentions: Sequence[Mention]
    carried: int = 0

    @property
    def is_about_one(self) -> bool:
        first = self.mentions[0]
        opens = first.start == self.start and self.passage.prose.startswith((" ", ","), first.end)
        is_alone = opens and all(mention.name == first.name for mention in self.mentions)
        return bool(self.carried) or (is_alone and self.passage.narration.startswith(self.text, self.start))


class Statements:
    """The facts that have a quote, then the story's sentences. Each is worked out only if it is selected."""

    def __init__(self, story: Story | None, bible: Bible) -> None:
        self._story, self._bible = story, bible
        told = [p for p in story.passages.values() if p.role is not Role.CODE] if story else []
        self._sentences = [sentence for passage in told for sentence in _naming_sentences(passage, bible)]

    def select(self, is_wanted: Callable[[str], object] = bool) -> list[Statement]:
        facts = (fact for fact in self._bible.facts if is_wanted(fact.statement))
        told = (self._from_prose(sentence) for sentence in self._sentences if is_wanted(sentence.text))
        return [*(statement for fact in facts for statement in self._from_fact(fact)), *filter(None, told)]

    @cached_property
    def _finder(self) -> MentionFinder:
        entities = self._bible.entities.values()
        # Not a model's "eyes" or "sword": the rules need to read those as words.
        named = [entity for entity in entities if not entity.name.islower() or entity.kind is not Kind.THING]
        return MentionFinder({s: e.name for e in named for s in (*e.aliases, e.name)})

    def _from_fact(self, fact: Fact) -> Iterator[Statement]:
        unchecked = [evidence for evidence in fact.evidence if evidence.standing is Standing.UNCHECKED]
        mentions = self._finder.find(fact.statement)
        masked, names = english.normalised(_masked(fact.statement, mentions)), _names(mentions)
        for evidence in (fact.verified if self._story else unchecked)[:QUOTES_PER_FACT]:
            if evidence.passage:
                quote = Quote(evidence.quote, evidence.passage, evidence.file, evidence.line)
                yield Statement(
                    fact.statement,
                    masked,
                    names,
                    quote,
                    evidence.start,
                    fact,
                    evidence.condition,
                    spot=evidence.spot,
                )

    def _from_prose(self, sentence: _Sentence) -> Statement | None:
        text, passage, start, mentions, carried = sentence
        resolved = self._resolved(sentence) if sentence.is_about_one else None
        if carried and not resolved:
            return None
        quote, at = quote_at(passage, start, start + len(text)), carried or mentions[0].start
        masked = resolved or english.normalised(_masked(text, mentions, start))
        spoken = passage.narration[at] == " "
        return Statement(
            text,
            masked,
            _names(mentions),
            quote,
            start,
            None,
            passage.condition_at(at),
            spoken,
            passage.spot_at(at),
        )

    def _resolved(self, sentence: _Sentence) -> str | None:
        """Mask a sentence with its name in place of its first pronoun, if nobody else could be meant."""
        text, passage, start, mentions, carried = sentence
        said = split_words(passage.prose, mentions, (start, start + len(text)))
        own = carried or start
        index = next((i for i, word in enumerate(said) if word.start >= own and word.text in _PRONOUNS), None)
        meant = None if index is None else self._people.meant([said], 0, index)
        if index is None or not meant or meant[1].name != mentions[0].name:
            return None
        pronoun = said[index]
        before, after = (
            _masked(passage.prose[a:b], [m for m in mentions if a <= m.start < b], a)
            for a, b in ((own, pronoun.start), (pronoun.end, start + len(text)))
        )
        masked = english.normalised(before + _PRONOUNS[pronoun.text] + after)
        return None if _brings_in_another(before) else masked

    @cached_property
    def _people(self) -> People:
        passages = self._story.passages if self._story else {}
        names = {name for name, entity in self._bible.entities.items() if entity.kind is Kind.CHARACTER}
        named = (
            (passages[p].prose, [m for m in found if m.name in names])
            for p, found in self._bible.mentions.items()
        )
        return People(names, guess_genders(named))


def _names(mentions: Sequence[Mention]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(mention.name for mention in mentions))


def _masked(text: str, mentions: Sequence[Mention], offset: int = 0) -> str:
    """Write §0, §1... in place of the names in a text that begins at `offset` of its passage."""
    names, pieces, done = _names(mentions), [], 0
    text = text.replace("§", " ")
    for mention in mentions:
        pieces += [text[done : mention.start - offset], f"§{names.index(mention.name)}"]
        done = mention.end - offset
    return "".join(pieces) + text[done:]


def _naming_sentences(passage: Passage, bible: Bible) -> Iterator[_Sentence]:
    prose = passage.prose
    mentions = [m for m in bible.mentions.get(passage.name, ()) if not m.name.islower()]
    starts = [mention.start for mention in mentions]
    previous: _Sentence | None = None
    for start, end in sentences(prose) if mentions else ():
        inside = mentions[bisect_left(starts, start) : bisect_left(starts, end)]
        last, previous = previous, None
        if end - start > LONGEST_SENTENCE or (inside and inside[-1].end > end):
            continue
        if inside:
            yield (previous := _Sentence(prose[start:end], passage, start, inside))
        elif last and prose[start:end].partition(" ")[0].lower() in _PRONOUNS and _is_carried_on(last, start):
            yield last._replace(text=prose[last.start : end], carried=start)


def _is_carried_on(sentence: _Sentence, following: int) -> bool:
    """Whether a pronoun that opens the following sentence can only mean the subject of this one."""
    between = sentence.passage.prose[sentence.start + len(sentence.text) : following]
    said = sentence.passage.prose[sentence.mentions[0].end : following].lower()
    return "\n" not in between and sentence.is_about_one and not _brings_in_another(said)


def _brings_in_another(text: str) -> bool:
    said = words(text)
    return not (PEOPLE.isdisjoint(said) and english.REGARDING.isdisjoint(said))

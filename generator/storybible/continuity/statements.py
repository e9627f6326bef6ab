"""What the story says, from the bible's facts and from its own sentences, in one shape for comparing."""

import hashlib
import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from storybible.bible.model import Bible, Fact, Standing
from storybible.continuity import english
from storybible.continuity.dating import Dating
from storybible.findings.model import Quote
from storybible.memo import Memory, memoize
from storybible.names.mentions import MentionFinder
from storybible.names.model import Kind
from storybible.story.model import Passage, Role, Story
from storybible.story.script.language import Spot
from storybible.text.lexicon import PEOPLE
from storybible.text.normalising import normalised
from storybible.text.pronouns import PRONOUNS, guess_genders
from storybible.text.sentences import sentence_around
from storybible.text.words import Mention, words

LONGEST_SENTENCE = 600
QUOTES_PER_FACT = 5
QUOTE_REACH = 160

_OPENING_YEAR = re.compile(r"(?:In|By) (\d{4})\b")
_MASKS = {"he": "§0", "she": "§0", "his": "§0's", "her": "§0's"}
_PRONOUN = re.compile(rf"\b(?:{'|'.join(_MASKS)})\b")


@dataclass(frozen=True)
class Statement:
    """One fact at one of its quotes, or one sentence.

    Attributes:
        text: The fact's statement, or the sentence.
        masked: `text` normalised, with §0, §1... for `names`. "His" is "§0's" where that is beyond doubt.
        start: Where `quote` stands in its passage's prose.
        spoken: A character says it, and characters can be wrong.
        narration: For a sentence, `masked` with nothing left between its quotation marks.
        year: The year that it is set in, if it or its passage gives one.
        is_carried: It is two sentences, of which the second opens with a pronoun.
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
    narration: str = ""
    year: int | None = None
    is_carried: bool = False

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
        return bool(pattern.search(self.masked) or pattern.search(normalised(self.quote.text)))

    def overlaps(self, other: "Statement") -> bool:
        end, other_end = (s.start + len(s.quote.text) for s in (self, other))
        return self.passage == other.passage and self.start < other_end and other.start < end


@memoize
def digest_of(text: str) -> str:
    """Identify what is said, wherever it stands."""
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()[:12]


def quote_at(passage: Passage, start: int, end: int) -> Quote:
    return Quote(passage.prose[start:end], passage.name, passage.file_at(start), passage.line_at(start))


def sentence_quote(passage: Passage, start: int, end: int) -> Quote:
    """Quote the sentence round some words, or as much of it as is worth reading."""
    low, high = sentence_around(passage.prose, start, end, QUOTE_REACH)
    return Quote(passage.prose[low:high], passage.name, passage.file_at(start), passage.line_at(start))


class _Sentence(NamedTuple):
    """One that opens with a pronoun is also given with the sentence before it, and then starts at `carried`."""

    text: str
    passage: str
    start: int
    mentions: Sequence[Mention]
    carried: int = 0
    is_scripted: bool = False
    """Its line opens with a speaker's name and a colon, so all of it is speech."""

    def is_about_one(self, passage: Passage) -> bool:
        if self.carried or not self.mentions:
            return bool(self.carried)
        first = self.mentions[0]
        opens = first.start == self.start and passage.prose.startswith((" ", ","), first.end)
        is_alone = opens and all(mention.name == first.name for mention in self.mentions)
        return is_alone and passage.narration.startswith(self.text, self.start)


_kept_sentences = Memory[list[_Sentence]]()


class Statements:
    """The facts that have a quote, then the story's sentences. Each is worked out only if it is selected."""

    def __init__(self, story: Story | None, bible: Bible, dating: Dating) -> None:
        self._story, self._bible, self._dating = story, bible, dating
        self._passages = story.passages if story else {}
        told = [p for p in self._passages.values() if p.role is not Role.CODE]
        self._sentences = [sentence for passage in told for sentence in _sentences(passage, bible)]
        self._selected: dict[tuple[object, bool], list[Statement]] = {}

    def select(self, is_wanted: Callable[[str], object] = bool, *, unnamed: bool = False) -> list[Statement]:
        """Sentences that name nobody are left out, unless the `unnamed` are asked for."""
        if (is_wanted, unnamed) not in self._selected:
            facts = (fact for fact in self._bible.facts if is_wanted(fact.statement))
            told = (s for s in self._sentences if (unnamed or s.mentions) and is_wanted(s.text))
            self._selected[is_wanted, unnamed] = [
                *(s for fact in facts for s in self._of_fact(fact)),
                *filter(None, map(self._from_prose, told)),
            ]
        return list(self._selected[is_wanted, unnamed])

    def naming(self, names: Collection[str]) -> list[Statement]:
        """Return the sentences that name any of some people."""
        if not names:
            return []
        told = (s for s in self._sentences if s.mentions and any(each.name in names for each in s.mentions))
        return list(filter(None, map(self._from_prose, told)))

    @cached_property
    def with_attributes(self) -> list[Statement]:
        return [s for fact in self._bible.facts if fact.attribute for s in self._of_fact(fact)]

    def _of_fact(self, fact: Fact) -> Iterator[Statement]:
        unchecked = [evidence for evidence in fact.evidence if evidence.standing is Standing.UNCHECKED]
        mentions = self._finder.find(fact.statement)
        masked = normalised(_masked(fact.statement, mentions))
        for evidence in (fact.verified if self._story else unchecked)[:QUOTES_PER_FACT]:
            if evidence.passage:
                yield Statement(
                    fact.statement,
                    masked,
                    _names(mentions),
                    Quote(evidence.quote, evidence.passage, evidence.file, evidence.line),
                    evidence.start,
                    fact,
                    evidence.condition,
                    evidence.said_by is not None,
                    evidence.spot,
                    year=self._year(evidence.quote, evidence.passage),
                )

    @cached_property
    def _finder(self) -> MentionFinder:
        entities = self._bible.entities.values()
        # Not a model's "eyes" or "sword": the rules need to read those as words.
        named = [entity for entity in entities if not entity.name.islower() or entity.kind is not Kind.THING]
        return MentionFinder(
            _spellings(self._bible) | {s: e.name for e in named for s in (*e.aliases, e.name)}
        )

    def _from_prose(self, sentence: _Sentence) -> Statement | None:
        text, name, start, mentions, carried, is_scripted = sentence
        passage = self._passages[name]
        masked = normalised(_masked(text, mentions, start))
        resolved = self._resolved(sentence) if sentence.is_about_one(passage) else None
        if carried and not resolved:
            return None
        end, at = start + len(text), carried or (mentions[0].start if mentions else start + len(text) // 2)
        return Statement(
            text,
            resolved or masked,
            _names(mentions),
            quote_at(passage, start, end),
            start,
            None,
            passage.condition_at(at),
            is_scripted or passage.prose[at : at + 2].strip() != passage.narration[at : at + 2].strip(),
            passage.spot_at(at),
            (resolved or masked)
            if passage.narration[start:end] == text and not is_scripted
            else _narration(sentence, passage),
            self._year(text, passage.name),
            bool(carried),
        )

    def _resolved(self, sentence: _Sentence) -> str | None:
        """Mask a sentence with its name in place of its first pronoun, if nobody else could be meant."""
        text, _, start, mentions, carried, _ = sentence
        masked = normalised(text[carried - start :] if carried else _masked(text, mentions, start))
        pronoun = _PRONOUN.search(masked)
        if not pronoun or _brings_in_another(masked[: pronoun.start()]):
            return None
        fits = self._genders.get(mentions[0].name, PRONOUNS[pronoun[0]]) == PRONOUNS[pronoun[0]]
        return masked[: pronoun.start()] + _MASKS[pronoun[0]] + masked[pronoun.end() :] if fits else None

    def _year(self, text: str, passage: str) -> int | None:
        """Take a year that opens the sentence, or else the passage's. One further on may be a birth's."""
        if opening := _OPENING_YEAR.match(text):
            return int(opening[1])
        dated = self._dating.dates.get(passage)
        return dated.moment.year if dated else None

    @cached_property
    def _genders(self) -> dict[str, str]:
        return guess_genders(
            (self._passages[name].prose, found) for name, found in self._bible.mentions.items()
        )


def _spellings(bible: Bible) -> dict[str, str]:
    """A doubtful name is left out of the cast, but what is said of it must still agree."""
    return {candidate.name: candidate.meant or candidate.name for candidate in bible.candidates}


def _names(mentions: Sequence[Mention]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(mention.name for mention in mentions))


def _masked(text: str, mentions: Sequence[Mention], offset: int = 0) -> str:
    """Write §0, §1... in place of the names in a text that begins at `offset` of its passage."""
    names, pieces, done = _names(mentions), [], 0
    text = text.replace("§", " ")
    for mention in mentions:
        name = f"§{names.index(mention.name)}" if text[mention.start - offset] != " " else ""
        pieces += [text[done : mention.start - offset], name]
        done = mention.end - offset
    return "".join(pieces) + text[done:]


def _narration(sentence: _Sentence, passage: Passage) -> str:
    text, _, start, mentions, _, is_scripted = sentence
    if is_scripted:
        has_label = (
            mentions and mentions[0].start == start and passage.prose.startswith(": ", mentions[0].end)
        )
        return '§0: " "' if has_label and text.endswith((*".!?…", '"', "”")) else ""
    kept = zip(text, passage.narration[start : start + len(text)], strict=True)
    return normalised(
        _masked("".join(own if own in "\"”'’" else told for own, told in kept), mentions, start)
    )


def _sentences(passage: Passage, bible: Bible) -> list[_Sentence]:
    named = (*bible.mentions.get(passage.name, ()), *bible.doubtful_mentions.get(passage.name, ()))
    key = passage.name, passage.prose, passage.sentence_spans, named
    return _kept_sentences.recall(key) or _kept_sentences.keep(key, list(_divided(passage, named)))


def _divided(passage: Passage, named: Sequence[Mention]) -> Iterator[_Sentence]:
    prose = passage.prose
    mentions = sorted((m for m in named if not m.name.islower()), key=lambda mention: mention.start)
    starts = [mention.start for mention in mentions]
    labels = {mention.start for mention in mentions if prose.startswith(": ", mention.end)}
    previous: _Sentence | None = None
    for start, end in passage.sentence_spans:
        inside = mentions[bisect_left(starts, start) : bisect_left(starts, end)]
        last, previous = previous, None
        if end - start > LONGEST_SENTENCE or (inside and inside[-1].end > end):
            continue
        is_scripted = prose.rfind("\n", 0, start) + 1 in labels if labels else False
        yield (previous := _Sentence(prose[start:end], passage.name, start, inside, is_scripted=is_scripted))
        opens_with_a_pronoun = prose[start:end].partition(" ")[0].lower() in _MASKS
        if last and not inside and opens_with_a_pronoun and _is_carried_on(last, passage, start):
            yield last._replace(text=prose[last.start : end], carried=start)


def _is_carried_on(sentence: _Sentence, passage: Passage, following: int) -> bool:
    """Whether a pronoun that opens the following sentence can only mean the subject of this one."""
    prose = passage.prose
    if not sentence.is_about_one(passage) or "\n" in prose[sentence.start + len(sentence.text) : following]:
        return False
    return not _brings_in_another(prose[sentence.mentions[0].end : following])


def _brings_in_another(text: str) -> bool:
    said = words(text)
    return not (PEOPLE.isdisjoint(said) and english.REGARDING.isdisjoint(said))

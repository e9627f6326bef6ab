"""Statements: the bible's facts and the story's own sentences, in one form for comparison."""

import hashlib
import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from storybible.bible.model import Bible, Fact, QuoteStatus
from storybible.continuity import english
from storybible.continuity.passage_dates import PassageDates
from storybible.findings.model import Quote
from storybible.grouping import grouped
from storybible.memo import memoize
from storybible.names.mentions import MentionFinder
from storybible.names.model import Kind
from storybible.story.model import Passage, Role, Story
from storybible.story.script.ir import Spot
from storybible.text.lexicon import ABBREVIATIONS, PEOPLE
from storybible.text.normalisation import normalised
from storybible.text.pronouns import PRONOUNS
from storybible.text.sentences import sentence_around
from storybible.text.speech import without_speech
from storybible.text.words import NameMention, Span, words

LONGEST_SENTENCE = 1200
QUOTES_PER_FACT = 5
QUOTE_REACH = 160
USUAL_SHARE = 0.2

_OPENING_YEAR = re.compile(r"(?:In|By) (\d{4})\b")
_MASKS = {"he": "§0", "she": "§0", "his": "§0's", "her": "§0's"}
_PRONOUN = re.compile(rf"\b(?:{'|'.join(_MASKS)})\b")


@dataclass(frozen=True)
class Statement:
    """One fact at one of its quotes, or one sentence.

    Attributes:
        text: The fact's statement, or the sentence.
        masked: `text` normalised, with §0, §1... for `names`. "His" is "§0's" where that is beyond doubt.
        start: The offset of `quote` in its passage's prose.
        spoken: It is dialogue, and characters can be wrong.
        narration: For a sentence, `masked` with its speech blanked.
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
    def wordings(self) -> tuple[str, str]:
        return self.text, self.quote.text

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
        """Search the quote too, as a model's statement may leave out a "now"."""
        return bool(pattern.search(self.masked) or pattern.search(normalised(self.quote.text)))

    def overlaps(self, other: "Statement") -> bool:
        end, other_end = (s.start + len(s.quote.text) for s in (self, other))
        return self.passage == other.passage and self.start < other_end and other.start < end


@memoize
def digest_of(text: str) -> str:
    """Hash a statement's text, ignoring spacing. Verdicts in the cache are keyed by this."""
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()[:12]


def quote_at(passage: Passage, start: int, end: int) -> Quote:
    return Quote(passage.prose[start:end], passage.name, passage.file_at(start), passage.line_at(start))


def sentence_quote(passage: Passage, start: int, end: int) -> Quote:
    """Quote the sentence around a span, up to `QUOTE_REACH` characters on each side."""
    low, high = sentence_around(passage.prose, start, end, QUOTE_REACH)
    return Quote(passage.prose[low:high], passage.name, passage.file_at(start), passage.line_at(start))


class _ProseSentence(NamedTuple):
    """A sentence of the prose, before the costly work of making it a `Statement`.

    Attributes:
        has_sole_subject: It is narration that opens with a name and has no other, so a pronoun may refer to it.
        is_scripted: Its line opens with a speaker's name and a colon, so all of it is speech.
        pronoun_at: If it is joined to a next sentence that opens with a pronoun, the offset of that one.
    """

    text: str
    passage: str
    start: int
    mentions: tuple[NameMention, ...]
    has_sole_subject: bool
    is_scripted: bool
    pronoun_at: int = 0


class Statements:
    """All facts that have a quote, and all sentences. A `Statement` is costly, so it is made only when selected."""

    def __init__(self, story: Story | None, bible: Bible, dating: PassageDates) -> None:
        self._story, self._bible, self._dating = story, bible, dating
        self._passages = story.passages if story else {}
        self._sentences: list[_ProseSentence] = []
        for name, passage in self._passages.items():
            if passage.role is not Role.CODE:
                mentions = bible.mentions.get(name, ()) + bible.doubtful_mentions.get(name, ())
                self._sentences += _split_sentences(name, passage.prose, passage.sentence_spans, mentions)
        self._selected: dict[tuple[object, bool], list[Statement]] = {}

    def select(self, is_wanted: Callable[[str], object] = bool, *, unnamed: bool = False) -> list[Statement]:
        """Filter by text. Sentences that name nobody are included only with `unnamed`."""
        if (is_wanted, unnamed) not in self._selected:
            facts = (fact for fact in self._bible.facts if is_wanted(fact.statement))
            told = (s for s in self._sentences if (unnamed or s.mentions) and is_wanted(s.text))
            self._selected[is_wanted, unnamed] = [
                *(s for fact in facts for s in self._of_fact(fact)),
                *filter(None, map(self._from_prose, told)),
            ]
        return list(self._selected[is_wanted, unnamed])

    def with_digests(self, digests: Collection[str]) -> dict[str, list[Statement]]:
        found = self.select(lambda text: digest_of(text) in digests, unnamed=True) if digests else []
        return grouped((statement.digest, statement) for statement in found)

    def may_mean_a_relative(self, name: str, sentence: Statement) -> bool:
        """Whether it has a title and surname that someone seldom goes by, which may as well be a parent's."""
        uses = [
            (self._passages[passage].prose[start:end], passage, start)
            for passage, (_, start, end) in self._bible.uses_of(name)
        ]
        span = range(sentence.start, sentence.start + len(sentence.text))
        here = next(
            (text for text, passage, start in uses if passage == sentence.passage and start in span), ""
        )
        is_formal = len(said := words(here)) == 2 and said[0] in ABBREVIATIONS
        return is_formal and sum(text == here for text, _, _ in uses) < USUAL_SHARE * len(uses)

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
        unchecked = [evidence for evidence in fact.evidence if evidence.standing is QuoteStatus.UNCHECKED]
        mentions = self.finder.find(fact.statement)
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
    def finder(self) -> MentionFinder:
        entities = self._bible.entities.values()
        # Common nouns such as "eyes" or "sword" are not masked, as the heuristics must see those words.
        named = [entity for entity in entities if not entity.name.islower() or entity.kind is not Kind.THING]
        # A candidate has no page, but what is said of it must still be consistent.
        candidates = {each.name: each.meant or each.name for each in self._bible.candidates}
        return MentionFinder(candidates | {s: e.name for e in named for s in (*e.aliases, e.name)})

    def _from_prose(self, sentence: _ProseSentence) -> Statement | None:
        text, name, start, mentions, has_sole_subject, is_scripted, pronoun_at = sentence
        resolved = self._resolve_pronoun(sentence) if has_sole_subject else None
        if pronoun_at and not resolved:
            return None
        passage, end = self._passages[name], start + len(text)
        masked = resolved or normalised(_masked(text, mentions, start))
        at = pronoun_at or (mentions[0].start if mentions else start + len(text) // 2)
        is_quoted = passage.prose[at : at + 2].strip() != passage.narration[at : at + 2].strip()
        has_speech = is_scripted or passage.narration[start:end] != text
        return Statement(
            text,
            masked,
            _names(mentions),
            quote_at(passage, start, end),
            start,
            condition=passage.condition_at(at),
            spoken=is_scripted or is_quoted,
            spot=passage.spot_at(at),
            narration=_narration(sentence, passage) if has_speech else masked,
            year=self._year(text, name),
            is_carried=bool(pronoun_at),
        )

    def _resolve_pronoun(self, sentence: _ProseSentence) -> str | None:
        """Mask a sentence with its subject in place of its first pronoun, unless someone else could be meant."""
        text, start, mentions, at = sentence.text, sentence.start, sentence.mentions, sentence.pronoun_at
        masked = normalised(text[at - start :] if at else _masked(text, mentions, start))
        pronoun = _PRONOUN.search(masked)
        if not pronoun or _suggests_another_person(masked[: pronoun.start()]):
            return None
        entity = self._bible.entities.get(mentions[0].name)
        fits = not entity or entity.pronoun in ("", PRONOUNS[pronoun[0]])
        return masked[: pronoun.start()] + _MASKS[pronoun[0]] + masked[pronoun.end() :] if fits else None

    def _year(self, text: str, passage: str) -> int | None:
        """Take a year that opens the sentence, or else the passage's. One further on may be a birth's."""
        if opening := _OPENING_YEAR.match(text):
            return int(opening[1])
        dated = self._dating.dates.get(passage)
        return dated.moment.year if dated else None


def _names(mentions: Sequence[NameMention]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(mention.name for mention in mentions))


def _masked(text: str, mentions: Sequence[NameMention], offset: int = 0) -> str:
    """Replace the names with §0, §1... `offset` is where the text begins in its passage."""
    names, pieces, done = _names(mentions), [], 0
    text = text.replace("§", " ")
    for mention in mentions:
        name = f"§{names.index(mention.name)}" if text[mention.start - offset] != " " else ""
        pieces += [text[done : mention.start - offset], name]
        done = mention.end - offset
    return "".join(pieces) + text[done:]


def _narration(sentence: _ProseSentence, passage: Passage) -> str:
    text, start, mentions = sentence.text, sentence.start, sentence.mentions
    if sentence.is_scripted:
        label = mentions[0] if mentions and mentions[0].start == start else None
        has_label = label and passage.prose.startswith(": ", label.end)
        return '§0: " "' if has_label and text.endswith((*".!?…", '"', "”")) else ""
    pairs = zip(text, passage.narration[start : start + len(text)], strict=True)
    blanked = "".join(own if own in "\"”'’" else told for own, told in pairs)
    return normalised(_masked(blanked, mentions, start))


@memoize
def _split_sentences(
    passage: str, prose: str, spans: tuple[Span, ...], named: tuple[NameMention, ...]
) -> tuple[_ProseSentence, ...]:
    """A sentence that opens with a pronoun comes twice: alone, and joined to the one that names its antecedent."""
    mentions = tuple(sorted((m for m in named if not m.name.islower()), key=lambda mention: mention.start))
    starts = [mention.start for mention in mentions]
    labels = {mention.start for mention in mentions if prose.startswith(": ", mention.end)}
    found: list[_ProseSentence] = []
    previous: _ProseSentence | None = None
    for start, end in spans:
        text, inside = prose[start:end], mentions[bisect_left(starts, start) : bisect_left(starts, end)]
        last, previous = previous, None
        if len(text) > LONGEST_SENTENCE or (inside and inside[-1].end > end):
            continue
        is_scripted = bool(labels) and prose.rfind("\n", 0, start) + 1 in labels
        has_sole_subject = _has_sole_subject(prose, start, text, inside)
        found.append(previous := _ProseSentence(text, passage, start, inside, has_sole_subject, is_scripted))
        opens_with_a_pronoun = text.partition(" ")[0].lower() in _MASKS
        if last and not inside and opens_with_a_pronoun and _is_antecedent(last, prose, start):
            found.append(last._replace(text=prose[last.start : end], pronoun_at=start))
    return tuple(found)


def _has_sole_subject(prose: str, start: int, text: str, mentions: Sequence[NameMention]) -> bool:
    if not (mentions and mentions[0].start == start and prose.startswith((" ", ","), mentions[0].end)):
        return False
    return len(_names(mentions)) == 1 and without_speech(prose).startswith(text, start)


def _is_antecedent(sentence: _ProseSentence, prose: str, pronoun_at: int) -> bool:
    """Whether a pronoun that opens the next sentence can only mean the subject of this one."""
    if not sentence.has_sole_subject or "\n" in prose[sentence.start + len(sentence.text) : pronoun_at]:
        return False
    return not _suggests_another_person(prose[sentence.mentions[0].end : pronoun_at])


def _suggests_another_person(text: str) -> bool:
    said = words(text)
    return not (PEOPLE.isdisjoint(said) and english.REGARDING.isdisjoint(said))

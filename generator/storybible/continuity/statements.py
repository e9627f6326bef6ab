"""What the story says, from the bible's facts and from its own sentences, in one shape for comparing."""

import hashlib
import re
from bisect import bisect_left
from collections import Counter, defaultdict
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
from storybible.text.lexicon import ABBREVIATIONS
from storybible.text.words import Mention

LONGEST_SENTENCE = 400
QUOTES_PER_FACT = 5
QUOTE_REACH = 160

_BREAK = re.compile(r"""[.!?…\n](?:(?<=\n)(?! ?[a-z])|(?<!\n)[.!?…]*+["”’')]*+(?=\n|[^\S\n]++[^a-z]))""")
_ABBREVIATED = re.compile(rf"\b(?:(?i:{'|'.join(sorted(ABBREVIATIONS))})|[A-HJ-Z])\.$")
_SPEECH = re.compile(r'"[^"\n]*+"?|“[^”\n]*+”?|(?<![^\s])‘[^\n‘]{0,400}?[,.!?]’')
_PRONOUN = re.compile(r"\b(?:(he|his)|she|her)\b")
_OPENING_PRONOUN = re.compile(r"(?:He|She|His|Her)\b")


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
        if self.passage != other.passage:
            return False
        return self.start < other.start + len(other.quote.text) and other.start < self.start + len(
            self.quote.text
        )


def digest_of(text: str) -> str:
    """Identify what is said, wherever it stands."""
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()[:12]


class Speech:
    """The parts of a passage that stand between quotation marks."""

    def __init__(self, prose: str) -> None:
        self._edges = [edge for match in _SPEECH.finditer(prose) for edge in match.span()]

    def holds(self, offset: int) -> bool:
        return bisect_left(self._edges, offset + 1) % 2 == 1


def sentences(prose: str) -> Iterator[tuple[int, int]]:
    """Return where each sentence starts and ends."""
    start = 0
    for end in (*(match.end() for match in _BREAK.finditer(prose)), len(prose)):
        if prose.startswith(". ", end - 1) and _ABBREVIATED.search(
            prose, max(start, end - len("mlle.")), end
        ):
            continue
        text = prose[start:end]
        if text.strip():
            yield end - len(text.lstrip()), start + len(text.rstrip())
        start = end


def quote_at(passage: Passage, start: int, end: int) -> Quote:
    return Quote(passage.prose[start:end], passage.name, passage.file, passage.line_at(start))


def sentence_quote(passage: Passage, start: int, end: int) -> Quote:
    """Quote the sentence round some words, or as much of it as is worth reading."""
    low, high = max(0, start - QUOTE_REACH), end + QUOTE_REACH
    if low > 0:
        low = max(low, passage.prose.find(" ", low, start))
    if high < len(passage.prose):
        high = max(end, passage.prose.rfind(" ", end, high))
    spans = [(low + a, low + b) for a, b in sentences(passage.prose[low:high])]
    touching = [(a, b) for a, b in spans if a < end and start < b] or [(start, end)]
    return Quote(
        passage.prose[touching[0][0] : touching[-1][1]], passage.name, passage.file, passage.line_at(start)
    )


class _Sentence(NamedTuple):
    """Words that name somebody. At `carried`, a second sentence carries the first one on with a pronoun."""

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
        return bool(self.carried) or (is_alone and not _SPEECH.search(self.text))


class Statements:
    """The facts that have a quote, then the story's sentences. Each is worked out only if it is selected."""

    def __init__(self, story: Story | None, bible: Bible) -> None:
        self._story, self._bible = story, bible
        told = [p for p in story.passages.values() if p.role is not Role.CODE] if story else []
        self._sentences = [sentence for passage in told for sentence in _naming_sentences(passage, bible)]
        self._speech: dict[str, Speech] = {}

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
        masked, names = _mask(fact.statement, self._finder.find(fact.statement))
        for evidence in (fact.verified if self._story else unchecked)[:QUOTES_PER_FACT]:
            if evidence.passage:
                quote = Quote(evidence.quote, evidence.passage, evidence.file, evidence.line)
                yield Statement(
                    fact.statement, masked, names, quote, evidence.start, fact, evidence.condition
                )

    def _from_prose(self, sentence: _Sentence) -> Statement | None:
        text, passage, start, mentions, carried = sentence
        masked, names = _mask(text, mentions, start)
        masked = english.normalised(text[carried - start :].replace("§", " ")) if carried else masked
        resolved = self._resolved(masked, names[0]) if sentence.is_about_one else None
        if carried and not resolved:
            return None
        if passage.name not in self._speech:
            self._speech[passage.name] = Speech(passage.prose)
        quote, at = quote_at(passage, start, start + len(text)), carried or mentions[0].start
        spoken = self._speech[passage.name].holds(at)
        return Statement(
            text, resolved or masked, names, quote, start, None, passage.condition_at(at), spoken
        )

    def _resolved(self, masked: str, name: str) -> str | None:
        """Put the name in place of the sentence's first pronoun, if nobody else could be meant."""
        pronoun = _PRONOUN.search(masked)
        if not pronoun or self._bible.entities[name].kind is not Kind.CHARACTER:
            return None
        before, after, is_male = masked[: pronoun.start()], masked[pronoun.end() :], bool(pronoun[1])
        if _brings_in_another(before) or self._pronouns[name][is_male] < self._pronouns[name][not is_male]:
            return None
        return before + ("§0" if pronoun[0] in ("he", "she") else "§0's") + after

    @cached_property
    def _pronouns(self) -> dict[str, Counter[bool]]:
        """Count, for each name, the sentences about it alone that go on with "he" (True) or "she"."""
        counts: dict[str, Counter[bool]] = defaultdict(Counter)
        for sentence in self._sentences:
            own = sentence.text[max(0, sentence.carried - sentence.start) :]
            if sentence.is_about_one and (pronoun := _PRONOUN.search(own.lower())):
                counts[sentence.mentions[0].name][bool(pronoun[1])] += 1
        return counts


def _mask(text: str, mentions: Sequence[Mention], offset: int = 0) -> tuple[str, tuple[str, ...]]:
    names = tuple(dict.fromkeys(mention.name for mention in mentions))
    pieces, done = [], 0
    text = text.replace("§", " ")
    for mention in mentions:
        pieces += [text[done : mention.start - offset], f"§{names.index(mention.name)}"]
        done = mention.end - offset
    return english.normalised("".join(pieces) + text[done:]), names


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
        elif last and _OPENING_PRONOUN.match(prose, start) and _is_carried_on(last, start):
            yield last._replace(text=prose[last.start : end], carried=start)


def _is_carried_on(sentence: _Sentence, following: int) -> bool:
    """Whether a pronoun that opens the following sentence can only mean the subject of this one."""
    between = sentence.passage.prose[sentence.start + len(sentence.text) : following]
    said = sentence.passage.prose[sentence.mentions[0].end : following].lower()
    return "\n" not in between and sentence.is_about_one and not _brings_in_another(said)


def _brings_in_another(text: str) -> bool:
    said = english.WORD.findall(text)
    return not (english.PEOPLE.isdisjoint(said) and english.REGARDING.isdisjoint(said))

"""What the story says, from the bible's facts and from its own sentences, in one shape for comparing."""

import hashlib
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from storybible.bible.mentions import MentionFinder
from storybible.bible.model import Bible, Fact, Kind, Mention, Standing
from storybible.bible.names_words import ABBREVIATIONS
from storybible.findings import Quote
from storybible.review import words
from storybible.story.model import Passage, Role, Story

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
        """Identify what is said, wherever it stands."""
        return hashlib.sha256(" ".join(self.text.split()).encode()).hexdigest()[:12]

    @cached_property
    def is_hedged(self) -> bool:
        return bool(words.HEDGE.search(self.masked))

    def says(self, pattern: re.Pattern[str]) -> bool:
        """Look in the quote too, as a model's statement may leave out a "now"."""
        return bool(pattern.search(self.masked) or pattern.search(words.normalised(self.quote.text)))

    def overlaps(self, other: "Statement") -> bool:
        if self.passage != other.passage:
            return False
        return self.start < other.start + len(other.quote.text) and other.start < self.start + len(
            self.quote.text
        )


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


def statements_of(story: Story | None, bible: Bible) -> list[Statement]:
    """Return the facts that have a quote, then the story's sentences."""
    spellings = {s: entity.name for entity in bible.entities.values() for s in (*entity.aliases, entity.name)}
    finder = MentionFinder(spellings)
    found = [statement for fact in bible.facts for statement in _from_fact(fact, finder, bible, story)]
    if story is None:
        return found
    told = [passage for passage in story.passages.values() if passage.role is not Role.CODE]
    plain = [statement for passage in told for statement in _from_prose(passage, bible)]
    pronouns = _pronouns(plain)
    return found + [s for statement in plain if (s := _resolved(statement, pronouns, bible))]


def _mask(text: str, mentions: Sequence[Mention], offset: int = 0) -> tuple[str, tuple[str, ...]]:
    names = tuple(dict.fromkeys(mention.name for mention in mentions))
    pieces, done = [], 0
    text = text.replace("§", " ")
    for mention in mentions:
        pieces += [text[done : mention.start - offset], f"§{names.index(mention.name)}"]
        done = mention.end - offset
    return words.normalised("".join(pieces) + text[done:]), names


def _named(mentions: Sequence[Mention], bible: Bible) -> list[Mention]:
    """Keep names, but not a model's "eyes" or "sword": the rules need to read those as words."""
    return [m for m in mentions if not m.name.islower() or bible.entities[m.name].kind is not Kind.THING]


def _from_fact(fact: Fact, finder: MentionFinder, bible: Bible, story: Story | None) -> Iterator[Statement]:
    quotes = fact.verified if story else [e for e in fact.evidence if e.standing is Standing.UNCHECKED]
    masked, names = _mask(fact.statement, _named(finder.find(fact.statement), bible))
    for evidence in quotes[:QUOTES_PER_FACT]:
        if evidence.passage:
            quote = Quote(evidence.quote, evidence.passage, evidence.file, evidence.line)
            yield Statement(fact.statement, masked, names, quote, evidence.start, fact, evidence.condition)


def _from_prose(passage: Passage, bible: Bible) -> Iterator[Statement]:
    prose = passage.prose
    mentions = [m for m in bible.mentions.get(passage.name, ()) if not m.name.islower()]
    starts = [mention.start for mention in mentions]
    speech = Speech(prose)
    previous: Statement | None = None
    for start, end in sentences(prose):
        inside = [m for m in mentions[bisect_left(starts, start) : bisect_left(starts, end)] if m.end <= end]
        text = prose[start:end]
        statement = None
        if len(text) <= LONGEST_SENTENCE and inside:
            spoken = speech.holds(inside[0].start)
            quote, condition = quote_at(passage, start, end), passage.condition_at(inside[0].start)
            statement = Statement(text, *_mask(text, inside, start), quote, start, None, condition, spoken)
            yield statement
        elif len(text) <= LONGEST_SENTENCE and previous and _carries_on(previous, prose, start):
            quote, masked = quote_at(passage, previous.start, end), _mask(text, ())[0]
            yield Statement(
                quote.text, masked, previous.names, quote, previous.start, None, passage.condition_at(start)
            )
        previous = statement


def _carries_on(previous: Statement, prose: str, start: int) -> bool:
    """Whether a sentence opens with a pronoun that can only mean the subject of the one before."""
    between = prose[previous.start + len(previous.text) : start]
    if "\n" in between or not _OPENING_PRONOUN.match(prose, start):
        return False
    return _is_about_one(previous) and not _brings_in_another(previous.masked)


def _is_about_one(statement: Statement) -> bool:
    is_narrated = not _SPEECH.search(statement.text)
    return is_narrated and len(statement.names) == 1 and statement.masked.startswith(("§0 ", "§0,"))


def _brings_in_another(masked: str) -> bool:
    said = re.findall(r"\w+", masked)
    return not (words.PEOPLE.isdisjoint(said) and words.REGARDING.isdisjoint(said))


def _pronouns(statements: list[Statement]) -> dict[str, Counter[bool]]:
    """Count, for each name, the sentences about it alone that go on with "he" (True) or "she"."""
    counts: dict[str, Counter[bool]] = defaultdict(Counter)
    for statement in statements:
        if (pronoun := _PRONOUN.search(statement.masked)) and _is_about_one(statement):
            counts[statement.names[0]][bool(pronoun[1])] += 1
    return counts


def _resolved(statement: Statement, pronouns: dict[str, Counter[bool]], bible: Bible) -> Statement | None:
    """Put the name in place of the sentence's first pronoun, if nobody else could be meant."""
    is_carried = "§" not in statement.masked
    pronoun = _PRONOUN.search(statement.masked)
    if pronoun and (is_carried or _is_about_one(statement)):
        name, is_male = statement.names[0], bool(pronoun[1])
        fits = (
            bible.entities[name].kind is Kind.CHARACTER
            and pronouns[name][is_male] >= pronouns[name][not is_male]
        )
        before, after = statement.masked[: pronoun.start()], statement.masked[pronoun.end() :]
        if fits and not _brings_in_another(before):
            return replace(
                statement, masked=before + ("§0" if pronoun[0] in ("he", "she") else "§0's") + after
            )
    return None if is_carried else statement

"""Sanity checks on facts from legacy caches, whose tools read links as prose and never verified a quote."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from storybible.bible.cast import name_key
from storybible.bible.model import Fact
from storybible.cache.model import CacheEntry
from storybible.grouping import grouped
from storybible.memo import memoize
from storybible.story.model import Story
from storybible.text.lexicon import FUNCTION_WORDS, SPEECH_VERBS
from storybible.text.likeness import fragments
from storybible.text.quotes import without_link_marks
from storybible.text.words import folded, words

FROM_A_LINK = "It rests on the label of a link, or the name of a passage"
MIN_NGRAM_OVERLAP = 0.5
MIN_QUOTE_SUPPORT = 1 / 3


class LabelIndex:
    """Distinguishes link labels and passage names from the story's sentences."""

    def __init__(self, story: Story | None) -> None:
        self._passages = story.passages if story else {}

    def is_only_a_label(self, name: str) -> bool:
        wording = folded(without_link_marks(f"[[{name}]]"))
        return wording in self._labels and wording not in self._narrative

    def is_sole_source_of(self, fact: Fact) -> bool:
        """Whether a fact's subject is only a label, or all its quotes lie outside sentences."""
        if fact.subject and self.is_only_a_label(fact.subject):
            return True
        return bool(fact.verified) and not any(
            start < evidence.end and evidence.start < end
            for evidence in fact.verified
            for start, end in self._passages[evidence.passage or ""].sentence_spans
        )

    @cached_property
    def _labels(self) -> set[str]:
        labels = (link.label for passage in self._passages.values() for link in passage.links)
        return set(map(folded, (*self._passages, *labels)))

    @cached_property
    def _narrative(self) -> str:
        return "".join(folded(each) for passage in self._passages.values() for each in passage.sentences)


def listed_once(entries: Mapping[str, CacheEntry]) -> Iterator[str]:
    """Yield the keys of the names that only one entry lists, if that is a legacy one."""
    listings = grouped((name_key(e.name), entry) for entry in entries.values() for e in entry.entities)
    for key, listing in listings.items():
        if all(entry is listing[0] and entry.model is None for entry in listing):
            yield key


def is_loose(fact: Fact) -> bool:
    """Whether a fact's quotes have too few of its words to support it."""
    return bool(fact.evidence) and quote_support(fact) < MIN_QUOTE_SUPPORT


def quote_support(fact: Fact) -> float:
    """Return the share of a fact's content words that its quotes have, allowing for inflection."""
    return _support(frozenset(content_words(fact)), " ".join(evidence.quote for evidence in fact.evidence))


@memoize
def _support(claimed: frozenset[str], quotes: str) -> float:
    quoted = fragments(quotes)
    found = sum(len(fragments(word) & quoted) >= MIN_NGRAM_OVERLAP * len(fragments(word)) for word in claimed)
    return found / len(claimed) if claimed else 1.0


def content_words(fact: Fact) -> set[str]:
    """Exclude its parties' names, and verbs such as "says", which quoted dialogue would not contain."""
    names = words(f"{fact.subject or ''} {fact.related or ''}")
    said = {word for word in words(fact.statement) if word[1:]}
    return said.difference(names, FUNCTION_WORDS, SPEECH_VERBS)

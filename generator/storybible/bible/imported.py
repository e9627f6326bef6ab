"""Doubts about what an older tool stored. It took links for prose, and nothing checked a fact against its quote."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from storybible.bible.cast import name_key
from storybible.bible.model import Fact
from storybible.cache.model import Entry
from storybible.grouping import grouped
from storybible.memo import memoize
from storybible.story.model import Story
from storybible.text.lexicon import FUNCTION_WORDS, SPEECH_VERBS
from storybible.text.likeness import fragments
from storybible.text.quotes import without_link_marks
from storybible.text.words import folded, words

FROM_A_LINK = "It rests on the label of a link, or the name of a passage"
LEAST_OF_A_WORD = 0.5
LEAST_SHARE_BORNE_OUT = 1 / 3


class Labels:
    """Tells the story's links and passage names from what it narrates."""

    def __init__(self, story: Story | None) -> None:
        self._passages = story.passages if story else {}

    def is_only_a_label(self, name: str) -> bool:
        wording = folded(without_link_marks(f"[[{name}]]"))
        return wording in self._labels and wording not in self._told

    def is_behind(self, fact: Fact) -> bool:
        """Tell whether a fact has nothing but labels to stand on."""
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
    def _told(self) -> str:
        return "".join(folded(each) for passage in self._passages.values() for each in passage.sentences)


def listed_once(entries: Mapping[str, Entry]) -> Iterator[str]:
    """Yield the names that only an older tool lists, and that for one passage."""
    listings = grouped((name_key(e.name), entry) for entry in entries.values() for e in entry.entities)
    for key, listing in listings.items():
        if all(entry is listing[0] and entry.model is None for entry in listing):
            yield key


def is_loose(fact: Fact) -> bool:
    """Tell whether a fact's quotes have too few of its words to be seen to bear it out."""
    return bool(fact.evidence) and share_borne_out(fact) < LEAST_SHARE_BORNE_OUT


def share_borne_out(fact: Fact) -> float:
    return _share(frozenset(telling_words(fact)), " ".join(evidence.quote for evidence in fact.evidence))


@memoize
def _share(claimed: frozenset[str], quotes: str) -> float:
    quoted = fragments(quotes)
    found = sum(len(fragments(word) & quoted) >= LEAST_OF_A_WORD * len(fragments(word)) for word in claimed)
    return found / len(claimed) if claimed else 1.0


def telling_words(fact: Fact) -> set[str]:
    """Leave out whom it is about, and "asks" or "says", for which a quote has only its quotation marks."""
    names = words(f"{fact.subject or ''} {fact.related or ''}")
    return {word for word in words(fact.statement) if word[1:]}.difference(
        names, FUNCTION_WORDS, SPEECH_VERBS
    )

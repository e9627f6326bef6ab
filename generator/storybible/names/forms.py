"""One way of writing a name, and what its uses say about whose it is."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from storybible.names.cues import cues, speaks
from storybible.names.model import Kind
from storybible.names.sightings import Sighting, bare
from storybible.text import lexicon

_LINKS = frozenset({"of", "and", "&"})


@dataclass
class Form:
    """A spelling such as "Dr. Dagny Orr": its `titles` and its `core`, and every sighting of it."""

    words: tuple[str, ...]
    seen: list[Sighting] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @cached_property
    def core(self) -> tuple[str, ...]:
        first, last = bare(self.words[0]), bare(self.words[-1])
        is_short = len(self.words) == 2 or "'s" in self.text.replace("’", "'")
        if not _LINKS.isdisjoint(self.words) or (
            self._ends_as_a_place_or_group and is_short and first not in lexicon.ABBREVIATIONS
        ):
            return self.words  # "Queen of Spades", "King Street", "Queen Anne's Gate"
        if (
            len(self.words) == 2
            and first in (*lexicon.ABBREVIATIONS, "miss")
            and last in lexicon.SURNAME_TITLES
        ):
            return self.words[1:]
        titles = 0
        while titles < len(self.words) and bare(self.words[titles]) in lexicon.TITLES:
            titles += 1
        return self.words[titles:]

    @cached_property
    def titles(self) -> frozenset[str]:
        titles = map(bare, self.words[: len(self.words) - len(self.core)])
        return frozenset(lexicon.SHORT_TITLES.get(title, title) for title in titles)

    @property
    def _ends_as_a_place_or_group(self) -> bool:
        last = bare(self.words[-1])
        return (
            last in lexicon.PLACE_WORDS or last in lexicon.GROUP_WORDS
        ) and last not in lexicon.SURNAME_PLACES

    @property
    def inside(self) -> int:
        """How often it stands in mid-sentence."""
        return sum(not seen.opens for seen in self.seen)

    @property
    def in_sentences(self) -> int:
        """How often it stands in the middle of a whole sentence, and not of a label."""
        return sum(not seen.opens and not seen.in_label for seen in self.seen)

    @property
    def is_interface(self) -> bool:
        """Whether it stands only in headings, menus and lists."""
        return not (self.speaks or self.titles) and all(s.in_label and not s.labels for s in self.seen)

    @cached_property
    def speaks(self) -> int:
        """How often it says something, or does what only people do."""
        return sum(map(speaks, self.seen))

    @property
    def acts(self) -> int:
        """How often it is the subject of a verb, or owns something, with no "the" before it."""
        bare_uses = (seen for seen in self.seen if seen.before not in lexicon.DETERMINERS)
        return sum(seen.possessive or lexicon.is_verb(seen.after) for seen in bare_uses)

    @cached_property
    def cues(self) -> Counter[str]:
        """How often each cue is found, and under "use" how often it is used."""
        # Branches often repeat a sentence word for word, which shows nothing more.
        return Counter(cue for seen in dict.fromkeys(self.seen) for cue in ("use", *cues(seen)))

    @cached_property
    def kind_by_words(self) -> Kind | None:
        """What a word such as Street or Guild shows it to be."""
        words = [bare(word) for word in self.core]
        if len(words) < 2:
            return None
        head = words[words.index("of") - 1] if "of" in words else words[-1]
        if head in lexicon.PLACE_WORDS or words[0] in lexicon.PLACE_PREFIXES:
            return Kind.PLACE
        return Kind.THING if head in lexicon.GROUP_WORDS else None

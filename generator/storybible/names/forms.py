"""One way of writing a name, and what its uses say about whose it is."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from storybible.names.model import Kind
from storybible.names.sightings import Sighting, bare
from storybible.text import lexicon

STRONG = 3
WEAK = 1

# TikTok, but not McAllister.
_BRAND = re.compile(r"(?!Ma?c|Fitz|[DL][aeiu][A-Z])[A-Z][a-z]{2,}[A-Z]")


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
        if self._ends_as_a_place_or_group and is_short and first not in lexicon.ABBREVIATIONS:
            return self.words  # "King Street", "Queen Anne's Gate"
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

    @property
    def speaks(self) -> int:
        """How often it says something, or does what only people do."""
        return sum(map(_speaks, self.seen))

    @property
    def acts(self) -> int:
        """How often it is the subject of a verb, or owns something, with no "the" before it."""
        bare_uses = (seen for seen in self.seen if seen.before not in lexicon.DETERMINERS)
        return sum(seen.possessive or lexicon.is_verb(seen.after) for seen in bare_uses)

    @property
    def has_telling_word(self) -> bool:
        """Whether it has a word that shows its kind, such as Street or Guild."""
        return self._kind_by_words is not None

    @cached_property
    def _kind_by_words(self) -> Kind | None:
        words = [bare(word) for word in self.core]
        if len(words) < 2:
            return None
        head = words[words.index("of") - 1] if "of" in words else words[-1]
        if head in lexicon.PLACE_WORDS or words[0] in lexicon.PLACE_PREFIXES:
            return Kind.PLACE
        return Kind.THING if head in lexicon.GROUP_WORDS else None

    @cached_property
    def votes(self) -> Counter[Kind]:
        votes: Counter[Kind] = Counter()
        if self.titles:
            votes[Kind.CHARACTER] += 2 * STRONG * len(self.seen)
        elif self._kind_by_words:
            is_surname = bare(self.words[-1]) in lexicon.SURNAME_PLACES
            votes[self._kind_by_words] += 2 * WEAK if is_surname else 2 * STRONG * len(self.seen)
        elif bare(self.words[-1]) in lexicon.ATLAS or self.text.endswith("shire"):
            votes[Kind.PLACE] += STRONG if len(self.words) == 1 else WEAK
        elif _BRAND.match(self.text):
            votes[Kind.THING] += STRONG * len(self.seen)
        elif bare(self.words[0]).partition("-")[0] in lexicon.WOMENS_NAMES or self.text.startswith("Mc"):
            votes[Kind.CHARACTER] += 2 * WEAK
        elif all(
            lexicon.is_english(bare(word)) and bare(word) not in lexicon.GIVEN_NAMES for word in self.words
        ):
            votes[Kind.THING] += WEAK
        for seen in self.seen:
            kind, weight = _vote(seen)
            votes[kind] += weight
        return votes

    @cached_property
    def kind(self) -> Kind:
        return likeliest(self.votes)


def likeliest(votes: Counter[Kind]) -> Kind:
    """A tie goes to a character, as most names are people's."""
    return max(Kind, key=lambda kind: votes[kind])


def _speaks(seen: Sighting) -> bool:
    if seen.before in lexicon.DETERMINERS:
        verb = seen.after if seen.follows_speech else seen.earlier
        return seen.before == "the" and verb in lexicon.QUOTING_VERBS and not seen.possessive
    return seen.after in lexicon.SPEECH_VERBS or (seen.before in lexicon.SPEECH_VERBS and not seen.earlier)


def _vote(seen: Sighting) -> tuple[Kind, int]:
    has_article = seen.before in lexicon.DETERMINERS
    preposition = seen.earlier if seen.before == "the" else seen.before
    if seen.after in lexicon.SPEECH_VERBS and preposition not in lexicon.FUNCTION_WORDS:
        return Kind.CHARACTER, 2 * STRONG
    if _speaks(seen) or seen.labels or seen.before in lexicon.TITLES:
        return Kind.CHARACTER, STRONG
    if seen.before == "of" and seen.earlier in lexicon.KINDS_OF_PLACE:
        return Kind.PLACE, 2 * STRONG
    if seen.possessive:
        return (Kind.THING if has_article else Kind.CHARACTER), WEAK
    if preposition in lexicon.PLACE_PREPOSITIONS:
        return Kind.PLACE, 2 * WEAK if has_article else STRONG
    if preposition in lexicon.DIRECTION_PREPOSITIONS:
        if seen.earlier in lexicon.TOWARDS_PEOPLE:
            return Kind.CHARACTER, WEAK
        return Kind.PLACE, 2 * WEAK
    if has_article:
        return (Kind.PLACE if bare(seen.words[-1]) in lexicon.PLACE_WORDS else Kind.THING), WEAK
    if seen.before in ("with", "named") or seen.after == "who" or lexicon.is_verb(seen.after):
        return Kind.CHARACTER, 0 if seen.after in lexicon.AUXILIARIES or seen.before == "of" else 2 * WEAK
    return Kind.CHARACTER, 0

"""How a story uses its spellings beside each other: who answers to which, and which are named as two."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from storybible.names.mentions import MentionFinder
from storybible.text import lexicon
from storybible.text.clauses import Phrase
from storybible.text.dialogue import Paragraph, Turn, paragraphs
from storybible.text.words import NameMention

# Names within one stretch of this many characters are near each other.
STRETCH = 1500
# Two names with no more than this between them, in one clause or the next, are seldom one person's.
SAME_BREATH = 40
LONGEST_EXCHANGE = 5

_BREAK = re.compile(r"""[.!?\n"“”«»]""")
_RENAMING = re.compile(
    r"\b(?:called|calls?|named?|known as|alias|now|formerly|became|become|née|or rather)\b"
)
_ALIAS = re.compile(
    r"(?:, | \()(?:otherwise|alias|née|a\.?k\.?a\.?|nicknamed|(?:(?:who (?:is|was) )?\w+ly |or )called"
    r"|(?:who (?:is|was) )?(?:\w+ )?known (?:[a-z ]{1,60} )?as|whom [a-z ]{1,30} call(?:s|ed)?)"
    r"""(?: the)? ["“‘']?"""
)
_MARRIAGE = re.compile(r"Miss \w[\w ]*(?:, | \()now Mrs\b|Mrs\b[\w. ]*(?:, | \()formerly Miss\b")
_A_RELATIVE_OF = re.compile(rf"\b(?:{'|'.join(sorted(lexicon.PEOPLE))}) (?:of|to) $")
_AS_TWO = re.compile(r",? (?:and|nor|with) | (?!is |was |the )[a-z]+(?: (?:to|at|with|for))? ")
_IN_A_LIST = re.compile(r",? (?:(?:and|or) )?")
_PLURAL = re.compile(r"M(?:r|rs|iss)\.? [A-Z]\w+s\b")
_A_STRANGER = re.compile(r"\b(?:an?|one|another) (?:(?:\w+ ){0,2}\w+(?:,| named| called) )?$")


class Company:
    """The counters are by one spelling and then the other, and symmetrical.

    Attributes:
        replies: One is addressed, and the other has just spoken, answers or reacts.
        clashes: They speak in turn, one speaks or does something to the other, or they are listed together.
        contacts: They are otherwise named in one breath, or one speaks of the other.
        renamings: They are named in one breath, with a word such as "called" between them.
        aliases: One is given as the other's name: "Ada Finch, known as Red".
        lists: They are neighbours in a list.
        offsets: Where each stands, counted from the start of the story.
        strangers: Those whose first use introduces someone new, as "a pilot, Ada Finch" does.
    """

    def __init__(self, texts: Sequence[str], spellings: Iterable[str]) -> None:
        self.replies: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.clashes: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.contacts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.renamings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.aliases: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.lists: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.offsets: defaultdict[str, list[int]] = defaultdict(list)
        self.strangers: set[str] = set()
        self._plurals = Counter(plural for text in texts for plural in _PLURAL.findall(text))
        self.length = 0
        finder = MentionFinder({spelling: spelling for spelling in spellings})
        for text in texts:
            if mentions := finder.find(text):
                self._add_mentions(text, mentions)
                self._add_dialogue(paragraphs(text, mentions))
            self.length += len(text)

    def stretches(self, spellings: Iterable[str]) -> set[int]:
        return {offset // STRETCH for spelling in spellings for offset in self.offsets[spelling]}

    def uses_before(self, some: Iterable[str], others: Iterable[str]) -> int:
        first = min((at for other in others for at in self.offsets[other][:1]), default=0)
        return sum(bisect_left(self.offsets[spelling], first) for spelling in some)

    def times_as_two(self, some: Iterable[str], others: Sequence[str]) -> int:
        return sum(self.clashes[one][other] + self.contacts[one][other] for one in some for other in others)

    def has_plural(self, spellings: Iterable[str]) -> bool:
        """Whether the story speaks of "the Miss Quills". Once may be a figure of speech."""
        return sum(self._plurals[spelling + ending] for spelling in spellings for ending in ("s", "es")) > 1

    def are_near(self, some: Iterable[str], others: Iterable[str]) -> bool:
        nearby = {stretch + step for stretch in self.stretches(some) for step in (-1, 0, 1)}
        return not nearby.isdisjoint(self.stretches(others))

    def _add_mentions(self, text: str, mentions: Sequence[NameMention]) -> None:
        for name, start, _ in mentions:
            if not self.offsets[name] and _A_STRANGER.search(text, max(start - SAME_BREATH, 0), start):
                self.strangers.add(name)
            self.offsets[name].append(self.length + start)
        for one, other in pairwise(mentions):
            if _is_an_alias(text, one, other):
                _count(self.aliases, one.name, other.name)
            elif other.start - one.end <= SAME_BREATH and not _BREAK.search(text, one.end, other.start):
                gap = text[one.end : other.start]
                pairs = (
                    self.renamings
                    if _RENAMING.search(gap)
                    else self.clashes
                    if _AS_TWO.fullmatch(gap)
                    else self.contacts
                )
                _count(pairs, one.name, other.name)
                if _IN_A_LIST.fullmatch(gap):
                    _count(self.lists, one.name, other.name)

    def _add_dialogue(self, found: Sequence[Paragraph]) -> None:
        turns = [(index, turn) for index, paragraph in enumerate(found) for turn in paragraph.turns]
        for at, (index, turn) in enumerate(turns):
            for name in {mention.name for mention in turn.addressed}:
                _count(self.clashes, _tagged(turn), name)
                reacting = (each for near in found[index + 1 : index + 2] for each in near.subjects[:1])
                reactor = next((each.key for each in reacting if each.phrase is Phrase.NAME), None)
                for partner in {reactor, *(_partner(turns, at, step) for step in (-1, 1))} - {_tagged(turn)}:
                    _count(self.replies, name, partner)
            for name in {mention.name for mention in turn.named}:
                _count(self.contacts, _tagged(turn), name)
            if at and index - turns[at - 1][0] <= 1 and not turns[at - 1][1].is_open:
                _count(self.clashes, _tagged(turn), _tagged(turns[at - 1][1]))


def _is_an_alias(text: str, one: NameMention, other: NameMention) -> bool:
    is_stated = _ALIAS.fullmatch(text, one.end, other.start) or _MARRIAGE.match(text, one.start, other.end)
    is_owner = text.startswith(("'s", "’s"), other.end)
    return bool(is_stated) and not (
        is_owner or _A_RELATIVE_OF.search(text, max(one.start - SAME_BREATH, 0), one.start)
    )


def _partner(turns: Sequence[tuple[int, Turn]], at: int, step: int) -> str | None:
    """Return the nearest tagged speaker, before or after, on the other side of an unbroken exchange."""
    for distance in range(1, LONGEST_EXCHANGE + 1):
        other = at + step * distance
        if (
            not 0 <= other < len(turns)
            or abs(turns[other][0] - turns[at][0]) > distance
            or turns[other][1].is_open
        ):
            break
        if distance % 2 and (name := _tagged(turns[other][1])):
            return name
    return None


def _tagged(turn: Turn) -> str | None:
    return turn.tag.key if turn.tag and turn.tag.phrase is Phrase.NAME else None


def _count(pairs: defaultdict[str, Counter[str]], one: str | None, other: str | None) -> None:
    if one and other and one != other:
        pairs[one][other] += 1
        pairs[other][one] += 1

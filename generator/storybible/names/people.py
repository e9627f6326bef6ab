"""The parts of a personal name, and a person as the sum of their spellings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from storybible.names.forms import Form
from storybible.names.given_names import is_clipping, is_given_name, nicknames_of
from storybible.names.model import Tie
from storybible.names.sightings import bare
from storybible.text import lexicon
from storybible.text.pronouns import HE, SHE, gender_of_noun

# Evidence of gender is in log-odds, positive for a man. A title settles it.
BY_TITLE, BY_NAME, BY_PRONOUN, BY_ENDING = 8.0, 2.5, 0.7, 1.0
MOST_BY_PRONOUNS, CLEAR = 5.0, 1.3

STRAY = 4

_SIGNS = {HE: 1, SHE: -1}
_MARRIED = lexicon.word_set("missus madame frau señora signora widow")
_UNMARRIED = lexicon.word_set("miss mademoiselle fräulein señorita signorina")
_MISTER = lexicon.word_set("mister monsieur herr señor signor signore")
# These go before a given name as readily as before a surname.
_FAMILIAR = _UNMARRIED | lexicon.word_set(
    "sir lady dame lord master aunt uncle cousin brother sister father king queen prince princess don doña"
)


class Style(StrEnum):
    """The class of a spelling's title."""

    BARE = "bare"
    MISTER = "mister"
    MARRIED = "married"
    UNMARRIED = "unmarried"
    FAMILIAR = "familiar"
    RANK = "rank"


LOOSE_TIES = (Tie.NICKNAME, Tie.CLIPPING, Tie.NONE)
_CLOSENESS = {tie: index for index, tie in enumerate(Tie)}


@dataclass(eq=False)
class Spelling:
    """A form as a personal name. In `words`, which are in lower case, particles are part of the surname."""

    form: Form
    words: tuple[str, ...] = field(init=False)
    has_surname: bool = field(init=False)
    is_wife: bool = False
    """It is "Mrs." and her husband's name."""

    def __post_init__(self) -> None:
        self.words = tuple(_words(self.form.core)) or (
            bare(self.form.text.replace("-", " ")).removeprefix("mr. "),
        )
        self.has_surname = len(self.words) > 1 or self.style in (Style.MISTER, Style.MARRIED, Style.RANK)

    @property
    def text(self) -> str:
        return self.form.text

    @property
    def count(self) -> int:
        return len(self.form.seen)

    @cached_property
    def gender(self) -> float:
        """What its title or its pronouns show."""
        return _by_title(self.form) or _by_pronouns(self.form)

    @property
    def given(self) -> str | None:
        is_given = not self.is_wife and (len(self.words) > 1 or not self.has_surname) and self.form.core
        return self.words[0] if is_given and len(self.words[0]) > 1 else None

    @cached_property
    def style(self) -> Style:
        titles = self.form.titles if self.form.core else frozenset()
        styles = (
            (_MARRIED, Style.MARRIED),
            (_UNMARRIED, Style.UNMARRIED),
            (_MISTER, Style.MISTER),
            (_FAMILIAR, Style.FAMILIAR),
        )
        return next(
            (style for words, style in styles if titles & words), Style.RANK if titles else Style.BARE
        )


@dataclass(eq=False)
class Person:
    spellings: list[Spelling]

    @property
    def count(self) -> int:
        return sum(spelling.count for spelling in self.spellings)

    @property
    def texts(self) -> list[str]:
        return [spelling.text for spelling in self.spellings]

    @property
    def speaks(self) -> int:
        return sum(spelling.form.speaks for spelling in self.spellings)

    @property
    def given(self) -> list[str]:
        """Their given names, the most used first."""
        by_use = sorted(self.spellings, key=lambda spelling: -spelling.count)
        return [spelling.given for spelling in by_use if spelling.given]

    @property
    def is_stray(self) -> bool:
        """Whether it is a single name, used too little to show whose it is."""
        acts = any(each.form.cues["acts"] for each in self.spellings)
        return self.count <= STRAY and not (acts or self.speaks or self.has_full_name)

    @property
    def has_full_name(self) -> bool:
        return any(len(spelling.words) > 1 for spelling in self.spellings)

    @property
    def surnames(self) -> set[str]:
        return {spelling.words[-1] for spelling in self.spellings if spelling.has_surname}

    @property
    def titles(self) -> set[str]:
        return {title for spelling in self.spellings for title in spelling.form.titles}

    @property
    def styles(self) -> set[Style]:
        return {spelling.style for spelling in self.spellings} - {Style.BARE}

    @property
    def gender(self) -> float:
        if titled := [each.gender for each in self.spellings if abs(each.gender) == BY_TITLE]:
            return titled[0]
        return _limited(sum(each.gender for each in self.spellings) + sum(map(by_given_name, self.given[:1])))

    @property
    def pronoun(self) -> str:
        return HE if self.gender >= CLEAR else SHE if self.gender <= -CLEAR else ""

    def tie_to(self, other: "Person") -> tuple[Tie, Spelling]:
        """Return the closest likeness between their names, and the spelling of `other` that has it."""
        is_both_named = self.given and other.given
        are_families = self.surnames and other.surnames and self.surnames.isdisjoint(other.surnames)
        ties = (
            (tie, spelling)
            for spelling in other.spellings
            for tie in [self._tie_to(spelling)]
            # Two sisters share only their surname, and two Marys only their given name.
            if not (is_both_named if tie in (Tie.SURNAME, Tie.TITLE) else are_families)
        )
        usual = max(other.spellings, key=lambda spelling: spelling.count)
        return min([(Tie.NONE, usual), *ties], key=lambda pair: _CLOSENESS[pair[0]])

    def _tie_to(self, spelling: Spelling) -> Tie:
        first, last = spelling.words[0], spelling.words[-1]
        if len(spelling.words) > 1 and (full := [each for each in self.spellings if len(each.words) > 1]):
            return min((_tie_between(spelling, each) for each in full), key=_CLOSENESS.__getitem__)
        if any(
            each.words == spelling.words and each.form.titles == spelling.form.titles
            for each in self.spellings
        ):
            return Tie.SAME
        if first in self.given and not spelling.is_wife:
            return Tie.GIVEN
        if last in self.surnames:
            return Tie.SURNAME
        if not spelling.form.core:
            return (
                Tie.TITLE
                if any(spelling.form.titles <= each.form.titles for each in self.spellings)
                else Tie.NONE
            )
        return _likeness(first, self.given[0]) if spelling.given and self.given else Tie.NONE

    def rules_out(self, other: "Person", tie: Tie) -> bool:
        """Nobody is both Mr. and Mrs., or Miss and Mrs. of one surname."""
        if self.gender * other.gender == -BY_TITLE * BY_TITLE:
            return True
        surnames = self.surnames & other.surnames
        styles = {each.style for each in (*self.spellings, *other.spellings) if each.words[-1] in surnames}
        return tie is not Tie.GIVEN and {Style.MARRIED, Style.UNMARRIED} <= styles


def _tie_between(one: Spelling, other: Spelling) -> Tie:
    short, full = sorted((one.words, other.words), key=len)
    if one.is_wife != other.is_wife:
        return Tie.NONE
    if short == full:
        return Tie.SAME
    rest = iter(full)
    # Walter Elliot is not William Walter Elliot, but a first word may be a description: "Farmer Odo Quill".
    is_anchored = (
        short[0] == full[0] or len(min(short[0], full[0], key=len)) == 1 or not is_given_name(full[0])
    )
    if all(any(word == each or word == each[0] or word[0] == each for each in rest) for word in short):
        return Tie.SHORTENED if is_anchored else Tie.CLIPPING
    return _likeness(short[0], full[0]) if short[-1] == full[-1] else Tie.NONE


def _likeness(one: str, other: str) -> Tie:
    return (
        Tie.NICKNAME if other in nicknames_of(one) else Tie.CLIPPING if is_clipping(one, other) else Tie.NONE
    )


def _words(core: Sequence[str]) -> Iterator[str]:
    words = [bare(word) for word in core]
    for index, word in enumerate(words):
        is_own = index == 0 and len(words) == 2 and core[0].istitle() and is_given_name(word)
        if (word in lexicon.PARTICLES and not is_own) or word == "of":
            yield " ".join(words[index:])
            return
        yield word


def _by_title(form: Form) -> float:
    heads = [bare(form.words[0])] if "of" in form.words else []
    genders = {gender_of_noun(title) for title in (*form.titles, *heads)} - {""}
    return _SIGNS[genders.pop()] * BY_TITLE if len(genders) == 1 else 0


def by_given_name(word: str) -> float:
    if word in lexicon.census_names():
        return _SIGNS.get(lexicon.census_names()[word], 0) * BY_NAME
    return -BY_ENDING if word.endswith("a") else 0


def _by_pronouns(form: Form) -> float:
    # After an object or a vocative, the next pronoun is as often someone else's.
    pronouns = [
        s.pronoun for s in form.seen if s.before not in lexicon.PREPOSITIONS and (s.after or s.possessive)
    ]
    he, she = pronouns.count(HE), pronouns.count(SHE)
    return _limited(BY_PRONOUN * (he - she) * abs(he - she) / max(he + she, 1))


def _limited(odds: float) -> float:
    return max(-MOST_BY_PRONOUNS, min(MOST_BY_PRONOUNS, odds))

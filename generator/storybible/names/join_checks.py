"""What a likely join must also pass before it is made unasked. A wrong join costs far more than a missed one."""

from collections.abc import Iterable

from storybible.grouping import grouped
from storybible.names.company import Company
from storybible.names.model import Tie
from storybible.names.people import LOOSE_TIES, STRAY, Person, Spelling, Style

SURE, SURE_IF_UNLIKE = 0.6, 0.75
# In uses of a name.
RARE, ESTABLISHED, LEAD = 2, 10, 25
# Someone is near a relative in at least this share of their uses.
IN_THE_FAMILY = 0.15
# Two people in one scene are named together far more often than this.
STRETCHES_PER_FALSE_MEETING = 5


class JoinChecks:
    def __init__(self, spellings: Iterable[Spelling], company: Company) -> None:
        self._company = company
        self._by_surname = grouped((each.words[-1], each.text) for each in spellings if each.has_surname)

    def allow(self, person: Person, owner: Person, tie: Tie, chance: float) -> bool:
        # Names that are hardly used, and never together, show nothing of each other.
        if tie in LOOSE_TIES:
            is_slight = min(person.count, owner.count) <= RARE
        else:
            is_slight = person.is_stray and owner.count <= RARE
        if is_slight and not self._company.are_near(person.texts, owner.texts):
            return False
        if tie in LOOSE_TIES:
            return chance >= SURE_IF_UNLIKE and not _may_be_two(person, owner, tie)
        if tie is Tie.TITLE and owner.count <= RARE and person.count >= LEAD:
            return False
        if chance < SURE or (
            tie is Tie.GIVEN and (self._is_a_latecomer(owner, person) or _outranks(person, owner))
        ):
            return False
        return not (
            tie is Tie.SURNAME and person.styles and owner.given and self._may_be_a_relative(person, owner)
        )

    def alternate(self, person: Person, other: Person, tie: Tie) -> bool:
        """Whether a name and its short form share scenes and yet hardly meet, as when a narrator uses both."""
        company = self._company
        if tie not in LOOSE_TIES or person.count < ESTABLISHED:
            return False
        own = company.stretches(person.texts)
        shared = len(own & company.stretches(other.texts))
        met = company.times_as_two(person.texts, other.texts)
        return 2 * shared >= len(own) and met * STRETCHES_PER_FALSE_MEETING <= shared

    def _may_be_a_relative(self, titled: Person, named: Person) -> bool:
        """“Mrs. Quill” is as likely to be Ada Quill's mother, “Mr. Quill” Odo's father, and “Miss Quill” a sister."""
        company = self._company
        replies = sum(company.replies[text][other] for text in titled.texts for other in named.texts)
        answers_to_it = replies > 1 and 2 * replies > sum(
            company.replies[text].total() for text in titled.texts
        )
        as_two = company.times_as_two(titled.texts, named.texts)
        if Style.MARRIED in titled.styles - named.styles:
            return as_two > RARE * answers_to_it
        if company.has_plural(titled.texts):
            return not answers_to_it
        both_speak = min(titled.speaks, named.speaks) > RARE
        return Style.MISTER in titled.styles and as_two > RARE and both_speak and not answers_to_it

    def _is_a_latecomer(self, owner: Person, person: Person) -> bool:
        """A Mary who has long been in the story, and keeps no company with any King, is not Mary King."""
        company = self._company
        in_full = [each.text for each in owner.spellings if len(each.words) > 1]
        if not in_full or company.uses_before(person.texts, in_full) < max(ESTABLISHED, person.count / 3):
            return False
        family = company.stretches(text for surname in owner.surnames for text in self._by_surname[surname])
        own = company.stretches(person.texts)
        return len(own & family) < IN_THE_FAMILY * len(own)


def _may_be_two(person: Person, owner: Person, tie: Tie) -> bool:
    """A story may mean two by Sir Thomas Quill and Tom Quill, by Lucy and Luca Neri, or by two forms that speak."""
    if tie is Tie.NONE:
        return False
    is_another = person.has_full_name and (
        Style.FAMILIAR in owner.styles or (tie is Tie.CLIPPING and not owner.surnames)
    )
    return is_another or min(person.speaks, owner.speaks) > RARE


def _outranks(person: Person, owner: Person) -> bool:
    """A passing "Sir Odo" or "Aunt Ada" is as likely to be a namesake of Mr. Odo Quill or Miss Ada Finch."""
    is_new_title = Style.FAMILIAR in person.styles - owner.styles
    return (
        person.count <= STRAY
        and is_new_title
        and not owner.styles.isdisjoint((Style.MISTER, Style.UNMARRIED))
    )

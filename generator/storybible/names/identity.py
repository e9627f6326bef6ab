"""Decides which spellings are one person, from how the whole story uses them.

Spellings are taken from the most telling to the least. Each is given to a person who is already known, or starts a
new one. Then each person is weighed again as a whole, now that all the evidence is in. If the best owner is only
likely, the two stay apart and the doubt is recorded.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from rapidfuzz.distance import OSA

from storybible.names.company import Company
from storybible.names.forms import Form
from storybible.names.given_names import SHORTEST_CLIPPING, is_given_name, nicknames_of
from storybible.names.identity_features import Link, options_for
from storybible.names.join_checks import LEAD, RARE, JoinChecks
from storybible.names.model import Tie
from storybible.names.people import CLEAR, LOOSE_TIES, Person, Spelling, Style, by_given_name
from storybible.names.ranking import Ranker, rank
from storybible.text.pronouns import HE, SHE

WORTH_ASKING = 0.25
# A spelling is shared if it is this likely to be someone else's, and two of them are each likely enough to own it.
SOMEONES, MAY_OWN = 0.6, 0.12
# Only this many owners of one word are weighed, as weighing them all would be quadratic.
MOST_NAMESAKES = 12
SLIP_EDITS = 2
MOSTLY_SPOKEN = 0.75


@dataclass
class Identities:
    """`doubts` has those whom a person may really be. A `shared` person is only a spelling that several have."""

    people: dict[Person, None] = field(default_factory=dict)
    doubts: dict[Person, list[tuple[Person, Tie]]] = field(default_factory=dict)
    shared: set[Person] = field(default_factory=set)


def identify(forms: Iterable[Form], company: Company, ranker: Ranker[Person | None] = rank) -> Identities:
    spellings = _most_telling_first([Spelling(form) for form in forms])
    resolver = _Resolver(spellings, company, ranker)
    for spelling in spellings:
        resolver.place(Person([spelling]), is_final=False)
    resolver.join_aliases(is_final=False)
    for person in sorted(resolver.found.people, key=lambda person: person.count):
        resolver.place(person, is_final=True)
    resolver.join_aliases(is_final=True)
    return resolver.finish()


def _most_telling_first(spellings: Sequence[Spelling]) -> list[Spelling]:
    """Settle which single words are surnames, and sort: full names, given names, titled names, bare surnames."""
    firsts = {each.words[0] for each in spellings if len(each.words) > 1 and is_given_name(each.words[0])}
    plain = {each.words[0] for each in spellings if each.style is Style.BARE}
    as_surname: Counter[str] = Counter()
    genders: defaultdict[str, float] = defaultdict(float)
    for each in spellings:
        as_surname[each.words[-1]] += each.count * each.has_surname
        as_surname[each.words[0]] -= each.count * (len(each.words) > 1)
        if each.given and each.style is not Style.MARRIED:
            genders[each.given] += each.gender
    for each in spellings:
        first = each.words[0]
        if len(each.words) == 1:
            # "Miss Tarn" has a surname if nobody is plain Tarn, unless that is known for a woman's name.
            is_formal = each.style is Style.UNMARRIED and first not in plain and by_given_name(first) > -CLEAR
            each.has_surname = first not in firsts and (
                each.has_surname or is_formal or as_surname[first] > 0
            )
        if each.style is Style.MARRIED and each.given:
            odds = genders.get(first, 0) + by_given_name(first)
            each.is_wife = odds >= CLEAR or (first in genders and odds > -CLEAR)

    def tier(each: Spelling) -> int:
        if len(each.words) > 1:
            return 0
        return 2 if each.style is not Style.BARE else 1 if each.given else 3

    return sorted(spellings, key=lambda each: (tier(each), -each.count, each.text))


class _Resolver:
    def __init__(
        self, spellings: Iterable[Spelling], company: Company, ranker: Ranker[Person | None]
    ) -> None:
        self.found = Identities()
        self._company, self._ranker = company, ranker
        self._by_key: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._checks = JoinChecks(spellings, company)
        self._owners: dict[str, Person] = {}

    def place(self, person: Person, *, is_final: bool) -> None:
        links = self._links(person, is_final)
        chances = self._ranker("identity", person, options_for(person, links, self._company)) if links else {}
        owners = {other: chance for other, chance in chances.items() if other}
        namesakes = [other for other in owners if links[other].tie in (Tie.GIVEN, Tie.SURNAME, Tie.TITLE)]
        rivals = _equal_claims(person, namesakes)
        best = next(iter(owners), None)
        if best and best not in rivals and self._checks.allow(person, best, links[best].tie, owners[best]):
            self._join(person, best)
            return
        self.found.people[person] = None
        self._index(person.spellings, person)
        if not is_final:
            return
        namesakes = [other for other in namesakes if other in rivals or owners[other] >= MAY_OWN]
        # A lead whom the story calls only "Charles" keeps a page, whoever else has that name.
        is_lesser = person.is_stray or any(other.count >= 2 * person.count for other in namesakes)
        if namesakes[1:] and is_lesser and sum(owners[other] for other in namesakes) >= SOMEONES:
            self.found.shared.add(person)
        else:
            likely = (other for other, chance in owners.items() if chance >= WORTH_ASKING)
            namesakes = [
                other for other in likely if not self._company.times_as_two(person.texts, other.texts)
            ] or [other for other in owners if self._checks.alternate(person, other, links[other].tie)]
        self.found.doubts[person] = [(other, links[other].tie) for other in namesakes]

    def join_aliases(self, *, is_final: bool) -> None:
        """Take the story's word for it, unless it also treats the two as two."""
        pairs = ((one, other) for one, others in self._company.aliases.items() for other in others)
        for texts in [pair for pair in pairs if pair[0] < pair[1] and {*pair} <= self._owners.keys()]:
            lesser, greater = sorted((self._owners[text] for text in texts), key=lambda each: each.count)
            if lesser is greater or not self.found.shared.isdisjoint((lesser, greater)):
                continue
            as_two = self._company.times_as_two(lesser.texts, greater.texts)
            if as_two <= RARE and not {lesser.pronoun, greater.pronoun} >= {HE, SHE}:
                self._join(lesser, greater)
            elif is_final:
                self.found.doubts.setdefault(lesser, []).append((greater, Tie.STATED))

    def finish(self) -> Identities:
        """Point each doubt at the person whom its object has since joined, and keep one of each mutual pair."""
        found, pairs = self.found, set[frozenset[Person]]()
        recorded, found.doubts = found.doubts, {}
        for person in (each for each in recorded if each in found.people):
            for other, tie in recorded[person]:
                owner = self._owners[other.spellings[0].text]
                if (pair := frozenset((person, owner))) not in pairs and owner not in (person, *found.shared):
                    pairs.add(pair)
                    found.doubts.setdefault(person, []).append((owner, tie))
        found.shared = {person for person in found.shared if found.doubts.get(person, [])[1:]}
        return found

    def _join(self, person: Person, owner: Person) -> None:
        self.found.people.pop(person, None)
        owner.spellings += person.spellings
        self._index(person.spellings, owner)

    def _index(self, spellings: Iterable[Spelling], person: Person) -> None:
        for spelling in spellings:
            self._owners[spelling.text] = person
            for key in (*spelling.words, *spelling.form.titles, _stem(spelling.words[0])):
                self._by_key[key][spelling.text] = None

    def _links(self, person: Person, is_final: bool) -> dict[Person, Link]:
        """Return those who have a like name. At the last, add those who answer to this one."""
        keys = [
            key
            for each in person.spellings
            for key in (each.words if each.form.core else sorted(each.form.titles))
        ]
        keys += [key for given in person.given[:1] for key in (*sorted(nicknames_of(given)), _stem(given))]
        namesakes = (
            text for key in dict.fromkeys(keys) for text in islice(self._by_key[key], 2 * MOST_NAMESAKES)
        )
        replies = sum((self._company.replies[text] for text in person.texts if is_final), Counter[str]())
        answering = [text for text, count in replies.items() if count > 1 or person.is_stray]
        replying = {self._owners.get(text) for text in answering}
        links = {}
        for other in dict.fromkeys(map(self._owners.get, (*namesakes, *answering))):
            if other and other is not person and other not in self.found.shared:
                link = Link(*other.tie_to(person))
                is_possible = link.tie is not Tie.NONE or (
                    other in replying
                    and (_complete_each_other(person, other) or _is_a_pet_name(person, other))
                )
                if (
                    is_possible
                    and _is_due(person, other, link.tie, is_final)
                    and not other.rules_out(person, link.tie)
                ):
                    links[other] = link
        return {other: link for other, link in links.items() if not _is_outshone(other, links, person)}


def _equal_claims(person: Person, namesakes: Sequence[Person]) -> list[Person]:
    """Return those who share a name whatever the odds: a family its bare surname, and sisters their "Miss"."""
    if person.styles:
        family = [
            each for each in namesakes if each.surnames & person.surnames and each.pronoun == person.pronoun
        ]
        claims = [
            each for each in family if each.count >= LEAD and each.given and each.styles <= person.styles
        ]
    else:
        claims = list(namesakes) if person.is_stray else []
    return claims if len(claims) > 1 else []


def _is_outshone(other: Person, links: Mapping[Person, Link], person: Person) -> bool:
    """A name that is used once or twice is no rival to its right spelling, or to a lead, for a much-used one."""
    rivals = (each for each, link in links.items() if each is not other and link.tie is links[other].tie)
    return other.count <= RARE and any(
        (
            each.count > other.count
            and OSA.distance(each.spellings[0].text, other.spellings[0].text) <= SLIP_EDITS
        )
        or (
            min(each.count, person.count) >= LEAD
            and each.styles >= person.styles
            and each.pronoun == person.pronoun
        )
        for each in rivals
    )


def _is_due(person: Person, other: Person, tie: Tie, is_final: bool) -> bool:
    """A pair is weighed from the side that has a choice of owners: the shorter name, or else the rarer."""
    if tie in LOOSE_TIES:
        # Tom Quill may be Sir Thomas Quill's son, which only their shorter names can show, so this waits.
        return is_final and person.count <= other.count
    if tie in (Tie.SAME, Tie.SHORTENED):
        return True
    return not person.has_full_name and (not is_final or other.has_full_name or person.count <= other.count)


def _stem(word: str) -> str:
    return word[:SHORTEST_CLIPPING] + "-"


def _complete_each_other(one: Person, other: Person) -> bool:
    """One has only a given name and the other only a surname, or one is a married name."""
    for named, titled in ((one, other), (other, one)):
        if named.given and titled.surnames and titled.styles and not titled.given:
            return not named.surnames or (Style.MARRIED in titled.styles - named.styles)
    return False


def _is_a_pet_name(person: Person, other: Person) -> bool:
    """It is mostly speakers who use it, and it begins as a name of the other's does."""
    spoken = sum(seen.spoken for each in person.spellings for seen in each.form.seen)
    initials = {word[0] for each in other.spellings for word in each.words}
    return (
        MOSTLY_SPOKEN * person.count <= spoken < other.count
        and not (person.styles or person.has_full_name)
        and person.spellings[0].words[0][0] in initials
    )

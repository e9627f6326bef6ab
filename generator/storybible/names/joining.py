"""Joining the spellings of one name. In doubt they stay apart, which the canon file mends in a line."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from storybible.grouping import grouped
from storybible.names.forms import Form, likeliest
from storybible.names.model import Kind
from storybible.names.sightings import bare
from storybible.text import lexicon

# A word that this many names share is nobody's short form, and comparing them all would be quadratic.
MOST_NAMESAKES = 12
SLIP_EDITS = 2
SLIP_RARITY = 2
# A nickname keeps at least this many letters, and drops as many.
NICKNAME_CUT = 3
NICKNAME_RARITY = 5

_MARRIED = frozenset({"missus", "madame", "frau", "señora", "signora", "widow"})
_UNMARRIED = frozenset({"miss", "mademoiselle", "fräulein", "señorita", "signorina"})


@dataclass(eq=False)
class NameGroup:
    """The spellings of one name, with the fullest first."""

    forms: list[Form]

    @property
    def core(self) -> tuple[str, ...]:
        return self.forms[0].core

    @property
    def titles(self) -> frozenset[str]:
        return frozenset(title for form in self.forms for title in form.titles)

    @property
    def count(self) -> int:
        return sum(len(form.seen) for form in self.forms)

    @property
    def kind(self) -> Kind:
        return likeliest(sum((form.votes for form in self.forms), Counter()))

    @property
    def name(self) -> str:
        # A full name drops its titles, but an office such as "Chief Legal Officer" keeps every word.
        if len(self.core) > 1 and bare(self.core[-1]) not in lexicon.TITLES - lexicon.SURNAME_TITLES:
            return " ".join(self.core)
        return max(self.forms, key=lambda form: len(form.seen)).text

    @property
    def pronoun(self) -> str:
        if by_title := _pronoun_for(self.titles):
            return by_title
        if bare(self.core[0]) in lexicon.WOMENS_NAMES:
            return "she"
        used = Counter(seen.pronoun for form in self.forms for seen in form.seen)
        if used["he"] == used["she"]:
            return "she" if self.core[0].endswith("a") else ""
        return "he" if used["he"] > used["she"] else "she"


def join(forms: list[Form]) -> list[NameGroup]:
    forms = sorted(forms, key=lambda form: (-len(form.core), not form.titles, -len(form.seen), form.words))
    joiner = _Joiner()
    # A heading such as "Odo Finds Gold" is nobody's full name.
    headings = {form.words: form for form in forms if len(form.core) > 2 and form.is_interface}
    for form in (form for form in forms if len(form.core) > 1 and form.words not in headings):
        joiner.add_full(form)
    titled = grouped((form.core[0].casefold(), form) for form in forms if len(form.core) == 1 and form.titles)
    # Given names go first, as the pronouns that follow them show who can be "Mr." and who "Mrs.".
    plain = [form for form in forms if len(form.words) == len(form.core) == 1]
    waiting = [form for form in plain if not joiner.add_given(form)]
    for word, family in titled.items():
        joiner.add_titled(word, family)
    for form in waiting:
        joiner.add_plain(form)
    offices = grouped(
        (form.text.replace("-", " ").removeprefix("Mr. ").removeprefix("Mr "), form)
        for form in forms
        if not form.core
    )
    apart = (*offices.values(), *([form] for form in headings.values()))
    return _with_nicknames(joiner.groups) + [NameGroup(same) for same in apart]


def _with_nicknames(groups: list[NameGroup]) -> list[NameGroup]:
    """Join "Cleo" to Cleopatra, if it is rare, only ever spoken, and begins nobody else's name."""
    people = [group for group in groups if group.kind is Kind.CHARACTER]
    by_opening: dict[str, list[NameGroup]] = defaultdict(list)
    for person in people:
        for length in range(NICKNAME_CUT, len(person.core[0]) - NICKNAME_CUT + 1):
            by_opening[person.core[0][:length]].append(person)
    joined = set()
    for short in people:
        owners = by_opening.get(short.forms[0].text, [])
        is_spoken = all(seen.spoken for form in short.forms for seen in form.seen)
        if is_spoken and len(owners) == 1 and owners[0].count >= NICKNAME_RARITY * short.count:
            owners[0].forms += short.forms
            joined.add(short)
    return [group for group in groups if group not in joined]


class _Joiner:
    def __init__(self) -> None:
        self.groups: list[NameGroup] = []
        self._by_word: dict[str, list[NameGroup]] = defaultdict(list)

    def add_full(self, form: Form) -> None:
        namesakes = min((self._by_word[word.casefold()] for word in form.core), key=len)
        fuller = [
            g for g in namesakes[:MOST_NAMESAKES] if _shortens(form, g) and _agree(form.titles, g.titles)
        ]
        self._give(form, fuller)

    def add_given(self, form: Form) -> bool:
        word = form.text.casefold()
        people = [g for g in self._people(word) if g.core[0].casefold() == word]
        if len(people) != 1 or _is_surely_place(form):
            return False
        people[0].forms.append(form)
        return True

    def add_titled(self, word: str, forms: list[Form]) -> None:
        people = self._people(word)
        ranks = grouped((form.titles, form) for form in forms)
        is_family = any(not _agree(one, other) for one in ranks for other in ranks)
        for titles, same in ranks.items():
            owners = [person for person in people if titles <= person.titles]
            if not owners:
                # In a family, "Mrs. Bennet" is as likely to be Elizabeth Bennet's mother as herself.
                guess = not (is_family and _pronoun_for(titles))
                owners = [p for p in people if _suits(titles, p) and (guess or p.core[0].casefold() == word)]
            if not people and not is_family and _is_neutral(titles):
                owners = [g for g in self._people(word) if _is_neutral(g.titles) and _suits(titles, g)]
            self._give(same[0], owners).forms.extend(same[1:])

    def add_plain(self, form: Form) -> None:
        word = form.text.casefold()
        people = [] if _is_surely_place(form) else self._people(word)
        if people or form.speaks or lexicon.is_english(word) or word in lexicon.ATLAS:
            self._give(form, people)
        else:
            namesakes = self._by_word[word][:MOST_NAMESAKES]
            self._give(form, [g for g in namesakes if len(g.core) <= 2 and g.forms[0].kind is form.kind])

    def _people(self, word: str) -> list[NameGroup]:
        namesakes = self._by_word[word]
        if len(namesakes) > MOST_NAMESAKES:
            return []
        people = [
            group
            for group in namesakes
            if word in (group.core[0].casefold(), group.core[-1].casefold())
            and _may_be_person(group.forms[0])
        ]
        return [person for person in people if not any(_is_slip(person, other) for other in people)]

    def _give(self, form: Form, owners: list[NameGroup]) -> NameGroup:
        """Give a spelling to its owner if it has just one, and to a new group otherwise."""
        if len(owners) == 1:
            owners[0].forms.append(form)
            return owners[0]
        group = NameGroup([form])
        self.groups.append(group)
        for word in {word.casefold() for word in form.core}:
            self._by_word[word].append(group)
        return group


def _may_be_person(form: Form) -> bool:
    if form.kind is Kind.CHARACTER:
        return True
    # One "to" or "from" before a full name is slight evidence of a place.
    has_article = any(seen.before in lexicon.ARTICLES for seen in form.seen)
    is_surname = bare(form.words[-1]) in lexicon.SURNAME_PLACES
    return not has_article and (is_surname or not form.has_telling_word) and not _is_surely_place(form)


def _is_surely_place(form: Form) -> bool:
    return form.kind is Kind.PLACE and any(
        not seen.possessive
        and (seen.before in lexicon.PLACE_PREPOSITIONS or seen.earlier in lexicon.KINDS_OF_PLACE)
        for seen in form.seen
    )


def _shortens(form: Form, group: NameGroup) -> bool:
    """Whether it is the same name, perhaps without a middle name or with an initial."""
    short, full = ([bare(word) for word in core] for core in (form.core, group.core))
    if short == full:
        return True
    if form.has_telling_word or group.forms[0].has_telling_word or len(short) >= len(full):
        return False
    rest = iter(full)
    return short[-1] == full[-1] and all(word in rest for word in short)


def _is_slip(person: NameGroup, other: NameGroup) -> bool:
    """Spot a rare misspelling of another name, so that one "Osric Vain" leaves "Osric" with Osric Vane."""
    if len(person.core) < 2 or person.count > SLIP_RARITY or person.count >= other.count:
        return False
    return 0 < OSA.distance(" ".join(person.core), " ".join(other.core)) <= SLIP_EDITS


def _pronoun_for(titles: frozenset[str]) -> str:
    return "he" if titles & lexicon.MALE_TITLES else "she" if titles & lexicon.FEMALE_TITLES else ""


def _is_neutral(titles: frozenset[str]) -> bool:
    """Agent Orr may well be Ms. Orr, where Mrs. Orr or Uncle Orr is more likely a relation."""
    return not _pronoun_for(titles - {"mister", "ms"})


def _agree(one: frozenset[str], other: frozenset[str]) -> bool:
    if {_pronoun_for(one), _pronoun_for(other)} >= {"he", "she"}:
        return False
    return not ((one | other) & _MARRIED and (one | other) & _UNMARRIED)


def _suits(titles: frozenset[str], person: NameGroup) -> bool:
    if not _agree(titles, person.titles):
        return False
    wanted = _pronoun_for(titles)
    if titles & _MARRIED:
        return person.pronoun == wanted
    return not wanted or person.pronoun in (wanted, "")

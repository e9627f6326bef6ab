"""Finds the story's people, places and things, with no model."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from storybible.grouping import grouped
from storybible.names.choosing import Vocabulary, name_forms
from storybible.names.company import Company
from storybible.names.forms import Form
from storybible.names.identity import identify
from storybible.names.kinds import Guess, guess_kind
from storybible.names.model import Kind, Name, Namesake
from storybible.names.people import Person, Spelling, Style
from storybible.names.serials import serial_names, without
from storybible.names.sightings import bare
from storybible.names.uncased import uncased_names
from storybible.text import lexicon

# A full name titles a page unless the story uses a title and one name this many times as often.
FAR_MORE_OFTEN = 20
# Two names stand side by side by accident at most this often.
BY_ACCIDENT = 2


def find_names(prose: Mapping[str, str], speakers: Iterable[str] = ()) -> tuple[Name, ...]:
    """Return a story's names in alphabetical order, given each passage's prose in reading order.

    `speakers` are those whom the story's format itself marks as speaking.
    """
    return _names_in(tuple(prose.values()), frozenset(speakers))


# One command may put the bible together several times, from the same story.
@lru_cache(maxsize=2)
def _names_in(prose: tuple[str, ...], speakers: frozenset[str]) -> tuple[Name, ...]:
    serials = serial_names(prose)
    texts = [without(serials, text) for text in prose]
    vocabulary = Vocabulary(texts)
    personal, others, company = sorted_forms(texts, name_forms(texts, vocabulary), speakers)
    names = {name.name: name for name in (*_people(personal, company), *_others(others, company))}
    sure = {
        spelling: name.kind
        for name in names.values()
        if not name.is_doubtful
        for spelling in (name.name, *name.aliases)
    }
    for name in [name for name in names.values() if name.is_doubtful and not name.namesakes]:
        # The names in a list are of one kind.
        if {sure[other] for other in company.lists[name.name] if other in sure} == {name.kind}:
            names[name.name] = replace(name, is_doubtful=False)
    if not vocabulary.is_english:
        # The cues are English ones, so in another language their absence shows nothing.
        names = {text: replace(name, is_doubtful=name.is_shared) for text, name in names.items()}
    known_as = {
        spelling.casefold(): name for name in names.values() for spelling in (*name.aliases, name.name)
    }
    for text in (*serials, *uncased_names(texts, is_english=vocabulary.is_english), *sorted(speakers)):
        name = known_as.get(text.casefold()) or Name(text, Kind.CHARACTER, ())
        names[name.name] = replace(name, kind=Kind.CHARACTER, is_doubtful=False, is_shared=False)
    return tuple(names[text] for text in sorted(names))


def sorted_forms(
    texts: Sequence[str], forms: Sequence[Form], speakers: frozenset[str] = frozenset()
) -> tuple[list[Form], list[Form], Company]:
    """Return the forms that may be people's, the others, and how they are all used."""
    company = Company(texts, (form.text for form in forms))
    forms = [form for form in forms if not _is_two_people(form, company)]
    guesses = {form.text: guess_kind([form]) for form in forms}
    people = (form for form in forms if guesses[form.text] == (Kind.CHARACTER, False))
    words = {word for form in people for word in form.core}
    by_side = grouped(
        (form.text in speakers or _may_be_personal(form, guesses[form.text], words), form) for form in forms
    )
    return by_side.get(True, []), by_side.get(False, []), company


def _may_be_personal(form: Form, guess: Guess, words: Collection[str]) -> bool:
    """`words` are those of the names that are surely people's."""
    # A heading such as "Odo Finds Gold" is nobody's full name, and neither is "Odo & Sons".
    if (form.is_interface and len(form.core) > 2) or "&" in form.words or "and" in form.words:
        return False
    if guess.kind is Kind.CHARACTER:
        return True
    # One "to" before "Ada Finch" is slight evidence of a place if Ada speaks, and "the Finch family" of a thing.
    is_part = len(form.words) <= 2 and (form.words[0] in words or form.words[-1] in words)
    is_weak = guess.is_doubtful or form.speaks or (guess.kind is Kind.THING and len(form.words) == 1)
    return is_part and bool(is_weak) and not (form.is_interface or form.kind_by_words)


def _is_two_people(form: Form, company: Company) -> bool:
    if len(form.words) != 2 or form.titles or len(form.seen) > BY_ACCIDENT or form.speaks:
        return False
    one, other = form.words
    return company.clashes[one][other] >= BY_ACCIDENT


def _people(forms: Sequence[Form], company: Company) -> Iterator[Name]:
    found = identify(forms, company)
    titles: dict[Person, str] = {}
    taken = {spelling.text: person for person in found.people for spelling in person.spellings}
    for person in found.people:
        titles[person] = next(title for title in _titles(person) if taken.setdefault(title, person) is person)
    for person, title in titles.items():
        kind, is_doubtful = guess_kind([spelling.form for spelling in person.spellings])
        is_shared, doubts = person in found.shared, found.doubts.get(person, [])
        # A stray "Mr. Odo" that is probably someone's other name should not have a page that says it is not.
        is_doubtful |= bool(doubts) and person.is_stray
        yield Name(
            title,
            Kind.CHARACTER if is_shared else kind,
            tuple(sorted({spelling.text for spelling in person.spellings} - {title})),
            is_doubtful or is_shared,
            person.pronoun,
            tuple(Namesake(titles[other], tie) for other, tie in doubts),
            is_shared,
            person.count,
        )


def _titles(person: Person) -> Iterator[str]:
    """Yield what a page may be called, the best first: the usual spelling, made whole if the story has it so."""
    by_use = sorted(person.spellings, key=lambda each: (not each.form.core, -each.count, -len(each.text)))
    usual, commonest = by_use[0], max(by_use, key=lambda each: each.count)
    # "Mother" is not titled by a pet name, but "the Doctor" is by his surname.
    if usual.style is Style.BARE and len(usual.words) == 1 and commonest.count > FAR_MORE_OFTEN * usual.count:
        usual = commonest
    fuller = [each for each in by_use if len(each.words) > 1 and set(usual.words) <= set(each.words)]
    is_hardly_used = FAR_MORE_OFTEN * sum(each.count for each in fuller) < usual.count
    if fuller and not (is_hardly_used and usual.form.titles):
        # Sir Odo is never just "Odo Quill".
        yield from (each.text for each in fuller if each.style is usual.style is Style.FAMILIAR)
        yield _without_title(fuller[0])
    yield usual.text


def _without_title(spelling: Spelling) -> str:
    """An office such as "Chief Legal Officer" keeps every word."""
    core = spelling.form.core
    is_office = bare(core[-1]) in lexicon.TITLES - lexicon.SURNAME_TITLES
    return spelling.text if is_office or spelling.is_wife else " ".join(core)


def _others(forms: Sequence[Form], company: Company) -> Iterator[Name]:
    """Join "Tarnby" to "Tarnby Hall" if the story begins with that. If not, it is as likely to be the town's hall."""

    def first_use(form: Form) -> int:
        return min(company.offsets[form.text][:1], default=company.length)

    groups: dict[str, list[Form]] = {}
    for form in sorted(forms, key=first_use):
        key = bare(form.text).replace("-", " ")
        head, _, rest = key.partition(" ")
        is_opening = rest in lexicon.PLACE_WORDS or head in lexicon.PLACE_PREFIXES
        short = rest if head in lexicon.PLACE_PREFIXES else head
        group = groups.setdefault(key, [])
        group.append(form)
        if is_opening and not lexicon.is_english(short) and short not in lexicon.ATLAS:
            groups.setdefault(short, group)
    for group in {id(each): each for each in groups.values()}.values():
        title = max(group, key=lambda form: (len(form.words), len(form.seen))).text
        kind, is_doubtful = guess_kind(group)
        yield Name(
            title,
            kind,
            tuple(sorted(form.text for form in group if form.text != title)),
            is_doubtful,
            uses=sum(len(form.seen) for form in group),
        )

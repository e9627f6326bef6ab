"""Deciding which capitalised words are names."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice

from storybible.grouping import grouped
from storybible.memo import memoize
from storybible.names.forms import Form
from storybible.names.given_names import is_given_name
from storybible.names.kinds import guess_kind
from storybible.names.model import Kind
from storybible.names.sightings import Sighting, bare, sightings
from storybible.text import lexicon
from storybible.text.words import WORD

# A story is English, or German, if this share of its lower-case words are English, or German articles.
ENGLISH_SHARE = 0.65
GERMAN_SHARE = 0.06
# An everyday word is a name only if it has its capital this often in mid-sentence.
REPEATED = 2
# If it only opens sentences, it must be the subject of this many: "Silence fell" may well come twice.
OFTEN = 3
SHORTEST_FOREIGN_OPENER = 4
# After an edit only one batch is counted again. Adding up smaller ones would take as long as counting.
TEXTS_COUNTED_TOGETHER = 200

_ONE_OF_A_NATION = re.compile(r"(?:s|(?:wo)?m[ae]n)$")
_LOST_APOSTROPHE = re.compile(r"i(?:m|ve)|(?:you|we|they)(?:re|ve|ll|d)|(?:do|did|does|is|was|ca|wo)nt")
_ELISION = re.compile("[dl]['’]")
_NUMERAL = re.compile(r"[IVXLC]+")
_INTRODUCERS = lexicon.PLACE_PREPOSITIONS | {"at", "named", "called", "aboard"}
_FIRST_WORDS = lexicon.TITLES | lexicon.PLACE_PREFIXES | lexicon.ABBREVIATIONS
_PLURAL_TITLES = lexicon.word_set("messrs mesdames")
_KIN = lexicon.MALE_TITLES | lexicon.FEMALE_TITLES
_NEVER_FIRST = lexicon.LABEL_WORDS | lexicon.WEEKDAYS


class Vocabulary:
    """The words that a story writes in lower case, and what they show of its language."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.lower: Counter[str] = Counter()
        rest = iter(texts)
        while batch := tuple(islice(rest, TEXTS_COUNTED_TOGETHER)):
            self.lower.update(_lower_case_words(batch))
        total = self.lower.total()
        english = sum(count for word, count in self.lower.items() if lexicon.is_english(word))
        self.is_english = english >= ENGLISH_SHARE * total
        german = sum(self.lower[word] for word in lexicon.GERMAN_DETERMINERS - {"des"})
        self.is_german = not self.is_english and german >= GERMAN_SHARE * total

    def is_everyday(self, word: str) -> bool:
        word = bare(word)
        if self.is_english:
            return lexicon.is_english(word) or word in lexicon.INTERJECTIONS or self.lower[word] >= REPEATED
        return word in self.lower or word in lexicon.FOREIGN_FUNCTION_WORDS

    def may_be_everyday(self, word: str) -> bool:
        if self.is_everyday(word) or bare(word) in self.lower:
            return True
        return self.is_english and lexicon.looks_english(bare(word))


@memoize
def _lower_case_words(texts: tuple[str, ...]) -> Mapping[str, int]:
    found: Counter[str] = Counter()
    for chunk, count in Counter(chain.from_iterable(map(str.split, texts))).items():
        for word in filter(str.islower, WORD.findall(chunk)):
            found[word] += count
    return found


def name_forms(texts: list[str], vocabulary: Vocabulary) -> list[Form]:
    """Return each spelling that is a name."""
    found = [seen for text in texts for seen in sightings(text)]
    sure = {form.words for form in _gather(found) if _is_attested(form) and _is_name(form, vocabulary)}
    uses = Counter(seen.words for seen in found)
    epithets = {words for words in sure if words[1:] in sure and _has_an_epithet(words, uses, vocabulary)}
    found = [
        s._replace(words=s.words[1:], before=bare(s.words[0])) if s.words in epithets else s for s in found
    ]
    forms = _gather(trimmed for seen in found for trimmed in _trim(seen, sure, vocabulary))
    forms = list(_with_pairs_joined(forms, vocabulary))
    names = [form for form in forms if _is_name(form, vocabulary)]
    # "Pike" is only a fish until the story has a Corwin Pike.
    parts = {(form.core[end],) for form in names if _is_personal(form) for end in (0, -1)}
    accepted = {form.words for form in names}
    names += [f for f in forms if f.words in parts and f.words not in accepted and _is_used_as_name(f)]
    titles = Counter(title for form in names if form.core for _ in form.seen for title in form.titles)
    last_words = Counter(form.words[-1] for form in names)
    return [form for form in names if not _is_echo(form, titles, last_words)]


def _gather(found: Iterable[Sighting]) -> list[Form]:
    return [Form(words, seen) for words, seen in grouped((seen.words, seen) for seen in found).items()]


def _with_pairs_joined(forms: list[Form], vocabulary: Vocabulary) -> Iterator[Form]:
    """Join "the Coach and Horses", if both are everyday words and the second has no use of its own."""
    by_text = {form.text.lower(): form for form in forms}
    halves: dict[str, Form] = {}
    for second in forms:
        first = by_text.get(second.seen[0].earlier)
        if (
            first is None
            or first is second
            or any((s.earlier, s.before) != (first.text.lower(), "and") for s in second.seen)
        ):
            continue
        words = (*first.words, "and", *second.words)
        paired = [seen for seen in first.seen if seen.after == "and"]
        is_plain = all(vocabulary.is_everyday(word) and not is_given_name(bare(word)) for word in words)
        if (
            is_plain
            and len(paired) >= len(second.seen)
            and not any(seen.opens and not seen.spoken for seen in paired)
        ):
            halves[second.text] = Form(words, [seen._replace(after="", opens=False) for seen in paired])
            halves[first.text] = Form(first.words, [seen for seen in first.seen if seen.after != "and"])
    return (kept for form in forms if (kept := halves.get(form.text, form)).seen)


def _is_attested(form: Form) -> bool:
    return form.inside > 0 or len(form.words) == 1


def _has_an_epithet(words: tuple[str, ...], uses: Counter[tuple[str, ...]], vocabulary: Vocabulary) -> bool:
    """Spot "Dear Odo": the story mostly has the first word in lower case, and the rest without it."""
    first = bare(words[0])
    is_common = min(vocabulary.lower[first], uses[words[1:]]) > OFTEN * uses[words]
    return (
        is_common
        and first not in _FIRST_WORDS
        and first not in lexicon.GIVEN_NAMES
        and first not in lexicon.PARTICLES
    )


def _trim(seen: Sighting, sure: set[tuple[str, ...]], vocabulary: Vocabulary) -> Iterator[Sighting]:
    """Drop a first word that has its capital for another reason: "Poor Tobin", "Ask Osric"."""
    first, rest = seen.words[0], seen.words[1:]
    word = bare(first)
    is_stray = word in _NEVER_FIRST or _ends_a_title(seen, vocabulary)
    if _ELISION.match(first) and (first[2:], *rest) in sure:
        yield seen._replace(words=(first[2:], *rest), opens=False)
        return
    if not rest or (seen.words in sure and not is_stray):
        yield seen
        return
    if seen.opens and not is_stray and vocabulary.may_be_everyday(first):
        belongs = word in _FIRST_WORDS or (first,) in sure
        is_place = len(rest) == 1 and bare(rest[0]) in lexicon.PLACE_WORDS and rest not in sure
        is_given = word in lexicon.GIVEN_NAMES and rest not in sure
        # Before an everyday word, a single letter numbers a choice.
        is_initial = len(word) == 1 and (len(bare(rest[0])) == 1 or not vocabulary.may_be_everyday(rest[0]))
        is_stray = not (belongs or is_place or is_given or is_initial)
    elif seen.opens and not vocabulary.is_english:
        # With no dictionary, the sign is that the rest stands alone elsewhere and the first word never does.
        is_stray = is_stray or (rest in sure and (first,) not in sure and word not in _FIRST_WORDS)
    if not is_stray:
        yield seen
        return
    while rest[0].islower():
        rest = rest[1:]
    # In a label such as "Open Door", the second capital is no more a sign of a name than the first.
    yield seen._replace(
        words=rest, opens=len(word) == 1 or vocabulary.is_everyday(rest[0]), earlier="", before=word
    )


def _ends_a_title(seen: Sighting, vocabulary: Vocabulary) -> bool:
    """Whether the first word ends a title, as "Rolls" does in "Master of Rolls Ada Finch"."""
    follows_title = seen.earlier in lexicon.TITLES and seen.before in ("of", "for")
    return follows_title and len(seen.words) > 2 and vocabulary.is_everyday(seen.words[0])


def _is_name(form: Form, vocabulary: Vocabulary) -> bool:
    if len(form.text) < 2 or (len(form.words) > 1 and bare(form.words[0]) in lexicon.LABEL_WORDS):
        return False
    if any(map(str.isdigit, form.text)):
        return len(form.words) == 1 and max(form.acts, sum(seen.labels for seen in form.seen)) >= REPEATED
    if form.text.removesuffix("s").isupper() and form.text != form.text.title():
        return _is_capitalised_speaker(form, vocabulary)
    if not form.core:
        is_address = len(form.words) == 1 and bare(form.text) in lexicon.FORMS_OF_ADDRESS
        return not is_address and (max(form.inside, form.speaks) >= REPEATED or _behaves_as_a_name(form))
    if form.titles:
        return True
    if (
        vocabulary.is_german
        and bare(form.text) not in lexicon.ATLAS
        and (
            any(seen.before in lexicon.GERMAN_DETERMINERS for seen in form.seen)
            or not (form.speaks or len(form.seen) >= REPEATED)
        )
    ):
        return False
    if len(form.words) > 1:
        return _is_long_name(form, vocabulary)
    return _is_short_name(form, vocabulary)


def _is_capitalised_speaker(form: Form, vocabulary: Vocabulary) -> bool:
    """Capitals throughout are shouting, unless they speak, as in a script or when a computer does."""
    if _NUMERAL.fullmatch(form.text) or bare(form.text) in lexicon.FUNCTION_WORDS:
        return False
    labels = 0 if all(map(vocabulary.is_everyday, form.words)) else sum(seen.labels for seen in form.seen)
    return form.speaks + labels >= REPEATED


def _is_long_name(form: Form, vocabulary: Vocabulary) -> bool:
    words = [word for word in form.words if not word.islower()]
    if all(bare(word) in lexicon.NOT_NAMES or len(bare(word)) == 1 for word in words):
        return False
    if len(set(words)) < len(words) and not form.speaks and (len(set(words)) > 1 or not form.inside):
        return False
    if not all(vocabulary.is_everyday(word) or bare(word) in lexicon.NOT_NAMES for word in words):
        return True
    if form.speaks or form.in_sentences >= REPEATED or bare(words[0]) in lexicon.GIVEN_NAMES:
        return True
    if form.kind_by_words:
        return form.inside > 0 or any(lexicon.is_verb(seen.after) for seen in form.seen)
    return any(
        seen.before in _INTRODUCERS or (seen.before == "the" and seen.earlier in _INTRODUCERS)
        for seen in form.seen
    )


def _is_short_name(form: Form, vocabulary: Vocabulary) -> bool:
    word = bare(form.text)
    if not vocabulary.is_english and word in lexicon.FOREIGN_FUNCTION_WORDS:
        return False
    if word in lexicon.FUNCTION_WORDS or word in lexicon.INTERJECTIONS or word in lexicon.FORMS_OF_ADDRESS:
        return False
    if _LOST_APOSTROPHE.fullmatch(word):
        return form.speaks > 0
    if word in lexicon.NOT_NAMES or _ONE_OF_A_NATION.sub("", word) in lexicon.NOT_NAMES:
        return form.speaks >= (1 if word in lexicon.MONTH_NAMES else REPEATED)
    if word in lexicon.ATLAS and not vocabulary.lower[word]:
        return any(seen.before not in lexicon.DETERMINERS or seen.before == "the" for seen in form.seen)
    if vocabulary.is_everyday(word):
        return _is_everyday_name(form, vocabulary)
    if lexicon.ADJECTIVE_ENDING.search(word) and all(
        seen.before in lexicon.DETERMINERS for seen in form.seen
    ):
        return False
    if len(form.seen) == 1 and _only_describes(form.seen[0]):
        return False
    if form.inside or form.speaks or any(seen.possessive for seen in form.seen):
        return True
    if vocabulary.may_be_everyday(word):
        return len(form.seen) >= REPEATED and all(lexicon.is_verb(seen.after) for seen in form.seen)
    if not vocabulary.is_english:
        return len(form.seen) >= REPEATED and len(word) >= SHORTEST_FOREIGN_OPENER
    if len(form.seen) == 1 and lexicon.is_nearly_english(word) and not is_given_name(word):
        return False
    return any(not seen.after or _may_follow_a_subject(seen.after) for seen in form.seen)


def _only_describes(seen: Sighting) -> bool:
    """Whether the word describes and does not name: "a Quaker", "some Kentucky whisky"."""
    if seen.before not in lexicon.DETERMINERS - {"that", "her"} or seen.possessive:
        return False
    has_noun = seen.after and seen.after not in lexicon.FUNCTION_WORDS and not seen.after.endswith("ed")
    return seen.before in ("a", "an") or bool(has_noun and seen.after not in lexicon.IRREGULAR_PASTS)


def _may_follow_a_subject(word: str) -> bool:
    if word in lexicon.DETERMINERS or word in lexicon.PRONOUNS:
        return False
    return lexicon.is_verb(word) or word in lexicon.FUNCTION_WORDS or word.endswith("ly") or word == "will"


def _is_everyday_name(form: Form, vocabulary: Vocabulary) -> bool:
    """Tell Rose and the Narrows from a stray capital."""
    word = bare(form.text)
    if word in lexicon.LABEL_WORDS:
        return False
    in_lower_case = vocabulary.lower[word]
    if word in lexicon.GIVEN_NAMES and _is_used_as_name(form):
        return True
    if any(seen.before == "named" or seen.before in lexicon.TITLES for seen in form.seen):
        return True
    if any(seen.before in lexicon.QUOTING_VERBS and not seen.earlier for seen in form.seen):
        return True
    if form.speaks and not word.endswith(("s", "ly")) and (form.inside or form.speaks > in_lower_case):
        return True
    # No dictionary has it, so its few small letters are slips of the author's.
    if vocabulary.is_english and not lexicon.looks_english(word) and len(form.seen) > in_lower_case:
        return form.speaks > 0 or _behaves_as_a_name(form) or form.in_sentences > in_lower_case
    if not in_lower_case and any(seen.possessive and not seen.opens for seen in form.seen):
        return True
    if not in_lower_case and not word.endswith(("s", "ly", "ing")) and _behaves_as_a_name(form):
        return True
    is_landmark = word in lexicon.PLACE_WORDS and any(seen.before == "the" for seen in form.seen)
    return form.in_sentences >= (1 if is_landmark else REPEATED) and form.in_sentences > in_lower_case


def _behaves_as_a_name(form: Form) -> bool:
    has_sign = form.in_sentences or any(seen.possessive for seen in form.seen)
    return form.acts >= OFTEN or bool(has_sign and form.acts and len(form.seen) >= REPEATED)


def _is_personal(form: Form) -> bool:
    return bool(form.core) and len(form.words) > 1 and guess_kind([form]).kind is Kind.CHARACTER


def _is_used_as_name(form: Form) -> bool:
    word = bare(form.text)
    if word in lexicon.FUNCTION_WORDS or word in lexicon.NOT_NAMES - lexicon.MONTH_NAMES or len(word) < 2:
        return False
    return any(
        seen.before not in lexicon.DETERMINERS
        and (not seen.opens or seen.possessive or lexicon.is_verb(seen.after))
        for seen in form.seen
    )


def _is_echo(form: Form, titles: Counter[str], last_words: Counter[str]) -> bool:
    """Whether it only stands for other names: "Aunt" beside Aunt Ada, "the Holts", "the Inn"."""
    if not form.core:
        # One Mother Goose does not stand behind a Mother who is in every scene.
        is_shared = all(OFTEN * titles[title] > form.speaks for title in form.titles)
        return is_shared and (bool(form.titles & _KIN) or form.inside < OFTEN)
    if bare(form.text) in lexicon.PLACE_WORDS and guess_kind([form]).kind is not Kind.CHARACTER:
        return last_words[form.text] > 1
    last = form.words[-1]
    if form.titles & _PLURAL_TITLES or (form.core[1:] and bare(form.words[0])[:-1] in titles):
        return True
    is_plural = last.endswith("s") and (
        last[:-1] in last_words or (last.endswith("es") and last[:-2] in last_words)
    )
    counted = sum(seen.before in lexicon.DETERMINERS | lexicon.PLURAL_COUNTS for seen in form.seen)
    return is_plural and (
        OFTEN * counted >= len(form.seen) or bool(form.titles and not form.speaks and not form.acts)
    )

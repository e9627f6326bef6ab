"""A passage's own words as statements, for what a model passes over or words too freely."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from storybible.reading.extract.support import Scene
from storybible.text import grammar, lexicon
from storybible.text.grammar import Word, text_at
from storybible.text.lexicon import RELATIONS, word_set
from storybible.text.pronouns import HE, PRONOUNS, SHE
from storybible.text.stems import stem
from storybible.text.words import words

LONGEST_CLAUSE, LONGEST_SENTENCE, LONGEST_ASIDE = 30, 50, 5
# A note points at the sentence with most of its telling words, if that is this many and this share of them.
FEWEST_SHARED, LEAST_SHARE = 2, 0.4
_BE, _HAVE = word_set("is was are were"), word_set("has had")
_OWNING = word_set("owned owns owed owes lived lives wore wears ruled rules belonged belongs")
_FEATURES = word_set(
    "hair eyes beard moustache face skin complexion nose cheeks teeth tooth scar voice shoulders build"
)
_TELLING = frozenset(RELATIONS) | word_set("born old aged tall short blind deaf lame bald dead orphan widow")
_NOT_A_DESCRIPTION = word_set("little bit lot few moment long good first last one same")
_POINTING_BACK = word_set("it its they their this that these those")
_WEATHER = re.compile(r"(?:rain|snow|hail)(?:ed|ing|s)")


@dataclass(frozen=True)
class Retelling:
    """A whole sentence, with a name in place of the pronoun that leads it.

    Attributes:
        subject: The first name that acts in it.
        claim: Its words from that name on.
        named_in: The sentence in which that name stands.
    """

    text: str
    subject: str | None
    claim: Sequence[Word]
    named_in: int


def telling_words(sentence: Sequence[Word]) -> set[str]:
    plain = (part for word in sentence for part in words(word.text))
    return {stem(part) for part in plain if len(part) > 1 and part not in lexicon.FUNCTION_WORDS}


def pointed_at(note: Sequence[Word], scene: Scene, piece: range) -> int | None:
    """Return the sentence that a note must have been made from. Names alone show nothing."""
    wanted = telling_words([word for word in note if word.name not in scene.people.names])
    shared = {number: len(wanted & telling_words(scene.sentences[number])) for number in piece}
    best = max(shared, key=shared.__getitem__)
    return best if shared[best] >= max(FEWEST_SHARED, LEAST_SHARE * len(wanted)) else None


def retold(scene: Scene, number: int, prose: str, narration: str) -> Retelling | None:
    """Return a sentence of narration, if it can be made to stand alone."""
    sentence, (start, end) = scene.sentences[number], scene.spans[number]
    is_narration = not narration[start].isspace() and not narration[end - 1].isspace()
    if not is_narration or len(sentence) > LONGEST_SENTENCE or sentence[-1].text == "?":
        return None
    if sentence[0].text in _POINTING_BACK and not any(_WEATHER.fullmatch(word.text) for word in sentence[:4]):
        return None
    has_actor = any(
        word.name in scene.people.names and grammar.acts(sentence, i) for i, word in enumerate(sentence)
    )
    for index, word in enumerate(sentence):
        if word.name in scene.people.names or (word.name and not has_actor and grammar.acts(sentence, index)):
            leads = index == 0 or grammar.acts(sentence, index) or text_at(sentence, index + 1) == ","
            claim = sentence[index:] if leads else sentence
            return Retelling(prose[start:end], word.name if leads else None, claim, number)
        if PRONOUNS.get(word.text) in (HE, SHE):
            named = scene.person_meant(number, index)
            if named is None or not (word.text in grammar.SUBJECT_PRONOUNS or index == 0):
                return None
            text = f"{prose[start : word.start]}{_in_place_of(word, named, prose)}{prose[word.end : end]}"
            named_in = next(n for n, span in enumerate(scene.spans) if named.end <= span[1])
            return Retelling(text, named.name, sentence[index:], named_in)
    return Retelling(prose[start:end], None, sentence, number)


def descriptions(scene: Scene, piece: range, prose: str, narration: str) -> Iterator[str]:
    """Yield what the narration plainly says of who or what a name is."""
    for number in piece:
        sentence = scene.sentences[number]
        for first, clause in _clauses(sentence):
            start = int(clause[0].text == "the")
            head, rest = clause[start], clause[start + 1 :]
            if narration[head.start].isspace():
                continue
            if not _describes([word.text for word in rest], head.text in grammar.POSSESSIVES):
                continue
            if head.name:
                yield prose[clause[0].start : clause[-1].end]
            elif not start and (named := scene.person_meant(number, first)):
                yield f"{_in_place_of(head, named, prose)} {prose[rest[0].start : rest[-1].end]}"
        for name, aside in _asides(sentence):
            if name.name in scene.people.names and not narration[name.start].isspace():
                verb = "was" if any(grammar.is_past(w.text) or w.text == "was" for w in sentence) else "is"
                yield f"{prose[name.start : name.end]} {verb} {prose[aside[0].start : aside[-1].end]}"


def _in_place_of(pronoun: Word, named: Word, prose: str) -> str:
    apostrophe = "’" if "’" in prose else "'"
    return prose[named.start : named.end] + f"{apostrophe}s" * (pronoun.text in grammar.POSSESSIVES)


def _asides(sentence: Sequence[Word]) -> Iterator[tuple[Word, Sequence[Word]]]:
    """Find "Odo, the old miller, ...". A list of several people goes on with "and"."""
    for index, word in enumerate(sentence):
        if (
            word.name
            and text_at(sentence, index + 1) == ","
            and text_at(sentence, index + 2) in lexicon.ARTICLES
        ):
            ends = (i for i in range(index + 4, len(sentence)) if sentence[i].text in (",", "who", "and"))
            end = next(ends, len(sentence))
            aside = sentence[index + 2 : end]
            is_list = "and" in (text_at(sentence, end), text_at(sentence, end + 1))
            is_plain = not any(word.text in lexicon.FUNCTION_WORDS - {"of"} for word in aside[1:])
            if 1 < len(aside) <= LONGEST_ASIDE and is_plain and not is_list and not aside[-1].is_verb:
                yield word, aside


def _clauses(sentence: Sequence[Word]) -> Iterator[tuple[int, Sequence[Word]]]:
    """Split where a new subject comes in, and cut what is too long at its last comma that fits."""
    starts = [0] + [i + 1 for i in range(len(sentence) - 1) if _opens_clause(sentence, i)]
    for start, end in zip(starts, [*starts[1:], len(sentence)], strict=True):
        if end - start > LONGEST_CLAUSE:
            end = max(
                (i for i in range(start, start + LONGEST_CLAUSE) if sentence[i].text == ","), default=start
            )
        while end > start and sentence[end - 1].text in grammar.JOINERS | {":"}:
            end -= 1
        if end - start > 2:
            yield start, sentence[start:end]


def _opens_clause(sentence: Sequence[Word], index: int) -> bool:
    if sentence[index].text in (";", ":"):
        return text_at(sentence, index + 1) not in ("and", "but")
    if not any(word.is_verb for word in sentence[:index]):
        return False
    is_subject = grammar.acts(sentence, index + 1) or text_at(sentence, index + 1) == "it"
    return sentence[index].text in ("and", "but") and (
        is_subject or text_at(sentence, index - 1) in (",", ";")
    )


def _describes(rest: list[str], owns: bool) -> bool:
    if owns or rest[0] == "'s":
        verb = next((index for index, text in enumerate(rest[:4]) if text in _BE | _HAVE), None)
        owned = rest[: verb or 0]
        return not (_FEATURES | RELATIONS.keys()).isdisjoint(owned)
    verb_text, following = rest[0], rest[1:]
    if verb_text in _BE:
        is_one = (
            following[:1]
            and following[0] in lexicon.ARTICLES
            and _NOT_A_DESCRIPTION.isdisjoint(following[1:2])
        )
        return bool(is_one) or not _TELLING.isdisjoint(following[:4])
    if verb_text in _HAVE:
        return not (_FEATURES | _TELLING).isdisjoint(following[:6]) or "ago" in following
    return verb_text in _OWNING

"""A passage's own clauses as statements, for what a model passes over or words too freely."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from storybible.bible import names_words as lists
from storybible.bible.names_words import words
from storybible.llm import grammar
from storybible.llm.grammar import Word, text_at
from storybible.llm.support import Scene
from storybible.review.words import RELATIONS

LONGEST_IN_WORDS = 30
_BE, _HAVE = words("is was are were"), words("has had")
_OWNING = words("owned owns owed owes lived lives wore wears ruled rules belonged belongs")
_FEATURES = words("""
    hair eyes beard moustache face skin complexion nose cheeks teeth tooth scar voice shoulders build figure""")
_TELLING = frozenset(RELATIONS) | words("born old aged tall short blind deaf lame bald dead orphan widow")
_NOT_A_DESCRIPTION = words("little bit lot few moment long good first last one same")


@dataclass(frozen=True)
class Clause:
    """`text` has a name in place of an opening pronoun. `describes` is whether it says what its subject is."""

    text: str
    describes: bool


def clauses(scene: Scene, piece: range, prose: str, narration: str) -> Iterator[Clause]:
    """Yield the clauses that begin outside speech, and with a subject that can be named."""
    for number in piece:
        for first, clause in _clauses(scene.sentences[number]):
            start = int(clause[0].text == "the")
            head, rest = clause[start], clause[start + 1 :]
            if narration[head.start].isspace():
                continue
            owns = head.text in grammar.POSSESSIVES
            describes = _describes([word.text for word in rest], owns)
            if head.name or start:
                yield Clause(prose[clause[0].start : clause[-1].end], describes and head.name is not None)
            elif named := scene.person_meant(number, first):
                name = prose[named.start : named.end] + "’s" * owns
                yield Clause(f"{name} {prose[rest[0].start : rest[-1].end]}", describes)


def _clauses(sentence: Sequence[Word]) -> Iterator[tuple[int, Sequence[Word]]]:
    """Split where a new subject comes in, and cut what is too long at its last comma that fits."""
    starts = [0] + [i + 1 for i in range(len(sentence) - 1) if _opens_clause(sentence, i)]
    for start, end in zip(starts, [*starts[1:], len(sentence)], strict=True):
        if end - start > LONGEST_IN_WORDS:
            end = max(
                (i for i in range(start, start + LONGEST_IN_WORDS) if sentence[i].text == ","), default=start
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
            following[:1] and following[0] in lists.ARTICLES and _NOT_A_DESCRIPTION.isdisjoint(following[1:2])
        )
        return bool(is_one) or not _TELLING.isdisjoint(following[:4])
    if verb_text in _HAVE:
        return not (_FEATURES | _TELLING).isdisjoint(following[:6]) or "ago" in following
    return verb_text in _OWNING
